#pragma once

#include "runtime/model/curve.h"

namespace fliptween::edit {

enum class Side { In, Out };

/// Absent handles are automatic, and two in line are aligned unless their key says that they are free.
enum class HandleMode { Automatic, Aligned, Free };

struct SegmentHandles {
    /// The handle of the key that starts the segment, and that of the key that ends it.
    Vec2 out;
    Vec2 in;
};

/// Absent unless the segment that starts at key `first` is a Bézier or a `cubic-bezier()`.
std::optional<SegmentHandles> segmentHandles(const KeyedCurve &curve, std::size_t first);
std::optional<Vec2> handleOf(const KeyedCurve &curve, std::size_t key, Side side);

HandleMode handleMode(const KeyedCurve &curve, std::size_t key);
void setHandleMode(KeyedCurve &curve, std::size_t key, HandleMode mode);

/// Sets a handle, kept on its own side of the key. Unless `mode` is free, the other one turns to
/// stay in line with it.
void moveHandle(KeyedCurve &curve, std::size_t key, Side side, Vec2 handle, HandleMode mode);

/// Sets a handle only if it does not come out that way already, so automatic ones stay so.
void requireHandle(KeyedCurve &curve, std::size_t key, Side side, Vec2 handle);

/// Pins the automatic handles that new neighbours changed, on the segments that `before` has too.
void keepHandles(KeyedCurve &curve, const KeyedCurve &before);

} // namespace fliptween::edit
