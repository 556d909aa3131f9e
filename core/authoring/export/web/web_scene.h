#pragma once

#include "authoring/export/web/lanes.h"

namespace fliptween::web {

/// One animation as a browser will play it. It points into its scene.
struct Play {
    const CompiledProject *scene;
    std::string name;
    double duration;
    /// `Once` if it has no length.
    LoopMode loop;
    std::vector<Lanes> nodes;

    double period() const { return loop == LoopMode::PingPong ? 2 * duration : duration; }
    /// When a copy that is `lag` seconds late begins. One that repeats has begun by time 0.
    double startOf(double lag) const;
    bool showsFrames(std::size_t node) const { return !nodes[node][Channel::Frame].isAlways(FrameId{}); }
    bool draws(std::size_t node) const { return showsFrames(node) || scene->project().nodes[node].shape; }
    /// The colour of a node's shape under a tint.
    Color fillOf(std::size_t node, const KeyValue &tint) const;
};

/// Plans an animation, or the rest pose for `noIndex`. Throws Error or Cancelled.
Play planPlay(const CompiledProject &scene, std::size_t animation, Dialect dialect, baking::Context &context);

/// The start of an element, for one copy of a node.
struct Element {
    const NodeInstance *instance;
    /// Those that are still open around it. Any others end before it.
    std::size_t depth;
    /// False if it only carries its children.
    bool draws;
};

/// Nested elements that draw the scene in its order. A parent comes up again where its children
/// are not next to it in that order, and for each of them if it fades: they fade one by one, while
/// a browser fades a group as one picture. Throws Error if there would be too many.
std::vector<Element> elementsOf(const Play &play);

} // namespace fliptween::web
