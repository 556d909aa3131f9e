#include "widgets/timeline/frame_lane.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "widgets/common/controls.h"
#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"

#include <QPainter>

namespace fliptween {
namespace {

/// The most frames that the lane draws. No screen could show more.
constexpr std::size_t mostBlocks = 20'000;

/// Drags the end of one frame. Later frames of a clip move along; keyed frames stay.
class RetimeFrame : public EditGesture {
public:
    RetimeFrame(const TimeCanvas &lane, const Track &track, FrameLane::Block block)
        : EditGesture(lane.document(), FrameLane::tr("Retime Frame")), m_lane(lane), m_track(track), m_block(block)
    {}

    void drag(const Pointer &pointer) override
    {
        const double shortest =
            m_lane.workspace().snaps(pointer.modifiers) ? m_lane.workspace().transport.frameDuration() : 0.001;
        const double end = m_lane.snapTime(
            m_block.end + (pointer.at.x() - pointer.start.x()) / m_lane.axis().pixelsPerSecond(), pointer);
        document().preview([&](Project &project, Selection &) {
            if (const auto *clip = std::get_if<ClipId>(&m_track.source)) {
                double &duration = edit::partOf(project.clips, *clip).frames.edit()[m_block.index].duration;
                duration = edit::snapToDecimal(
                    std::max(shortest, duration + (end - m_block.end) * std::abs(m_track.speed) / m_block.occurrence));
                Q_EMIT m_lane.workspace().hint(FrameLane::tr("%1 ms").arg(formatNumber(duration * 1000, 1)));
            } else {
                const KeyId next = edit::keysOf(project, m_track.id).keys[m_block.index + 1].id;
                const double shift = std::max(end, m_block.start + shortest) - m_block.end;
                edit::transformKeys(project, {next, m_track.id},
                                    [shift](const Track &) { return edit::KeyChange{{shift}}; });
            }
        });
    }

private:
    const TimeCanvas &m_lane;
    Track m_track;
    FrameLane::Block m_block;
};

/// The last in the selected animation. Null if there is none.
const Track *frameTrackOf(const Document &document, NodeId node)
{
    const Track *found = nullptr;
    if (const Animation *animation = document.animation()) {
        for (const Track &track : animation->tracks)
            found = track.node == node && track.property == Property::Frame ? &track : found;
    }
    return found;
}

} // namespace

const Track *laneTrack(const Workspace &workspace)
{
    const Track *found = nullptr;
    const NodeId node = workspace.document.selection().node;
    for (const Track *track : workspace.listedTracks()) {
        if (track->property == Property::Frame && (!found || found->node != node || track->node == node))
            found = track;
    }
    const Node *selected = workspace.document.node();
    const Track *carrier =
        selected && !selected->ride.empty() ? frameTrackOf(workspace.document, selected->parent) : nullptr;
    return carrier && (!found || found->node != node) ? carrier : found;
}

FrameLane::FrameLane(Workspace &workspace, TimeAxis &axis) : TimeCanvas(tr("Frames in time"), workspace, axis) {}

bool FrameLane::perform(Command command)
{
    const Selection &selection = document().selection();
    const Track *track = laneTrack(workspace());
    const bool isForEntry = (command == Command::Delete || command == Command::Duplicate) && selection.clipEntry
                            && track && edit::plays(*track, selection.clip);
    if (isForEntry)
        workspace().editClipEntry(command);
    return isForEntry;
}

std::vector<FrameLane::Gap> FrameLane::gaps() const
{
    const Node *selected = document().node();
    const Track *track =
        selected && selected->needsPoint ? frameTrackOf(document(), selected->parent) : laneTrack(workspace());
    std::vector<Gap> found;
    for (const Node &node : document().project().nodes) {
        if (!track || !node.needsPoint || node.ride.empty() || node.parent != track->node
            || (selected && selected->needsPoint && &node != selected))
            continue;
        for (const Block &block : blocksOf(track)) {
            if (!findPoint(document().compiled().frame(block.frame), node.ride))
                found.push_back({block, &node});
        }
    }
    return found;
}

std::vector<FrameLane::Block> FrameLane::blocksOf(const Track *track) const
{
    std::vector<Block> result;
    if (!track)
        return result;
    const double duration = workspace().transport.duration();
    if (const Clip *clip = document().project().clipOf(*track)) {
        std::vector<int> seen(clip->frames.size());
        for (const auto &showing :
             ClipTiming(*clip, *track).showings(duration, mostBlocks).value_or(std::vector<ClipTiming::Showing>()))
            result.push_back(
                {clip->frames[showing.entry].frame, showing.start, showing.end, showing.entry, ++seen[showing.entry]});
        return result;
    }
    const SharedList<Key> &keys = document().project().curveOf(*track)->keyed()->keys;
    for (std::size_t i = 0; i < keys.size() && track->speed > 0; ++i) {
        const double start = track->fromCurveTime(keys[i].time);
        const bool isLast = i + 1 == keys.size();
        result.push_back({std::get<FrameId>(keys[i].value), start,
                          isLast ? std::max(start, duration) : track->fromCurveTime(keys[i + 1].time), i,
                          isLast ? 0 : 1});
    }
    return result;
}

void FrameLane::paintContent(QPainter &painter)
{
    const Selection &selection = document().selection();
    const Track *track = laneTrack(workspace());
    axis().paintGrid(painter, height());
    painter.setRenderHint(QPainter::Antialiasing);
    double paintedTo = -1;
    for (const Block &block : blocks()) {
        const double left = std::max(axis().toX(block.start), -4.0);
        const QRectF box(QPointF(left + 1, 3),
                         QPointF(std::min(axis().toX(block.end), width() + 9.0) - 1, height() - 2));
        if (box.right() < 0 || left > width())
            continue;
        const bool isSelected = selection.clipEntry == block.index && edit::plays(*track, selection.clip);
        const QColor fill = isSelected ? theme::selected : theme::control;
        if (box.width() < 2) { // A bar for every few pixels stands for all the frames there.
            if (isSelected || left >= paintedTo) {
                painter.fillRect(QRect(qFloor(left), 3, 2, height() - 5), fill);
                paintedTo = std::floor(left) + 3;
            }
            continue;
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(fill);
        painter.drawRoundedRect(box, 4, 4);
        if (box.width() >= 22)
            paintThumbnail(painter, {box.left() + 2, box.top() + 2, std::min(box.width() - 4, 28.0), box.height() - 4},
                           document(), block.frame);
        if (box.width() >= 60) {
            QString name = qString(document().compiled().frame(block.frame)->name);
            name.chop(name.endsWith(".png", Qt::CaseInsensitive)
                          ? 4
                          : 0); // In a narrow box, the suffix would leave no room for the name.
            painter.setPen(theme::dim);
            painter.drawText(box.adjusted(34, 0, 0, 0), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(name, Qt::ElideLeft, qRound(box.width()) - 38));
        }
    }
    for (const Gap &gap : gaps()) {
        const QRectF box(QPointF(std::max(axis().toX(gap.block.start), -4.0) + 1, 3),
                         QPointF(std::min(axis().toX(gap.block.end), width() + 9.0) - 1, height() - 2));
        if (box.width() > 0) {
            painter.fillRect(box, QBrush(theme::faded(theme::warning, 0.55), Qt::BDiagPattern));
            painter.fillRect(box.adjusted(0, box.height() - 3, 0, 0), theme::warning);
        }
    }
}

std::optional<FrameLane::Block> FrameLane::blockEndingAt(QPointF at) const
{
    for (const Block &block : blocks()) {
        if (block.occurrence > 0 && std::abs(axis().toX(block.end) - at.x()) <= 5)
            return block;
    }
    return std::nullopt;
}

std::unique_ptr<Gesture> FrameLane::press(const Pointer &pointer)
{
    const Track *track = laneTrack(workspace());
    if (!track)
        return nullptr;
    if (const auto block = blockEndingAt(pointer.at))
        return std::make_unique<RetimeFrame>(*this, *track, *block);
    const double time = axis().toTime(pointer.at.x());
    const std::vector<Block> all = blocks();
    const auto hit =
        std::ranges::find_if(all, [time](const Block &block) { return block.start <= time && time < block.end; });
    if (hit == all.end())
        return nullptr;
    document().select([&](Selection &selection) {
        const Project &project = document().project();
        selection.pickTrack(project, track->id);
        if (const Curve *curve = project.curveOf(*track))
            selection.pickKeys(project, {curve->keyed()->keys[hit->index].id, track->id});
        else
            selection.clipEntry = hit->index;
    });
    return nullptr;
}

Canvas::Hover FrameLane::hover(QPointF at)
{
    if (blockEndingAt(at))
        return {withKeyNames(tr("Drag to change how long this frame shows.  Ctrl toggles snapping, Esc cancels.")),
                Qt::SplitHCursor};
    for (const auto &[block, rider] : gaps()) {
        if (const double time = axis().toTime(at.x()); block.start <= time && time < block.end)
            return {tr("“%1” is hidden here, as this frame has no point “%2”.  Click the frame, and add it in the "
                       "Points tab.")
                        .arg(qString(rider->name), qString(rider->ride))};
    }
    return {laneTrack(workspace()) ? tr("Click a frame to inspect it; drag its edge to retime it.") : QString()};
}

} // namespace fliptween
