#pragma once

#include "runtime/model/animation.h"

// The settings of a recipe that mean something to other edits.

namespace fliptween::edit {

/// Seconds.
inline constexpr const char *startSetting = "start";
inline constexpr const char *lastsSetting = "lasts";
/// The number of the node's copies.
inline constexpr const char *copiesSetting = "copies";
/// It has no slider, and is there if the node was added for the recipe.
inline constexpr const char *ownNodeSetting = "ownNode";

/// Whether the recipe happens once, and so is not fitted to its animation's length.
inline bool isMoment(const RecipeTag &tag)
{
    return findByName(tag.settings, lastsSetting) != nullptr;
}

inline bool makesParticles(const RecipeTag &tag)
{
    return findByName(tag.settings, copiesSetting) != nullptr;
}

} // namespace fliptween::edit
