#pragma once

#include "runtime/model/project.h"
#include "runtime/model/rules/part_checker.h"

#include <unordered_map>

namespace fliptween {

/// The part of `validate` that checks nodes, and how they depend on each other.
class NodeValidator {
public:
    NodeValidator(const Project &project, PartChecker &rules);

    void check(const Place &place, const Node &node);
    /// A chain cannot reach for what it moves itself. This comes after all nodes.
    void checkTargets(const Place &top);

private:
    /// Null if the project has no such node.
    const Node *node(NodeId id) const;
    /// Walks up only as far as a node that an earlier walk passed, so all walks together are linear.
    void checkParents(const Place &place, const Node &start);
    void checkReach(const Place &place, const Node &owner, const Reach &reach);

    const Project &m_project;
    PartChecker &m_rules;
    std::unordered_map<std::uint32_t, const Node *> m_nodes;
    /// For each node that a walk has passed, the node at which that walk started.
    std::unordered_map<const Node *, const Node *> m_walkedFrom;
    bool m_hasParentCycle = false;
};

} // namespace fliptween
