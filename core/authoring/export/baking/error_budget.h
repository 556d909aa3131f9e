#pragma once

#include "runtime/model/property.h"

#include "runtime/editing/compiled_project.h"

#include <vector>

namespace fliptween::baking {

/// How far one node's baked properties may stray in its parent.
struct ErrorBudget {
    /// Pixels and degrees.
    double tolerance;
    /// The most that its parents enlarge it.
    double zoom = 0;
    /// Pixels of the scene that its art or a descendant moves by, at most, for 1 of scale and for a radian.
    double scaleLever = 0;
    double angleLever = 0;

    /// For fitted keys: the share of what `of` gives that is left to straight lines. Its scales then stay apart, and
    /// each has `scaleShare` of what their product may stray.
    std::optional<double> shareBeforeFitting = {};
    double scaleShare = 1;

    /// What the format promises, or less where that would move a far point by over twice the tolerance.
    double of(Property property) const;

private:
    double whole(Property property) const;
};

/// Whether its keys may be Béziers. A colour has no handles, and the least change to an order can break a tie.
inline bool isFittable(Property property)
{
    return kindOf(property) == ValueKind::Number && property != Property::Order;
}

/// For a player that keeps a node's scales apart: sets each budget's `scaleShare` from some poses of an animation, and
/// its `shareBeforeFitting` to `share`, which is 1 for straight keys.
void shareAmongScales(std::vector<ErrorBudget> &budgets, const CompiledProject &scene, std::size_t animation,
                      double share);

/// One for each node, from some poses of an animation.
std::vector<ErrorBudget> errorBudgetsIn(const CompiledProject &scene, std::size_t animation, double tolerance);

} // namespace fliptween::baking
