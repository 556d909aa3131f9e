#pragma once

#include "runtime/model/node.h"

#include <cstddef>
#include <vector>

namespace fliptween {

/// The nodes' indexes in an order in which they can be placed: each after its parent, and the first bone of a reaching
/// chain after its target. Nodes that wait for each other are left out, and so are all that wait for those.
std::vector<std::size_t> solvingOrder(const std::vector<Node> &nodes);

} // namespace fliptween
