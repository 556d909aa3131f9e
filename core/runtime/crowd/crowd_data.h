#pragma once

#include "runtime/playback/cruise.h"
#include "runtime/playback/director.h"

#include <fliptween/crowd.h>

namespace fliptween::detail {

/// The inside of a `Crowd`. Each list has an entry for each member, unless it says otherwise.
struct CrowdData {
    Scene scene;
    std::vector<Player> players;
    /// A cruising player points to its own, so it is woken before that moves.
    std::vector<Cruise> cruises;
    std::vector<Matrix> placements;
    /// For each member, a copy of its inputs, which holds while it cruises. A trigger's is NaN.
    std::vector<double> inputs;
    /// Room for the lists of `advance`. Each call uses only its own range's entries, so threads do not overlap.
    std::vector<std::uint32_t> listed;

    /// These three throw Error: if there is no such member, or if its player was moved from.
    std::uint32_t checked(std::uint32_t member) const;
    MemberRange checked(MemberRange members) const;
    Director &directorOf(std::uint32_t member);
};

} // namespace fliptween::detail
