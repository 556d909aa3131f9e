#pragma once

#include <fliptween/scene.h>

#include <ostream>
#include <vector>

namespace fliptween {

/// What `sample` plays.
struct SampleChoice {
    /// The first if absent, or the rest pose if there is none.
    std::optional<std::string> animation;
    std::vector<std::string> skins;
};

/// Both print a JSON array, a row to a line. They throw Error before printing anything.
void printSamples(std::ostream &out, const Scene &scene, const SampleChoice &choice, const std::vector<double> &times);
void printSteps(std::ostream &out, const Scene &scene, const SampleChoice &choice, const std::vector<double> &steps);

} // namespace fliptween
