#pragma once

#include "authoring/export/web/web_scene.h"
#include "authoring/export/web/web_text.h"

namespace fliptween::web {

/// The size of a node's first picture, and its pivot from the top left. Both are 0 without art.
struct ArtBox {
    Vec2 size;
    Vec2 pivot;

    /// The pivot as a CSS percentage of the size.
    std::string share(double Vec2::*axis) const;
};

ArtBox artBoxOf(const Play &play, std::size_t node);

/// Whether the animation does anything to the node's element, as against its picture.
bool moves(const Play &play, std::size_t node);

/// The node that an animation is about: the one with the most tracks, or the foremost of equals,
/// among those that move if any do. `noIndex` if there are no nodes.
std::size_t leadNode(const Play &play, std::size_t animation);

/// The factor that a lane of scales is counted from: the one at rest, unless that is 0.
double baseScale(const Lane &lane);

/// Rules that move what `selector` picks as the node moves from its rest pose. The names of their
/// keyframes start with `name`.
std::string motionRules(const Play &play, std::size_t node, const std::string &selector, const std::string &name,
                        CssNames &names);

} // namespace fliptween::web
