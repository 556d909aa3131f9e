#pragma once

#include "runtime/model/project.h"

#include <random>

namespace fliptween::bench {

/// Shapes with one curve each, of Bézier keys a frame apart: a random walk, with a spike at every 97th.
inline Project largeProject(int curves = 100, int keys = 1000)
{
    constexpr std::array properties{Property::X, Property::Y, Property::Rotation};
    std::mt19937 random(1);
    Project project;
    Animation animation{project.newId<Animation>(), "a"};
    for (int n = 0; n < curves; ++n) {
        project.nodes.push_back(
            {.id = project.newId<Node>(), .name = "n" + std::to_string(n), .shape = Shape{.size = {8, 8}}});
        std::vector<Key> list;
        double value = 0;
        for (int i = 0; i < keys; ++i) {
            value += static_cast<double>(random() % 201) / 100 - 1;
            list.push_back({project.newId<Key>(), i / 60.0, value + ((i + n) % 97 == 0 ? 15 : 0)});
        }
        animation.tracks.push_back({project.newId<Track>(), project.nodes.back().id,
                                    properties.at(static_cast<std::size_t>(n) % properties.size()),
                                    Curve{KeyedCurve{std::move(list)}}});
    }
    project.animations.push_back(std::move(animation));
    return project;
}

} // namespace fliptween::bench
