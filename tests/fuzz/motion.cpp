#include "runtime/motion/ease.h"
#include "runtime/motion/formula.h"
#include "runtime/motion/path.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

namespace fliptween::fuzz {

void fuzzEase(std::string_view text)
{
    const auto ease = accepted([&] { return parseEase(text); });
    if (!ease)
        return;
    for (const double u : {0.0, 1e-12, 0.25, 0.5, 0.9, 1.0})
        require(areFinite(applyEase(*ease, u)), "an ease is finite");
    require(areFinite(easeSlope(*ease, End::First), easeSlope(*ease, End::Last)), "its slopes are finite");
    require(accepted([&] { return parseEase(easeText(*ease)); }) == ease, "an ease reads back as it was written");
}

void fuzzFormula(std::string_view text)
{
    if (const auto formula = accepted([&] { return Expression(text, {320, 180}); })) {
        for (const double time : times)
            require(areFinite(formula->at(time)), "a formula is finite");
    }
}

void fuzzPath(std::string_view text)
{
    const auto outline = accepted([&] { return parsePathData(text); });
    if (!outline)
        return;
    const MotionPath path(*outline);
    require(areFinite(path.length()) && path.length() >= 0, "a path has a length");
    for (const double progress : {0.0, 0.3, 0.5, 1.0}) {
        const auto [position, angle] = path.at(progress);
        require(areFinite(position.x, position.y, angle), "a place on a path is finite");
    }
}

} // namespace fliptween::fuzz
