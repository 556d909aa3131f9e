#include "authoring/export/baking/node_motion.h"

#include "runtime/model/limits.h"

namespace fliptween::baking {
namespace {

/// How closely a number is followed to see where it crosses a threshold, such as a switch's 0.5.
constexpr double crossingError = 1e-5;

void addTimes(const Polyline &line, std::vector<double> &out)
{
    for (const Vertex &vertex : line)
        out.push_back(vertex.time);
}

class NodeTracer {
public:
    NodeTracer(const CompiledProject &scene, std::size_t animation, const CompiledAnimation::NodeTracks &tracks,
               std::size_t copy, Context &context)
        : m_scene(scene), m_source(scene.project().animations[animation]), m_animation(scene.animations()[animation]),
          m_node(scene.project().nodes[tracks.node]), m_compiled(scene.nodes()[tracks.node]), m_tracks(tracks.tracks),
          m_copy(copy), m_context(context)
    {}

    NodeMotion run(const ErrorBudget &budget)
    {
        for (const std::size_t index : m_tracks) {
            if (m_animation.tracks[index].variation)
                m_ofCopy.emplace(index, m_animation.tracks[index].ofCopy(m_copy));
        }
        m_keepsScales = budget.shareBeforeFitting.has_value();
        const std::vector<double> onPath = pathBreaks();
        NodeMotion motion;
        for (const Property property : allProperties) {
            const auto tracks = tracksThat([&](Property input) { return feeds(input, property); });
            if (tracks.empty() || (foldedProperties[bitOf(property)] && !isKeptScale(property)))
                continue;
            std::vector<double> breaks = breaksOf(tracks);
            const bool usesPath = feeds(Property::Progress, property);
            if (usesPath)
                breaks.insert(breaks.end(), onPath.begin(), onPath.end());
            const CompiledNode pathless;
            const auto valueOf = [&](const PropertyValues &values) {
                return toValue(folded(values, m_node, usesPath ? m_compiled : pathless, m_keepsScales).get(property));
            };
            const auto function = [&](double time) { return valueOf(valuesAt(tracks, time)); };
            const auto sampler = [&](std::span<const double> times, std::span<Value> out) {
                std::ranges::transform(valuesAt(tracks, times), out.begin(), valueOf);
            };
            Polyline line = fit(function, std::move(breaks), budget.of(property), m_context, sampler);
            if (m_animation.loop == LoopMode::Loop)
                dropJumpAtEnd(line);
            motion.emplace(property, std::move(line));
        }
        return motion;
    }

private:
    const CompiledTrack &played(std::size_t index) const
    {
        return m_animation.tracks[index].variation ? m_ofCopy.at(index) : m_animation.tracks[index];
    }
    bool isKeptScale(Property property) const
    {
        return m_keepsScales && (property == Property::Scale || property == Property::Stretch);
    }

    bool feeds(Property input, Property baked) const
    {
        using enum Property;
        if ((input == Scale || input == Stretch) && !m_keepsScales)
            return baked == ScaleX || baked == ScaleY;
        if (input == Progress)
            return m_compiled.path && (baked == X || baked == Y || (baked == Rotation && m_node.orient));
        return input == baked;
    }

    template<class Drives>
    std::vector<std::size_t> tracksThat(Drives drives) const
    {
        std::vector<std::size_t> tracks = m_tracks;
        std::erase_if(tracks, [&](std::size_t index) { return !drives(m_animation.tracks[index].property); });
        return tracks;
    }

    PropertyValues valuesAt(const std::vector<std::size_t> &tracks, double time) const
    {
        PropertyValues values = m_node.rest;
        for (const std::size_t index : tracks)
            played(index).apply(std::clamp(time, 0.0, m_animation.duration), m_animation.duration, values);
        return values;
    }

    /// The result is valid until the next call.
    std::span<const PropertyValues> valuesAt(const std::vector<std::size_t> &tracks, std::span<const double> times)
    {
        m_times.clear();
        for (const double time : times)
            m_times.push_back(std::clamp(time, 0.0, m_animation.duration));
        m_values.assign(times.size(), m_node.rest);
        for (const std::size_t index : tracks)
            played(index).apply(m_times, m_animation.duration, m_values);
        return m_values;
    }

    std::vector<double> breaksOf(const std::vector<std::size_t> &tracks) const
    {
        std::vector<double> all{0, m_animation.duration};
        for (const std::size_t index : tracks) {
            Track track = m_source.tracks[index];
            if (const auto &variation = m_animation.tracks[index].variation)
                track.speed = variation->readings[m_copy].speed;
            const std::vector<double> own = breaksOf(played(index), track);
            all.insert(all.end(), own.begin(), own.end());
        }
        return all;
    }

    std::vector<double> breaksOf(const CompiledTrack &compiled, const Track &track) const
    {
        std::vector<double> breaks{0, m_animation.duration};
        const auto *shared = std::get_if<CurveId>(&track.source);
        const Curve *curve =
            shared ? &m_scene.project().curves[m_scene.indexOf(*shared)].curve : std::get_if<Curve>(&track.source);
        const auto ofSignal = [&](const Signal &signal) {
            addBreaks(signal, *curve, track, 0, m_animation.duration, m_context, breaks);
        };
        const auto ofClip = [&](const ClipTiming &clip) {
            const auto showings = clip.showings(m_animation.duration, limits::events);
            if (!showings)
                m_context.failTooDetailed(limits::events);
            for (const ClipTiming::Showing &showing : *showings)
                breaks.push_back(std::max(showing.start, 0.0));
        };
        std::visit(Overloaded{ofSignal, ofClip, [&](const Following &following) { ofSignal(following.target()); },
                              [&](const ColorSignal &channels) { ofSignal(channels[0]); }},
                   compiled.source);

        // A switch or a palette may change only for a moment, at a peak of the number that drives it.
        if (curve && curve->kind() == ValueKind::Number && kindOf(track.property) != ValueKind::Number) {
            const auto number = [&](double time) {
                const double value = compiled.numberAt(std::clamp(time, 0.0, m_animation.duration));
                return Value{track.palette.empty() ? std::asinh(value) : value};
            };
            addTimes(trace(number, breaks, crossingError, m_context), breaks);
        }
        return breaks;
    }

    /// When the node passes from one segment of its path to the next, however short they are.
    std::vector<double> pathBreaks() const
    {
        const auto tracks = tracksThat([](Property input) { return input == Property::Progress; });
        if (!m_compiled.path || tracks.empty())
            return {};
        std::vector<double> ends;
        for (const PathSegment &segment : m_compiled.path->outline().segments)
            ends.push_back((ends.empty() ? 0 : ends.back()) + MotionPath({{}, {segment}}).length());
        const auto progress = [&](double time) { return finiteOrZero(valuesAt(tracks, time)[Property::Progress]); };
        const auto segment = [&](double time) {
            const auto next = std::ranges::upper_bound(ends, progress(time) * m_compiled.path->length());
            return Value{static_cast<double>(next - ends.begin())};
        };

        std::vector<double> breaks;
        // asinh keeps huge values from needing a huge number of vertices.
        const auto compressed = [&](double time) { return Value{std::asinh(progress(time))}; };
        addTimes(trace(compressed, breaksOf(tracks), crossingError, m_context), breaks);
        addTimes(simplified(trace(segment, breaks, crossingError, m_context), 0), breaks);
        return breaks;
    }

    const CompiledProject &m_scene;
    const Animation &m_source;
    const CompiledAnimation &m_animation;
    const Node &m_node;
    const CompiledNode &m_compiled;
    const std::vector<std::size_t> &m_tracks;
    std::size_t m_copy;
    bool m_keepsScales = false;
    /// By index, the tracks that vary, as this copy plays them.
    std::map<std::size_t, CompiledTrack> m_ofCopy;
    Context &m_context;
    std::vector<double> m_times;
    std::vector<PropertyValues> m_values;
};

} // namespace

PropertyValues folded(PropertyValues values, const Node &node, const CompiledNode &compiled, bool keepsScales)
{
    using enum Property;
    if (compiled.path)
        followPath(values, *compiled.path, node.orient);
    if (!keepsScales) {
        const double stretch = values[Stretch];
        values[ScaleX] *= values[Scale] * (node.stretchRule == StretchRule::Area ? 1 / stretch : 2 - stretch);
        values[ScaleY] *= values[Scale] * stretch;
        values[Scale] = values[Stretch] = 1;
    }
    values[ReachWeight] = 1;
    values[Progress] = 0;
    for (double &number : values.numbers)
        number = std::clamp(finiteOrZero(number), -limits::magnitude, limits::magnitude);
    for (Color &color : values.colors) {
        for (const auto channel : {&Color::red, &Color::green, &Color::blue})
            color.*channel = std::clamp(finiteOrZero(color.*channel), 0.0, 1.0);
    }
    return values;
}

NodeMotion traceNode(const CompiledProject &scene, std::size_t animation, const CompiledAnimation::NodeTracks &tracks,
                     const ErrorBudget &budget, Context &context, std::size_t copy)
{
    return NodeTracer(scene, animation, tracks, copy, context).run(budget);
}

} // namespace fliptween::baking
