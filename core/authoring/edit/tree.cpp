#include "authoring/edit/tree.h"

#include <map>
#include <ranges>

namespace fliptween::edit {

std::set<NodeId> subtreeOf(const Project &project, NodeId node)
{
    std::multimap<NodeId, NodeId> children;
    for (const Node &any : project.nodes)
        children.emplace(any.parent, any.id);
    std::vector<NodeId> found{node};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (auto [child, end] = children.equal_range(found[i]); child != end; ++child)
            found.push_back(child->second);
    }
    return {found.begin(), found.end()};
}

std::set<NodeId> subtreesOf(const Project &project, const std::vector<NodeId> &roots)
{
    std::set<NodeId> members;
    for (const NodeId root : roots)
        members.merge(subtreeOf(project, root));
    return members;
}

std::vector<std::pair<const Node *, int>> treeOrder(const Project &project)
{
    std::map<NodeId, std::vector<const Node *>> children;
    for (const Node &node : project.nodes)
        children[node.parent].push_back(&node);
    std::vector<std::pair<const Node *, int>> ordered;
    std::vector<std::pair<const Node *, int>> waiting;
    const auto queueChildren = [&](NodeId parent, int depth) {
        for (const Node *child : std::views::reverse(children[parent]))
            waiting.emplace_back(child, depth);
    };
    for (queueChildren({}, 0); !waiting.empty();) {
        const auto [node, depth] = ordered.emplace_back(waiting.back());
        waiting.pop_back();
        queueChildren(node->id, depth + 1);
    }
    return ordered;
}

std::vector<NodeId> outermostOf(const Project &project, const std::vector<NodeId> &nodes)
{
    const std::set<NodeId> given(nodes.begin(), nodes.end());
    std::vector<NodeId> outermost;
    std::optional<int> insideOf;
    for (const auto &[node, depth] : treeOrder(project)) {
        if (insideOf && depth > *insideOf)
            continue;
        insideOf = given.contains(node->id) ? std::optional(depth) : std::nullopt;
        if (insideOf)
            outermost.push_back(node->id);
    }
    return outermost;
}

bool isLocked(const Project &project, NodeId id)
{
    const Node *node = findById(project.nodes, id);
    while (node && !node->isLocked)
        node = findById(project.nodes, node->parent);
    return node != nullptr;
}

std::set<NodeId> withOwnTargets(const Project &project, std::set<NodeId> nodes)
{
    std::set<NodeId> own;
    std::set<NodeId> shared;
    for (const Node &node : project.nodes) {
        if (node.reach)
            (nodes.contains(node.id) ? own : shared).insert(node.reach->target);
    }
    const auto isNeededElsewhere = [&](NodeId id) {
        return shared.contains(id) || findById(project.nodes, id)->hasArt();
    };
    for (const NodeId target : own) {
        if (std::set<NodeId> family = subtreeOf(project, target); std::ranges::none_of(family, isNeededElsewhere))
            nodes.merge(family);
    }
    return nodes;
}

} // namespace fliptween::edit
