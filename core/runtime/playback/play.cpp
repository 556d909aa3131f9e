#include "runtime/playback/play.h"

#include "runtime/playback/mixing.h"

namespace fliptween {
namespace {

/// Rounding in a fade must not decide between two equal weights: the later play wins.
constexpr double sameWeight = 1e-9;

/// Of the properties in `contested` that the heaviest play decides, those for which this play is the heaviest so far.
PropertySet contest(std::array<double, propertyCount> &heaviest, double weight, PropertySet contested)
{
    PropertySet wins;
    forEachProperty([&]<Property Mixed>(std::integral_constant<Property, Mixed>) {
        if constexpr (infoOf(Mixed).mixing == Mixing::Heaviest) {
            constexpr std::size_t i = bitOf(Mixed);
            wins[i] = contested[i] && weight >= heaviest[i] - sameWeight;
            heaviest[i] = wins[i] ? weight : heaviest[i];
        }
    });
    return wins;
}

} // namespace

double baseWeight(std::span<const Play> plays)
{
    double total = 0;
    for (const Play &play : plays)
        total += play.role == Play::Role::Base ? play.fade.weight() : 0;
    return total;
}

PropertySet mixPlays(const detail::SceneData &scene, std::span<const Play> plays, const CopyBlock &copies,
                     bool isOverMachines, std::span<PropertyValues> mixed, std::span<PropertyValues> scratch)
{
    const PropertyValues &rest = scene.nodes[copies.node].rest;
    const double total = baseWeight(plays);

    PropertySet driven;
    bool isAtRest = !isOverMachines;
    std::array<double, propertyCount> heaviest{};
    if (isOverMachines && !plays.empty()) {
        // The machines' pose has the weight that the plays leave.
        const double left = 1 - std::min(total, 1.0);
        heaviest.fill(left);
        for (PropertyValues &values : mixed)
            mixIn(values, rest, PropertyValues(values), 1 - left, {});
    }
    for (const Play::Role role : {Play::Role::Base, Play::Role::Layer}) {
        for (const Play &play : plays) {
            const double weight = play.fade.weight() / (role == Play::Role::Base ? std::max(total, 1.0) : 1);
            if (play.role != role || weight <= 0)
                continue;
            // At full weight, the mix is exactly what sampling it alone gives.
            const bool replaces = role == Play::Role::Base && weight == 1;
            const auto values = replaces ? mixed : scratch;
            if (!std::exchange(isAtRest, false) || !replaces)
                std::ranges::fill(values, rest);
            const PropertySet drives =
                applyAnimation(scene.animations[play.animation], play.playhead.position(), copies, values);
            driven |= drives;
            const auto wins = contest(heaviest, weight, role == Play::Role::Base ? ~PropertySet() : drives);
            for (std::size_t i = 0; !replaces && i < mixed.size(); ++i)
                mixIn(mixed[i], values[i], rest, weight, wins);
        }
    }
    return driven;
}

} // namespace fliptween
