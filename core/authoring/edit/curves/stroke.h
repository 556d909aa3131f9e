#pragma once

#include "runtime/model/curve.h"

#include <span>

namespace fliptween::edit {

// A stroke is a curve made by hand: two points or more of (time, value), at rising times, joined by straight lines.

/// The stroke's mean value in each span between the rising `edges`, at the span's middle. Taking means keeps a tremor
/// from passing for a slower wave.
std::vector<Vec2> strokeMeans(std::span<const Vec2> stroke, std::span<const double> edges);
/// The stroke from one time to a later one. Beyond its ends it holds its values.
std::vector<Vec2> strokeBetween(std::span<const Vec2> stroke, double from, double to);
/// From its lowest value to its highest.
double strokeHeight(std::span<const Vec2> stroke);

struct StrokeSettings {
    /// Seconds. Keys go on multiples of it, unless the stroke lasts only a few.
    double frame = 1.0 / 60;
    /// The smallest change of value that the hand could make, as that of one pixel. Above 0.
    double precision = 1e-3;
    /// From 0, which keeps every wobble, to 1.
    double smoothness = 0.5;
};

/// Few Bézier keys from the stroke's start to its end, with corners only where it has sharp ones. They have no ids yet.
std::vector<Key> fitStroke(std::span<const Vec2> stroke, const StrokeSettings &settings);
/// To a round step that is finer than `precision`.
double roundToPrecision(double value, double precision);

} // namespace fliptween::edit
