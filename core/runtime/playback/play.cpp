#include "runtime/playback/play.h"

#include "runtime/playback/scene_data.h"

namespace fliptween {
namespace {

/// Rounding in a fade must not decide between two equal weights: the later play wins.
constexpr double sameWeight = 1e-9;

void addDifference(PropertyValues &sum, const PropertyValues &values, const PropertyValues &rest, double weight)
{
    for (std::size_t i = 0; i < numberPropertyCount; ++i)
        sum.numbers[i] += weight * (values.numbers[i] - rest.numbers[i]);
    for (const auto channel : {&Color::red, &Color::green, &Color::blue})
        sum.tint.*channel += weight * (values.tint.*channel - rest.tint.*channel);
}

} // namespace

double baseWeight(std::span<const Play> plays)
{
    double total = 0;
    for (const Play &play : plays)
        total += play.role == Play::Role::Base ? play.fade.weight() : 0;
    return total;
}

PropertyValues mixPlays(const Scene &scene, std::span<const Play> plays, std::size_t node, double lag)
{
    const detail::SceneData &data = detail::Access::data(scene);
    const PropertyValues &rest = data.project.nodes[node].rest;
    const double total = baseWeight(plays);

    PropertyValues mixed = rest;
    std::array<double, propertyCount> heaviest{};
    for (const Play::Role role : {Play::Role::Base, Play::Role::Layer}) {
        for (const Play &play : plays) {
            const double weight = play.fade.weight() / (role == Play::Role::Base ? std::max(total, 1.0) : 1);
            if (play.role != role || weight <= 0)
                continue;
            const CompiledAnimation &animation = data.animations[play.animation];
            const auto *tracks = animation.tracksOf(node);
            PropertyValues values = rest;
            if (tracks)
                animation.apply(*tracks, play.playhead.position() - lag, values);
            if (role == Play::Role::Base && weight == 1)
                mixed = values; // Exactly what sampling it alone gives.
            else
                addDifference(mixed, values, rest, weight);

            for (auto i = static_cast<std::size_t>(Property::Frame); i < propertyCount; ++i) {
                const bool hasSay = role == Play::Role::Base || (tracks && tracks->drives[i]);
                if (hasSay && weight >= heaviest[i] - sameWeight) {
                    heaviest[i] = weight;
                    mixed.set(allProperties[i], values.get(allProperties[i]));
                }
            }
        }
    }
    return mixed;
}

} // namespace fliptween
