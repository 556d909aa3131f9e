#include "authoring/edit/curves/stroke.h"

#include "authoring/edit/rounding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace fliptween::edit {

// The fit starts with a corner at every frame. It then takes away the knot that is missed least, for as long as that
// adds less squared error than one key is worth. The corners that are left become smooth where that costs little.

namespace {

/// The times at which a key may stand are at least and at most this many.
constexpr double fewestPlaces = 24;
constexpr double mostPlaces = 600;
constexpr std::size_t meansPerPlace = 4;

enum class Joint { Corner, Smooth, Flat };

struct Knot {
    /// An index into the places.
    std::size_t place = 0;
    Joint joint = Joint::Corner;
    double value = 0;
    double slopeIn = 0;
    double slopeOut = 0;
};

std::vector<double> keyPlaces(double from, double to, double frame)
{
    const double frames = (to - from) / frame;
    const double step =
        frames < fewestPlaces ? frame / std::ceil(fewestPlaces / frames) : frame * std::ceil(frames / mostPlaces);
    std::vector<double> places{from};
    const double first = std::floor(from / step + 1.5);
    for (int n = 0; (first + n + 0.5) * step <= to; ++n)
        places.push_back((first + n) * step);
    places.push_back(to);
    return places;
}

/// The normal equations of a least-squares problem in which each sample touches at most four neighbouring unknowns.
class BandedFit {
public:
    explicit BandedFit(std::size_t unknowns) : m_band(unknowns + 3), m_right(unknowns + 3) {}

    void add(std::size_t first, const std::array<double, 4> &weights, double value, double share)
    {
        for (std::size_t i = 0; i < 4; ++i) {
            m_right[first + i] += share * weights[i] * value;
            for (std::size_t j = i; j < 4; ++j)
                m_band[first + i][j - i] += share * weights[i] * weights[j];
        }
        m_error += share * value * value;
    }

    /// The unknowns, by Gaussian elimination. One that no sample touches is 0.
    std::vector<double> solve()
    {
        const std::size_t count = m_band.size() - 3;
        std::vector<double> x(count + 3);
        for (std::size_t i = 0; i < count; ++i) {
            m_band[i][0] = std::max(m_band[i][0], 1e-30);
            m_error -= m_right[i] * m_right[i] / m_band[i][0];
            for (std::size_t j = 1; j < 4; ++j) {
                const double factor = m_band[i][j] / m_band[i][0];
                m_right[i + j] -= factor * m_right[i];
                for (std::size_t k = j; k < 4; ++k)
                    m_band[i + j][k - j] -= factor * m_band[i][k];
            }
        }
        for (std::size_t i = count; i-- > 0;)
            x[i] = (m_right[i] - m_band[i][1] * x[i + 1] - m_band[i][2] * x[i + 2] - m_band[i][3] * x[i + 3])
                   / m_band[i][0];
        return x;
    }

    /// The weighted sum of squared errors, once it is solved.
    double error() const { return m_error; }

private:
    /// Each row from its diagonal on.
    std::vector<std::array<double, 4>> m_band;
    std::vector<double> m_right;
    double m_error = 0;
};

class StrokeFit {
public:
    StrokeFit(std::span<const Vec2> stroke, const StrokeSettings &settings)
        : m_places(keyPlaces(stroke.front().x, stroke.back().x, settings.frame)), m_base(stroke.front().y)
    {
        std::vector<double> edges{m_places.front()};
        for (std::size_t i = 0; i + 1 < m_places.size(); ++i) {
            for (std::size_t n = 1; n <= meansPerPlace; ++n)
                edges.push_back(std::lerp(m_places[i], m_places[i + 1], static_cast<double>(n) / meansPerPlace));
        }
        m_means = strokeMeans(stroke, edges);
        for (std::size_t i = 0; i < m_places.size(); ++i)
            m_knots.push_back({i});
        // A stroke of a few pixels is mostly the steps between them. Past two seconds, a longer one earns more keys.
        const double height = std::max(strokeHeight(stroke), 40 * settings.precision);
        m_price = std::pow(10.0, -6.2 + 4 * settings.smoothness) * height * height
                  * std::min(m_places.back() - m_places.front(), 2.0);

        thin();
        settle();
        thin();
        relax(Joint::Smooth, 3 * m_price);
        settle();
        relax(Joint::Flat, m_price / 2);
        solve(m_knots);
    }

    std::vector<Key> keys(double precision) const
    {
        std::vector<Key> keys;
        for (std::size_t i = 0; i < m_knots.size(); ++i) {
            const Knot &knot = m_knots[i];
            const auto handle = [&](const Knot &other, double slope) {
                const double reach = (m_places[other.place] - m_places[knot.place]) / 3;
                return Vec2{
                    snapToDecimal(reach),
                    snapToDecimal(
                        reach * roundToPrecision(slope, precision / std::max(1.0, m_places.back() - m_places.front())))
                        + 0.0};
            };
            Key &key = keys.emplace_back(
                Key{{}, snapToDecimal(m_places[knot.place]), roundToPrecision(m_base + knot.value, precision)});
            if (i > 0)
                key.in = handle(m_knots[i - 1], knot.slopeIn);
            if (i + 1 < m_knots.size())
                key.out = handle(m_knots[i + 1], knot.slopeOut);
        }
        return keys;
    }

private:
    /// Gives the knots their best values and slopes, and returns the squared error between the first and the last.
    double solve(std::vector<Knot> &knots) const
    {
        // Each knot's unknowns are: slope in, value, slope out; or value, slope; or the value alone.
        std::vector<std::size_t> values;
        std::size_t count = 0;
        for (const Knot &knot : knots) {
            values.push_back(count + (knot.joint == Joint::Corner ? 1 : 0));
            count = values.back() + (knot.joint == Joint::Flat ? 1 : 2);
        }
        const auto slopeIn = [&](std::size_t k) {
            return knots[k].joint == Joint::Corner ? values[k] - 1 : values[k] + 1;
        };
        BandedFit fit(count);
        for (std::size_t k = 0; k + 1 < knots.size(); ++k) {
            const double start = m_places[knots[k].place];
            const double width = m_places[knots[k + 1].place] - start;
            for (std::size_t i = knots[k].place * meansPerPlace; i < knots[k + 1].place * meansPerPlace; ++i) {
                const double u = (m_means[i].x - start) / width;
                const double arrived = u * u * (3 - 2 * u);
                std::array<double, 4> weights{1 - arrived};
                weights[values[k + 1] - values[k]] = arrived;
                if (knots[k].joint != Joint::Flat)
                    weights[1] = width * u * (1 - u) * (1 - u);
                if (knots[k + 1].joint != Joint::Flat)
                    weights[slopeIn(k + 1) - values[k]] = width * u * u * (u - 1);
                const std::size_t place = i / meansPerPlace;
                fit.add(values[k], weights, m_means[i].y - m_base,
                        (m_places[place + 1] - m_places[place]) / meansPerPlace);
            }
        }
        const std::vector<double> x = fit.solve();
        for (std::size_t k = 0; k < knots.size(); ++k) {
            const bool isFlat = knots[k].joint == Joint::Flat;
            knots[k].value = x[values[k]];
            knots[k].slopeIn = isFlat ? 0 : x[slopeIn(k)];
            knots[k].slopeOut = isFlat ? 0 : x[values[k] + 1];
        }
        return fit.error();
    }

    /// The error that is added if the knot at `index` becomes `other`, or goes. Only two knots each way are refitted.
    double costOf(std::size_t index, const std::optional<Knot> &other) const
    {
        const std::size_t before = std::min<std::size_t>(index, 2);
        const std::span all(m_knots);
        const std::span window = all.subspan(index - before, std::min(before + 3, all.size() - index + before));
        std::vector<Knot> near(window.begin(), window.end());
        const double error = solve(near);
        if (other)
            near[before] = *other;
        else
            near.erase(near.begin() + static_cast<std::ptrdiff_t>(before));
        return solve(near) - error;
    }

    void thin()
    {
        const auto costOfLosing = [this](std::size_t i) {
            return i == 0 || i + 1 == m_knots.size() ? m_price : costOf(i, {});
        };
        std::vector<double> costs(m_knots.size());
        for (std::size_t i = 0; i < costs.size(); ++i)
            costs[i] = costOfLosing(i);
        for (auto least = std::ranges::min_element(costs); *least < m_price; least = std::ranges::min_element(costs)) {
            const auto gone = static_cast<std::size_t>(least - costs.begin());
            m_knots.erase(m_knots.begin() + (least - costs.begin()));
            costs.erase(least);
            for (std::size_t i = gone - std::min<std::size_t>(gone, 2); i < std::min(gone + 2, costs.size()); ++i)
                costs[i] = costOfLosing(i);
        }
    }

    /// Moves the inner knots to better places nearby.
    void settle()
    {
        for (const std::size_t stride : {8U, 4U, 2U, 1U, 1U}) {
            for (std::size_t i = 1; i + 1 < m_knots.size(); ++i) {
                const auto tryPlace = [&](std::size_t place) {
                    const Knot moved{place, m_knots[i].joint};
                    const bool isBetter = place > m_knots[i - 1].place && place < m_knots[i + 1].place
                                          && costOf(i, moved) < -m_price / 100;
                    if (isBetter)
                        m_knots[i] = moved;
                    return isBetter;
                };
                while (tryPlace(m_knots[i].place + stride)
                       || (m_knots[i].place > stride && tryPlace(m_knots[i].place - stride))) {
                }
            }
        }
    }

    void relax(Joint joint, double price)
    {
        for (std::size_t i = 0; i < m_knots.size(); ++i) {
            if (const Knot relaxed{m_knots[i].place, joint}; costOf(i, relaxed) < price)
                m_knots[i] = relaxed;
        }
    }

    std::vector<double> m_places;
    /// Values are fitted about this one, so that large ones lose no digits when they are squared.
    double m_base;
    std::vector<Vec2> m_means;
    std::vector<Knot> m_knots;
    /// The squared error, times seconds, that one key is worth.
    double m_price = 0;
};

} // namespace

std::vector<Vec2> strokeMeans(std::span<const Vec2> stroke, std::span<const double> edges)
{
    std::vector<Vec2> means;
    std::size_t first = 0;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        while (first + 2 < stroke.size() && stroke[first + 1].x <= edges[i])
            ++first;
        double area = 0;
        for (std::size_t n = first; n + 1 < stroke.size() && stroke[n].x < edges[i + 1]; ++n) {
            const double from = std::max(stroke[n].x, edges[i]);
            const double to = std::min(stroke[n + 1].x, edges[i + 1]);
            if (to > from)
                area += (to - from)
                        * std::lerp(stroke[n].y, stroke[n + 1].y,
                                    (std::midpoint(from, to) - stroke[n].x) / (stroke[n + 1].x - stroke[n].x));
        }
        means.push_back({std::midpoint(edges[i], edges[i + 1]), area / (edges[i + 1] - edges[i])});
    }
    return means;
}

std::vector<Vec2> strokeBetween(std::span<const Vec2> stroke, double from, double to)
{
    const auto at = [&](double time) {
        const auto next = std::ranges::upper_bound(stroke.begin() + 1, stroke.end() - 1, time, {}, &Vec2::x);
        const Vec2 last = *(next - 1);
        return Vec2{time, std::lerp(last.y, next->y,
                                    std::clamp((time - last.x) / std::max(next->x - last.x, instant), 0.0, 1.0))};
    };
    std::vector<Vec2> part{at(from)};
    std::ranges::copy_if(stroke, std::back_inserter(part),
                         [&](Vec2 point) { return point.x > from + instant && point.x < to - instant; });
    part.push_back(at(to));
    return part;
}

double strokeHeight(std::span<const Vec2> stroke)
{
    const auto [low, high] = std::ranges::minmax(stroke, {}, &Vec2::y);
    return high.y - low.y;
}

double roundToPrecision(double value, double precision)
{
    const double step = std::pow(10.0, std::floor(std::log10(precision / 2)));
    return snapToDecimal(std::round(value / step) * step) + 0.0;
}

std::vector<Key> fitStroke(std::span<const Vec2> stroke, const StrokeSettings &settings)
{
    return StrokeFit(stroke, settings).keys(settings.precision);
}

} // namespace fliptween::edit
