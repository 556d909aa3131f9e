#include "authoring/edit/tracks/track_shape.h"

namespace fliptween::edit {

std::optional<TrackShape> TrackShape::of(const CompiledProject &scene, TrackId id)
{
    const std::vector<Animation> &animations = scene.project().animations;
    for (std::size_t a = 0; a < animations.size(); ++a) {
        if (const Track *track = findById(animations[a].tracks, id))
            return of(scene, a, static_cast<std::size_t>(track - animations[a].tracks.data()));
    }
    return std::nullopt;
}

std::optional<TrackShape> TrackShape::of(const CompiledProject &scene, std::size_t animation, std::size_t track)
{
    TrackShape shape;
    shape.m_track = &scene.project().animations[animation].tracks[track];
    shape.m_curve = scene.project().curveOf(*shape.m_track);
    if (!shape.m_curve || shape.m_curve->kind() == ValueKind::Color || shape.m_curve->kind() == ValueKind::Frame)
        return std::nullopt;
    shape.m_stage = &scene.project().stage;
    shape.m_animation = &scene.animations()[animation];
    shape.m_compiled = &shape.m_animation->tracks[track];
    return shape;
}

bool TrackShape::operator==(const TrackShape &other) const
{
    return *m_track == *other.m_track && *m_curve == *other.m_curve && *m_stage == *other.m_stage
           && m_animation->duration == other.m_animation->duration && m_animation->loop == other.m_animation->loop;
}

const Signal &TrackShape::target() const
{
    const auto *following = std::get_if<Following>(&m_compiled->source);
    return following ? following->target() : std::get<Signal>(m_compiled->source);
}

double TrackShape::at(double time) const
{
    return m_compiled->numberAt(std::clamp(time, 0.0, m_animation->duration));
}

void TrackShape::sample(std::span<double> times) const
{
    for (double &time : times)
        time = std::clamp(time, 0.0, m_animation->duration);
    m_compiled->sampleNumbers(times, times);
}

double TrackShape::totalAt(double time) const
{
    const auto index = static_cast<std::size_t>(m_compiled - m_animation->tracks.data());
    PropertyValues values;
    values.numbers = {};
    for (const CompiledAnimation::NodeTracks &node : m_animation->byNode) {
        if (std::ranges::count(node.tracks, index) > 0)
            m_animation->apply(node, m_animation->momentAt(time), values);
    }
    return values[m_track->property];
}

double TrackShape::speedAt(double time, End side) const
{
    const double h = side == End::First ? 1e-6 : -1e-6;
    // A parabola through three points beside `time`, which may itself lie past a jump.
    const double first = at(time + h);
    return (8 * (at(time + 2 * h) - first) - 3 * (at(time + 3 * h) - first)) / (2 * h);
}

std::vector<double> TrackShape::breaks(double from, double to, std::size_t most) const
{
    return target().breaks(from, to, most + (keys() ? 2 * keys()->keys.size() : 0)).value_or(std::vector{from, to});
}

std::pair<double, double> TrackShape::range() const
{
    constexpr int samples = 400;
    std::vector<double> times = breaks(0, m_animation->duration, 20'000);
    for (int i = 0; i < samples; ++i)
        times.push_back(m_animation->duration * i / samples);
    std::vector<double> targets(m_track->follow ? times.size() : 0);
    target().sample(std::span(times).first(targets.size()), targets);
    sample(times);
    times.insert(times.end(), targets.begin(), targets.end());
    const auto [low, high] = std::ranges::minmax(times);
    return {low, high};
}

} // namespace fliptween::edit
