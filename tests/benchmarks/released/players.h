#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace fliptween::bench {

/// Characters that each have a `Player`, and use only the calls of the first release. Its source is compiled twice:
/// into the benchmarks, and with that release's runtime into a module that they load.
class Players {
public:
    /// One character's place, and its time in the animation.
    struct Start {
        double x, y, seconds;
    };

    virtual ~Players() = default;
    /// Advances and poses each, and builds its draw list.
    virtual void frame(double seconds) = 0;
    /// x, y, u and v of four corners for each sprite of each character, clockwise from the top left.
    virtual std::vector<double> corners() = 0;
};

/// The caller owns the result.
extern "C" [[gnu::visibility("default")]] Players *newPlayers(std::string_view project, std::string_view animation,
                                                              std::span<const Players::Start> starts);

} // namespace fliptween::bench
