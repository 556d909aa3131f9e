#pragma once

#include "authoring/export/baking/error_budget.h"
#include "authoring/export/baking/trace.h"
#include "runtime/editing/compiled_project.h"

#include <map>

namespace fliptween::baking {

/// The properties that baking merges into others. Every other property is baked into a track of its own.
inline constexpr PropertySet foldedProperties =
    setOf({Property::Scale, Property::Stretch, Property::Progress, Property::ReachWeight});

/// `values` with the node's path, and unless it `keepsScales` its uniform scale and stretch, folded in. Its colours are
/// clamped.
PropertyValues folded(PropertyValues values, const Node &node, const CompiledNode &compiled, bool keepsScales = false);

/// From 0 to the animation's duration, for each baked property that it drives.
using NodeMotion = std::map<Property, Polyline>;

/// What an animation does to a node, without the lag and offset of a copy, or the point that it rides. `copy` matters
/// only to tracks that vary.
NodeMotion traceNode(const CompiledProject &scene, std::size_t animation, const CompiledAnimation::NodeTracks &tracks,
                     const ErrorBudget &budget, Context &context, std::size_t copy = 0);

} // namespace fliptween::baking
