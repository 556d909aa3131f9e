#pragma once

#include "runtime/compiled/scene_data.h"

#include <fliptween/pose.h>

namespace fliptween::detail {

/// Opens the public types, for the runtime's own code.
struct Access {
    static Scene scene(std::shared_ptr<const SceneData> data) { return Scene(std::move(data)); }
    static const SceneData &data(const Scene &scene) { return *scene.m_data; }
    static PoseData &data(Pose &pose) { return *pose.m_data; }
    static const PoseData &data(const Pose &pose) { return *pose.m_data; }
};

} // namespace fliptween::detail
