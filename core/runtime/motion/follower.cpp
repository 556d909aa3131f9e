#include "runtime/motion/basics.h"
#include "runtime/motion/spring.h"

#include <fliptween/error.h>

#include <algorithm>
#include <string>

namespace fliptween {
namespace {

/// One NaN would spoil every later value.
void requireFinite(std::initializer_list<double> numbers, const char *what)
{
    if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
        throw Error(std::string(what) + " must be finite");
}

} // namespace

Follower::Follower(std::variant<Spring, Smoothing> dynamics, double value, double velocity)
    : m_dynamics(dynamics), m_from(value), m_velocity(velocity), m_target(value)
{
    requireFinite({value, velocity}, "a follower's value and velocity");
    std::visit(
        Overloaded{[](const Spring &s) { requireFinite({s.stiffness, s.damping, s.mass}, "a spring's numbers"); },
                   [](const Smoothing &s) { requireFinite({s.rate}, "a smoothing rate"); }},
        dynamics);
    if (const auto *s = std::get_if<Spring>(&dynamics); s && (s->stiffness <= 0 || s->mass <= 0 || s->damping < 0))
        throw Error("a spring needs stiffness and mass above 0, and damping of 0 or more");
    if (const auto *s = std::get_if<Smoothing>(&dynamics); s && s->rate <= 0)
        throw Error("smoothing needs a rate above 0");
}

void Follower::retarget(double target)
{
    requireFinite({target}, "a target");
    const MotionState now{value(), velocity()};
    m_from = now.value;
    m_velocity = now.velocity;
    m_target = target;
    m_elapsed = 0;
}

void Follower::advance(double seconds)
{
    requireFinite({seconds}, "a step");
    m_elapsed += std::max(0.0, seconds);
}

double Follower::value() const
{
    return m_target + decay(m_dynamics, {m_from - m_target, m_velocity}, m_elapsed).value;
}

double Follower::velocity() const
{
    return decay(m_dynamics, {m_from - m_target, m_velocity}, m_elapsed).velocity;
}

double Follower::timeToSettle(double distance) const
{
    return settleTime(m_dynamics, {value() - m_target, velocity()}, distance);
}

Tween::Tween(double duration, Easing easing, double value)
    : m_duration(duration), m_easing(std::move(easing)), m_from(value), m_target(value), m_elapsed(duration)
{
    requireFinite({duration, value}, "a tween's duration and value");
    if (duration <= 0)
        throw Error("a tween needs a duration above 0");
}

void Tween::retarget(double target)
{
    requireFinite({target}, "a target");
    // Games often give the same target on every frame; a trip that restarted would never end.
    if (target == m_target)
        return;
    const MotionState now{value(), velocity()};
    m_from = now.value;
    m_carried = now.velocity;
    m_target = target;
    m_elapsed = 0;
}

void Tween::advance(double seconds)
{
    requireFinite({seconds}, "a step");
    m_elapsed = std::min(m_duration, m_elapsed + std::max(0.0, seconds));
}

double Tween::timeLeft() const
{
    return m_elapsed < m_duration - instant ? m_duration - m_elapsed : 0;
}

double Tween::valueAt(double elapsed) const
{
    if (elapsed >= m_duration - instant)
        return m_target;
    const double u = elapsed / m_duration;
    const double eased = m_from + (m_target - m_from) * m_easing(u);
    if (m_carried == 0 || u >= 0.5)
        return eased;
    // The weight starts flat, so the velocity is continuous whatever the easing's own.
    const double weight = 4 * u * u * (3 - 4 * u);
    return std::lerp(m_from + m_carried * elapsed, eased, weight);
}

double Tween::velocity() const
{
    if (timeLeft() == 0)
        return 0;
    if (m_elapsed == 0)
        return m_carried;
    // The gentler side, so that a jump in a stepped easing is not taken for speed.
    const double h = std::min(m_duration * 1e-5, m_elapsed);
    const double behind = (value() - valueAt(m_elapsed - h)) / h;
    const double ahead = (valueAt(m_elapsed + h) - value()) / h;
    return std::abs(behind) < std::abs(ahead) ? behind : ahead;
}

} // namespace fliptween
