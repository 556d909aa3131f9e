#include "authoring/export/web/lanes.h"

#include "authoring/export/baking/node_motion.h"
#include "authoring/export/web/native_curves.h"
#include "authoring/files/text.h"

namespace fliptween::web {
namespace {

/// The most keys in one file. A browser would not play more.
constexpr std::size_t mostLaneKeys = 1'000'000;

/// What a channel of numbers is made of.
struct ChannelInputs {
    Channel channel;
    /// The baked properties that bend where it does. The first gives its tolerance.
    std::vector<Property> baked;
    /// The properties whose tracks change it.
    std::vector<Property> driven;
};

/// Progress is first, as the position depends on whether it varies.
const std::vector<ChannelInputs> &numberChannels()
{
    using enum Property;
    static const std::vector<ChannelInputs> all{{Channel::Progress, {X, Y}, {Progress}},
                                                {Channel::X, {X}, {X, Progress}},
                                                {Channel::Y, {Y}, {Y, Progress}},
                                                {Channel::Rotation, {Rotation}, {Rotation, Progress}},
                                                {Channel::ScaleX, {ScaleX, FlipX}, {ScaleX, Scale, Stretch, FlipX}},
                                                {Channel::ScaleY, {ScaleY, FlipY}, {ScaleY, Scale, Stretch, FlipY}},
                                                {Channel::Opacity, {Opacity}, {Opacity}}};
    return all;
}

bool isPosition(Channel channel)
{
    return channel == Channel::X || channel == Channel::Y;
}

Lane laneOf(const KeyValue &rest, std::vector<Key> keys = {})
{
    if (keys.empty())
        keys.push_back({{}, 0, rest});
    if (std::ranges::all_of(keys, [&](const Key &key) { return key.value == keys.front().value; }))
        keys.resize(1);
    return {rest, std::move(keys)};
}

class NodePlanner {
public:
    NodePlanner(const CompiledProject &scene, std::size_t animation, std::size_t node, Dialect dialect,
                const baking::ErrorBudget &budget, baking::Context &context)
        : m_scene(scene), m_animation(animation), m_node(scene.project().nodes[node]), m_compiled(scene.nodes()[node]),
          m_tracks(animation == noIndex ? nullptr : scene.animations()[animation].tracksOf(node)), m_dialect(dialect),
          m_budget(budget), m_context(context),
          m_travels(dialect == Dialect::Smil && m_compiled.path && m_compiled.path->length() > 0
                    && !tracksOf({Property::Progress}).empty())
    {
        if (m_tracks)
            m_baked = baking::traceNode(scene, animation, *m_tracks, budget, context);
    }

    Lanes run()
    {
        Lanes lanes;
        for (const ChannelInputs &inputs : numberChannels()) {
            lanes[inputs.channel] = numberLane(inputs);
            m_travels = lanes[Channel::Progress].varies();
        }
        lanes[Channel::Visible] = bakedLane(Property::Visible);
        lanes[Channel::Frame] = bakedLane(Property::Frame);
        lanes[Channel::Tint] = bakedLane(Property::Tint);
        return lanes;
    }

private:
    std::vector<std::size_t> tracksOf(const std::vector<Property> &properties) const
    {
        std::vector<std::size_t> tracks = m_tracks ? m_tracks->tracks : std::vector<std::size_t>();
        std::erase_if(tracks, [&](std::size_t index) {
            return std::ranges::count(properties, m_scene.animations()[m_animation].tracks[index].property) == 0;
        });
        return tracks;
    }

    double numberOf(Channel channel, const PropertyValues &values) const
    {
        const CompiledNode pathless;
        const bool usesPath = channel == Channel::Rotation || (isPosition(channel) && !m_travels);
        const PropertyValues local = baking::folded(values, m_node, usesPath ? m_compiled : pathless);
        switch (channel) {
        case Channel::X: return local[Property::X];
        case Channel::Y: return local[Property::Y];
        case Channel::Rotation: return local[Property::Rotation];
        case Channel::ScaleX: return local[Property::ScaleX] * (local.isOn(Property::FlipX) ? -1 : 1);
        case Channel::ScaleY: return local[Property::ScaleY] * (local.isOn(Property::FlipY) ? -1 : 1);
        case Channel::Opacity: return std::clamp(local[Property::Opacity], 0.0, 1.0);
        case Channel::Progress: return m_travels ? std::clamp(finiteOrZero(values[Property::Progress]), 0.0, 1.0) : 0;
        case Channel::RideX:
        case Channel::RideY:
        case Channel::Visible:
        case Channel::Frame:
        case Channel::Tint: break; // These lanes are made from baked keys.
        }
        return 0;
    }

    double toleranceOf(const ChannelInputs &inputs) const
    {
        const double tolerance = m_budget.of(inputs.baked.front());
        if (!m_travels || (!isPosition(inputs.channel) && inputs.channel != Channel::Progress))
            return tolerance;
        // The node's own position and its place on the path share one tolerance.
        return tolerance / 2 / (inputs.channel == Channel::Progress ? std::max(m_compiled.path->length(), 1.0) : 1);
    }

    Lane numberLane(const ChannelInputs &inputs) const
    {
        const double rest = numberOf(inputs.channel, m_node.rest);
        const std::vector<std::size_t> tracks = tracksOf(inputs.driven);
        std::vector<double> bends;
        for (const Property property : inputs.baked) {
            if (const auto line = m_baked.find(property); line != m_baked.end())
                std::ranges::transform(line->second, std::back_inserter(bends), &baking::Vertex::time);
        }
        if (tracks.empty() || bends.empty())
            return laneOf(rest);
        std::ranges::sort(bends);

        const CompiledAnimation &playing = m_scene.animations()[m_animation];
        const auto valueAt = [&](double time) {
            PropertyValues values = m_node.rest;
            for (const std::size_t index : tracks)
                playing.tracks[index].apply(std::clamp(time, 0.0, playing.duration), playing.duration, values);
            return numberOf(inputs.channel, values);
        };
        NumberMotion motion{valueAt, std::move(bends), playing.duration, toleranceOf(inputs)};
        motion.isShare = inputs.channel == Channel::Opacity;
        for (const std::size_t index : tracks) {
            const Track &track = m_scene.project().animations[m_animation].tracks[index];
            if (const auto *signal = std::get_if<Signal>(&playing.tracks[index].source))
                motion.sources.push_back({&track, m_scene.project().curveOf(track), signal});
        }

        std::vector<Key> keys = nativeKeys(motion, m_dialect, m_context);
        // A jump at the very end of a loop never shows, as the loop has started over.
        if (playing.loop == LoopMode::Loop && keys.size() > 1 && keys[keys.size() - 2].time == keys.back().time)
            keys.pop_back();
        Lane lane = laneOf(rest, std::move(keys));
        const bool rests =
            !lane.varies() && std::abs(lane.keys.front().number() - rest) <= baking::roundingFor(motion.tolerance);
        return rests ? laneOf(rest) : lane;
    }

    Lane bakedLane(Property property) const
    {
        const auto line = m_baked.find(property);
        return laneOf(m_node.rest.get(property),
                      line == m_baked.end() ? std::vector<Key>() : baking::toKeys(line->second, kindOf(property), 1));
    }

    const CompiledProject &m_scene;
    std::size_t m_animation;
    const Node &m_node;
    const CompiledNode &m_compiled;
    const CompiledAnimation::NodeTracks *m_tracks;
    Dialect m_dialect;
    baking::ErrorBudget m_budget;
    baking::Context &m_context;
    /// Whether the format itself moves the node along its path.
    bool m_travels;
    baking::NodeMotion m_baked;
};

/// One coordinate of the point that `rider` rides while its parent shows `frames`.
Lane rideLane(const CompiledProject &scene, const Node &rider, const Lane &frames, double Vec2::*axis)
{
    const auto pointIn = [&](const KeyValue &id) {
        return riddenPoint(scene.frame(std::get<FrameId>(id)), rider.ride).*axis;
    };
    std::vector<Key> keys = frames.keys;
    for (Key &key : keys)
        key.value = pointIn(key.value);
    return laneOf(pointIn(frames.rest), std::move(keys));
}

} // namespace

std::vector<Lanes> planLanes(const CompiledProject &scene, std::size_t animation, Dialect dialect,
                             baking::Context &context)
{
    const std::vector<Node> &nodes = scene.project().nodes;
    const std::vector<baking::ErrorBudget> budgets =
        animation == noIndex ? std::vector(nodes.size(), baking::ErrorBudget{context.tolerance})
                             : baking::errorBudgetsIn(scene, animation, context.tolerance);
    std::vector<Lanes> all;
    all.reserve(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        context.progress.report(i, nodes.size());
        if (animation != noIndex) {
            context.subject = Text::tr("“%1” in “%2”")
                                  .arg(qString(nodes[i].name), qString(scene.project().animations[animation].name));
        }
        all.push_back(NodePlanner(scene, animation, i, dialect, budgets[i], context).run());
        for (const Lane &lane : all.back().all)
            context.countKeys(lane.varies() ? lane.keys.size() : 0, mostLaneKeys);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const std::size_t parent = nodes[i].ride.empty() ? noIndex : scene.nodes()[i].parent;
        for (const auto &[channel, axis] : {std::pair{Channel::RideX, &Vec2::x}, {Channel::RideY, &Vec2::y}})
            all[i][channel] =
                parent == noIndex ? laneOf(0.0) : rideLane(scene, nodes[i], all[parent][Channel::Frame], axis);
    }
    return all;
}

} // namespace fliptween::web
