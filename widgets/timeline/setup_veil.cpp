#include "widgets/timeline/setup_veil.h"

#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QEvent>
#include <QPainter>

namespace fliptween {

SetupVeil::SetupVeil(Workspace &workspace, QWidget &panel) : QAbstractButton(&panel)
{
    setAccessibleName(tr("Leave Setup"));
    setFocusPolicy(Qt::NoFocus);
    setCursor(Qt::PointingHandCursor);
    hide();
    panel.installEventFilter(this);
    connect(this, &QAbstractButton::clicked, workspace.commands[Command::Setup], &QAction::toggle);
    workspace.commands.watch({Command::Setup}, this, [this](bool on) {
        setVisible(on);
        raise();
    });
}

bool SetupVeil::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    return false;
}

void SetupVeil::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::faded(theme::canvas, 0.88));

    painter.setPen(theme::setup);
    painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Setup shows the rest pose, which every animation starts from.\nA property that has keys "
                        "follows those instead.\n\nClick here to go back to animating."));
}

} // namespace fliptween
