#include "authoring/actions/clip_actions.h"

#include "authoring/actions/losses.h"
#include "authoring/document/document.h"
#include "authoring/edit/names.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

namespace fliptween {
namespace {

std::ptrdiff_t selectedEntry(const Selection &selection)
{
    if (!selection.clipEntry)
        fail(Text::tr("Select a frame of the clip first."));
    return static_cast<std::ptrdiff_t>(*selection.clipEntry);
}

} // namespace

void showClip(const Project &project, Selection &selection, ClipId clip)
{
    const auto plays = [&](const Animation &animation) {
        return std::ranges::any_of(animation.tracks, [clip](const Track &track) { return edit::plays(track, clip); });
    };
    const Animation *shown = findById(project.animations, selection.animation);
    if (const auto found = std::ranges::find_if(project.animations, plays);
        found != project.animations.end() && !(shown && plays(*shown)))
        selection.pickAnimation(project, found->id);
    selection.pickClip(project, clip);
}

void addClips(Project &project, Selection &selection, ClipGrouping grouping)
{
    const bool byRows = grouping == ClipGrouping::ByRows;
    const Sheet sheet = edit::partOf(project.sheets, selection.sheet);
    const std::vector<FrameId> all =
        selection.frames.size() > (byRows ? 1 : 0) ? selection.frames : edit::frameIds(sheet);
    if (all.empty())
        fail(Text::tr("The sheet has no frames."));
    std::vector<AnimationId> added;
    for (const std::vector<FrameId> &frames :
         byRows ? edit::rowsOf(sheet, all) : std::vector<std::vector<FrameId>>{all}) {
        const ClipId clip = edit::addClip(project, byRows ? "row" + std::to_string(added.size() + 1) : "clip", frames);
        added.push_back(
            edit::addClipAnimation(project, clip, edit::nodeShowing(project, frames.front(), selection.node)));
        // The first animation is what plays by default, so it goes ahead of the import's one of the whole sheet.
        if (const Animation *whole = findByName(project.animations, sheet.name))
            edit::reorder(project.animations, added.back(), whole->id, false);
    }
    selection.pickAnimation(project, added.front());
}

void appendSelectedFrames(Project &project, const Selection &selection)
{
    edit::appendToClip(edit::partOf(project.clips, selection.clip), selection.frames);
}

void removeSelectedClip(Document &document)
{
    document.apply(Text::tr("Delete Clip"), [&document](Project &project, Selection &selection) {
        reportLosses(document, selection, edit::removeClip(project, selection.clip));
    });
}

void removeClipEntry(Project &project, const Selection &selection)
{
    const std::ptrdiff_t entry = selectedEntry(selection);
    std::vector<ClipFrame> &frames = edit::partOf(project.clips, selection.clip).frames.edit();
    frames.erase(frames.begin() + entry);
}

void repeatClipEntry(Project &project, const Selection &selection)
{
    const std::ptrdiff_t entry = selectedEntry(selection);
    std::vector<ClipFrame> &frames = edit::partOf(project.clips, selection.clip).frames.edit();
    frames.insert(frames.begin() + entry, ClipFrame(*(frames.begin() + entry)));
}

} // namespace fliptween
