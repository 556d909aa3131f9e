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
        m_properties[i][bitOf(Property::Rotation)] =
            isTurnedByReach(i) || node.swing || (!m_keepsRiding[i] && angled.contains(node.ride));
        m_properties[i][bitOf(Property::Visible)] = node.needsPoint && !m_keepsRiding[i];
        if (m_properties[i].any() && !m_pose)
            m_pose.emplace(scene.sceneData());
    }
}

bool SolvedMotion::isTurnedByReach(std::size_t node) const
{
    return m_scene.project().nodes[node].reach || !m_scene.nodes()[node].chains.empty();
}

bool SolvedMotion::reachesByASkin(std::size_t node)
{
    if (!m_scene.project().nodes[node].reach)
        return false;
    m_pose->focus(m_scene.nodes()[node].firstInstance);
    return std::ranges::any_of(m_pose->members(),
                               [&](std::size_t member) { return m_keepsRiding[m_scene.instances()[member].node]; });
}

void SolvedMotion::focus(std::size_t instance)
{
    m_pose->focus(instance);
    if (!m_middles.contains(instance))
        m_middles[instance] = isTurnedByReach(m_scene.instances()[instance].node) ? commonTurn(instance) : std::nullopt;
}

/// A reach may give 173° in one animation and −173° in the next, and a game would fade between them the long way round.
/// This is the middle of the arc that holds all of a bone's angles, if they are more than half a turn apart as they
/// are.
std::optional<double> SolvedMotion::commonTurn(std::size_t instance)
{
    constexpr int samples = 48;
    constexpr double leastGap = 60;
    m_pose->sample(nullptr, 0);
    std::vector<double> angles{(*m_pose)[instance].pose.rotation};
    const double rest = angles.front();
    for (const CompiledAnimation &animation : m_scene.animations()) {
        for (int i = 0; i <= samples; ++i) {
            m_pose->sample(&animation, animation.duration * i / samples);
            angles.push_back((*m_pose)[instance].pose.rotation);
        }
    }
    if (const auto [least, most] = std::ranges::minmax(angles); most - least <= 180)
        return std::nullopt;
    for (double &angle : angles)
        angle = std::remainder(angle, 360);
    std::ranges::sort(angles);
    angles.push_back(angles.front() + 360);
    double gap = 0;
    double middle = 0;
    for (std::size_t i = 1; i < angles.size(); ++i) {
        if (angles[i] - angles[i - 1] > gap) {
            gap = angles[i] - angles[i - 1];
            middle = angles[i] - gap / 2 + 180;
        }
    }
    return gap >= leastGap ? std::optional(rest + std::remainder(middle - rest, 360)) : std::nullopt;
}

KeyValue SolvedMotion::valueOf(std::size_t instance, Property property) const
{
    const NodePose &pose = (*m_pose)[instance].pose;
    if (property == Property::Visible)
        return pose.visible;
    const NodeInstance &copy = m_scene.instances()[instance];
    const NamedPoint *ridden =
        m_keepsRiding[copy.node] ? findPoint((*m_pose)[copy.parent].frame, m_scene.nodes()[copy.node].ride) : nullptr;
    const std::optional<double> middle = m_middles.at(instance);
    const double rotation = pose.rotation - (middle ? 360 * std::round((pose.rotation - *middle) / 360) : 0);
    return std::clamp(rotation - (ridden ? ridden->angle : 0), -limits::magnitude, limits::magnitude);
}

KeyValue SolvedMotion::atRest(std::size_t instance, Property property)
{
    focus(instance);
    m_pose->sample(nullptr, 0);
    return valueOf(instance, property);
}

Polyline SolvedMotion::lineOf(const CompiledAnimation &animation, double until, std::size_t instance, Property property,
                              double tolerance, Context &context)
{
    focus(instance);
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
