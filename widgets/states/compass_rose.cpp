#include "widgets/states/compass_rose.h"

#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/motion/angle.h"
#include "widgets/common/theme.h"
#include "widgets/states/state_bindings.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>
#include <QWheelEvent>

namespace fliptween {
namespace {

/// In pixels.
constexpr double roseRadius = 58;
constexpr double placeRadius = 20;

} // namespace

QString nameOfPoint(std::size_t point)
{
    const std::array names{Text::tr("East"), Text::tr("South-east"), Text::tr("South"), Text::tr("South-west"),
                           Text::tr("West"), Text::tr("North-west"), Text::tr("North"), Text::tr("North-east")};
    return names.at(point);
}

CompassRose::CompassRose(Workspace &workspace)
    : Canvas(tr("Compass")), m_workspace(workspace), m_pictures(workspace.document)
{
    setFixedHeight(qRound(2 * (roseRadius + placeRadius) + 12));
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace.document, &Document::changed, this, &Canvas::refresh);
    connect(&workspace.playground, &PlaygroundLoop::frameShown, this, qOverload<>(&QWidget::update));
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
}

std::optional<Compass> CompassRose::compass() const
{
    return holding<Compass>(selectedState()[&State::play])
        .get(m_workspace.document.project(), m_workspace.document.selection());
}

QPointF CompassRose::centreOf(std::size_t point) const
{
    return QRectF(rect()).center() + roseRadius * toQPoint(unitVector(45 * static_cast<double>(point)));
}

std::size_t CompassRose::pointAt(QPointF at) const
{
    const QPointF way = at - QRectF(rect()).center();
    return nearestCompassPoint({way.x(), way.y()});
}

void CompassRose::paintPoint(QPainter &painter, const Compass &shown, std::size_t point)
{
    const QPointF centre = centreOf(point);
    const bool isOwn = shown.has(point);
    const bool isPicked = point == m_workspace.document.selection().compassPoint;
    painter.setPen(isPicked ? QPen(theme::accent, 2) : QPen(theme::hover, 1, isOwn ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(isOwn ? theme::control : theme::canvas);
    painter.drawEllipse(centre, placeRadius, placeRadius);

    const StateMotion &motion = shown.points[isOwn ? point : mirroredPoint(point)];
    const auto *blend = std::get_if<Blend>(&motion);
    const AnimationId animation = blend ? blend->at.front().animation : std::get<AnimationId>(motion);
    painter.save();
    painter.translate(centre);
    if (animation) {
        painter.setOpacity(isOwn ? 1 : 0.4);
        painter.scale(isOwn ? 1 : -1, 1);
        m_pictures.paint(painter, {-15, -15, 30, 30}, animation);
    } else {
        painter.setPen(theme::dim);
        painter.drawText(QRectF(-15, -15, 30, 30), Qt::AlignCenter, qString(compassPoints[point]).toUpper());
    }
    painter.restore();
    if (isOwn && blend)
        theme::drawDiamond(painter, centre + QPointF(14, 14), 4.5, theme::accent, theme::canvas);
}

void CompassRose::paintContent(QPainter &painter)
{
    const std::optional<Compass> shown = compass();
    if (!shown)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::control);
    for (std::size_t point = 0; point < compassPoints.size(); ++point)
        painter.drawLine(QRectF(rect()).center(), centreOf(point));
    for (std::size_t point = 0; point < compassPoints.size(); ++point)
        paintPoint(painter, *shown, point);
}

void CompassRose::paintOverlay(QPainter &painter)
{
    const Document &document = m_workspace.document;
    const QPointF middle = QRectF(rect()).center();
    if (const auto report = liveReport(m_workspace);
        report && report->state == document.compiled().indexOf(document.selection().state)) {
        painter.setPen(QPen(theme::live, 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(middle, middle + (centreOf(report->point) - middle) * (1 - (placeRadius + 5) / roseRadius));
    }
    if (m_dropAt) {
        painter.setPen(QPen(theme::accent, 2));
        painter.setBrush(theme::faded(theme::accent, 0.25));
        painter.drawEllipse(centreOf(pointAt(*m_dropAt)), placeRadius + 2, placeRadius + 2);
    }
}

std::unique_ptr<Gesture> CompassRose::press(const Pointer &pointer)
{
    m_workspace.document.select(
        [point = pointAt(pointer.at)](Selection &selection) { selection.compassPoint = point; });
    return nullptr;
}

void CompassRose::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

Canvas::Hover CompassRose::hover(QPointF at)
{
    const std::optional<Compass> shown = compass();
    const std::size_t point = pointAt(at);
    const bool isMirrored = shown && !shown->has(point) && shown->has(mirroredPoint(point));
    const QString what =
        isMirrored ? tr("%1 is %2, mirrored.").arg(nameOfPoint(point), nameOfPoint(mirroredPoint(point)).toLower())
                   : nameOfPoint(point) + '.';
    return {tr("%1  Drop an animation here, or click and choose one below.").arg(what), Qt::PointingHandCursor};
}

void CompassRose::showDropAt(std::optional<QPointF> at)
{
    m_dropAt = at;
    update();
}

void CompassRose::dropAnimation(AnimationId animation, QPointF at)
{
    m_workspace.document.apply(tr("Add to Compass"),
                               [animation, point = pointAt(at)](Project &project, Selection &selection) {
                                   selection.compassPoint = point;
                                   selectedMotion().set(project, selection, animation);
                               });
}

} // namespace fliptween
