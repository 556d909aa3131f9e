#include "authoring/edit/sheets.h"

#include "authoring/edit/clips.h"
#include "authoring/slice/grid.h"

#include <set>
#include <unordered_set>

namespace fliptween::edit {
namespace {

/// True if the curve lost a key.
bool dropKeys(Curve &curve, const std::set<FrameId> &gone)
{
    if (curve.kind() != ValueKind::Frame)
        return false;
    return std::erase_if(std::get<KeyedCurve>(curve.source).keys.edit(),
                         [&](const Key &key) { return gone.contains(std::get<FrameId>(key.value)); })
           > 0;
}

/// Removes every use of some frames, and whatever that leaves empty. Nodes take `fallback`.
std::vector<std::string> dropUses(Project &project, const std::set<FrameId> &gone, FrameId fallback)
{
    std::vector<std::string> touched;
    for (Clip &clip : project.clips) {
        if (std::erase_if(clip.frames.edit(), [&](const ClipFrame &entry) { return gone.contains(entry.frame); }) > 0)
            touched.push_back(clip.name);
    }
    for (SharedCurve &shared : project.curves) {
        if (dropKeys(shared.curve, gone))
            touched.push_back(shared.name);
    }
    for (Node &node : project.nodes) {
        if (gone.contains(node.rest.frame)) {
            node.rest.frame = fallback;
            touched.push_back(node.name);
        }
    }
    const auto isEmpty = [](const Curve &curve) { return curve.keyed() && curve.keyed()->keys.empty(); };
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            if (auto *curve = std::get_if<Curve>(&track.source); curve && dropKeys(*curve, gone))
                touched.push_back(animation.name);
        }
        std::erase_if(animation.tracks, [&](const Track &track) {
            const Clip *clip = project.clipOf(track);
            return clip ? clip->frames.empty() : isEmpty(*project.curveOf(track));
        });
    }
    std::erase_if(project.clips, [](const Clip &clip) { return clip.frames.empty(); });
    std::erase_if(project.curves, [&](const SharedCurve &shared) { return isEmpty(shared.curve); });
    return touched;
}

/// As an import makes it: every frame in order, evenly timed, with no events.
bool playsWholeSheet(const Clip &clip, const Sheet &sheet)
{
    return std::ranges::equal(clip.frames, sheet.frames, [&](const ClipFrame &entry, const Frame &frame) {
        return entry == ClipFrame{frame.id, clip.frames.front().duration};
    });
}

} // namespace

std::vector<std::string> sliceSheet(Project &project, SheetId id, const QImage &image, const Grid &grid)
{
    Sheet &sheet = partOf(project.sheets, id);
    const Sheet before = sheet;
    const std::vector<PixelRect> cells = drawnCells(image, grid);
    const Vec2 feet = feetOf(image, cells);
    std::unordered_set<std::string> taken;
    for (const Sheet &any : project.sheets) {
        for (const Frame &frame : any.frames)
            taken.insert(frame.name);
    }

    std::vector<Frame> &frames = sheet.frames.edit();
    frames.resize(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        Frame &frame = frames[i];
        if (!frame.id) {
            frame.id = project.newId<Frame>();
            frame.name = freeName(sheet.name + '_' + std::to_string(i),
                                  [&](const std::string &name) { return !taken.insert(name).second; });
        }
        // A pivot that was set for a frame of this size still means what it did.
        if (frame.fullSize() != grid.cell)
            frame.pivot = feet;
        frame = {frame.id, frame.name,  cells[i],     Rotation::None, {},
                 {},       frame.pivot, frame.points, frame.boxes,    frame.extras};
    }
    sheet.slice = {{grid}};

    for (Clip &clip : project.clips) {
        if (playsWholeSheet(clip, before))
            clip.frames = evenFrames(frameIds(sheet), clip.frames.front().duration);
    }
    std::set<FrameId> gone;
    for (std::size_t i = cells.size(); i < before.frames.size(); ++i)
        gone.insert(before.frames[i].id);
    return gone.empty() ? std::vector<std::string>() : dropUses(project, gone, frames.front().id);
}

void removeSheet(Project &project, SheetId id)
{
    const std::vector<FrameId> frames = frameIds(partOf(project.sheets, id));
    dropUses(project, {frames.begin(), frames.end()}, {});
    std::erase_if(project.sheets, [id](const Sheet &sheet) { return sheet.id == id; });
}

} // namespace fliptween::edit
