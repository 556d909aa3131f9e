#include "app/export/code_view.h"

#include "app/export/titled_column.h"
#include "app/manual/manual_window.h"
#include "widgets/common/theme.h"

#include <QButtonGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace fliptween {

CodeView::CodeView()
    : m_tabs(new QButtonGroup(this)), m_tabRow(makeRow({}, 2)), m_copy(makeButton(tr("Copy"), tr("Copy these lines"))),
      m_advice(makeLabel({})), m_text(new QPlainTextEdit)
{
    m_advice->setAccessibleName(tr("Advice"));
    m_advice->setWordWrap(true);
    m_advice->setContentsMargins(12, 0, 12, 0);
    m_advice->setFixedHeight(2 * fontMetrics().lineSpacing() + 10);
    m_advice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setAccessibleName(tr("Loading code"));
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setStyleSheet(QString("QPlainTextEdit { background: %1; border: none; }").arg(theme::canvas.name()));
    m_text->document()->setDocumentMargin(10);
    QFont font(theme::codeFamilies());
    font.setPixelSize(12);
    m_text->setFont(font);
    m_text->setTabStopDistance(4 * QFontMetricsF(font).horizontalAdvance(' '));
    m_copy->setFocusPolicy(Qt::TabFocus);

    QToolButton *manual = makeButton(tr("Manual"), tr("Read the page on this engine"), Role::Link);
    // The dialog opens a manual of its own, since it blocks the main window's.
    connect(manual, &QToolButton::clicked, this, [this] { ManualWindow::showFor(*window(), m_manualPage); });

    QHBoxLayout *controls = makeRow({nullptr, manual, m_copy});
    controls->insertLayout(0, m_tabRow);
    setLayout(makeTitledColumn(tr("In your game"), {m_advice, m_text}, controls));

    connect(m_tabs, &QButtonGroup::idClicked, this, &CodeView::showSample);
    connect(m_copy, &QToolButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(m_samples[static_cast<std::size_t>(m_tabs->checkedId())].text);
        m_copy->setText(tr("Copied"));
    });
}

void CodeView::showCode(std::vector<CodeSample> samples, const Loading &loading)
{
    const QString chosen = m_tabs->checkedButton() ? m_tabs->checkedButton()->text() : QString();
    m_samples = std::move(samples);
    m_manualPage = loading.page;
    m_advice->setText(loading.advice);
    qDeleteAll(m_tabs->buttons());
    int shown = 0;
    for (int id = 0; const CodeSample &sample : m_samples) {
        QToolButton *tab = makeButton(sample.title, {}, Role::Tab);
        tab->setCheckable(true);
        tab->setFocusPolicy(Qt::TabFocus);
        tab->setFixedWidth(tab->sizeHint().width() + 12);
        m_tabRow->addWidget(tab);
        shown = sample.title == chosen ? id : shown;
        m_tabs->addButton(tab, id++);
    }
    showSample(shown);
}

void CodeView::showSample(int index)
{
    m_tabs->button(index)->setChecked(true);
    // The same text stays where it was scrolled to, and stays copied.
    if (const QString text = m_samples[static_cast<std::size_t>(index)].text.trimmed(); text != m_text->toPlainText()) {
        m_text->setPlainText(text);
        m_copy->setText(tr("Copy"));
    }
}

} // namespace fliptween
