#include "app/window/status_line.h"

#include "widgets/common/controls.h"
#include "widgets/common/job_bar.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {

StatusLine::StatusLine(Workspace &workspace) : m_message(new ElidedLabel)
{
    QLabel *count = makeLabel({});
    setSizeGripEnabled(false);
    setContentsMargins(10, 0, 10, 0);
    addWidget(m_message, 1);
    addPermanentWidget(new JobBar(workspace.document.editJobs()));
    addPermanentWidget(new JobBar(workspace.jobs));
    addPermanentWidget(count);
    m_announcing.setSingleShot(true);
    connect(&m_announcing, &QTimer::timeout, this, &StatusLine::showHint);
    connect(&workspace.document, &Document::wasReset, this, &StatusLine::showHint);
    connect(&workspace, &Workspace::notice, this, [this](const QString &text) { announce(text, false); });
    connect(&workspace.document, &Document::refused, this, [this](const QString &text) { announce(text, true); });
    connect(&workspace, &Workspace::hint, this, [this](const QString &text) {
        m_hint = text;
        if (!m_announcing.isActive())
            showHint();
    });
    connect(&workspace.document, &Document::changed, this, [count, &workspace] {
        const Selection &selection = workspace.document.selection();
        const std::size_t keys = selection.keys.size();
        const std::size_t frames = selection.frames.size();
        if (keys > 0)
            count->setText(keys == 1 ? tr("1 key selected") : tr("%1 keys selected").arg(keys));
        else
            count->setText(frames == 0   ? QString()
                           : frames == 1 ? tr("1 frame selected")
                                         : tr("%1 frames selected").arg(frames));
    });
}

QString StatusLine::text() const
{
    return m_message->text();
}

void StatusLine::announce(const QString &text, bool isRefusal)
{
    setRole(m_message, isRefusal ? Role::Warning : Role::Plain);
    m_message->setText(text);
    m_announcing.start(isRefusal ? 6000 : 4000);
}

void StatusLine::showHint()
{
    if (m_message->property("role") != "dim")
        setRole(m_message, Role::Dim);
    m_message->setText(m_hint);
}

} // namespace fliptween
