#pragma once

#include "runtime/model/curve.h"

#include <span>

namespace fliptween::edit {

/// One eased move that stands for a stroke. It holds its values before and after.
struct StrokeMatch {
    Ease ease;
    Vec2 from;
    Vec2 to;

    bool operator==(const StrokeMatch &) const = default;
};

/// The spring, bounce or named easing that is closest to the stroke, if one is close. A stroke may stop before its
/// spring has settled, so the move may end as late as `latest`.
std::optional<StrokeMatch> matchStroke(std::span<const Vec2> stroke, double latest);

} // namespace fliptween::edit
