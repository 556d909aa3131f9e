#pragma once

#include "runtime/editing/compiled_project.h"
#include "runtime/model/project.h"

#include <map>

namespace fliptween::edit {

struct TimeSpan {
    double from;
    double to;

    bool operator==(const TimeSpan &) const = default;
};

/// By the name of each box on a frame that the node shows in the animation: when it is on, in order.
/// A box is off while the node, or one above it, is not visible.
std::map<std::string, std::vector<TimeSpan>> boxSpans(const CompiledProject &scene, AnimationId id, NodeId node);

} // namespace fliptween::edit
