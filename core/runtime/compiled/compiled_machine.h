#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/model/limits.h"
#include "runtime/model/machine.h"
#include "runtime/motion/formula.h"

namespace fliptween {

/// A `StateMotion`, with the indexes of animations. A lone animation is a blend of one stop.
struct CompiledMotion {
    struct Stop {
        double value;
        std::size_t animation;
    };

    std::optional<Expression> by;
    /// Empty if it plays nothing.
    std::vector<Stop> stops;
};

/// A `State` with its defaults filled in. Events are indexes into the machine's `awaited`.
struct CompiledState {
    std::optional<Expression> when;
    /// Absent if it stays only while it is held.
    std::optional<Expression> stay;
    std::optional<Expression> speed;
    std::size_t on = noIndex;
    /// A bit for each state from which it can be entered.
    std::bitset<limits::states> from;
    std::size_t after = noIndex;
    bool holdsToEnd = false;
    std::size_t holdsUntil = noIndex;
    std::optional<double> fade;
    /// The first state that has the same `sync` word, or `noIndex`.
    std::size_t sync = noIndex;
    /// One, or one for each of the `compassPoints`.
    std::vector<CompiledMotion> motions;

    bool hasCompass() const { return motions.size() > 1; }
};

/// The conditions that can keep a state out, in the order in which they are tried.
enum class Obstacle { None, From, When, On, After };

struct CompiledMachine {
    struct Facing {
        Expression x;
        std::optional<Expression> y;
    };

    std::optional<Facing> facing;
    /// Along x: 1 if the art looks to the right, and -1 if to the left.
    double artDirection = 1;
    bool adds = false;
    /// Seconds of fade into a state that plays nothing, and has no fade of its own.
    double fade = 0;
    std::vector<CompiledState> states;
    std::vector<std::string> stateNames;
    /// The names of the events that an `after` or a `hold` waits for.
    std::vector<std::string> awaited;

    /// `noIndex` if no state waits for it.
    std::size_t awaitedIndex(std::string_view event) const
    {
        const auto found = std::ranges::find(awaited, event);
        return found == awaited.end() ? noIndex : static_cast<std::size_t>(found - awaited.begin());
    }
};

} // namespace fliptween
