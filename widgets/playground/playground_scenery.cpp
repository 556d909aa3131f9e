#include "widgets/playground/playground_scenery.h"

#include "authoring/files/text.h"
#include "widgets/workspace/playground_loop.h"

#include <QPainter>

namespace fliptween {

void paintGround(QPainter &painter, const PlaygroundLoop &playground, const QRectF &stage)
{
    const Project &project = playground.rehearsal().scene().project();
    const bool isPlatformer = playgroundOf(project).body == Playground::Body::Platformer;
    const QRectF ground =
        isPlatformer
            ? stage & QRectF(QPointF(stage.left(), project.ground.value_or(0)), stage.bottomRight() + QPointF(0, 1e6))
            : stage;
    if (ground.isEmpty())
        return;
    painter.save();
    painter.setClipRect(ground);
    if (isPlatformer)
        painter.fillRect(ground, QColor(0, 0, 0, 80));
    const double side = std::ceil(std::max(stage.width(), stage.height()) / 10);
    const Vec2 camera = playground.rehearsal().body().camera;
    // Two tiles make the pattern, so it starts up to two before the corner.
    const QPointF start =
        ground.topLeft() - QPointF(std::fmod(camera.x, 2 * side), std::fmod(camera.y, 2 * side)) - QPointF(2, 2) * side;
    for (int row = 0; start.y() + row * side < ground.bottom(); ++row) {
        for (int column = row % 2; start.x() + column * side < ground.right(); column += 2)
            painter.fillRect(QRectF(start + QPointF(column, row) * side, QSizeF(side, side)),
                             QColor(0, 0, 0, isPlatformer ? 34 : 18));
    }
    painter.restore();
}

QString playgroundSign(const PlaygroundLoop &playground, bool hasKeys)
{
    if (playground.isPaused())
        return playground.isReplaying() ? Text::tr("Paused. Play shows the same keys again from here")
                                        : Text::tr("Paused. Drag in the strip below to go back");
    if (playground.isReplaying())
        return Text::tr("Replaying your keys. Edits show at once");
    if (!hasKeys)
        return Text::tr("Click the stage to play with the keys");
    return playgroundOf(playground.rehearsal().scene().project()).body == Playground::Body::Platformer
               ? Text::tr("← → run, Shift walks, ↑ or Z jumps, Space pauses")
               : Text::tr("Arrows move, Shift slows down, Space pauses");
}

} // namespace fliptween
