#include "runtime/model/rules/rule_checker.h"

#include "runtime/motion/formula.h"
#include "runtime/motion/scanner.h"

namespace fliptween {

void RuleChecker::require(bool holds, const Place &place, std::string_view cause)
{
    if (!holds && m_problems.size() < limits::problems)
        m_problems.push_back({place.text(), std::string(cause)});
}

void RuleChecker::uniqueName(const Place &place, const std::string &name, NameSet &taken)
{
    require(!name.empty(), {place, "name"}, "must not be empty");
    if (!name.empty() && !taken.insert(name).second)
        require(false, {place, "name"}, inQuotes(name) + " is used twice");
}

void RuleChecker::inRange(const Place &place, double value, double low, double high)
{
    if (value >= low && value <= high)
        return;
    const std::string range = high == limits::magnitude && value < low
                                  ? numberText(low) + " or more"
                                  : "from " + numberText(low) + " to " + numberText(high);
    require(false, place, "must be " + range + ", not " + numberText(value));
}

void RuleChecker::atLeast(const Place &place, double value, double low)
{
    inRange(place, value, low, limits::magnitude);
}

void RuleChecker::finite(const Place &place, double value)
{
    atLeast(place, value, -limits::magnitude);
}

void RuleChecker::finite(const Place &place, std::optional<Vec2> pair)
{
    if (pair) {
        finite(place, pair->x);
        finite(place, pair->y);
    }
}

void RuleChecker::positive(const Place &place, double value, double least)
{
    if (value > 0)
        atLeast(place, value, least);
    else
        require(false, place, "must be above 0, not " + numberText(value));
}

void RuleChecker::pixels(const Place &place, PixelRect rect)
{
    pixels(place, {rect.x, rect.y}, 0);
    pixels(place, {rect.width, rect.height}, 1);
}

void RuleChecker::pixels(const Place &place, PixelPair pair, int least)
{
    inRange(place, pair.x, least, limits::pixels);
    if (pair.y != pair.x)
        inRange(place, pair.y, least, limits::pixels);
}

void RuleChecker::check(const Place &place, const Wave &wave)
{
    positive({Place(place, "wave"), "period"}, wave.period, limits::shortest);
}

void RuleChecker::check(const Place &place, const Noise &noise)
{
    positive({Place(place, "noise"), "frequency"}, noise.frequency);
}

void RuleChecker::check(const Place &place, const Bounce &bounce)
{
    const Place at(place, "bounce");
    atLeast({at, "height"}, bounce.height, 0);
    positive({at, "gravity"}, bounce.gravity);
    inRange({at, "restitution"}, bounce.restitution, 0, 1);
    atLeast({at, "restSpeed"}, bounce.restSpeed, 0);
}

void RuleChecker::check(const Place &place, const Formula &formula)
{
    parses({place, "formula"}, [&] { return Expression(formula.text, {}); });
}

void RuleChecker::check(const Place &place, const FollowMethod &method)
{
    const Place spring(place, "spring");
    std::visit(Overloaded{[&](const TimedSpring &s) {
                              positive({spring, "duration"}, s.duration, limits::shortest);
                              require(s.bounce > -1 && s.bounce <= 1, {spring, "bounce"},
                                      "must be above -1 and at most 1");
                          },
                          [&](const Spring &s) {
                              positive({spring, "stiffness"}, s.stiffness);
                              atLeast({spring, "damping"}, s.damping, 0);
                              positive({spring, "mass"}, s.mass);
                          },
                          [&](const Smoothing &s) { positive({place, "smooth"}, s.rate); },
                          [&](const TweenSettings &s) {
                              positive({Place(place, "tween"), "duration"}, s.duration, limits::shortest);
                          }},
               method.kind);
}

void RuleChecker::check(const Place &place, const Vary &vary)
{
    for (const auto &[key, interval] : {std::pair("gain", vary.gain), {"offset", vary.offset}, {"speed", vary.speed}}) {
        if (interval)
            finite({place, key}, Vec2{interval->low, interval->high});
    }
}

} // namespace fliptween
