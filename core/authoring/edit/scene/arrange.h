#pragma once

#include "authoring/edit/names.h"

#include <set>

// Copying and placing whole parts, as lists and lanes do.

namespace fliptween::edit {

/// Somewhere to put motion: `animation`, or a new one if that is no id. One that only shows a
/// still picture is given a second, as the length of a single frame leaves no room.
AnimationId ensureAnimation(Project &project, AnimationId animation);

/// A node that shows `frame`, named after its sheet.
NodeId addSprite(Project &project, FrameId frame);
/// `preferred` if it shows or plays a frame of the same sheet, or else the first that does, or a new one.
NodeId nodeShowing(Project &project, FrameId frame, NodeId preferred);

enum class Placement { Before, Inside, After };

/// Makes a node the sibling or the child of `target`. Only one that keeps its parent is drawn in the new place.
void placeNode(Project &project, NodeId node, NodeId target, Placement placement);

/// The copies come right after their originals, and nothing uses them yet.
SheetId duplicateSheet(Project &project, SheetId sheet);
ClipId duplicateClip(Project &project, ClipId clip);
CurveId duplicateSharedCurve(Project &project, CurveId curve);

/// Each new entry lasts as long as the clip's last frame.
void appendToClip(Clip &clip, const std::vector<FrameId> &frames);
void moveClipEntry(Clip &clip, std::size_t from, std::size_t to);

/// In order of time.
std::vector<Marker> markersIn(const Animation &animation, const std::set<MarkerId> &markers);
/// No event is moved before time 0.
void shiftMarkers(Animation &animation, const std::set<MarkerId> &markers, double seconds);
void removeMarkers(Animation &animation, const std::set<MarkerId> &markers);

} // namespace fliptween::edit
