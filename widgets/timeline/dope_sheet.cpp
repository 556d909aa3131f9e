#include "widgets/timeline/dope_sheet.h"

#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"
#include "widgets/keys/slide_gesture.h"
#include "widgets/timeline/dope_bars.h"
#include "widgets/timeline/track_list.h"

#include <QPainter>
#include <QScrollBar>

namespace fliptween {

namespace {

/// One spot for each pixel that has any. Where only some of a pixel's keys are selected, it is one that is not.
std::vector<KeySpot> mergedSpots(std::vector<KeySpot> spots, const edit::KeySet &selected)
{
    std::map<int, KeySpot> byPixel;
    for (KeySpot &spot : spots) {
        spot.color.reset();
        if (const auto [kept, isNew] = byPixel.try_emplace(qRound(spot.at.x()), spot);
            !isNew && !selected.contains(spot.key, spot.track))
            kept->second = spot;
    }
    spots.clear();
    for (const auto &[pixel, spot] : byPixel)
        spots.push_back(spot);
    return spots;
}

} // namespace

DopeSheet::DopeSheet(Workspace &workspace, TimeAxis &axis, TrackList &tracks)
    : KeyCanvas(tr("Dope sheet"), workspace, axis), m_tracks(tracks)
{
    connect(tracks.verticalScrollBar(), &QScrollBar::valueChanged, this, &Canvas::refresh);
}

std::vector<KeySpot> DopeSheet::spotsOf(std::size_t row, const std::vector<const Track *> &among,
                                        const SpotFilter &filter) const
{
    std::vector<KeySpot> spots;
    const double y = QRectF(m_tracks.rowRect(row)).center().y();
    for (const std::size_t index : m_tracks.entries()[row].tracks) {
        if (const Track &track = document().animation()->tracks[index]; std::ranges::binary_search(among, &track))
            std::ranges::copy(spotsInRow(document().project(), track, axis(), y, filter), std::back_inserter(spots));
    }
    return spots;
}

std::vector<KeySpot> DopeSheet::findSpots(const SpotFilter &filter) const
{
    const std::vector<const Track *> editable = workspace().editableTracks();
    std::vector<KeySpot> spots;
    for (std::size_t row = 0; row < m_tracks.entries().size(); ++row) {
        // The keys of certain tracks are wanted once each, or the box around them would reach up to the summary.
        const TimelineRow &entry = m_tracks.entries()[row];
        const bool repeatsOthers =
            entry.kind == TimelineRow::Kind::Summary || (entry.kind == TimelineRow::Kind::Node && entry.isOpen);
        if (filter.tracks.empty() || !repeatsOthers)
            std::ranges::copy(spotsOf(row, editable, filter), std::back_inserter(spots));
    }
    return spots;
}

edit::KeySet DopeSheet::keysAt(const KeySpot &spot) const
{
    const TimelineRow *row = rowAt(spot.at);
    if (!row || !row->isHeading())
        return KeyCanvas::keysAt(spot);
    std::vector<edit::KeySet::Entry> keys;
    for (const KeySpot &other : spotsOf(static_cast<std::size_t>(row - m_tracks.entries().data()),
                                        workspace().editableTracks(), {spot.at.x() - 0.5, spot.at.x() + 0.5}))
        keys.push_back({other.key, other.track});
    return edit::KeySet(std::move(keys));
}

void DopeSheet::paintRow(QPainter &painter, std::size_t row, const std::vector<const Track *> &editable)
{
    const QRectF band(0, m_tracks.rowRect(row).top(), width(), m_tracks.rowRect(row).height());
    if (!band.intersects(rect()))
        return;
    const TimelineRow &entry = m_tracks.entries()[row];
    const edit::KeySet &selected = document().selection().keys;
    const SpotFilter inView = SpotFilter::inView(width());
    QColor color = entry.isHeading() ? theme::dim : m_tracks.rows()[row].stripe;
    std::vector<KeySpot> spots;
    if (entry.isHeading()) {
        painter.fillRect(band.adjusted(0, 1, 0, -1), theme::faded(theme::text, entry.node ? 0.05 : 0.1));
        spots = mergedSpots(spotsOf(row, editable, inView), selected);
    } else if (entry.kind == TimelineRow::Kind::Box) {
        paintSpans(painter, band, entry.spans, axis(), theme::faded(color, 0.7));
    } else {
        const Track &track = document().animation()->tracks[entry.tracks.front()];
        if (track.id == document().selection().track)
            painter.fillRect(band, theme::faded(theme::selected, 0.4));
        color = theme::faded(color, std::ranges::binary_search(editable, &track) ? 1 : 0.3);
        paintTrackBar(painter, band, document(), track, axis(), color);
        spots = spotsOf(row, {&track}, inView);
    }
    paintKeys(painter, content(), spots, {color});
    paintSelectedKeys(painter, content(), std::move(spots), selected);
}

void DopeSheet::paintContent(QPainter &painter)
{
    axis().paintGrid(painter, height());
    if (m_tracks.entries().empty())
        paintAdvice(painter, emptyAdvice());
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<const Track *> editable = workspace().editableTracks();
    for (std::size_t row = 0; row < m_tracks.entries().size(); ++row)
        paintRow(painter, row, editable);
    paintSelectionBox(painter);
}

const TimelineRow *DopeSheet::rowAt(QPointF at) const
{
    const auto row = static_cast<std::size_t>(m_tracks.indexAt({1, qRound(at.y())}).row());
    return row < m_tracks.entries().size() ? &m_tracks.entries()[row] : nullptr;
}

TrackId DopeSheet::slidingTrackAt(QPointF at) const
{
    const TimelineRow *row = rowAt(at);
    const double time = axis().toTime(at.x());
    if (!row || row->kind != TimelineRow::Kind::Track || time < 0 || time > workspace().transport.duration()
        || gripAt(at))
        return {};
    const Track &track = document().animation()->tracks[row->tracks.front()];
    const Curve *curve = document().project().curveOf(track);
    return (!curve || !curve->keyed()) && std::ranges::binary_search(workspace().editableTracks(), &track) ? track.id
                                                                                                           : TrackId{};
}

void DopeSheet::clickEmpty(QPointF at)
{
    if (const TimelineRow *row = rowAt(at))
        Q_EMIT m_tracks.picked(row->id);
}

std::unique_ptr<Gesture> DopeSheet::press(const Pointer &pointer)
{
    const TrackId track = slidingTrackAt(pointer.at);
    return track ? slideTrackGesture(*this, track) : KeyCanvas::press(pointer);
}

std::unique_ptr<Gesture> DopeSheet::doublePress(const Pointer &pointer)
{
    const TimelineRow *row = rowAt(pointer.at);
    return row && row->kind == TimelineRow::Kind::Track && !keyAt(pointer.at) ? addKey({row->id}, pointer)
                                                                              : press(pointer);
}

Canvas::Hover DopeSheet::hover(QPointF at)
{
    const TimelineRow *row = rowAt(at);
    if (slidingTrackAt(at))
        return {withKeyNames(tr("Drag to make it earlier or later.  Ctrl toggles snapping, Esc cancels.")),
                Qt::SizeHorCursor};
    if (row && row->isHeading() && keyAt(at))
        return {tr("Drag to move the whole pose: all the keys below this one."), Qt::PointingHandCursor};
    if (row && row->kind == TimelineRow::Kind::Box)
        return {tr("The box is on while a frame that has it shows.  Boxes are set on the sheet's Points tab.")};
    return KeyCanvas::hover(at);
}

void DopeSheet::pan(QPointF pixels)
{
    KeyCanvas::pan(pixels);
    m_tracks.verticalScrollBar()->setValue(m_tracks.verticalScrollBar()->value() - qRound(pixels.y()));
}

} // namespace fliptween
