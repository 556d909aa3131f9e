#pragma once

#include "authoring/edit/recipes/catalogue.h"

namespace fliptween::edit {

/// The recipes for flashes, particles and the like.
std::vector<Recipe> effectRecipes();

} // namespace fliptween::edit
