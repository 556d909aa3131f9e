#include "authoring/edit/curves/fit.h"

#include "authoring/edit/rounding.h"
#include "authoring/files/text.h"
#include "runtime/motion/basics.h"
#include "runtime/motion/bezier.h"

#include <limits>
#include <span>

namespace fliptween::edit {
namespace {

using Samples = std::span<const Vec2>;

constexpr std::size_t mostSamples = 2'000'000;
/// The share of the tolerance that goes to sampling; the rest goes to fitting.
constexpr double samplingShare = 0.1;
/// The smallest jump, in multiples of the sampling tolerance. A smaller one is not worth two keys.
constexpr double smallestJump = 5;

/// Turns a function into runs of (time, value) samples, with a jump between each run and the next.
class Sampler {
public:
    Sampler(const std::function<double(double)> &function, double tolerance)
        : m_function(function), m_tolerance(tolerance)
    {}

    std::vector<std::vector<Vec2>> sample(const std::vector<double> &breaks)
    {
        const double whole = breaks.back() - breaks.front();
        m_runs = {{at(breaks.front())}};
        for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
            m_piece = {breaks[i], breaks[i + 1]};
            const int pieces =
                2 * static_cast<int>(std::ceil(256 * (breaks[i + 1] - breaks[i]) / std::max(whole, instant)));
            for (int n = 1; n <= pieces; ++n)
                extend(at(std::lerp(breaks[i], breaks[i + 1], static_cast<double>(n) / pieces)));
        }
        return std::move(m_runs);
    }

private:
    Vec2 at(double time) const { return {time, m_function(time)}; }

    void extend(Vec2 to)
    {
        if (++m_count > mostSamples)
            fail(Text::tr("The curve has too much detail for that tolerance."));
        const Vec2 from = m_runs.back().back();
        if (to.x <= std::max(from.x + instant, m_resume))
            return;
        const Vec2 middle = at((from.x + to.x) / 2);
        // Far from 0, two times can be many instants apart with no number between them.
        const bool hasMiddle = middle.x > from.x && middle.x < to.x;
        const bool isStraight = !hasMiddle || std::abs(middle.y - (from.y + to.y) / 2) <= m_tolerance / 2;
        if (!isStraight && to.x - from.x > 8 * instant && middle.x > m_resume) {
            extend(middle);
            extend(to);
        } else if (isStraight || std::abs(to.y - from.y) <= m_tolerance * smallestJump) {
            m_runs.back().push_back(to);
        } else {
            const double time = jumpTime(from.x);
            while (m_runs.back().size() > 1 && m_runs.back().back().x > time - 32 * instant)
                m_runs.back().pop_back();
            if (time > m_runs.back().back().x)
                m_runs.back().push_back({time, from.y});
            m_runs.push_back({{time, to.y}});
            m_resume = time + 64 * instant;
        }
    }

    /// Bisection stops a few instants short. A jump nearly always lies on a break, on a round
    /// time or on a frame of a usual rate, and that very time must show the later value.
    double jumpTime(double justBefore) const
    {
        const auto nearest = [=](double perSecond) { return std::round(justBefore * perSecond) / perSecond; };
        for (const double time : {m_piece.first, m_piece.second, nearest(1e6), nearest(2520e3)}) {
            if (std::abs(time - justBefore) < 16 * instant)
                return time;
        }
        return justBefore;
    }

    const std::function<double(double)> &m_function;
    double m_tolerance;
    std::vector<std::vector<Vec2>> m_runs;
    /// The breaks on either side.
    std::pair<double, double> m_piece;
    /// Samples up to this time could fall on either side of the last jump.
    double m_resume = -std::numeric_limits<double>::infinity();
    std::size_t m_count = 0;
};

/// A segment whose handles are a third of its width, by how far they rise.
struct Fit {
    double out = 0;
    double in = 0;
    double error = 0;
    std::size_t worst = 0;
};

Fit measured(Samples samples, double out, double in)
{
    const Vec2 a = samples.front();
    const Vec2 b = samples.back();
    const Cubic curve{a.y, a.y + out, b.y + in, b.y};
    Fit fit{out, in, 0, samples.size() / 2};
    const auto off = [&](Vec2 point) { return std::abs(curve.at((point.x - a.x) / (b.x - a.x)) - point.y); };
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        // Between samples too: where they are uneven, a cubic can meet them all and still swing wide.
        const double error = std::max(
            {off(samples[i]), off((samples[i - 1] + samples[i]) * 0.5), off((samples[i] + samples[i + 1]) * 0.5)});
        if (error > fit.error)
            fit = {out, in, error, i};
    }
    return fit;
}

Fit straightFit(Samples samples)
{
    const double third = (samples.back().y - samples.front().y) / 3;
    return measured(samples, third, -third);
}

/// Along the function's own tangents, which keeps smooth joins smooth.
Fit tangentFit(Samples samples)
{
    const auto slope = [](Vec2 a, Vec2 b, Vec2 c) { // Of the parabola through three samples, at the first.
        const double near = (b.y - a.y) / (b.x - a.x);
        return near - (b.x - a.x) * ((c.y - a.y) / (c.x - a.x) - near) / (c.x - b.x);
    };
    const std::size_t last = samples.size() - 1;
    const double third = (samples.back().x - samples.front().x) / 3;
    return measured(samples, third * slope(samples[0], samples[1], samples[2]),
                    -third * slope(samples[last], samples[last - 1], samples[last - 2]));
}

/// Least squares, for rough data whose tangents say little.
Fit closestFit(Samples samples)
{
    const Vec2 a = samples.front();
    const Vec2 b = samples.back();
    double pp = 0, pq = 0, qq = 0, pr = 0, qr = 0;
    for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
        const double s = (samples[i].x - a.x) / (b.x - a.x);
        const double weight = samples[i + 1].x - samples[i - 1].x;
        const double p = 3 * s * (1 - s) * (1 - s);
        const double q = 3 * s * s * (1 - s);
        const double rest = samples[i].y - Cubic{a.y, a.y, b.y, b.y}.at(s);
        pp += weight * p * p;
        pq += weight * p * q;
        qq += weight * q * q;
        pr += weight * p * rest;
        qr += weight * q * rest;
    }
    const double determinant = pp * qq - pq * pq;
    if (determinant <= 1e-9 * pp * qq)
        return straightFit(samples);
    return measured(samples, (pr * qq - qr * pq) / determinant, (qr * pp - pr * pq) / determinant);
}

Fit bestFit(Samples samples, double tolerance)
{
    if (const Fit straight = straightFit(samples); straight.error <= tolerance / 20 || samples.size() < 3)
        return straight;
    const Fit tangent = tangentFit(samples);
    return tangent.error <= tolerance ? tangent : closestFit(samples);
}

/// Animators key the extremes, so cut at a peak if there is one: the one nearest the middle.
std::size_t cutIndex(Samples samples, const Fit &fit, double tolerance)
{
    const auto offCentre = [&](std::size_t i) {
        return std::abs(2 * samples[i].x - samples.front().x - samples.back().x);
    };
    std::optional<std::size_t> best;
    std::size_t extreme = 0;
    double direction = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const double change = samples[i].y - samples[extreme].y;
        if (change * direction > 0) {
            extreme = i;
        } else if (std::abs(change) > tolerance) {
            if (extreme > 0 && (!best || offCentre(extreme) < offCentre(*best)))
                best = extreme;
            direction = change;
            extreme = i;
        }
    }
    return best.value_or(fit.worst);
}

/// The indexes of the samples that become keys, the first and last included.
std::vector<std::size_t> chooseKeys(Samples run, double tolerance)
{
    const auto part = [&](std::size_t from, std::size_t to) { return run.subspan(from, to - from + 1); };
    std::vector<std::size_t> chosen{0};
    for (std::vector<std::size_t> ahead{run.size() - 1}; run.size() > 1 && !ahead.empty();) {
        const Samples samples = part(chosen.back(), ahead.back());
        const Fit fit = bestFit(samples, tolerance);
        if (fit.error > tolerance) {
            ahead.push_back(chosen.back() + cutIndex(samples, fit, tolerance));
            continue;
        }
        // A cut that was made early may turn out not to be needed.
        if (chosen.size() > 1 && bestFit(part(chosen[chosen.size() - 2], ahead.back()), tolerance).error <= tolerance)
            chosen.pop_back();
        chosen.push_back(ahead.back());
        ahead.pop_back();
    }
    return chosen;
}

} // namespace

std::vector<Key> fitKeys(const std::function<double(double)> &function, const std::vector<double> &breaks,
                         double tolerance)
{
    const double fitting = tolerance * (1 - samplingShare);
    std::vector<Key> keys;
    for (const std::vector<Vec2> &run : Sampler(function, tolerance * samplingShare).sample(breaks)) {
        std::optional<std::size_t> previous;
        for (const std::size_t index : chooseKeys(run, fitting)) {
            const double earliest = keys.empty() ? breaks.front() : keys.back().time;
            Key key{{}, std::clamp(snapToDecimal(run[index].x), earliest, breaks.back()), snapToDecimal(run[index].y)};
            if (previous) {
                const Samples samples = Samples(run).subspan(*previous, index - *previous + 1);
                const double third = (samples.back().x - samples.front().x) / 3;
                if (straightFit(samples).error <= fitting / 20) {
                    keys.back().ease = ease::Linear{};
                } else {
                    const Fit fit = bestFit(samples, fitting);
                    keys.back().out = {snapToDecimal(third), snapToDecimal(fit.out)};
                    key.in = {snapToDecimal(-third), snapToDecimal(fit.in)};
                }
            }
            keys.push_back(std::move(key));
            previous = index;
        }
    }
    return keys;
}

} // namespace fliptween::edit
