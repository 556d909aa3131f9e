#include "runtime/json/project_json.h"
#include "runtime/motion/scanner.h"
#include "runtime/playback/compile.h"
#include "runtime/playback/scene_data.h"

#include <fliptween/error.h>

namespace fliptween {

std::size_t NameTable::indexOf(std::string_view name, std::string_view kind) const
{
    const auto found = m_indexes.find(name);
    if (found == m_indexes.end())
        throw Error("there is no " + std::string(kind) + " named " + inQuotes(name));
    return found->second;
}

NamedCurve::NamedCurve(std::shared_ptr<const detail::CompiledCurve> curve) : m_curve(std::move(curve)) {}

double NamedCurve::operator()(double time) const
{
    return finiteOrZero(std::isfinite(time) ? m_curve->at(time) : m_curve->at(0));
}

double NamedCurve::operator()(double time, Cursor &cursor) const
{
    const KeySpline *spline = m_curve->spline();
    return spline && std::isfinite(time) ? spline->at(time, cursor.m_hint) : (*this)(time);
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
    return compile(readProjectFile(file), file);
}

Scene Scene::parse(std::string_view json)
{
    return compile(readProject(json));
}

const StageInfo &Scene::stage() const
{
    return m_data->project.stage;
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

double Scene::duration(std::string_view animation) const
{
    return m_data->animations[m_data->animationNames.indexOf(animation, "animation")].duration;
}

std::size_t Scene::copyCount(std::string_view node) const
{
    return m_data->nodes[m_data->nodeNames.indexOf(node, "node")].instanceCount;
}

NamedCurve Scene::curve(std::string_view name) const
{
    const std::size_t index = m_data->curveNames.indexOf(name, "curve");
    if (m_data->project.curves[index].curve.kind() != ValueKind::Number)
        throw Error("the keys of the curve " + inQuotes(name) + " are not numbers");
    return NamedCurve(m_data->curves[index]);
}

} // namespace fliptween
