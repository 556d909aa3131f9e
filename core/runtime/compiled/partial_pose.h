#pragma once

#include "runtime/compiled/scene_data.h"

#include <optional>
#include <span>
#include <vector>

namespace fliptween {

/// Poses one instance and only those that it depends on: its parents, and the chains and targets that turn any of them.
/// It wears no skin. The scene must outlive it.
class PartialPose {
public:
    explicit PartialPose(const detail::SceneData &scene);

    /// Chooses the instance.
    void focus(std::size_t instance);
    /// The instance and those that it depends on, parents first.
    std::span<const std::size_t> members() const { return m_members; }

    /// Poses them at `time`, from 0 to the animation's period, or at rest without an animation. At the end of a loop
    /// they show its last keys. `lead` is taken off each one's lag.
    void sample(const CompiledAnimation *animation, double time, double lead = 0);
    /// For one of the members.
    const PosedInstance &operator[](std::size_t instance) const { return m_placed[instance]; }
    const NodeDetails &details(std::size_t instance) const { return m_details[instance]; }

    /// Rising times from 0 to `until`, between which no track of a member has a jump or a kink that probing could miss.
    /// Absent if there would be more than `most`.
    std::optional<std::vector<double>> breaks(const CompiledAnimation &animation, double until, std::size_t most,
                                              double lead = 0) const;

private:
    const detail::SceneData &m_scene;
    std::vector<std::size_t> m_members;
    std::vector<std::size_t> m_solvingOrder;
    std::vector<PosedInstance> m_placed;
    std::vector<NodeDetails> m_details;
};

} // namespace fliptween
