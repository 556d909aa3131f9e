#pragma once

#include "runtime/compiled/scene_data.h"

#include <fliptween/crowd.h>

#include <tuple>

namespace fliptween::detail {

/// Opens the public types, for the runtime's own code.
struct Access {
    static Scene scene(std::shared_ptr<const SceneData> data) { return Scene(std::move(data)); }
    static const SceneData &data(const Scene &scene) { return *scene.m_data; }
    static PoseData &data(Pose &pose) { return *pose.m_data; }
    static const PoseData &data(const Pose &pose) { return *pose.m_data; }
    static const Director &data(const Player &player) { return *player.m_director; }
    /// Null if it was moved from. It may be cruising.
    static Director *director(Player &player) { return player.m_director.get(); }
    static CrowdData &data(Crowd &crowd) { return *crowd.m_data; }
    /// Of the present trip: the value and velocity at its start, its target, and the seconds since.
    static auto trip(Follower &f) { return std::tie(f.m_from, f.m_velocity, f.m_target, f.m_elapsed); }
    static auto trip(Tween &t) { return std::tie(t.m_from, t.m_carried, t.m_target, t.m_elapsed); }
};

} // namespace fliptween::detail
