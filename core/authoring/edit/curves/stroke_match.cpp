#include "authoring/edit/curves/stroke_match.h"

#include "authoring/edit/curves/eases.h"
#include "authoring/edit/curves/stroke.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fliptween::edit {

namespace {

constexpr int matchedMeans = 120;
/// The root mean square error of a match, as a share of the stroke's height.
constexpr double loosestMatch = 0.045;
/// An ease with a knob must beat one without by this factor, as a free number always fits some of the noise.
constexpr double knobHandicap = 1.02;

/// The move's start and end, and the ease's knob: each as a share of the range that it may have.
using Guess = std::array<double, 3>;

struct RatedGuess {
    Guess guess;
    double error;
};

std::vector<Ease> easesToMatch()
{
    std::vector<Ease> eases{ease::Linear{}, ease::Spring{}};
    for (const Ease &named : namedEases()) {
        if (std::holds_alternative<ease::Classic>(named) || std::holds_alternative<ease::Back>(named))
            eases.push_back(named);
    }
    for (int count = 1; count <= 5; ++count)
        eases.emplace_back(ease::Bounce{ease::Side::Out, 0.5, count});
    return eases;
}

/// Nelder and Mead's downhill simplex.
template<class Rate>
RatedGuess descend(const RatedGuess &start, const Rate &rate)
{
    std::array<RatedGuess, 4> simplex{start, start, start, start};
    for (std::size_t i = 0; i < 3; ++i) {
        simplex[i].guess[i] += start.guess[i] > 0.5 ? -0.06 : 0.06;
        simplex[i] = rate(simplex[i].guess);
    }
    for (int round = 0; round < 60; ++round) {
        std::ranges::sort(simplex, {}, &RatedGuess::error);
        RatedGuess &worst = simplex.back();
        // From the worst corner, at 0, through the middle of the others, at 1.
        const auto along = [&](double share) {
            Guess guess{};
            for (std::size_t i = 0; i < 3; ++i)
                guess[i] = std::lerp(worst.guess[i],
                                     (simplex[0].guess[i] + simplex[1].guess[i] + simplex[2].guess[i]) / 3, share);
            return rate(guess);
        };
        const RatedGuess mirrored = along(2);
        if (mirrored.error < simplex[0].error)
            worst = std::ranges::min(mirrored, along(3), {}, &RatedGuess::error);
        else
            worst = mirrored.error < simplex[2].error ? mirrored : along(0.5);
    }
    return std::ranges::min(simplex, {}, &RatedGuess::error);
}

class StrokeMatcher {
public:
    StrokeMatcher(std::span<const Vec2> stroke, double latest)
        : m_start(stroke.front().x), m_length(stroke.back().x - m_start),
          m_latest(std::clamp(latest, stroke.back().x, m_start + 2 * m_length))
    {
        std::vector<double> edges;
        for (int i = 0; i <= matchedMeans; ++i)
            edges.push_back(m_start + m_length * i / matchedMeans);
        m_means = strokeMeans(stroke, edges);
    }

    /// The best move with this kind of ease, and its root mean square error.
    std::pair<StrokeMatch, double> best(const Ease &ease) const
    {
        const auto rate = [&](const Guess &guess) {
            StrokeMatch match = moveOf(ease, guess);
            // A guess outside the ranges stands for their edge, and is pulled back to it.
            double outside = 0;
            for (const double share : guess)
                outside += std::abs(share - std::clamp(share, 0.0, 1.0));
            return RatedGuess{guess, fitValues(match) * (1 + outside)};
        };
        // Springs and bounces have many false minima, each a swing out of step.
        const bool swings = std::holds_alternative<ease::Spring>(ease) || std::holds_alternative<ease::Bounce>(ease);
        const int ends = swings ? 10 : 3;
        const int knobs = swings ? 10 : knobOf(ease) ? 3 : 1;
        std::vector<RatedGuess> grid;
        for (const double start : {0.0, 0.15, 0.35, 0.7}) {
            for (int end = 1; end <= ends; ++end) {
                for (int knob = 0; knob < knobs; ++knob)
                    grid.push_back(rate({start, static_cast<double>(end) / ends, (knob + 0.5) / knobs}));
            }
        }
        std::ranges::sort(grid, {}, &RatedGuess::error);
        grid.resize(swings ? 4 : 1);
        for (RatedGuess &guess : grid)
            guess = descend(guess, rate);
        StrokeMatch match = moveOf(ease, std::ranges::min(grid, {}, &RatedGuess::error).guess);
        if (const auto knob = knobOf(match.ease))
            match.ease = withKnob(match.ease, std::round(knob->value * 100) / 100);
        const double error = fitValues(match);
        return {match, error};
    }

private:
    StrokeMatch moveOf(const Ease &ease, Guess guess) const
    {
        for (double &share : guess)
            share = std::clamp(share, 0.0, 1.0);
        const auto knob = knobOf(ease);
        const double from = m_start + guess[0] * m_length / 2;
        return {knob ? withKnob(ease, std::lerp(knob->least, knob->most, guess[2])) : ease,
                {from, 0},
                {std::lerp(from + m_length / 8, m_latest, guess[1]), 0}};
    }

    /// Sets the move's two values by linear regression, and returns its error.
    double fitValues(StrokeMatch &match) const
    {
        Vec2 sum;
        Vec2 squares;
        double products = 0;
        for (const Vec2 mean : m_means) {
            const Vec2 pair{applyEase(match.ease, (mean.x - match.from.x) / (match.to.x - match.from.x)),
                            mean.y - m_means.front().y};
            sum = sum + pair;
            squares = squares + Vec2{pair.x * pair.x, pair.y * pair.y};
            products += pair.x * pair.y;
        }
        const double covariance = products - sum.x * sum.y / matchedMeans;
        const double rise = covariance / std::max(squares.x - sum.x * sum.x / matchedMeans, 1e-6);
        match.from.y = m_means.front().y + (sum.y - rise * sum.x) / matchedMeans;
        match.to.y = match.from.y + rise;
        return std::sqrt(std::max(0.0, squares.y - sum.y * sum.y / matchedMeans - rise * covariance) / matchedMeans);
    }

    double m_start;
    double m_length;
    double m_latest;
    std::vector<Vec2> m_means;
};

} // namespace

std::optional<StrokeMatch> matchStroke(std::span<const Vec2> stroke, double latest)
{
    const StrokeMatcher matcher(stroke, latest);
    const double height = strokeHeight(stroke);
    std::optional<StrokeMatch> best;
    double least = loosestMatch * height;
    for (const Ease &ease : easesToMatch()) {
        const auto [match, error] = matcher.best(ease);
        // Differences that no one could see must not decide against a simpler ease, which comes first.
        const double rated = std::hypot(error, height / 1000) * (knobOf(ease) ? knobHandicap : 1);
        if (rated < least * 0.999) {
            least = rated;
            best = match;
        }
    }
    return best;
}

} // namespace fliptween::edit
