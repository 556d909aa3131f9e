#include "authoring/export/web/css_keyframes.h"

#include "authoring/export/web/web_text.h"

namespace fliptween::web {
namespace {

/// Fewer keys than this read better as keyframes than as the stops of a `linear()`.
constexpr std::size_t shortestRun = 12;
/// Keeps the search for a run linear.
constexpr std::size_t longestRun = 500;

/// Percentages of a span of time, in whole ticks of a microsecond or less.
class Percentages {
public:
    explicit Percentages(double span)
        : m_span(span), m_decimals(static_cast<int>(std::clamp(std::ceil(std::log10(span)) + 4, 2.0, 12.0)))
    {}

    /// Rounded down, so that a jump has been made at its own instant.
    double tickAt(double time) const
    {
        return std::floor(std::min((time + instant) / m_span, 1.0) * std::pow(10, m_decimals + 2));
    }
    std::string text(double tick) const { return decimal(tick / std::pow(10, m_decimals), m_decimals) + '%'; }

private:
    double m_span;
    int m_decimals;
};

bool holds(const Key &key)
{
    return std::holds_alternative<ease::Hold>(key.ease);
}

double rangeOf(std::span<const Key> keys)
{
    const auto [lowest, highest] = std::ranges::minmax_element(keys, {}, &Key::number);
    return highest->number() - lowest->number();
}

/// The keys from the first on that one `linear()` can stand for. It neither starts nor ends in a jump.
std::span<const Key> straightRun(std::span<const Key> keys)
{
    if (kindOf(keys.front().value) != ValueKind::Number || keys.size() < 2 || keys[0].time == keys[1].time
        || holds(keys[0]))
        return {};
    std::size_t last = 0;
    while (last + 1 < std::min(keys.size(), longestRun)
           && (holds(keys[last]) || std::holds_alternative<ease::Linear>(keys[last].ease)))
        ++last;
    // Its stops are shares of the way between its ends, so those must lie well apart.
    const double tooNear = rangeOf(keys.first(last + 1)) / 3;
    while (last > 0
           && (holds(keys[last - 1]) || keys[last - 1].time == keys[last].time
               || std::abs(keys[last].number() - keys[0].number()) <= tooNear))
        --last;
    return keys.first(last + 1);
}

std::string linearEasing(std::span<const Key> run)
{
    const double from = run.front().number();
    const double to = run.back().number();
    const int decimals = static_cast<int>(std::clamp(std::ceil(std::log10(rangeOf(run))) + 4, 4.0, 12.0));
    const Percentages percentages(run.back().time - run.front().time);
    std::string stops;
    std::size_t count = 0;
    const auto addStop = [&](const Key &key, double time) {
        stops += count == 0 ? "" : count % 5 == 0 ? ",\n      " : ", ";
        stops += decimal((key.number() - from) / (to - from), decimals) + ' '
                 + percentages.text(percentages.tickAt(time - run.front().time));
        ++count;
    };
    for (std::size_t i = 0; i < run.size(); ++i) {
        if (i > 0 && holds(run[i - 1]) && run[i - 1].time != run[i].time && run[i - 1].value != run[i].value)
            addStop(run[i - 1], run[i].time);
        addStop(run[i], run[i].time);
    }
    return "linear(\n      " + stops + ')';
}

std::string easingAfter(std::span<const Key> keys)
{
    if (keys.size() < 2 || keys[0].time == keys[1].time || keys[0].value == keys[1].value
        || std::holds_alternative<ease::Linear>(keys[0].ease))
        return {};
    return holds(keys[0]) ? "step-end" : easeText(keys[0].ease);
}

std::string keyframeLine(const std::string &selector, const Keyframe &keyframe)
{
    return "  " + selector + " { " + keyframe.declarations
           + (keyframe.easing.empty() ? "" : " animation-timing-function: " + keyframe.easing + ';') + " }\n";
}

/// CSS merges keyframes of one percentage, so the first of a jump comes a tick early.
std::string keyframeLines(const std::vector<Keyframe> &keyframes, double duration)
{
    if (keyframes.size() == 1)
        return keyframeLine("0%, 100%", keyframes.front());
    const Percentages percentages(duration);
    std::vector<std::string> lines;
    double nextTick = percentages.tickAt(duration) + 1;
    for (std::size_t i = keyframes.size(); i-- > 0;) {
        // The first has 0% to itself, as a late copy waits on it.
        const double tick = std::max(percentages.tickAt(keyframes[i].time), i > 0 ? 1.0 : 0.0);
        const bool isCrowded = tick >= nextTick;
        if (i > 0 && isCrowded && (nextTick == 1 || keyframes[i].declarations == keyframes[i + 1].declarations))
            continue;
        nextTick = std::min(tick, nextTick - 1);
        const Keyframe &keyframe = keyframes[i];
        lines.push_back(keyframeLine(percentages.text(nextTick),
                                     {keyframe.time, keyframe.declarations, isCrowded ? "step-end" : keyframe.easing}));
    }
    std::string text;
    for (std::size_t i = lines.size(); i-- > 0;)
        text += lines[i];
    return text;
}

} // namespace

std::vector<Keyframe> keyframesOf(const Lane &lane, const Declare &declare)
{
    std::vector<Keyframe> keyframes;
    for (std::span<const Key> left = lane.keys; !left.empty();) {
        const std::span<const Key> run = straightRun(left);
        const bool isLong = run.size() >= shortestRun;
        keyframes.push_back(
            {left.front().time, declare(left.front().value), isLong ? linearEasing(run) : easingAfter(left)});
        left = left.subspan(isLong ? run.size() - 1 : 1);
    }
    return keyframes;
}

void CssAnimations::add(const std::string &name, const std::vector<Keyframe> &keyframes, Use use)
{
    m_keyframes += "@keyframes " + name + " {\n" + keyframeLines(keyframes, m_play.duration) + "}\n";
    m_animations += (m_animations.empty() ? "\n      " : ",\n      ") + name + ' ' + decimal(m_play.duration, 9)
                    + "s linear var(" + (use == Use::AddInParentsTime ? parentTimingProperty : timingProperty) + ", "
                    + timingText(m_play, 0) + (m_play.loop == LoopMode::PingPong ? ") alternate both" : ") both");
    m_compositions += std::string(m_compositions.empty() ? "" : ", ") + (use == Use::Replace ? "replace" : "add");
}

std::string CssAnimations::rulesFor(const std::string &selector) const
{
    if (m_animations.empty())
        return {};
    const bool adds = m_compositions.find("add") != std::string::npos;
    return "@media (prefers-reduced-motion: no-preference) {\n  " + selector + " {\n    animation:" + m_animations
           + ";\n" + (adds ? "    animation-composition: " + m_compositions + ";\n" : "") + "  }\n}\n" + m_keyframes;
}

std::string timingText(const Play &play, double lag)
{
    // A late copy stops with the rest, before its own end. It goes a hair further, past any jump there.
    const double passes = lag > 0 && lag < play.duration ? 1 - lag / play.duration + 1e-8 : lag > 0 ? 0 : 1;
    return decimal(play.startOf(lag)) + "s " + (play.loop == LoopMode::Once ? decimal(passes, 9) : "infinite");
}

} // namespace fliptween::web
