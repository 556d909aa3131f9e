#pragma once

#include <fliptween/scene.h>

#include <ostream>
#include <vector>

namespace fliptween {

struct TimedInput {
    /// The total of the steps at which it is set.
    double time;
    std::string name;
    /// Absent for a trigger.
    std::optional<double> value;
};

/// What `sample` plays.
struct SampleChoice {
    /// If absent, steps run the scene's machines. Otherwise it is the first, or the rest pose if there is none.
    std::optional<std::string> animation;
    std::vector<std::string> skins;
    /// In any order. Those of one time are set in this one.
    std::vector<TimedInput> inputs;
};

/// Both print a JSON array, a row to a line. They throw Error before printing anything.
void printSamples(std::ostream &out, const Scene &scene, const SampleChoice &choice, const std::vector<double> &times);
void printSteps(std::ostream &out, const Scene &scene, const SampleChoice &choice, const std::vector<double> &steps);

} // namespace fliptween
