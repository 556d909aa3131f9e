#pragma once

#include "authoring/edit/sprites/frame_uses.h"

namespace fliptween::edit {

/// Seconds.
inline constexpr double usualFrameDuration = 0.1;

std::vector<FrameId> frameIds(const Sheet &sheet);
std::vector<ClipFrame> evenFrames(const std::vector<FrameId> &frames, double duration);

ClipId addClip(Project &project, const std::string &name, const std::vector<FrameId> &frames);
/// The frames by rows, from the top, and each row from the left.
std::vector<std::vector<FrameId>> rowsOf(const Sheet &sheet, const std::vector<FrameId> &frames);
/// An animation, named after the clip, in which the node plays it. It loops unless the clip has a repeat count.
AnimationId addClipAnimation(Project &project, ClipId clip, NodeId node);
/// An animation that plays the clip under the same name is renamed with it.
void renameClip(Project &project, ClipId id, const std::string &name);
/// Removes the tracks that play it too.
Losses removeClip(Project &project, ClipId id);

/// The sum of its frames' durations.
double clipDuration(const Clip &clip);
/// Scales every frame's duration alike.
void setClipDuration(Clip &clip, double seconds);
/// Gives every frame the same duration.
void setClipRate(Clip &clip, double framesPerSecond);

} // namespace fliptween::edit
