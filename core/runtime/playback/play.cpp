#include "runtime/playback/play.h"

#include <utility>

namespace fliptween {
namespace {

/// Rounding in a fade must not decide between two equal weights: the later play wins.
constexpr double sameWeight = 1e-9;

constexpr auto firstDiscrete = static_cast<std::size_t>(Property::Frame);

PropertySet drivenBy(const CompiledAnimation::NodeTracks *tracks)
{
    return tracks ? tracks->drives : PropertySet();
}

/// The discrete properties, among those in which a play has a say, for which it is the heaviest yet.
PropertySet contest(std::array<double, propertyCount> &heaviest, double weight, PropertySet hasSay)
{
    PropertySet wins;
    for (std::size_t i = firstDiscrete; i < propertyCount; ++i) {
        wins[i] = hasSay[i] && weight >= heaviest[i] - sameWeight;
        heaviest[i] = wins[i] ? weight : heaviest[i];
    }
    return wins;
}

void mixIn(PropertyValues &sum, const PropertyValues &values, const PropertyValues &rest, double weight,
           PropertySet wins)
{
    for (std::size_t i = 0; i < numberPropertyCount; ++i)
        sum.numbers[i] += weight * (values.numbers[i] - rest.numbers[i]);
    for (const auto channel : {&Color::red, &Color::green, &Color::blue})
        sum.tint.*channel += weight * (values.tint.*channel - rest.tint.*channel);
    for (std::size_t i = firstDiscrete; i < propertyCount; ++i) {
        if (wins[i])
            sum.set(allProperties[i], values.get(allProperties[i]));
    }
}

} // namespace

double baseWeight(std::span<const Play> plays)
{
    double total = 0;
    for (const Play &play : plays)
        total += play.role == Play::Role::Base ? play.fade.weight() : 0;
    return total;
}

PropertySet mixPlays(const detail::SceneData &scene, std::span<const Play> plays, std::size_t node,
                     std::span<const double> lags, std::span<PropertyValues> mixed, std::span<PropertyValues> scratch)
{
    const PropertyValues &rest = scene.nodes[node].rest;
    const double total = baseWeight(plays);

    PropertySet driven;
    bool isAtRest = true;
    std::array<double, propertyCount> heaviest{};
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
            const CompiledAnimation &animation = scene.animations[play.animation];
            const auto *tracks = animation.tracksOf(node);
            if (tracks)
                animation.apply(*tracks, animation.momentAt(play.playhead.position()), lags, values);

            driven |= drivenBy(tracks);
            const auto wins = contest(heaviest, weight, role == Play::Role::Base ? ~PropertySet() : drivenBy(tracks));
            for (std::size_t i = 0; !replaces && i < mixed.size(); ++i)
                mixIn(mixed[i], values[i], rest, weight, wins);
        }
    }
    return driven;
}

} // namespace fliptween
