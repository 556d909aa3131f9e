#pragma once

#include <fliptween/scene.h>

#include <ostream>
#include <vector>

namespace fliptween {

/// Both print a JSON array, a row to a line. Without an `animation` they take the first, or the
/// rest pose if there is none. They throw Error before printing anything.
void printSamples(std::ostream &out, const Scene &scene, const std::optional<std::string> &animation,
                  const std::vector<double> &times);
void printSteps(std::ostream &out, const Scene &scene, const std::optional<std::string> &animation,
                const std::vector<double> &steps);

} // namespace fliptween
