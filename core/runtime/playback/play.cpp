#include "runtime/playback/play.h"

#include <utility>

namespace fliptween {
namespace {

/// Rounding in a fade must not decide between two equal weights: the later play wins.
constexpr double sameWeight = 1e-9;

/// Calls `visit` with each property as a compile-time constant, so that its row of the table costs nothing to read.
template<class Visit>
void forEachProperty(Visit visit)
{
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(std::integral_constant<Property, allProperties[Index]>()), ...);
    }(std::make_index_sequence<propertyCount>());
}

/// Sets `values` as one play alone has them, and returns the properties that it drives.
PropertySet applyPlay(const CompiledAnimation &animation, const Play &play, const CopyBlock &copies,
                      std::span<PropertyValues> values)
{
    PropertySet driven;
    if (const auto *tracks = animation.tracksOf(copies.node)) {
        animation.apply(*tracks, animation.momentAt(play.playhead.position()), copies.first, copies.lags, values);
        driven = tracks->drives;
    }
    if (copies.firstSwing != noIndex) {
        animation.addSwings(copies.firstSwing, play.playhead.position(), values);
        driven.set(bitOf(Property::Rotation));
    }
    return driven;
}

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

void mixIn(PropertyValues &sum, const PropertyValues &values, const PropertyValues &rest, double weight,
           PropertySet wins)
{
    forEachProperty([&]<Property Mixed>(std::integral_constant<Property, Mixed>) {
        if constexpr (infoOf(Mixed).mixing == Mixing::Heaviest) {
            if (wins[bitOf(Mixed)])
                sum.set(Mixed, values.get(Mixed));
        } else if constexpr (kindOf(Mixed) == ValueKind::Color) {
            for (const auto channel : {&Color::red, &Color::green, &Color::blue})
                sum.color(Mixed).*channel += weight * (values.color(Mixed).*channel - rest.color(Mixed).*channel);
        } else {
            sum[Mixed] += weight * (values[Mixed] - rest[Mixed]);
        }
    });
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
                     std::span<PropertyValues> mixed, std::span<PropertyValues> scratch)
{
    const PropertyValues &rest = scene.nodes[copies.node].rest;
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
            const PropertySet drives = applyPlay(scene.animations[play.animation], play, copies, values);
            driven |= drives;
            const auto wins = contest(heaviest, weight, role == Play::Role::Base ? ~PropertySet() : drives);
            for (std::size_t i = 0; !replaces && i < mixed.size(); ++i)
                mixIn(mixed[i], values[i], rest, weight, wins);
        }
    }
    return driven;
}

} // namespace fliptween
