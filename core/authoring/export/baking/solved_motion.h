#pragma once

#include "authoring/export/baking/trace.h"
#include "runtime/compiled/partial_pose.h"
#include "runtime/editing/compiled_project.h"

#include <map>

namespace fliptween::baking {

/// The parts of a pose that a node's own tracks do not decide alone: rotations that a reach, a swing or a point's angle
/// gives, and the hiding of a rider. These are baked from whole poses.
class SolvedMotion {
public:
    /// `scene` must outlive it.
    explicit SolvedMotion(const CompiledProject &scene);

    /// Whether a skin moves, turns or takes away the point that a node rides. No keys can stand for that, so the baked
    /// node goes on riding.
    bool keepsRiding(std::size_t node) const { return m_keepsRiding[node]; }
    /// `rotation`, `visible`, both or neither.
    PropertySet propertiesOf(std::size_t node) const { return m_properties[node]; }

    /// Whether a skin changes a point that decides how a reach turns the node. Its keys hold for no skin then.
    bool reachesByASkin(std::size_t node);

    KeyValue atRest(std::size_t instance, Property property);
    /// From 0 to `until`, with the instance's lag.
    Polyline lineOf(const CompiledAnimation &animation, double until, std::size_t instance, Property property,
                    double tolerance, Context &context);

private:
    bool isTurnedByReach(std::size_t node) const;
    void focus(std::size_t instance);
    std::optional<double> commonTurn(std::size_t instance);
    /// In the pose that was last sampled.
    KeyValue valueOf(std::size_t instance, Property property) const;

    const CompiledProject &m_scene;
    std::vector<bool> m_keepsRiding;
    std::vector<PropertySet> m_properties;
    /// Made only if something is solved, as it has room for every instance.
    std::optional<PartialPose> m_pose;
    /// By instance: the angle that its rotations are kept within 180° of, if any.
    std::map<std::size_t, std::optional<double>> m_middles;
};

} // namespace fliptween::baking
