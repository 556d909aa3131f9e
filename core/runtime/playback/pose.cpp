#include "runtime/motion/scanner.h"
#include "runtime/playback/scene_data.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

using detail::Access;
using detail::PoseData;
using detail::SceneData;

/// Where a node's ridden point lies from the parent's pivot; at the pivot if the frame lacks it.
Vec2 riddenPoint(const Node &node, const PoseData::Placed *parent)
{
    if (node.ride.empty() || !parent || !parent->frame)
        return {};
    const Frame &frame = *parent->frame->frame;
    const NamedPoint *point = findByName(frame.points, node.ride);
    return point ? point->position - frame.pivotOrCentre() : Vec2{};
}

/// All but the frame and the world matrix.
void setLocalPose(NodePose &pose, const Node &node, const SceneData::CompiledNode &compiled,
                  const PropertyValues &values, Vec2 shift)
{
    using enum Property;
    const MotionPath::Sample onPath =
        compiled.path ? compiled.path->at(finiteOrZero(values[Progress])) : MotionPath::Sample{};
    const double stretch = values[Stretch];
    const double squeeze = node.stretchRule == StretchRule::Area ? 1 / stretch : 2 - stretch;
    const auto unit = [](double channel) { return std::clamp(finiteOrZero(channel), 0.0, 1.0); };

    pose.x = finiteOrZero(values[X] + onPath.position.x + shift.x);
    pose.y = finiteOrZero(values[Y] + onPath.position.y + shift.y);
    pose.rotation = finiteOrZero(values[Rotation] + (node.orient ? onPath.angle : 0));
    pose.scaleX = finiteOrZero(values[Scale] * values[ScaleX] * squeeze * (values.flipX ? -1 : 1));
    pose.scaleY = finiteOrZero(values[Scale] * values[ScaleY] * stretch * (values.flipY ? -1 : 1));
    pose.opacity = finiteOrZero(values[Opacity]);
    pose.visible = values.visible;
    pose.tint = {unit(values.tint.red), unit(values.tint.green), unit(values.tint.blue)};
}

} // namespace

void PoseData::place(std::size_t first, std::span<const PropertyValues> values)
{
    const SceneData &data = Access::data(scene);
    const auto instances = std::span(data.instances).subspan(first, values.size());
    const Node &node = data.project.nodes[instances.front().node];
    const SceneData::CompiledNode &compiled = data.nodes[instances.front().node];
    const auto parentOf = [&](std::size_t i) { return node.parent ? &placed[instances[i].parent] : nullptr; };

    vectorised::Block cosines;
    vectorised::Block sines;
    FrameId frameId;
    const SceneData::PlacedFrame *frame = nullptr;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Placed *parent = parentOf(i);
        Placed &out = placed[first + i];
        setLocalPose(out.pose, node, compiled, values[i], instances[i].offset + riddenPoint(node, parent));
        if (values[i].frame != frameId) {
            frameId = values[i].frame;
            frame = data.frame(frameId);
        }
        out.frame = frame;
        out.pose.frame = frame ? std::string_view(frame->frame->name) : std::string_view();
        out.shown = out.pose.visible && (!parent || parent->shown);
        out.opacity = std::clamp(out.pose.opacity, 0.0, 1.0) * (parent ? parent->opacity : 1);
        out.progress = values[i][Property::Progress];
        cosines[i] = out.pose.rotation;
    }

    const auto degrees = std::span(cosines).first(values.size());
    vectorised::unitVectors(degrees, degrees, std::span(sines).first(values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
        NodePose &pose = placed[first + i].pose;
        const Vec2 axis{cosines[i], sines[i]};
        pose.world = {
            axis.x * pose.scaleX, axis.y * pose.scaleX, -axis.y * pose.scaleY, axis.x * pose.scaleY, pose.x, pose.y};
        if (const Placed *parent = parentOf(i)) {
            const Matrix m = parent->pose.world * pose.world;
            pose.world = std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f) ? m : Matrix{0, 0, 0, 0};
        }
    }
}

Pose::Pose(Scene scene) : m_data(std::make_unique<PoseData>())
{
    m_data->scene = std::move(scene);
    const SceneData &data = Access::data(m_data->scene);
    std::size_t mostCopies = 0;
    for (const SceneData::CompiledNode &node : data.nodes)
        mostCopies = std::max(mostCopies, node.instanceCount);
    m_data->block.resize(std::min(mostCopies, vectorised::blockSize));
    m_data->spareBlock.resize(m_data->block.size());
    m_data->placed.resize(data.instances.size());
    m_data->update(data, [](std::size_t, std::span<const double>, std::span<PropertyValues>) {});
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
    m_data->update(data, [&](std::size_t node, std::span<const double> lags, std::span<PropertyValues> values) {
        if (const auto *tracks = playing.tracksOf(node))
            playing.apply(*tracks, time, lags, values);
    });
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
