#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace fliptween {

namespace ease {

/// Shaped by the keys' handles. Where there are no keys, it is flat at both ends.
struct Handles {
    bool operator==(const Handles &) const = default;
};

struct Linear {
    bool operator==(const Linear &) const = default;
};

struct Hold {
    bool operator==(const Hold &) const = default;
};

/// x1 and x2 are in [0, 1].
struct CubicBezier {
    double x1 = 0;
    double y1 = 0;
    double x2 = 1;
    double y2 = 1;
    bool operator==(const CubicBezier &) const = default;
};

enum class Jump { Start, End, None, Both };

struct Steps {
    int count = 1;
    Jump jump = Jump::End;
    bool operator==(const Steps &) const = default;
};

struct Stop {
    double value = 0;
    double percent = 0;
    bool operator==(const Stop &) const = default;
};

/// CSS `linear()`: two stops or more, whose percentages never fall.
struct Stops {
    std::vector<Stop> stops;
    bool operator==(const Stops &) const = default;
};

enum class Side { In, Out, InOut };
enum class Family { Sine, Quad, Cubic, Quart, Quint, Expo, Circ };

struct Classic {
    Side side = Side::Out;
    Family family = Family::Quad;
    bool operator==(const Classic &) const = default;
};

struct Back {
    Side side = Side::Out;
    double overshoot = 1.70158;
    bool operator==(const Back &) const = default;
};

/// `amplitude` from 1; `period` above 0, as a share of the segment.
struct Elastic {
    Side side = Side::Out;
    double amplitude = 1;
    double period = 0.3;
    bool operator==(const Elastic &) const = default;
};

/// `restitution` in [0, 1]; `count` rebounds, from 1 to 32.
struct Bounce {
    Side side = Side::Out;
    double restitution = 0.5;
    int count = 3;
    bool operator==(const Bounce &) const = default;
};

/// `bounce` in [0, 1).
struct Spring {
    double bounce = 0.5;
    bool operator==(const Spring &) const = default;
};

} // namespace ease

using Ease = std::variant<ease::Handles, ease::Linear, ease::Hold, ease::CubicBezier, ease::Steps, ease::Stops,
                          ease::Classic, ease::Back, ease::Elastic, ease::Bounce, ease::Spring>;

/// `u` is clamped to [0, 1].
double applyEase(const Ease &ease, double u);

enum class End { First, Last };
/// The derivative at one end. Jumps and vertical tangents count as flat.
double easeSlope(const Ease &ease, End end);

/// Every ease that a bare name stands for.
std::vector<Ease> namedEases();

/// Throws Error with the cause.
Ease parseEase(std::string_view text);
/// Text that `parseEase` reads back as an equal ease.
std::string easeText(const Ease &ease);

} // namespace fliptween
