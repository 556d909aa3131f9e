#include "widgets/curves/curve_canvas.h"

#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/variation.h"
#include "widgets/common/theme.h"
#include "widgets/curves/curve_painter.h"
#include "widgets/curves/pencil.h"
#include "widgets/keys/color_band.h"
#include "widgets/keys/key_gestures.h"
#include "widgets/keys/slide_gesture.h"

#include <QPainter>

#include <ranges>

namespace fliptween {
namespace {

constexpr double curveReach = 6;
constexpr std::size_t crowd = 8;

} // namespace

CurveCanvas::CurveCanvas(Workspace &workspace, TimeAxis &axis) : KeyCanvas(tr("Curves"), workspace, axis)
{
    skipClearing();
    connect(&workspace.document, &Document::changed, this, &CurveCanvas::followDocument);
    connect(&workspace.document, &Document::wasReset, this, &CurveCanvas::fitAll);
    connect(&workspace, &Workspace::trackViewChanged, this, &CurveCanvas::invalidate);
    workspace.commands.watch({Command::Pencil}, this, [this] { refresh(); });
    workspace.commands.watch({Command::Normalise, Command::SpeedGraph}, this, [this] { fitAll(); });
}

void CurveCanvas::followDocument()
{
    const Selection &selection = document().selection();
    const NodeId node = workspace().commands.isOn(Command::AllNodes) ? NodeId{} : selection.node;
    if (std::exchange(m_subject, {selection.animation, node}) != m_subject)
        m_values.reset();
    invalidate();
}

void CurveCanvas::invalidate()
{
    m_plotsAreStale = true;
    refresh();
}

const std::vector<Plot> &CurveCanvas::plots() const
{
    if (!std::exchange(m_plotsAreStale, false))
        return m_plots;
    const Commands &commands = workspace().commands;
    const CompiledProject earlier = std::exchange(m_plotted, document().compiled());
    std::vector<Plot> plots;
    const std::size_t animation = m_plotted.indexOf(document().selection().animation);
    for (const Track *track : workspace().shownTracks()) {
        const auto index = static_cast<std::size_t>(track - document().project().animations[animation].tracks.data());
        const auto shape = edit::TrackShape::of(m_plotted, animation, index);
        if (shape && document().project().curveOf(*track)->kind() == ValueKind::Number) {
            plots.push_back({*shape,
                             commands.isOn(Command::SpeedGraph) ? Graph::Speed : Graph::Value,
                             {},
                             track->id == document().selection().track,
                             workspace().has(track->id, TrackFlag::Locked)});
        }
    }
    for (Plot &plot : plots) {
        if (const auto was = m_places.find(plot.id()); was != m_places.end() && m_plots[was->second].hasSameCurve(plot))
            plot.knownRange = m_plots[was->second].knownRange;
    }
    m_values.place(plots, document().project(), commands.isOn(Command::Normalise), document().isPreviewing(), height());
    std::ranges::stable_partition(plots, [](const Plot &plot) { return !plot.isCurrent; });
    m_places.clear();
    for (const Plot &plot : plots)
        m_places.emplace(plot.id(), m_places.size());
    return m_plots = std::move(plots);
}

const Plot *CurveCanvas::plotOf(TrackId track) const
{
    const std::vector<Plot> &all = plots();
    const auto found = m_places.find(track);
    return found == m_places.end() ? nullptr : &all[found->second];
}

std::optional<ValueMap> CurveCanvas::valueMap(TrackId track) const
{
    const Plot *plot = plotOf(track);
    return plot && plot->graph == Graph::Value ? std::optional(plot->map) : std::nullopt;
}

std::vector<KeySpot> CurveCanvas::rowSpots(const SpotFilter &filter) const
{
    const Track *track = document().track();
    const Curve *curve = track ? document().project().curveOf(*track) : nullptr;
    if (!curve || curve->kind() == ValueKind::Number || std::ranges::count(workspace().editableTracks(), track) == 0)
        return {};
    return spotsInRow(document().project(), *track, axis(), height() - 16, filter);
}

std::vector<KeySpot> CurveCanvas::findSpots(const SpotFilter &filter) const
{
    std::vector<KeySpot> spots;
    for (const Plot &plot : plots()) {
        if (!plot.isLocked)
            std::ranges::copy(plot.keySpots(axis(), filter), std::back_inserter(spots));
    }
    std::ranges::copy(rowSpots(filter), std::back_inserter(spots));
    return spots;
}

std::vector<CurveControl> CurveCanvas::controls() const
{
    std::vector<CurveControl> all;
    if (workspace().commands.isOn(Command::Pencil))
        return all;
    for (const Plot &plot : plots()) {
        if (plot.isCurrent || plots().size() <= crowd)
            std::ranges::copy(controlsOf(plot, axis(), width(), document().selection().keys), std::back_inserter(all));
    }
    return all;
}

void CurveCanvas::paintContent(QPainter &painter)
{
    m_backdrop.paint(painter, content(), plots(), m_plotted, axis());
    const std::vector<KeySpot> row = rowSpots({});
    if (plots().empty() && row.empty())
        paintAdvice(painter, emptyAdvice());

    const auto current = std::ranges::find_if(plots(), &Plot::isCurrent);
    paintPlots(painter, content(), {current, plots().end()}, axis());
    paintSelectionBox(painter);
    const auto colorOf = [this](TrackId track) { return theme::colorOf(document().project().track(track)->property); };
    QRegion labels;
    for (const CurveControl &control : controls())
        paintControl(painter, control, colorOf(control.track), labels);
    if (!row.empty()) {
        const QColor color = colorOf(row.front().track);
        painter.fillRect(QRectF(0, row.front().at.y() - 11, width(), 22), theme::faded(color, 0.1));
    }
    if (const Track *track = document().track(); track && kindOf(track->property) == ValueKind::Color)
        paintColorBand(painter, QRectF(0, height() - 24, width(), 16), document(), *track, axis());
    if (!row.empty())
        paintKeys(painter, content(), row, {colorOf(row.front().track)});
    const edit::KeySet &selected = document().selection().keys;
    for (const Plot &plot : plots()) {
        if (selected.touches(plot.id()) && !plot.isLocked)
            paintSelectedKeys(painter, content(), plot.keySpots(axis(), SpotFilter::inView(width())), selected);
    }
    paintSelectedKeys(painter, content(), rowSpots(SpotFilter::inView(width())), selected);
}

std::optional<CurveControl> CurveCanvas::controlAt(QPointF at) const
{
    // A key wins over a handle that lies on it.
    const auto key = keyAt(at);
    double nearest = key ? QLineF(key->at, at).length() - 1 : 20;
    std::optional<CurveControl> best;
    for (const CurveControl &control : controls()) {
        const double reach = std::holds_alternative<SeamControl>(control.kind) ? 16 : 8;
        if (const double distance = QLineF(control.at, at).length(); distance <= std::min(reach, nearest)) {
            nearest = distance;
            best = control;
        }
    }
    return best || key ? best : bandEdgeAt(at);
}

std::optional<CurveControl> CurveCanvas::bandEdgeAt(QPointF at) const
{
    const Plot *plot = plotOf(document().selection().track);
    const double time = axis().toTime(at.x());
    if (!plot || !plot->hasBand() || plot->isLocked || time < 0 || time > plot->shape.animation().duration)
        return std::nullopt;
    const edit::Band band = edit::bandAt(plot->shape, time);
    const auto distance = [&](const edit::BandEdge &edge) { return std::abs(plot->map.toY(edge.value) - at.y()); };
    const bool isUpper = distance(band.upper) < distance(band.lower);
    if (distance(isUpper ? band.upper : band.lower) > curveReach)
        return std::nullopt;
    const std::optional<edit::Grip> grip = edit::bandGrip(plot->shape, time, isUpper);
    return grip ? std::optional(CurveControl{plot->id(), at, *grip}) : std::nullopt;
}

const Plot *CurveCanvas::plotAt(QPointF at) const
{
    for (const Plot &plot : std::views::reverse(plots())) {
        // The span of y that it covers a few pixels either side, so that steep parts are hit too.
        const auto y = [&](double dx) { return plot.map.toY(plot.valueAt(axis().toTime(at.x() + dx))); };
        const auto [top, bottom] = std::minmax({y(-curveReach / 2), y(0), y(curveReach / 2)});
        if (at.y() >= top - curveReach && at.y() <= bottom + curveReach)
            return &plot;
    }
    return nullptr;
}

const Plot *CurveCanvas::slidingPlotAt(QPointF at) const
{
    const Plot *plot = keyAt(at) || gripAt(at) ? nullptr : plotAt(at);
    return plot && !plot->shape.keys() && !plot->isLocked ? plot : nullptr;
}

const Plot *CurveCanvas::pencilPlot() const
{
    const Plot *plot = plotOf(document().selection().track);
    return plot && plot->graph == Graph::Value && kindOf(plot->shape.track().property) == ValueKind::Number ? plot
                                                                                                            : nullptr;
}

std::unique_ptr<Gesture> CurveCanvas::press(const Pointer &pointer)
{
    if (workspace().commands.isOn(Command::Pencil)) {
        if (const Plot *plot = pencilPlot())
            return pencilGesture(*this, *plot, pointer);
        Q_EMIT document().refused(
            tr("The pencil draws on the selected track. Select one of numbers, or press + Track."));
        return nullptr;
    }
    if (const auto control = controlAt(pointer.at))
        return controlGesture(*control, *plotOf(control->track), *this);
    if (const Plot *plot = slidingPlotAt(pointer.at))
        return slideTrackGesture(*this, plot->id());
    return KeyCanvas::press(pointer);
}

std::unique_ptr<Gesture> CurveCanvas::doublePress(const Pointer &pointer)
{
    const TrackId track = document().selection().track;
    if (!track || workspace().commands.isOn(Command::Pencil) || keyAt(pointer.at)
        || (controlAt(pointer.at) && !bandEdgeAt(pointer.at)))
        return press(pointer);
    const auto map = valueMap(track);
    const Plot *under = plotAt(pointer.at);
    if (!map || (under && under->isCurrent))
        return addKey(track, pointer);
    return addKey(track, pointer, snapValue(map->toValue(pointer.at.y()), *map, workspace().snaps(pointer.modifiers)));
}

void CurveCanvas::clickEmpty(QPointF at)
{
    const Plot *plot = plotAt(at);
    if (!plot)
        return;
    // A click on a segment selects the key that shapes it.
    edit::KeySet keys;
    const TrackId track = plot->id();
    if (const KeyedCurve *curve = plot->shape.keys(); curve && !plot->isLocked) {
        const auto next = std::ranges::upper_bound(curve->keys, plot->toCurve(axis(), at).x, {}, &Key::time);
        if (next != curve->keys.begin() && next != curve->keys.end())
            keys = {(next - 1)->id, track};
    }
    document().select([&](Selection &selection) {
        selection.pickTrack(document().project(), track);
        selection.pickKeys(document().project(), keys);
    });
}

Canvas::Hover CurveCanvas::hover(QPointF at)
{
    if (workspace().commands.isOn(Command::Pencil))
        return {tr("Draw over the selected curve.  Going back rubs out, Esc cancels, and P puts the pencil down."),
                pencilPlot() ? Qt::CrossCursor : Qt::ForbiddenCursor};
    const auto control = controlAt(at);
    if (!control && slidingPlotAt(at))
        return {tr("Drag the curve to move it.  Its grips shape it.  Shift locks an axis, Esc cancels."),
                Qt::SizeAllCursor};
    if (!control)
        return KeyCanvas::hover(at);
    if (const auto *grip = std::get_if<edit::Grip>(&control->kind))
        return {edit::gripInfo(grip->kind).hint,
                edit::gripInfo(grip->kind).movesInTime ? Qt::SizeHorCursor : Qt::SizeVerCursor};
    if (const auto *seam = std::get_if<SeamControl>(&control->kind))
        return {seam->seam == edit::Seam::ValueJumps
                    ? tr("The value jumps where the loop starts over.  Click to close the seam.")
                    : tr("The speed changes abruptly where the loop starts over.  Click to smooth it."),
                Qt::PointingHandCursor};
    return {std::holds_alternative<KnobControl>(control->kind)
                ? tr("Drag up or down to tune this easing.")
                : tr("Drag the handle to shape the curve.  Press 3 to move the key's handles apart, 1 to reset them."),
            Qt::PointingHandCursor};
}

void CurveCanvas::pan(QPointF pixels)
{
    KeyCanvas::pan(pixels);
    m_values.pan(pixels.y());
    invalidate();
}

void CurveCanvas::zoom(QPointF at, QPointF factor)
{
    KeyCanvas::zoom(at, factor);
    m_values.zoom(at.y(), factor.y());
    invalidate();
}

void CurveCanvas::resizeEvent(QResizeEvent * /*event*/)
{
    invalidate();
}

void CurveCanvas::fitAll()
{
    m_values.reset();
    invalidate();
}

void CurveCanvas::fitSelection()
{
    QPolygonF points;
    for (const KeySpot &spot : keySpots()) {
        if (document().selection().keys.contains(spot.key, spot.track) && plotOf(spot.track))
            points << spot.at;
    }
    if (!points.isEmpty())
        m_values.fit(points.boundingRect().top(), points.boundingRect().bottom());
    invalidate();
}

} // namespace fliptween
