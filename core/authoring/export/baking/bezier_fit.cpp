#include "authoring/export/baking/bezier_fit.h"

#include "runtime/motion/bezier.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace fliptween::baking {
namespace {

/// A segment from (0, 0) to (1, `rise`). `shape` is how far its two handles rise, and then how wide they are.
struct UnitSegment {
    using Shape = std::array<double, 4>;

    Cubic time() const { return {0, shape[2], 1 - shape[3], 1}; }
    Cubic value() const { return {0, shape[0], rise + shape[1], rise}; }

    double rise;
    Shape shape;
};

/// Shares of the segment. Within them time never stands still, so a player's Newton steps converge.
constexpr double narrowestHandle = 0.03;
constexpr double widestHandle = 0.85;

/// Where `time` reaches `share`, by Newton's method from `guess`, kept inside a shrinking bracket.
double parameterAt(const Cubic &time, double share, double guess)
{
    double low = 0;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double miss = time.at(guess) - share;
        if (std::abs(miss) < 1e-9)
            break;
        (miss > 0 ? high : low) = guess;
        const double next = guess - miss / time.derivative(guess);
        guess = next > low && next < high ? next : (low + high) / 2;
    }
    return guess;
}

/// Improves a segment by damped Gauss-Newton steps. Its samples are at Chebyshev's nodes, where least squares comes
/// close to the least worst error.
class SegmentSolver {
public:
    explicit SegmentSolver(Vertices vertices)
    {
        const Vec2 first = vertices.front();
        const double width = vertices.back().x - first.x;
        for (std::size_t i = 0; i < m_samples.size(); ++i) {
            const double share = (1 - std::cos(std::numbers::pi * static_cast<double>(i + 1) / (sampleCount + 1))) / 2;
            const double time = first.x + share * width;
            const auto after = std::ranges::lower_bound(vertices.subspan(1, vertices.size() - 2), time, {}, &Vec2::x);
            const Vec2 before = after[-1];
            const double value = std::lerp(before.y, after->y, (time - before.x) / (after->x - before.x));
            m_samples[i] = {share, value - first.y, share};
        }
    }

    /// Moves the first `count` numbers of the shape. With 2, the widths stay, and one step is exact.
    void step(UnitSegment &segment, std::size_t count)
    {
        const Cubic time = segment.time();
        const Cubic value = segment.value();
        Equations rows{};
        for (Sample &sample : m_samples) {
            const double s = sample.parameter = parameterAt(time, sample.share, sample.parameter);
            const double near = 3 * s * (1 - s) * (1 - s);
            const double far = 3 * s * s * (1 - s);
            const double slope = value.derivative(s) / time.derivative(s);
            const std::array row{near, far, -slope * near, slope * far, sample.value - value.at(s)};
            for (std::size_t i = 0; i < count; ++i) {
                for (std::size_t j = 0; j < row.size(); ++j)
                    rows[i][j] += row[i] * row[j];
            }
        }
        const UnitSegment::Shape change = solved(rows, count);
        // The model holds only for small changes of width.
        const double share = widestStep / std::max({std::abs(change[2]), std::abs(change[3]), widestStep});
        for (std::size_t i = 0; i < count; ++i)
            segment.shape[i] += share * change[i];
        for (const std::size_t i : {2U, 3U})
            segment.shape[i] = std::clamp(segment.shape[i], narrowestHandle, widestHandle);
    }

private:
    static constexpr std::size_t sampleCount = 12;
    static constexpr double widestStep = 0.12;

    struct Sample {
        double share;
        double value;
        /// The last step's, which is a good guess for the next.
        double parameter;
    };
    /// The normal equations, each with its right side last.
    using Equations = std::array<std::array<double, 5>, 4>;

    static UnitSegment::Shape solved(Equations &rows, std::size_t count)
    {
        // A parabola can be drawn with handles of many widths. The damping chooses the nearest.
        for (std::size_t i = 2; i < count; ++i)
            rows[i][i] += 1e-5 * rows[i][i] + 1e-30;
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t other = 0; other < count; ++other) {
                const double factor = other == i ? 0 : rows[other][i] / rows[i][i];
                for (std::size_t j = 0; j < rows[i].size(); ++j)
                    rows[other][j] -= factor * rows[i][j];
            }
        }
        UnitSegment::Shape change{};
        for (std::size_t i = 0; i < count; ++i)
            change[i] = rows[i].back() / rows[i][i];
        return change;
    }

    std::array<Sample, sampleCount> m_samples{};
};

} // namespace

double strayOf(const Handles &handles, Vertices vertices)
{
    constexpr double longestStride = 1.0 / 32; // Of the Bézier's parameter.
    const Vec2 first = vertices.front();
    const Vec2 last = vertices.back();
    const double width = last.x - first.x;
    const Cubic time{0, handles.out.x / width, 1 + handles.in.x / width, 1};
    const Cubic value{first.y, first.y + handles.out.y, last.y + handles.in.y, last.y};
    double worst = 0;
    double from = 0;
    for (std::size_t i = 1; i < vertices.size(); ++i) {
        const Vec2 a = vertices[i - 1];
        const Vec2 b = vertices[i];
        const double to = parameterAt(time, (b.x - first.x) / width, from);
        // Between vertices too, as a curve can meet them all and still swing wide.
        const int strides = 2 + static_cast<int>((to - from) / longestStride);
        for (int stride = 1; stride <= strides; ++stride) {
            const double s = std::lerp(from, to, static_cast<double>(stride) / strides);
            const double along = std::clamp((first.x + time.at(s) * width - a.x) / (b.x - a.x), 0.0, 1.0);
            const double stray = std::abs(value.at(s) - std::lerp(a.y, b.y, along));
            if (!std::isfinite(stray))
                return std::numeric_limits<double>::infinity();
            worst = std::max(worst, stray);
        }
        from = to;
    }
    return worst;
}

std::optional<Handles> fitBezier(Vertices vertices, double tolerance)
{
    // In tolerances: a fit that strays by more after each round of steps is not going to be saved by the next.
    constexpr std::array hopeless{200.0, 12.0, 2.0, 1.0};
    constexpr int stepsInARound = 3;
    const double width = vertices.back().x - vertices.front().x;
    UnitSegment segment{vertices.back().y - vertices.front().y, {0, 0, 1.0 / 3, 1.0 / 3}};
    SegmentSolver solver(vertices);
    solver.step(segment, 2);
    for (const double most : hopeless) {
        const auto [outRise, inRise, outWidth, inWidth] = segment.shape;
        const Handles handles{{outWidth * width, outRise}, {-inWidth * width, inRise}};
        const double stray = strayOf(handles, vertices);
        if (stray <= tolerance)
            return handles;
        if (stray > most * tolerance)
            break;
        for (int step = 0; step < stepsInARound; ++step)
            solver.step(segment, segment.shape.size());
    }
    return std::nullopt;
}

} // namespace fliptween::baking
