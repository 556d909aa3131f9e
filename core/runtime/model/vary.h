#pragma once

#include "runtime/model/value_types.h"
#include "runtime/motion/procedural.h"

#include <optional>

namespace fliptween {

/// How a track reads its curve: offset + gain × curve(speed × time).
struct Reading {
    double gain = 1;
    double offset = 0;
    double speed = 1;

    bool operator==(const Reading &) const = default;
};

/// `low` may lie above `high`, which turns an even fan round.
struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval &) const = default;
    /// `share` is from 0 to 1.
    double at(double share) const { return low + (high - low) * share; }
};

/// Gives each copy of a node its own reading of a track.
struct Vary {
    /// Each that is given replaces the track's own number.
    std::optional<Interval> gain = {};
    std::optional<Interval> offset = {};
    std::optional<Interval> speed = {};
    std::int64_t seed = 0;
    /// Spreads the copies at equal steps, in place of at random.
    bool even = false;
    Extras extras = {};

    bool operator==(const Vary &) const = default;

    /// `shares` says how far along its interval each number lies, from 0 to 1.
    Reading readingAt(const Reading &own, const Reading &shares) const
    {
        return {gain ? gain->at(shares.gain) : own.gain, offset ? offset->at(shares.offset) : own.offset,
                speed ? speed->at(shares.speed) : own.speed};
    }

    /// For one of `count` copies, from 0.
    Reading readingOfCopy(const Reading &own, std::size_t copy, std::size_t count) const
    {
        const auto share = [&](int draw) {
            return even ? (static_cast<double>(copy) + 0.5) / static_cast<double>(count)
                        : seededRandom(seed, 3 * static_cast<std::int64_t>(copy) + draw);
        };
        return readingAt(own, {share(0), share(1), share(2)});
    }
};

} // namespace fliptween
