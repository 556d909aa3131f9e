#include "runtime/playback/chaser.h"

#include "runtime/playback/access.h"

namespace fliptween {
namespace {

/// Pixels. A spring never quite arrives, so it counts as there once it stays this near.
constexpr double arrivalDistance = 0.5;

double timeToTarget(const std::variant<Follower, Tween> &axis)
{
    return std::visit(Overloaded{[](const Follower &f) { return f.timeToSettle(arrivalDistance); },
                                 [](const Tween &t) { return t.timeLeft(); }},
                      axis);
}

} // namespace

Chaser::Chaser(const CompiledNode &node)
    : m_faces(node.chase.faces), m_rest{node.rest[Property::X], node.rest[Property::Y]},
      m_axes{makeAxis(node.chase.method, m_rest.x), makeAxis(node.chase.method, m_rest.y)}
{}

Chaser::Axis Chaser::makeAxis(const FollowMethod &method, double start)
{
    if (const auto dynamics = method.dynamics())
        return Follower(*dynamics, start);
    const auto &tween = std::get<TweenSettings>(method.kind);
    return Tween(tween.duration, Easing(easeText(tween.ease)), start);
}

Vec2 Chaser::position() const
{
    const auto value = [](const auto &axis) { return axis.value(); };
    return {std::visit(value, m_axes[0]), std::visit(value, m_axes[1])};
}

Chaser::Progress Chaser::progress() const
{
    const auto tripOf = [](auto axis) {
        const auto [from, velocity, target, elapsed] = detail::Access::trip(axis);
        return Progress::Trip{from, velocity, target, elapsed, axis.value(), axis.velocity()};
    };
    return {{std::visit(tripOf, m_axes[0]), std::visit(tripOf, m_axes[1])}, m_timeLeft, m_flipped};
}

void Chaser::resume(const Progress &progress)
{
    bool hasChanged = false;
    for (std::size_t i = 0; i < m_axes.size(); ++i) {
        const auto &trip = progress.trips[i];
        const auto resumeAxis = [&](auto &axis) {
            detail::Access::trip(axis) = std::tuple(trip.from, trip.fromVelocity, trip.target, trip.elapsed);
            if (axis.value() == trip.value)
                return;
            detail::Access::trip(axis) = std::tuple(trip.value, trip.velocity, trip.target, 0.0);
            hasChanged = true;
        };
        std::visit(resumeAxis, m_axes[i]);
    }
    m_timeLeft = progress.timeLeft;
    if (hasChanged && m_timeLeft)
        m_timeLeft = std::max(timeToTarget(m_axes[0]), timeToTarget(m_axes[1]));
    m_flipped = m_faces == Facing::Either ? std::nullopt : progress.flipped;
}

bool Chaser::moveTo(Vec2 target)
{
    // Games often give the same target on every frame; that is no new trip.
    const auto targetOf = [](const auto &axis) { return axis.target(); };
    if (target == Vec2{std::visit(targetOf, m_axes[0]), std::visit(targetOf, m_axes[1])})
        return false;

    const double heading = target.x - position().x;
    if (m_faces != Facing::Either && std::abs(heading) > instant)
        m_flipped = (heading > 0) == (m_faces == Facing::Left);
    const auto send = [](Axis &axis, double to) {
        std::visit([to](auto &moving) { moving.retarget(to); }, axis);
        return timeToTarget(axis);
    };
    m_timeLeft = std::max(send(m_axes[0], target.x), send(m_axes[1], target.y));
    return true;
}

bool Chaser::advance(double seconds)
{
    for (Axis &axis : m_axes)
        std::visit([seconds](auto &moving) { moving.advance(seconds); }, axis);
    if (!m_timeLeft)
        return false;
    *m_timeLeft -= seconds;
    if (*m_timeLeft <= instant)
        m_timeLeft.reset();
    return !m_timeLeft;
}

void Chaser::apply(std::span<PropertyValues> copies) const
{
    const Vec2 moved = position() - m_rest;
    for (PropertyValues &values : copies) {
        values[Property::X] += moved.x;
        values[Property::Y] += moved.y;
        values.isOn(Property::FlipX) = m_flipped.value_or(values.isOn(Property::FlipX));
    }
}

} // namespace fliptween
