#pragma once

#include "authoring/export/godot/text/syntax.h"
#include "authoring/export/godot/tracks/line.h"
#include "runtime/model/animation.h"

// The keys of an Animation's tracks, placed so that Godot's 32-bit times keep them apart.

namespace fliptween::godot {

/// Value tracks that glide or only jump, and Bézier tracks.
enum class TrackKind { Smooth, Stepped, Bezier };

bool fitsValueTrack(const Line &line);
/// A Bézier track cannot jump, except at the seam of a loop.
bool fitsBezierTrack(const Line &line, bool loops);

/// These two give the dictionary that is a track's `keys`.
std::string trackKeys(const Line &line, TrackKind kind, const Dialect &dialect);
/// Each key calls `method` with the names of the events at its time, which are in order. In Godot 4 it also
/// passes the name of its `animation` and its own index.
std::string eventKeys(const std::vector<Marker> &events, std::string_view method, std::string_view animation,
                      const Dialect &dialect);

std::string literalOf(const Value &value);

} // namespace fliptween::godot
