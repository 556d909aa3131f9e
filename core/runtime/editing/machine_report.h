#pragma once

#include "runtime/compiled/compiled_machine.h"

#include <fliptween/player.h>

namespace fliptween {

/// What one machine of a player is doing, and why. The editor shows it; indexes are in the scene's order.
struct MachineReport {
    struct Playing {
        std::size_t animation;
        double weight;
        /// From 0 to the animation's duration.
        double time;
    };

    std::size_t state;
    bool isHeld;
    /// For each state, the first condition that keeps it out.
    std::vector<Obstacle> obstacles;
    /// With those that fade out.
    std::vector<Playing> playing;
    bool playsNothing;
    /// Of the `compassPoints`. It means something only if the state has a compass.
    std::size_t point;

    /// The present state's heavier animation. Null if it plays nothing.
    const Playing *lead() const { return playsNothing ? nullptr : &playing.back(); }
};

/// One for each machine, or none while they are stopped.
std::vector<MachineReport> machineReports(const Player &player);

} // namespace fliptween
