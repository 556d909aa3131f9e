#pragma once

#include "authoring/document/document.h"

namespace fliptween {

/// A recipe as the gallery and the menu offer it.
struct RecipeChoice {
    QString name;
    /// Empty for one that comes with the editor.
    QString file;
    /// Returns its first track. An effect that happens once starts at the given time.
    std::function<TrackId(Project &, AnimationId, NodeId, double)> add;
    bool isOfScene = false;
};

/// The editor's recipes, then the user's. `problems` gets a sentence for each file that cannot be read.
std::vector<RecipeChoice> recipeChoices(QStringList &problems);
/// Adds the recipe to each selected node, and selects its first track.
Document::Edit addingRecipe(const RecipeChoice &choice, double start);
/// A project of the selected node and its children alone, whose one animation is the recipe over their frames.
Project recipeSample(Project project, Selection selection, const RecipeChoice &choice);

} // namespace fliptween
