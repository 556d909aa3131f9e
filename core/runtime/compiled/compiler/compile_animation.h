#pragma once

#include "runtime/compiled/compiler/compile.h"
#include "runtime/compiled/compiler/curve_pool.h"

namespace fliptween {

/// The project, and its scene as far as that is made: all but the animations.
struct SceneUnderWay {
    const Project &project;
    const PartIndexes &indexes;
    const detail::SceneData &scene;
    EarlierWork &earlier;
    CurvePool curves;
    /// The nodes that swing, in solving order.
    std::vector<std::size_t> swinging = {};
    /// Counts towards `limits::prepared`.
    std::size_t prepared = 0;
    bool hasUnsolvedSwings = false;
};

/// Compiles the project's animation of that index, and fills in `cost`. Unless it `solvesSwings`, those that the
/// earlier work does not offer stand still. Throws ProjectError if it passes a limit.
CompiledAnimation compileAnimation(SceneUnderWay &whole, std::size_t index, bool solvesSwings, AnimationCost &cost);

} // namespace fliptween
