#include "runtime/editing/compiled_project.h"

#include "runtime/editing/earlier_compilation.h"
#include "runtime/playback/pose_data.h"

namespace fliptween {

using detail::Access;

struct CompiledProject::Data {
    Data(Project source, const Data *earlier, std::optional<AnimationId> swingsOnlyOf)
        : project(std::move(source)), indexes(project), compilation(compile(earlier, swingsOnlyOf)),
          scene(Access::scene(compilation.scene))
    {}

    Compilation compile(const Data *earlier, std::optional<AnimationId> swingsOnlyOf) const
    {
        if (!earlier) {
            EarlierWork none;
            return compileScene(project, indexes, none, swingsOnlyOf);
        }
        EarlierCompilation reusable({earlier->project, earlier->indexes}, earlier->compilation, {project, indexes});
        return compileScene(project, indexes, reusable, swingsOnlyOf);
    }

    Project project;
    PartIndexes indexes;
    Compilation compilation;
    Scene scene;
};

CompiledProject::CompiledProject() : CompiledProject(Project()) {}

CompiledProject::CompiledProject(Project project)
    : m_data(std::make_shared<Data>(std::move(project), nullptr, std::nullopt))
{}

CompiledProject::CompiledProject(Project project, const CompiledProject &earlier)
    : m_data(std::make_shared<Data>(std::move(project), earlier.m_data.get(), std::nullopt))
{}

CompiledProject CompiledProject::draft(Project project, const CompiledProject &earlier, AnimationId shown)
{
    return CompiledProject(std::make_shared<const Data>(std::move(project), earlier.m_data.get(), shown));
}

CompiledProject CompiledProject::withoutSwings(Project project)
{
    return CompiledProject(std::make_shared<const Data>(std::move(project), nullptr, AnimationId{}));
}

bool CompiledProject::isDraft() const
{
    return m_data->compilation.hasUnsolvedSwings;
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
