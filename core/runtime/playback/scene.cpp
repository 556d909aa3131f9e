#include "runtime/compiled/compiler/compile.h"
#include "runtime/json/project_json.h"
#include "runtime/model/problem.h"
#include "runtime/motion/scanner.h"
#include "runtime/playback/access.h"

#include <fliptween/error.h>

namespace fliptween {

namespace {

Scene sceneOf(const Project &project)
{
    return detail::Access::scene(compileScene(project, PartIndexes(project)));
}

} // namespace

NamedCurve::NamedCurve(std::shared_ptr<const detail::CompiledCurve> curve) : m_curve(std::move(curve)) {}

double NamedCurve::operator()(double time) const
{
    return finiteOrZero(std::isfinite(time) ? m_curve->at(time) : m_curve->at(0));
}

double NamedCurve::operator()(double time, Cursor &cursor) const
{
    const KeySpline *spline = m_curve->spline();
    return spline && std::isfinite(time) ? spline->at(time, cursor.m_state) : (*this)(time);
}

void NamedCurve::sample(std::span<const double> times, std::span<double> values) const
{
    if (times.size() != values.size())
        throw Error("there are " + std::to_string(times.size()) + " times, but room for "
                    + std::to_string(values.size()) + " values");
    m_curve->sample(times, values);
}

Scene::Scene() : m_data(std::make_shared<detail::SceneData>()) {}

Scene::Scene(std::shared_ptr<const detail::SceneData> data) : m_data(std::move(data)) {}

Scene Scene::load(const std::filesystem::path &file)
{
    const Project project = readProjectFile(file);
    try {
        return sceneOf(project);
    } catch (const ProjectError &error) {
        throw ProjectError(error.problems(), pathText(file));
    }
}

Scene Scene::parse(std::string_view json)
{
    return sceneOf(readProject(json));
}

const StageInfo &Scene::stage() const
{
    return m_data->stage;
}

std::span<const SheetInfo> Scene::sheets() const
{
    return m_data->sheets;
}

std::span<const std::string> Scene::nodes() const
{
    return m_data->nodeNames.names();
}

std::span<const std::string> Scene::animations() const
{
    return m_data->animationNames.names();
}

std::span<const std::string> Scene::curves() const
{
    return m_data->curveNames.names();
}

std::span<const std::string> Scene::skins() const
{
    return m_data->skinNames.names();
}

std::span<const SoundInfo> Scene::sounds() const
{
    return m_data->sounds;
}

std::span<const InputInfo> Scene::inputs() const
{
    return m_data->inputs;
}

std::span<const std::string> Scene::machines() const
{
    return m_data->machineNames.names();
}

std::span<const std::string> Scene::states(std::string_view machine) const
{
    return m_data->machines[m_data->machineNames.indexOf(machine)].stateNames;
}

InputIndex Scene::inputIndex(std::string_view name) const
{
    return static_cast<InputIndex>(m_data->inputNames.indexOf(name));
}

MachineIndex Scene::machineIndex(std::string_view name) const
{
    return static_cast<MachineIndex>(m_data->machineNames.indexOf(name));
}

NodeIndex Scene::nodeIndex(std::string_view name) const
{
    return static_cast<NodeIndex>(m_data->nodeNames.indexOf(name));
}

AnimationIndex Scene::animationIndex(std::string_view name) const
{
    return static_cast<AnimationIndex>(m_data->animationNames.indexOf(name));
}

double Scene::duration(std::string_view animation) const
{
    return durationByIndex(animationIndex(animation));
}

double Scene::durationByIndex(AnimationIndex animation) const
{
    return m_data->animations[m_data->animationNames.checked(animation)].duration;
}

std::size_t Scene::copyCount(std::string_view node) const
{
    return copyCountByIndex(nodeIndex(node));
}

std::size_t Scene::copyCountByIndex(NodeIndex node) const
{
    return m_data->nodes[m_data->nodeNames.checked(node)].instanceCount;
}

NamedCurve Scene::curve(std::string_view name) const
{
    const std::size_t index = m_data->curveNames.indexOf(name);
    if (m_data->curves[index].kind != ValueKind::Number)
        throw Error("the keys of the curve " + inQuotes(name) + " are not numbers");
    return NamedCurve(m_data->curves[index].compiled);
}

} // namespace fliptween
