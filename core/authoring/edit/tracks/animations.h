#pragma once

#include "authoring/edit/names.h"

namespace fliptween::edit {

/// Adds an empty looping animation of one second.
AnimationId addAnimation(Project &project, const std::string &name);
AnimationId duplicateAnimation(Project &project, AnimationId id);
/// Also clears any `next`, chase or state that refers to it.
void removeAnimation(Project &project, AnimationId id);

/// Stretches all of it in time: keys, events, springs, and the speed of whatever it shares.
/// The tracks of recipes that fill it are left to `updateRecipes`, which fits them to the new length.
void retimeAnimation(Project &project, AnimationId id, double factor);

MarkerId addMarker(Project &project, AnimationId animation, double time, const std::string &name);

} // namespace fliptween::edit
