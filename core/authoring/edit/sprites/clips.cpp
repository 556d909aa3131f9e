#include "authoring/edit/sprites/clips.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

#include <set>

namespace fliptween::edit {

std::vector<FrameId> frameIds(const Sheet &sheet)
{
    std::vector<FrameId> ids;
    for (const Frame &frame : sheet.frames)
        ids.push_back(frame.id);
    return ids;
}

std::vector<ClipFrame> evenFrames(const std::vector<FrameId> &frames, double duration)
{
    std::vector<ClipFrame> entries;
    entries.reserve(frames.size());
    for (const FrameId frame : frames)
        entries.push_back({frame, duration});
    return entries;
}

ClipId addClip(Project &project, const std::string &name, const std::vector<FrameId> &frames)
{
    Clip clip{project.newId<Clip>(), freeNameIn(project.clips, name)};
    clip.frames = evenFrames(frames, usualFrameDuration);
    return project.clips.emplace_back(std::move(clip)).id;
}

std::vector<std::vector<FrameId>> rowsOf(const Sheet &sheet, const std::vector<FrameId> &frames)
{
    const std::set<FrameId> wanted(frames.begin(), frames.end());
    std::vector<const Frame *> sorted;
    for (const Frame &frame : sheet.frames) {
        if (wanted.contains(frame.id))
            sorted.push_back(&frame);
    }
    const auto middle = [](const Frame *frame) { return frame->rect.y + frame->rect.height / 2; };
    std::ranges::stable_sort(sorted, {}, middle);

    std::vector<std::vector<FrameId>> rows;
    for (auto first = sorted.begin(); first != sorted.end();) {
        // A row goes on while the next frame's middle is above its bottom, or its top above the last middle.
        int bottom = (*first)->rect.y + (*first)->rect.height;
        auto end = first + 1;
        for (; end != sorted.end() && (middle(*end) < bottom || (*end)->rect.y < middle(*(end - 1))); ++end)
            bottom = std::max(bottom, (*end)->rect.y + (*end)->rect.height);
        std::stable_sort(first, end, [](const Frame *a, const Frame *b) { return a->rect.x < b->rect.x; });
        std::transform(first, end, std::back_inserter(rows.emplace_back()), [](const Frame *f) { return f->id; });
        first = end;
    }
    return rows;
}

AnimationId addClipAnimation(Project &project, ClipId clip, NodeId node)
{
    const Clip &played = partOf(project.clips, clip);
    Animation animation{project.newId<Animation>(), freeNameIn(project.animations, played.name)};
    animation.loop = played.repeat > 0 ? LoopMode::Once : LoopMode::Loop;
    animation.tracks.push_back({project.newId<Track>(), node, Property::Frame, clip});
    return project.animations.emplace_back(std::move(animation)).id;
}

void renameClip(Project &project, ClipId id, const std::string &name)
{
    Clip &clip = partOf(project.clips, id);
    Animation *twin = findByName(project.animations, clip.name);
    if (twin && !findByName(project.animations, name)
        && std::ranges::any_of(twin->tracks, [id](const Track &t) { return plays(t, id); }))
        twin->name = name;
    clip.name = name;
}

Losses removeClip(Project &project, ClipId id)
{
    std::vector<std::string> users;
    for (Animation &animation : project.animations) {
        if (std::erase_if(animation.tracks, [id](const Track &track) { return plays(track, id); }) > 0)
            users.push_back(animation.name);
    }
    std::erase_if(project.clips, [id](const Clip &clip) { return clip.id == id; });
    Losses losses;
    addLoss(losses, Text::tr("The tracks that played it were removed from: %1."), users);
    return losses;
}

double clipDuration(const Clip &clip)
{
    double sum = 0;
    for (const ClipFrame &entry : clip.frames)
        sum += entry.duration;
    return snapToDecimal(sum);
}

void setClipDuration(Clip &clip, double seconds)
{
    const double factor = seconds / clipDuration(clip);
    for (ClipFrame &entry : clip.frames.edit())
        entry.duration = snapToDecimal(entry.duration * factor);
}

void setClipRate(Clip &clip, double framesPerSecond)
{
    for (ClipFrame &entry : clip.frames.edit())
        entry.duration = 1 / framesPerSecond;
}

} // namespace fliptween::edit
