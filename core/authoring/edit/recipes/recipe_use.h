#pragma once

#include "authoring/edit/recipes/catalogue.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {

// Recipes in a project. The tracks of one use of a recipe carry its settings in their tags, so the settings go wherever
// the tracks are copied. Any of those tracks stands for the use.

/// The seconds that a recipe would fill. An animation that has no length yet is given one.
double lengthForRecipe(Project &project, AnimationId animation);

/// Adds the recipe with these values for its sliders, or with the usual ones, by which an effect starts at `start`.
/// Returns its first track.
TrackId addRecipe(Project &project, const Recipe &recipe, AnimationId animation, NodeId node,
                  std::vector<double> values = {}, double start = 0);

/// Gives the tracks ids and `tag`, and adds them to the node. Returns the first.
TrackId addTaggedTracks(Project &project, std::vector<Track> tracks, RecipeTag tag, AnimationId id, NodeId node);

/// A number for `RecipeTag::use` that the node's tracks in the animation do not have.
int freeRecipeUse(const Animation &animation, NodeId node);

/// The one slider of a user's own recipe.
RecipeSlider strengthSlider();

/// The value of a slider, within its limits.
double settingOf(const RecipeTag &tag, const RecipeSlider &slider);

/// What was changed by hand on its tracks stays, unless this slider changes the same number.
void tuneRecipe(Project &project, TrackId id, const RecipeSlider &slider, double value);

/// Before the track's curve is changed: if the track is of a recipe whose copies share that curve, it gets its own.
void separateFromCopies(Project &project, TrackId id);
/// Removes its tracks, a shared curve that only they played, and what it added to the scene for them.
void removeRecipe(Project &project, TrackId id);

} // namespace fliptween::edit
