#pragma once

#include "runtime/model/project.h"

namespace fliptween::edit {

/// Tracks that a user saved, to play on any node.
struct OwnRecipe {
    std::string name = {};
    /// Each has a curve of its own. Those of numbers add to what the node does already.
    std::vector<Track> tracks = {};
    /// The seconds and the height in pixels that the tracks were made for.
    double length = 1;
    double height = 1;
};

/// Frames belong to one sprite, so their tracks cannot be part of a recipe.
inline bool suitsRecipe(const Track &track)
{
    return track.property != Property::Frame;
}

/// The tracks are of one node and one animation. Throws Error if there are none, or one does not suit.
OwnRecipe makeOwnRecipe(const Project &project, const std::string &name, const std::vector<TrackId> &tracks);

/// A recipe's file is a project of one shape and one animation, so the editor opens it too.
Project recipeAsProject(const OwnRecipe &recipe);

/// Throws Error if the project is not of that form.
OwnRecipe recipeInProject(const Project &project);

/// Fits the motion to the animation's length and the node's height. Returns its first track.
TrackId addOwnRecipe(Project &project, const OwnRecipe &recipe, AnimationId animation, NodeId node);

} // namespace fliptween::edit
