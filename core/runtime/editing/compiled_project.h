#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/compiled/compiled_node.h"
#include "runtime/model/project.h"

#include <fliptween/pose.h>

namespace fliptween {

/// A project beside the scene that it compiles to. This is the editor's way to read compiled motion;
/// a game has the `Scene` alone. Immutable, cheap to copy, and safe to share among threads.
/// What it hands out lives as long as any copy of it.
class CompiledProject {
public:
    /// An empty project.
    CompiledProject();
    /// `project` is valid. Throws ProjectError if it passes a limit on copies, events or following.
    explicit CompiledProject(Project project);
    /// Gives the same result, and is quicker if `earlier` is a version of the same project.
    CompiledProject(Project project, const CompiledProject &earlier);

    /// The same, but swings, which take by far the longest, are solved only for `shown`. In other animations, those
    /// that `earlier` cannot supply stand still, and are not held to the limits.
    static CompiledProject draft(Project project, const CompiledProject &earlier, AnimationId shown);
    /// A draft in which nothing swings, for reading durations, tracks or the rest pose.
    static CompiledProject withoutSwings(Project project);
    /// Whether any swing was left unsolved.
    bool isDraft() const;
    /// Whether it is of the same project as `newer`, and lacks no swing that `newer` has.
    bool isAsGoodAs(const CompiledProject &newer) const
    {
        return project().isIdentical(newer.project()) && (!isDraft() || newer.isDraft());
    }

    const Project &project() const;
    const Scene &scene() const;
    /// The inside of the scene, for a `PartialPose`.
    const detail::SceneData &sceneData() const;

    /// Nodes and animations are in the project's order.
    const std::vector<CompiledNode> &nodes() const;
    const std::vector<CompiledAnimation> &animations() const;
    const std::vector<NodeInstance> &instances() const;
    /// `noIndex` if the project lacks it. A state's is its place in its machine.
    std::size_t indexOf(NodeId id) const;
    std::size_t indexOf(AnimationId id) const;
    std::size_t indexOf(CurveId id) const;
    std::size_t indexOf(MachineId id) const;
    std::size_t indexOf(StateId id) const;

    /// Null for the empty id. Any other must be a frame of the project.
    const CompiledFrame *frame(FrameId id) const;
    /// The project's own frame, without a search. It must be there.
    const Frame &sourceFrame(FrameId id) const;

private:
    struct Data;
    explicit CompiledProject(std::shared_ptr<const Data> data) : m_data(std::move(data)) {}

    std::shared_ptr<const Data> m_data;
};

/// One for each instance of the pose's scene.
std::span<const PosedInstance> instancesOf(const Pose &pose);

} // namespace fliptween
