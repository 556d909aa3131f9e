#include "widgets/preview/drag_sign.h"

#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {

namespace {

QString describeScope(const Workspace &workspace, edit::Scope scope)
{
    const Transport &transport = workspace.transport;
    switch (scope) {
    case edit::Scope::Key:
        return transport.isPlaying() ? Workspace::tr("a key at the playhead")
                                     : Workspace::tr("the key at %1 s").arg(formatNumber(transport.time(), 2));
    case edit::Scope::Animation: return Workspace::tr("all of “%1”").arg(qString(workspace.document.animation()->name));
    case edit::Scope::RestPose: break;
    }
    return Workspace::tr("the rest pose");
}

} // namespace

QString describeDrag(const Workspace &workspace, const std::vector<Property> &properties)
{
    const Document &document = workspace.document;
    if (workspace.commands.isOn(Command::LinkTool))
        return Workspace::tr("Link: drag from each part to the one that it hangs on");
    if (workspace.isInSetup())
        return Workspace::tr("Setup: a drag changes the rest pose, which all animations share");
    if (workspace.records())
        return Workspace::tr("Record: a drag is captured as it plays");
    if (!document.node())
        return {};
    if (edit::isLocked(document.project(), document.selection().node))
        return Workspace::tr("“%1” is locked on the stage").arg(qString(document.node()->name));
    // Not of a preview, or it would change under the drag that it describes.
    const auto scopeOf = [&](Property property) {
        return describeScope(workspace,
                             edit::scopeOf(document.committed(), workspace.moment(), property, workspace.keying()));
    };
    const QString first = scopeOf(properties.front());
    const QString last = scopeOf(properties.back());
    if (first == last)
        return Workspace::tr("A drag changes %1").arg(first);
    return Workspace::tr("A drag changes %1 in %2, and %3 in %4")
        .arg(qString(nameOf(properties.front())), first, qString(nameOf(properties.back())), last);
}

void paintDragSign(QPainter &painter, const Workspace &workspace, const QString &text, QSize size)
{
    if (text.isEmpty())
        return;
    const bool isMode = workspace.isInSetup() || workspace.records();
    const QColor color = workspace.isInSetup() ? theme::setup : theme::colorOf(Property::X);
    if (isMode) {
        painter.setPen(QPen(color, 3));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF({}, size).adjusted(1.5, 1.5, -1.5, -1.5));
    }
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideMiddle, size.width() - 36);
    const QRectF chip(8, size.height() - 28, painter.fontMetrics().horizontalAdvance(shown) + 20, 20);
    painter.setPen(Qt::NoPen);
    painter.setBrush(isMode ? color : theme::faded(theme::canvas, 0.8));
    painter.drawRoundedRect(chip, 10, 10);
    painter.setPen(isMode ? theme::canvas : theme::dim);
    painter.drawText(chip, Qt::AlignCenter, shown);
}

} // namespace fliptween
