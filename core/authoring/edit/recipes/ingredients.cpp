#include "authoring/edit/recipes/ingredients.h"

#include "authoring/edit/rounding.h"

namespace fliptween::edit {

Curve keysAt(const std::vector<Beat> &beats)
{
    KeyedCurve curve;
    for (const Beat &beat : beats)
        curve.keys.edit().push_back({{}, snapToDecimal(beat.time), snapToDecimal(beat.value) + 0.0, beat.ease});
    return {std::move(curve)};
}

Track adding(Property property, const Curve &curve, double gain, double offset)
{
    Track track{{}, {}, property, curve, snapToDecimal(gain) + 0.0, snapToDecimal(offset) + 0.0};
    track.add = true;
    return track;
}

RecipeMotion shaking(double strength, int swings, double length)
{
    // Each swing is smaller than the last, and x and y are out of step.
    RecipeMotion motion;
    for (const Property axis : {Property::X, Property::Y}) {
        std::vector<Beat> beats{{0, 0}};
        for (int i = 1; i <= swings; ++i) {
            const double left = 1 - (i - 1.0) / swings;
            const double side = axis == Property::X ? (i % 2 == 0 ? -1 : 1) : seededRandom(1, i) - 0.5;
            beats.push_back({length * i / (swings + 1), std::round(100 * strength * left * left * side) / 100});
        }
        beats.push_back({length, 0});
        motion.tracks.push_back(adding(axis, keysAt(beats)));
    }
    return motion;
}

} // namespace fliptween::edit
