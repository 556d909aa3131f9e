#include "widgets/timeline/dope_sheet.h"

#include "widgets/common/row_list.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QScrollBar>

namespace fliptween {

DopeSheet::DopeSheet(Workspace &workspace, TimeAxis &axis, RowList &tracks)
    : KeyCanvas(tr("Dope sheet"), workspace, axis), m_tracks(tracks)
{
    connect(tracks.verticalScrollBar(), &QScrollBar::valueChanged, this, &Canvas::refresh);
}

std::vector<KeySpot> DopeSheet::spotsOf(std::size_t row, const Track &track, const SpotFilter &filter) const
{
    return spotsInRow(document().project(), track, axis(), QRectF(m_tracks.rowRect(row)).center().y(), filter);
}

std::vector<KeySpot> DopeSheet::findSpots(const SpotFilter &filter) const
{
    std::map<TrackId, const Track *> editable;
    for (const Track *track : workspace().editableTracks())
        editable.emplace(track->id, track);
    std::vector<KeySpot> spots;
    for (std::size_t row = 0; row < m_tracks.rows().size(); ++row) {
        if (const auto found = editable.find({m_tracks.rows()[row].id}); found != editable.end())
            std::ranges::copy(spotsOf(row, *found->second, filter), std::back_inserter(spots));
    }
    return spots;
}

void DopeSheet::paintContent(QPainter &painter)
{
    axis().paintGrid(painter, height());
    if (m_tracks.rows().empty())
        paintAdvice(painter, emptyAdvice());
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<const Track *> editable = workspace().editableTracks();
    for (std::size_t row = 0; row < m_tracks.rows().size(); ++row) {
        const QRectF band(0, m_tracks.rowRect(row).top(), width(), m_tracks.rowRect(row).height());
        const TrackId id{m_tracks.rows()[row].id};
        if (!band.intersects(rect()))
            continue;
        painter.fillRect(band, id == document().selection().track
                                   ? theme::faded(theme::selected, 0.4)
                                   : theme::faded(theme::text, row % 2 == 0 ? 0.025 : 0));

        // A bar for the span of its keys, or for the whole animation if it has none.
        const QColor color =
            theme::faded(m_tracks.rows()[row].stripe, std::ranges::count(editable, id, &Track::id) > 0 ? 1 : 0.3);
        std::vector<KeySpot> spots = spotsOf(row, *document().project().track(id), {});
        const double from = std::clamp<double>(spots.empty() ? axis().toX(0) : spots.front().at.x(), -9, width() + 9);
        const double to = std::clamp<double>(
            spots.empty() ? axis().toX(workspace().transport.duration()) : spots.back().at.x(), -9, width() + 9);
        painter.setPen(QPen(theme::faded(color, 0.3), 3, spots.empty() ? Qt::DotLine : Qt::SolidLine));
        painter.drawLine(QLineF(from, band.center().y(), to, band.center().y()));
        std::erase_if(spots, [view = SpotFilter::inView(width())](const KeySpot &spot) {
            return spot.at.x() < view.left || spot.at.x() > view.right;
        });
        paintKeys(painter, content(), spots, {color});
        paintSelectedKeys(painter, content(), std::move(spots), document().selection().keys);
    }
    paintSelectionBox(painter);
}

TrackId DopeSheet::trackAt(QPointF at) const
{
    const auto row = static_cast<std::size_t>(m_tracks.indexAt({1, qRound(at.y())}).row());
    return {row < m_tracks.rows().size() ? m_tracks.rows()[row].id : 0};
}

void DopeSheet::clickEmpty(QPointF at)
{
    if (const TrackId track = trackAt(at))
        document().select([&](Selection &selection) { selection.pickTrack(document().project(), track); });
}

std::unique_ptr<Gesture> DopeSheet::doublePress(const Pointer &pointer)
{
    const TrackId track = trackAt(pointer.at);
    return track && !keyAt(pointer.at) ? addKey(track, pointer) : press(pointer);
}

void DopeSheet::pan(QPointF pixels)
{
    KeyCanvas::pan(pixels);
    m_tracks.verticalScrollBar()->setValue(m_tracks.verticalScrollBar()->value() - qRound(pixels.y()));
}

} // namespace fliptween
