#pragma once

#include "authoring/edit/names.h"

#include <QString>

#include <span>

namespace fliptween::edit {

class RecipeWriter;

/// A common motion, added as ordinary tracks.
struct Recipe {
    struct Slider {
        QString name;
        QString unit;
        double usual;
        double least;
        double most;
        double step;
        /// If set, `usual` and `most` are shares of the node's height.
        bool scalesWithNode = false;
    };

    QString name;
    std::vector<Slider> sliders;
    void (*write)(RecipeWriter &, std::span<const double> values);
};

std::span<const Recipe> recipes();

/// The recipe's sliders in pixels, for one node.
std::vector<Recipe::Slider> slidersFor(const Project &project, const Recipe &recipe, NodeId id);

/// What one use of a recipe added.
struct RecipeResult {
    std::vector<TrackId> tracks;
    std::vector<CurveId> curves;
    /// As the recipe wrote them, in the same order.
    std::vector<Track> writtenTracks;
    std::vector<Curve> writtenCurves;

    bool operator==(const RecipeResult &) const = default;
};

/// The motion fills the animation, and adds to what the node does already. `earlier`, if it is
/// given, is replaced under the same ids, so that sliders can be tuned afterwards. What was changed
/// by hand since then stays, unless the new values change it too.
RecipeResult applyRecipe(Project &project, const Recipe &recipe, std::span<const double> values, AnimationId animation,
                         NodeId node, const RecipeResult &earlier = {});

/// False once one of its tracks is gone or has other keys or another kind of curve, which the
/// recipe's gains would not suit.
bool canBeTuned(const Project &project, const RecipeResult &result);

} // namespace fliptween::edit
