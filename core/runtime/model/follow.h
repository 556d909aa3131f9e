#pragma once

#include "runtime/model/value_types.h"
#include "runtime/motion/basics.h"
#include "runtime/motion/ease.h"
#include "runtime/motion/spring.h"

#include <optional>

namespace fliptween {

/// A spring as its user gave it, so that it is saved the same way.
struct TimedSpring {
    double duration = 0.5;
    double bounce = 0;

    bool operator==(const TimedSpring &) const = default;
};

struct TweenSettings {
    double duration = 1;
    Ease ease = ease::Linear{};

    bool operator==(const TweenSettings &) const = default;
};

/// How a value gets to its target. Only a node's chase may be a tween.
struct FollowMethod {
    std::variant<TimedSpring, Spring, Smoothing, TweenSettings> kind = {};
    /// Those of the `spring` or `tween` object.
    Extras extras = {};

    bool operator==(const FollowMethod &) const = default;

    /// Absent for a tween.
    std::optional<Dynamics> dynamics() const
    {
        using Result = std::optional<Dynamics>;
        return std::visit(
            Overloaded{[](const TimedSpring &s) -> Result { return Spring::fromDuration(s.duration, s.bounce); },
                       [](const TweenSettings &) -> Result { return std::nullopt; },
                       [](const auto &plain) -> Result { return plain; }},
            kind);
    }
};

struct Follow {
    FollowMethod method = {};
    std::optional<double> from = {};
    std::optional<double> velocity = {};
    Extras extras = {};

    bool operator==(const Follow &) const = default;
};

} // namespace fliptween
