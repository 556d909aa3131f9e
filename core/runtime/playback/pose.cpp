#include "runtime/motion/scanner.h"
#include "runtime/playback/scene_data.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

using detail::Access;
using detail::PoseData;
using detail::SceneData;

/// Exact at right angles, so that pixel art stays on its grid.
Vec2 unitVector(double degrees)
{
    if (degrees == 0)
        return {1, 0};
    const double quarters = std::round(degrees / 90);
    const double rest = (degrees - 90 * quarters) * pi / 180;
    Vec2 v{std::cos(rest), std::sin(rest)};
    for (int turns = (static_cast<int>(std::fmod(quarters, 4)) + 4) % 4; turns > 0; --turns)
        v = {-v.y, v.x};
    return v;
}

/// Where a node's ridden point lies from the parent's pivot; at the pivot if the frame lacks it.
Vec2 riddenPoint(const Node &node, const PoseData::Placed *parent)
{
    if (node.ride.empty() || !parent || !parent->frame)
        return {};
    const Frame &frame = *parent->frame->frame;
    const NamedPoint *point = findByName(frame.points, node.ride);
    return point ? point->position - frame.pivotOrCentre() : Vec2{};
}

NodePose localPose(const Node &node, const SceneData::CompiledNode &compiled, const PropertyValues &values, Vec2 shift)
{
    using enum Property;
    const MotionPath::Sample onPath =
        compiled.path ? compiled.path->at(finiteOrZero(values[Progress])) : MotionPath::Sample{};
    const double stretch = values[Stretch];
    const double squeeze = node.stretchRule == StretchRule::Area ? 1 / stretch : 2 - stretch;
    const auto unit = [](double channel) { return std::clamp(finiteOrZero(channel), 0.0, 1.0); };

    NodePose pose;
    pose.x = finiteOrZero(values[X] + onPath.position.x + shift.x);
    pose.y = finiteOrZero(values[Y] + onPath.position.y + shift.y);
    pose.rotation = finiteOrZero(values[Rotation] + (node.orient ? onPath.angle : 0));
    pose.scaleX = finiteOrZero(values[Scale] * values[ScaleX] * squeeze * (values.flipX ? -1 : 1));
    pose.scaleY = finiteOrZero(values[Scale] * values[ScaleY] * stretch * (values.flipY ? -1 : 1));
    pose.opacity = finiteOrZero(values[Opacity]);
    pose.visible = values.visible;
    pose.tint = {unit(values.tint.red), unit(values.tint.green), unit(values.tint.blue)};
    return pose;
}

} // namespace

void PoseData::place()
{
    const SceneData &data = Access::data(scene);
    for (std::size_t i = 0; i < placed.size(); ++i) {
        const SceneData::Instance &instance = data.instances[i];
        const Node &node = data.project.nodes[instance.node];
        const Placed *parent = instance.parent == noIndex ? nullptr : &placed[instance.parent];
        Placed &out = placed[i];
        NodePose &pose = out.pose;

        pose = localPose(node, data.nodes[instance.node], values[i], instance.offset + riddenPoint(node, parent));
        out.frame = data.frame(values[i].frame);
        pose.frame = out.frame ? std::string_view(out.frame->frame->name) : std::string_view();
        const Vec2 axis = unitVector(pose.rotation);
        pose.world = {
            axis.x * pose.scaleX, axis.y * pose.scaleX, -axis.y * pose.scaleY, axis.x * pose.scaleY, pose.x, pose.y};
        if (parent) {
            const Matrix m = parent->pose.world * pose.world;
            pose.world = std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f) ? m : Matrix{0, 0, 0, 0};
        }
        out.shown = pose.visible && (!parent || parent->shown);
        out.opacity = std::clamp(pose.opacity, 0.0, 1.0) * (parent ? parent->opacity : 1);
    }
}

Pose::Pose(Scene scene) : m_data(std::make_unique<PoseData>())
{
    m_data->scene = std::move(scene);
    const SceneData &data = Access::data(m_data->scene);
    m_data->values.reserve(data.instances.size());
    for (const SceneData::Instance &instance : data.instances)
        m_data->values.push_back(data.project.nodes[instance.node].rest);
    m_data->placed.resize(data.instances.size());
    m_data->place();
}

Pose::Pose(Pose &&other) noexcept = default;
Pose &Pose::operator=(Pose &&other) noexcept = default;
Pose::~Pose() = default;

void Pose::sample(std::string_view animation, double time)
{
    const SceneData &data = Access::data(m_data->scene);
    const CompiledAnimation &playing = data.animations[data.animationNames.indexOf(animation, "animation")];
    if (!std::isfinite(time))
        throw Error("a time must be a finite number");
    if (!playing.repeats())
        time = playing.localTime(time); // Lagging copies stop with the rest.
    for (std::size_t i = 0; i < data.instances.size(); ++i) {
        const SceneData::Instance &instance = data.instances[i];
        m_data->values[i] = data.project.nodes[instance.node].rest;
        if (const auto *tracks = playing.tracksOf(instance.node))
            playing.apply(*tracks, time - instance.lag, m_data->values[i]);
    }
    m_data->place();
}

const NodePose &Pose::node(std::string_view name, std::size_t copy) const
{
    const SceneData &data = Access::data(m_data->scene);
    const SceneData::CompiledNode &node = data.nodes[data.nodeNames.indexOf(name, "node")];
    if (copy >= node.instanceCount)
        throw Error(inQuotes(name) + " has no copy " + std::to_string(copy));
    return m_data->placed[node.firstInstance + copy].pose;
}

const Scene &Pose::scene() const
{
    return m_data->scene;
}

} // namespace fliptween
