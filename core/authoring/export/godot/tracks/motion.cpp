#include "authoring/export/godot/tracks/motion.h"

#include "authoring/export/godot/text/syntax.h"
#include "authoring/export/godot/tracks/exact_line.h"
#include "runtime/motion/basics.h"

namespace fliptween::godot {
namespace {

bool isScale(Property property)
{
    return property == Property::ScaleX || property == Property::ScaleY;
}

Property flipOf(Property scale)
{
    return scale == Property::ScaleX ? Property::FlipX : Property::FlipY;
}

double unitOf(Property property)
{
    return infoOf(property).unit == Unit::Degrees ? pi / 180 : 1;
}

Value signOf(const KeyValue &flip)
{
    return std::get<bool>(flip) ? -1.0 : 1.0;
}

bool staysInUnit(const Segment &segment)
{
    const double from = std::get<double>(segment.from);
    const double to = std::get<double>(segment.to);
    const Segment::Handles handles = segment.handles.value_or(Segment::Handles{});
    const auto [low, high] = std::minmax({from, to, from + handles.out.y, to + handles.in.y});
    return low >= -1e-9 && high <= 1 + 1e-9;
}

} // namespace

NodesById nodesById(const Project &project)
{
    NodesById nodes;
    for (const Node &node : project.nodes)
        nodes[node.id] = &node;
    return nodes;
}

Value switchLiteral(const KeyValue &value)
{
    return boolean(std::get<bool>(value));
}

Motion::Motion(const Animation &source, const NodesById &sourceNodes, const Animation &baked)
    : m_source(source), m_sourceNodes(sourceNodes), m_baked(baked)
{
    for (const Track &track : source.tracks)
        m_sourceTracks[track.node].push_back(&track);
    for (const Track &track : baked.tracks)
        m_keys[{track.node, track.property}] = std::get<Curve>(track.source).keyed();
}

bool Motion::loops() const
{
    return m_baked.loop != LoopMode::Once && *m_baked.duration > instant;
}

double Motion::period() const
{
    return *m_baked.duration * (m_baked.loop == LoopMode::PingPong ? 2 : 1);
}

std::vector<Marker> Motion::events() const
{
    std::vector<Marker> events = m_baked.events.items();
    for (std::size_t i = events.size(); m_baked.loop == LoopMode::PingPong && i-- > 0;) {
        const Marker &event = m_baked.events[i];
        if (event.time > instant && event.time < *m_baked.duration - instant)
            events.push_back({{}, period() - event.time, event.name});
    }
    return events;
}

const KeyedCurve *Motion::keysOf(const Node &node, Property property) const
{
    const auto found = m_keys.find({node.id, property});
    return found == m_keys.end() ? nullptr : found->second;
}

Line Motion::overPeriod(Line pass, LoopMode loop) const
{
    if (!loops())
        return pass;
    if (loop == LoopMode::PingPong)
        return withWayBack(pass);
    // Godot shows a loop's end when a step lands just on it.
    pass.back().from = pass.back().to = pass.front().from;
    return pass;
}

Line Motion::line(const Node &node, Property property, const std::function<Value(const KeyValue &)> &convert) const
{
    const KeyedCurve *curve = keysOf(node, property);
    Line pass;
    for (std::size_t i = 0; curve && i + 1 < curve->keys.size(); ++i) {
        const Key &from = curve->keys[i];
        const Key &to = curve->keys[i + 1];
        const bool holds = isDiscrete(kindOf(property)) || std::holds_alternative<ease::Hold>(from.ease);
        append(pass, {from.time, to.time, convert(from.value), convert(holds ? from.value : to.value)});
    }
    finish(pass, curve ? curve->keys.back().time : 0, *m_baked.duration,
           convert(curve ? curve->keys.back().value : node.rest.get(property)));
    return overPeriod(std::move(pass), m_baked.loop);
}

Line Motion::steps(const std::vector<std::pair<double, Value>> &changes) const
{
    Line pass;
    for (std::size_t i = 0; i + 1 < changes.size(); ++i)
        append(pass, {changes[i].first, changes[i + 1].first, changes[i].second, changes[i].second});
    finish(pass, changes.back().first, *m_baked.duration, changes.back().second);
    return overPeriod(std::move(pass), m_baked.loop);
}

Line Motion::bakedNumber(const Node &node, Property property) const
{
    Line values =
        line(node, property, [&](const KeyValue &value) { return std::get<double>(value) * unitOf(property); });
    if (property == Property::Opacity)
        return clampedToUnit(values);
    if (!isScale(property))
        return values;
    return combined(values, line(node, flipOf(property), signOf), [](const Value &scale, const Value &sign) {
        return std::get<double>(scale) * std::get<double>(sign);
    });
}

const Track *Motion::soleDriver(const Node &source, Property property) const
{
    using enum Property;
    const bool isPosition = property == X || property == Y;
    const auto tracks = m_sourceTracks.find(source.id);
    if (tracks == m_sourceTracks.end() || (isPosition && !source.ride.empty()))
        return nullptr;
    for (const Node *node = &source; node; node = node->parent ? m_sourceNodes.at(node->parent) : nullptr) {
        if (node->copies)
            return nullptr;
    }
    std::vector<const Track *> drivers = tracks->second;
    std::erase_if(drivers, [&](const Track *track) {
        if (track->property == Progress)
            return source.path.empty() || (!isPosition && (property != Rotation || !source.orient));
        if (track->property == Scale || track->property == Stretch)
            return !isScale(property);
        return track->property != property && (!isScale(property) || track->property != flipOf(property));
    });
    return drivers.size() == 1 && !drivers.front()->vary ? drivers.front() : nullptr;
}

std::optional<Line> Motion::exactNumber(const Node &node, Property property) const
{
    using enum Property;
    const auto source = m_sourceNodes.find(node.id);
    const Track *track = source == m_sourceNodes.end() ? nullptr : soleDriver(*source->second, property);
    if (!track
        || (track->property != property && track->property != Scale
            && (track->property != Stretch || property != ScaleY)))
        return std::nullopt;

    // The baked rest value tells what else is folded in: a factor for a scale, and a shift for the others.
    const double rest = source->second->rest[track->property];
    double factor = unitOf(property);
    double shift = (node.rest[property] - rest) * factor;
    if (isScale(property)) {
        if (rest == 0)
            return std::nullopt;
        factor = node.rest[property] / rest * std::get<double>(signOf(node.rest.get(flipOf(property))));
        shift = 0;
    }
    std::optional<Line> pass =
        exactLine(*track, m_source.loop == LoopMode::PingPong ? period() / 2 : period(), factor * track->gain,
                  shift + factor * (track->offset + (track->add ? rest : 0)));
    if (!pass || (property == Opacity && !std::ranges::all_of(*pass, staysInUnit)))
        return std::nullopt;
    return overPeriod(std::move(*pass), m_source.loop);
}

} // namespace fliptween::godot
