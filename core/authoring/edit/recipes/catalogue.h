#pragma once

#include "runtime/model/project.h"

#include <QString>

#include <span>

namespace fliptween::edit {

// The recipes that come with the editor.

/// What a recipe's usual settings are made to suit.
struct RecipeSubject {
    /// Of the node's art at rest, in pixels.
    double height = 1;
    /// The node's rest scale.
    double scale = 1;
    /// Of the animation, in seconds.
    double length = 1;
    /// The playhead's time, at which an effect that happens once starts.
    double start = 0;
    double stageHeight = 1;
};

RecipeSubject recipeSubject(const Project &project, NodeId id, double length);

struct RecipeSlider {
    /// Its name in files.
    const char *key;
    QString name;
    QString unit;
    double usual;
    double least;
    double most;
    double step;
    /// Whether `most` depends on the subject, so that a saved value may lie above it.
    bool isOpenEnded = false;
};

struct RecipeMotion {
    /// They add to what the node does already. They have curves of their own, and no ids or node yet.
    std::vector<Track> tracks;
    /// If it is not empty, all the tracks have the same curve, and share it under this name.
    std::string sharedName = {};
    /// If it is above 0, the node gets this many copies, each `stagger` seconds after the last.
    int copies = 0;
    double stagger = 0;
};

/// A common motion, added as ordinary tracks.
struct Recipe {
    /// Its name in files.
    const char *key;
    QString name;
    /// Their number and names are the same for every subject.
    std::vector<RecipeSlider> (*sliders)(const RecipeSubject &);
    /// `values` has one for each slider. The motion fills `length` seconds, unless it happens once: see `isMoment`.
    RecipeMotion (*write)(std::span<const double> values, double length);
    /// If there is one, it makes the scene ready, and returns the node that gets the tracks in place of the selected
    /// one.
    NodeId (*prepare)(Project &, AnimationId, NodeId) = nullptr;
    /// Whether it does the same whichever node is selected, and so is added once for several.
    bool isOfScene = false;
};

std::span<const Recipe> recipes();

/// Null for a user's own recipe, and for one that only a later release has.
const Recipe *recipeOf(const RecipeTag &tag);

} // namespace fliptween::edit
