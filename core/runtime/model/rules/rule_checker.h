#pragma once

#include "runtime/model/curve.h"
#include "runtime/model/follow.h"
#include "runtime/model/limits.h"
#include "runtime/model/problem.h"
#include "runtime/model/sprites.h"
#include "runtime/model/vary.h"

#include <unordered_set>

namespace fliptween {

/// Collects problems, and knows the rules that need no other part of a project: those of numbers, of curves without
/// keys, and of springs.
class RuleChecker {
public:
    using NameSet = std::unordered_set<std::string_view>;

    std::vector<Problem> takeProblems() { return std::move(m_problems); }

    void require(bool holds, const Place &place, std::string_view cause);
    /// `place` is that of the part. Adds the name to `taken`.
    void uniqueName(const Place &place, const std::string &name, NameSet &taken);
    void inRange(const Place &place, double value, double low, double high);
    void atLeast(const Place &place, double value, double low);
    void finite(const Place &place, double value);
    void finite(const Place &place, std::optional<Vec2> pair);
    void positive(const Place &place, double value, double least = 1 / limits::magnitude);
    void pixels(const Place &place, PixelRect rect);
    void pixels(const Place &place, PixelPair pair, int least);

    template<class Parse>
    void parses(const Place &place, Parse parse)
    {
        try {
            parse();
        } catch (const Error &error) {
            require(false, place, error.what());
        }
    }

    void check(const Place &place, const Wave &wave);
    void check(const Place &place, const Noise &noise);
    void check(const Place &place, const Bounce &bounce);
    void check(const Place &place, const Formula &formula);
    void check(const Place &place, const FollowMethod &method);
    void check(const Place &place, const Vary &vary);

private:
    std::vector<Problem> m_problems;
};

} // namespace fliptween
