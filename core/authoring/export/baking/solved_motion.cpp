#include "authoring/export/baking/solved_motion.h"

#include "runtime/model/limits.h"

#include <algorithm>
#include <set>

namespace fliptween::baking {

namespace {

/// The names of the points that any frame gives an angle.
std::set<std::string_view> angledPoints(const Project &project)
{
    std::set<std::string_view> names;
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames) {
            for (const NamedPoint &point : frame.points) {
                if (point.angle != 0)
                    names.insert(point.name);
            }
        }
    }
    return names;
}

std::set<std::string_view> pointsThatSkinsChange(const CompiledProject &scene)
{
    std::set<std::string_view> names;
    const auto addChanged = [&](const CompiledFrame &one, const CompiledFrame &other) {
        for (const NamedPoint &point : one.points) {
            const NamedPoint *twin = findPoint(&other, point.name);
            if (!twin || twin->angle != point.angle || twin->position - other.pivot != point.position - one.pivot)
                names.insert(point.name);
        }
    };
    for (const Skin &skin : scene.project().skins) {
        for (const auto &[from, to] : skin.frames) {
            addChanged(*scene.frame(from), *scene.frame(to));
            addChanged(*scene.frame(to), *scene.frame(from));
        }
    }
    return names;
}

} // namespace

SolvedMotion::SolvedMotion(const CompiledProject &scene)
    : m_scene(scene), m_keepsRiding(scene.nodes().size()), m_properties(scene.nodes().size())
{
    const std::set<std::string_view> angled = angledPoints(scene.project());
    const std::set<std::string_view> changed = pointsThatSkinsChange(scene);
    for (std::size_t i = 0; i < m_properties.size(); ++i) {
        const CompiledNode &node = scene.nodes()[i];
        m_keepsRiding[i] = changed.contains(node.ride);
        m_properties[i][bitOf(Property::Rotation)] = scene.project().nodes[i].reach || !node.chains.empty()
                                                     || node.swing || (!m_keepsRiding[i] && angled.contains(node.ride));
        m_properties[i][bitOf(Property::Visible)] = node.needsPoint && !m_keepsRiding[i];
        if (m_properties[i].any() && !m_pose)
            m_pose.emplace(scene.sceneData());
    }
}

KeyValue SolvedMotion::valueOf(std::size_t instance, Property property) const
{
    const NodePose &pose = (*m_pose)[instance].pose;
    if (property == Property::Visible)
        return pose.visible;
    const NodeInstance &copy = m_scene.instances()[instance];
    const NamedPoint *ridden =
        m_keepsRiding[copy.node] ? findPoint((*m_pose)[copy.parent].frame, m_scene.nodes()[copy.node].ride) : nullptr;
    return std::clamp(pose.rotation - (ridden ? ridden->angle : 0), -limits::magnitude, limits::magnitude);
}

KeyValue SolvedMotion::atRest(std::size_t instance, Property property)
{
    m_pose->focus(instance);
    m_pose->sample(nullptr, 0);
    return valueOf(instance, property);
}

Polyline SolvedMotion::lineOf(const CompiledAnimation &animation, double until, std::size_t instance, Property property,
                              double tolerance, Context &context)
{
    m_pose->focus(instance);
    auto breaks = m_pose->breaks(animation, until, limits::keys);
    if (!breaks)
        context.failTooDetailed(limits::keys);
    const auto valueAt = [&](double time) {
        m_pose->sample(&animation, std::clamp(time, 0.0, until));
        return toValue(valueOf(instance, property));
    };
    Polyline line = fit(valueAt, std::move(*breaks), tolerance, context);
    if (animation.loop == LoopMode::Loop)
        dropJumpAtEnd(line);
    return line;
}

} // namespace fliptween::baking
