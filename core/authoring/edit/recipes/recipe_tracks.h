#pragma once

#include "authoring/edit/recipes/catalogue.h"
#include "runtime/model/project.h"

// What tuning a recipe and fitting it to an edited project share: finding its tracks, and writing them again.

namespace fliptween::edit {

/// Seconds. No recipe is fitted to less.
inline constexpr double shortestRecipe = 0.001;

/// The tracks of one use of a recipe, in the order of their parts. They point into the project.
using RecipeUse = std::vector<Track *>;

std::vector<RecipeUse> usesIn(Animation &animation);

/// A value for each of the recipe's sliders.
std::vector<double> settingsOf(const Recipe &recipe, const RecipeTag &tag);
/// Sets it in the tag of each track.
void storeSetting(const RecipeUse &use, const std::string &key, double value);

/// The curve of a track as a recipe writes it, which is never a shared one.
const Curve &writtenCurve(const Track &written);

/// Whether the recipe could write these tracks again and lose nothing.
bool isIntact(const Project &project, const RecipeUse &use, const RecipeMotion &written);

/// A copy of a node or an animation starts out on the same shared curves, and must not change with this one. So this
/// gives the use a copy of each curve that it shares with another.
void takeOwnCurves(Project &project, const RecipeUse &use);

/// Gives `curve` the keys of `written`, or a wave its period alone, or any other kind all of it.
void rewriteCurve(Project &project, Curve &curve, const Curve &written);

/// Gives the node the count and stagger of copies that the motion asks for, if it asks for any.
void giveCopies(Project &project, NodeId id, const RecipeMotion &motion);

} // namespace fliptween::edit
