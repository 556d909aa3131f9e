#pragma once

#include "authoring/edit/recipes/catalogue.h"

// What recipes are written with.

namespace fliptween::edit {

using Values = std::span<const double>;
using Sliders = std::vector<RecipeSlider>;

/// Thrown up and falling: together, a parabola.
inline constexpr ease::Classic rise{ease::Side::Out, ease::Family::Quad};
inline constexpr ease::Classic fall{ease::Side::In, ease::Family::Quad};

struct Beat {
    double time;
    double value;
    Ease ease = {};
};

Curve keysAt(const std::vector<Beat> &beats);
Track adding(Property property, const Curve &curve, double gain = 1, double offset = 0);
/// `strength` is the first swing, in pixels.
RecipeMotion shaking(double strength, int swings, double length);

} // namespace fliptween::edit
