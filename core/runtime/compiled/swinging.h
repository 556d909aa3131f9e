#pragma once

#include "runtime/compiled/partial_pose.h"

#include <functional>

namespace fliptween {

/// Solves the swings of one animation, a node at a time, in the scene's `solvingOrder`. The scene and the animation
/// must outlive it.
class SwingSolver {
public:
    /// `animation` has its tracks, and room for its swings. `count` is called with the size of each batch of samples,
    /// and may throw to stop the solver.
    SwingSolver(const detail::SceneData &scene, CompiledAnimation &animation, std::function<void(std::size_t)> count);

    /// Gives the animation the swings of all copies of that node. It must have those of the nodes before it, and none
    /// of those after. Throws ProjectError if the tip's motion is too detailed to follow.
    void solve(std::size_t node);

private:
    void solveCopies(const CompiledNode &node, const CompiledSwing &swing);
    double leastLag() const;
    std::vector<double> sharingKey(double lead) const;
    std::shared_ptr<const SwingAngles> anglesOf(std::size_t instance, const CompiledSwing &swing, double lead);

    const detail::SceneData &m_scene;
    CompiledAnimation &m_animation;
    std::function<void(std::size_t)> m_count;
    PartialPose m_pose;
};

} // namespace fliptween
