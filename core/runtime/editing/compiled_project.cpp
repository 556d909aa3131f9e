#include "runtime/editing/compiled_project.h"

#include "runtime/compiled/compile.h"
#include "runtime/playback/pose_data.h"

namespace fliptween {

using detail::Access;

struct CompiledProject::Data {
    Data(Project source, const EarlierCompilation *earlier)
        : project(std::move(source)), indexes(project), scene(Access::scene(compileScene(project, indexes, earlier)))
    {}

    Project project;
    PartIndexes indexes;
    Scene scene;
};

CompiledProject::CompiledProject() : CompiledProject(Project()) {}

CompiledProject::CompiledProject(Project project) : m_data(std::make_shared<Data>(std::move(project), nullptr)) {}

CompiledProject::CompiledProject(Project project, const CompiledProject &earlier)
{
    const EarlierCompilation reusable{earlier.project(), Access::data(earlier.scene())};
    m_data = std::make_shared<Data>(std::move(project), &reusable);
}

const Project &CompiledProject::project() const
{
    return m_data->project;
}

const Scene &CompiledProject::scene() const
{
    return m_data->scene;
}

const detail::SceneData &CompiledProject::sceneData() const
{
    return Access::data(scene());
}

const std::vector<CompiledNode> &CompiledProject::nodes() const
{
    return Access::data(scene()).nodes;
}

const std::vector<CompiledAnimation> &CompiledProject::animations() const
{
    return Access::data(scene()).animations;
}

const std::vector<NodeInstance> &CompiledProject::instances() const
{
    return Access::data(scene()).instances;
}

std::size_t CompiledProject::indexOf(NodeId id) const
{
    return m_data->indexes[id];
}

std::size_t CompiledProject::indexOf(AnimationId id) const
{
    return m_data->indexes[id];
}

std::size_t CompiledProject::indexOf(CurveId id) const
{
    return m_data->indexes[id];
}

std::size_t CompiledProject::indexOf(MachineId id) const
{
    return m_data->indexes[id];
}

std::size_t CompiledProject::indexOf(StateId id) const
{
    return m_data->indexes[id];
}

const CompiledFrame *CompiledProject::frame(FrameId id) const
{
    return Access::data(scene()).frames->find(id);
}

const Frame &CompiledProject::sourceFrame(FrameId id) const
{
    const CompiledFrame &compiled = *frame(id);
    return project().sheets[compiled.sheet].frames[compiled.indexInSheet];
}

std::span<const PosedInstance> instancesOf(const Pose &pose)
{
    return Access::data(pose).placed;
}

} // namespace fliptween
