#include "runtime/model/solving_order.h"

#include <unordered_map>

namespace fliptween {

std::vector<std::size_t> solvingOrder(const std::vector<Node> &nodes)
{
    std::unordered_map<std::uint32_t, std::size_t> indexes;
    for (std::size_t i = 0; i < nodes.size(); ++i)
        indexes.emplace(nodes[i].id.number, i);

    std::vector<std::vector<std::size_t>> waiting(nodes.size());
    std::vector<std::size_t> waitsFor(nodes.size());
    const auto placeAfter = [&](NodeId later, NodeId earlier) {
        if (indexes.contains(later.number) && indexes.contains(earlier.number)) {
            waiting[indexes[earlier.number]].push_back(indexes[later.number]);
            ++waitsFor[indexes[later.number]];
        }
    };
    for (const Node &node : nodes) {
        placeAfter(node.id, node.parent);
        if (node.reach)
            placeAfter(node.firstBone(), node.reach->target);
    }

    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (waitsFor[i] == 0)
            order.push_back(i);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const std::size_t next : waiting[order[i]]) {
            if (--waitsFor[next] == 0)
                order.push_back(next);
        }
    }
    return order;
}

} // namespace fliptween
