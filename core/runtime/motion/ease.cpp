#include "runtime/motion/ease.h"

#include "runtime/motion/basics.h"
#include "runtime/motion/bezier.h"
#include "runtime/motion/spring.h"

#include <fliptween/easing.h>

#include <algorithm>
#include <array>
#include <optional>

namespace fliptween {
namespace {

/// Builds the other two sides from the easing-in one.
template<class In>
double sided(ease::Side side, double u, In in)
{
    if (u <= 0 || u >= 1)
        return u;
    if (side == ease::Side::InOut)
        return u < 0.5 ? in(2 * u) / 2 : 1 - in(2 - 2 * u) / 2;
    return side == ease::Side::In ? in(u) : 1 - in(1 - u);
}

double classicIn(ease::Family family, double u)
{
    using enum ease::Family;
    switch (family) {
    case Sine: return 1 - std::cos(u * pi / 2);
    case Quad: return u * u;
    case Cubic: return u * u * u;
    case Quart: return u * u * u * u;
    case Quint: return u * u * u * u * u;
    case Expo: return std::exp2(10 * u - 10);
    case Circ: return 1 - std::sqrt(1 - u * u);
    }
    return u;
}

/// The height of a ball dropped from 1, whose last rebound lands at u = 1.
double ballHeight(const ease::Bounce &bounce, double u)
{
    double total = 1;
    double speed = 1;
    for (int i = 0; i < bounce.count; ++i) {
        speed *= bounce.restitution;
        total += 2 * speed;
    }
    double sinceApex = u * total;
    speed = 1;
    for (int i = 0; i < bounce.count && sinceApex > speed; ++i) {
        sinceApex -= speed * (1 + bounce.restitution);
        speed *= bounce.restitution;
    }
    return speed * speed - sinceApex * sinceApex;
}

struct EaseAt {
    double u;

    double operator()(ease::Handles) const { return u * u * (3 - 2 * u); }
    double operator()(ease::Linear) const { return u; }
    double operator()(ease::Hold) const { return u < 1 ? 0 : 1; }

    double operator()(const ease::CubicBezier &e) const
    {
        return Cubic{0, e.y1, e.y2, 1}.at(bezierParameter(e.x1, e.x2, u));
    }

    double operator()(const ease::Steps &e) const
    {
        using enum ease::Jump;
        const double jumps = e.count + (e.jump == Both ? 1 : 0) - (e.jump == None ? 1 : 0);
        const double early = e.jump == Start || e.jump == Both ? 1 : 0;
        return std::min(std::floor(u * e.count + instant) + early, jumps) / jumps;
    }

    double operator()(const ease::Stops &e) const
    {
        const double percent = u * 100;
        const auto next = std::upper_bound(e.stops.begin() + 1, e.stops.end() - 1, percent + instant,
                                           [](double p, const ease::Stop &s) { return p < s.percent; });
        const ease::Stop &a = *(next - 1);
        if (next->percent - a.percent < 1e-100) // As good as one place, and its slope could overflow.
            return next->value;
        return std::lerp(a.value, next->value, (percent - a.percent) / (next->percent - a.percent));
    }

    double operator()(const ease::Classic &e) const
    {
        return sided(e.side, u, [&](double v) { return classicIn(e.family, v); });
    }

    double operator()(const ease::Back &e) const
    {
        const double s = e.overshoot * (e.side == ease::Side::InOut ? 1.525 : 1);
        return sided(e.side, u, [s](double v) { return v * v * ((s + 1) * v - s); });
    }

    double operator()(const ease::Elastic &e) const
    {
        const double period = e.period * (e.side == ease::Side::InOut ? 1.5 : 1);
        const double phase = std::asin(1 / e.amplitude);
        return sided(e.side, u, [&](double v) {
            return e.amplitude * std::exp2(10 * (v - 1)) * std::sin((1 - v) * 2 * pi / period + phase);
        });
    }

    double operator()(const ease::Bounce &e) const
    {
        return sided(e.side, u, [&](double v) { return ballHeight(e, 1 - v); });
    }

    double operator()(const ease::Spring &e) const
    {
        const double frequency = 7 / (1 - e.bounce);
        const Spring spring{frequency * frequency, 14, 1};
        const auto remaining = [&](double v) { return decay(spring, {1, 0}, v).value; };
        return 1 - remaining(u) + u * remaining(1);
    }
};

} // namespace

double applyEase(const Ease &ease, double u)
{
    return std::visit(EaseAt{u > 0 ? std::min(u, 1.0) : 0}, ease);
}

double easeSlope(const Ease &ease, End end)
{
    if (const auto *e = std::get_if<ease::CubicBezier>(&ease)) {
        const Cubic x{0, e->x1, e->x2, 1};
        const Cubic y{0, e->y1, e->y2, 1};
        return end == End::First ? startSlope(x, y) : endSlope(x, y);
    }
    if (std::holds_alternative<ease::Linear>(ease))
        return 1;

    // A parabola through three points just inside the end, where some eases jump.
    const auto estimate = [&](double size) {
        const double h = end == End::First ? size : -size;
        const auto f = [&](int n) { return applyEase(ease, (end == End::First ? 0 : 1) + n * h); };
        return (-5 * f(1) + 8 * f(2) - 3 * f(3)) / (2 * h);
    };
    const double slope = estimate(1e-6);
    const bool converges = std::abs(slope - estimate(4e-6)) < 1e-3 * (1 + std::abs(slope));
    return converges && std::abs(slope) > 1e-8 ? slope : 0;
}

/// A `cubic-bezier` with a table of first guesses, which saves a step of the search.
class TabledBezier {
public:
    explicit TabledBezier(const ease::CubicBezier &e)
        : m_x(TimeCubic::of(e.x1, e.x2)), m_y(PowerCubic::of({0, e.y1, e.y2, 1}))
    {
        for (std::size_t i = 0; i <= cells; ++i)
            m_parameters[i] = bezierParameter(e.x1, e.x2, static_cast<double>(i) / cells);
    }

    /// `u` is above 0 and below 1.
    double at(double u) const
    {
        const double position = u * cells;
        const auto cell = static_cast<int>(position);
        const double *ends = &m_parameters[static_cast<std::size_t>(cell)];
        return m_y.at(m_x.refine(u, ends[0] + (ends[1] - ends[0]) * (position - cell)));
    }

private:
    static constexpr std::size_t cells = 64;

    TimeCubic m_x;
    PowerCubic m_y;
    std::array<double, cells + 1> m_parameters{};
};

struct detail::EasingData {
    Ease ease;
    std::optional<TabledBezier> bezier = {};
};

Easing::Easing(std::string_view text)
{
    auto data = std::make_shared<detail::EasingData>(detail::EasingData{parseEase(text)});
    if (const auto *bezier = std::get_if<ease::CubicBezier>(&data->ease))
        data->bezier.emplace(*bezier);
    m_data = std::move(data);
}

double Easing::operator()(double progress) const
{
    const bool isInside = progress > 0 && progress < 1; // Not if it is NaN.
    if (!m_data || (m_data->bezier && !isInside))
        return clampFromZero(progress, 1);
    return m_data->bezier ? m_data->bezier->at(progress) : applyEase(m_data->ease, progress);
}

} // namespace fliptween
