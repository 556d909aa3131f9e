#pragma once

#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/grips.h"
#include "widgets/curves/plot.h"

// What can be grabbed on a curve besides its keys.

namespace fliptween {

struct HandleControl {
    std::size_t key;
    edit::Side side;
    QPointF keyAt;
    bool isAutomatic;
};

/// Tunes the back, elastic, bounce or spring segment that starts at `key`.
struct KnobControl {
    std::size_t key;
};

/// Marks a jump at the loop's end. A click closes it.
struct SeamControl {
    edit::Seam seam;
    /// Where the curve starts over.
    QPointF restartsAt;
};

struct CurveControl {
    TrackId track;
    QPointF at;
    std::variant<HandleControl, KnobControl, SeamControl, edit::Grip> kind;
};

/// The handles and knobs beside the selected keys, the plot's seam, and its grips if it is the selected one.
std::vector<CurveControl> controlsOf(const Plot &plot, const TimeAxis &axis, int width, const edit::KeySet &selected);

std::unique_ptr<Gesture> controlGesture(const CurveControl &control, const Plot &plot, KeyCanvas &canvas);

} // namespace fliptween
