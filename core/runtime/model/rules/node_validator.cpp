#include "runtime/model/rules/node_validator.h"

#include "runtime/model/limits.h"
#include "runtime/model/names.h"
#include "runtime/model/solving_order.h"
#include "runtime/motion/path_data.h"
#include "runtime/motion/scanner.h"

#include <algorithm>
#include <unordered_set>

namespace fliptween {

NodeValidator::NodeValidator(const Project &project, PartChecker &rules) : m_project(project), m_rules(rules)
{
    for (const Node &each : project.nodes)
        m_nodes.emplace(each.id.number, &each);
}

const Node *NodeValidator::node(NodeId id) const
{
    const auto found = m_nodes.find(id.number);
    return found == m_nodes.end() ? nullptr : found->second;
}

void NodeValidator::checkParents(const Place &place, const Node &start)
{
    m_rules.require(!start.parent || node(start.parent), place, "refers to something that is not in the project");
    for (const Node *at = &start; at; at = node(at->parent)) {
        const auto [visit, isNew] = m_walkedFrom.emplace(at, &start);
        if (isNew)
            continue;
        m_hasParentCycle = m_hasParentCycle || visit->second == &start;
        if (visit->second == &start)
            m_rules.require(false, place, "the parents of " + inQuotes(at->name) + " lead back to it");
        return;
    }
}

void NodeValidator::checkReach(const Place &place, const Node &owner, const Reach &reach)
{
    m_rules.require(node(reach.target), {place, "target"}, "refers to something that is not in the project");
    m_rules.finite({place, "tip"}, reach.tip);
    m_rules.inRange({place, "bones"}, reach.bones, 1, 2);
    m_rules.require(reach.bones != 2 || owner.parent, {place, "bones"}, "a chain of two bones needs a parent");
    m_rules.require(reach.bones != 2 || !owner.copies || owner.copies->count == 1, {place, "bones"},
                    "copies would each turn the one parent: give the copies to the parent, or use one bone");
}

void NodeValidator::checkTargets(const Place &top)
{
    const std::vector<Node> &nodes = m_project.nodes;
    if (m_hasParentCycle || std::ranges::none_of(nodes, [](const Node &any) { return any.reach.has_value(); }))
        return;
    std::unordered_set<const Node *> solvable{nullptr};
    for (const std::size_t index : solvingOrder(nodes))
        solvable.insert(node(nodes[index].id));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node *target = nodes[i].reach ? node(nodes[i].reach->target) : nullptr;
        if (!solvable.contains(target)) {
            m_rules.require(false, {Place(Place(top, "nodes", i), "reach"), "target"},
                            inQuotes(target->name)
                                + " lies under the chain that reaches for it, or under chains that "
                                  "reach for each other");
        }
    }
}

void NodeValidator::check(const Place &place, const Node &node)
{
    if (node.reach)
        checkReach({place, "reach"}, node, *node.reach);
    if (node.swing) {
        const Place swing(place, "swing");
        m_rules.finite({swing, "tip"}, node.swing->tip);
        m_rules.check(swing, node.swing->method);
        const auto dynamics = node.swing->method.dynamics();
        m_rules.require(dynamics && std::holds_alternative<Spring>(*dynamics), swing, "takes a spring");
    }
    checkParents({place, "parent"}, node);
    m_rules.require(node.ride.empty() || node.parent, {place, "ride"}, "needs a parent");
    for (const Property property : allProperties) {
        if (kindOf(property) == ValueKind::Number)
            m_rules.finite({place, nameOf(property)}, node.rest[property]);
    }
    if (node.rest.frame)
        m_rules.refers({place, "frame"}, node.rest.frame);
    m_rules.require(!(node.shape && node.rest.frame), {place, "shape"}, "a node has a frame or a shape, not both");
    if (node.shape) {
        const Place shape(place, "shape");
        m_rules.positive({shape, "size"}, node.shape->size.x);
        if (node.shape->size.y != node.shape->size.x)
            m_rules.positive({shape, "size"}, node.shape->size.y);
        m_rules.finite({shape, "pivot"}, node.shape->pivot);
    }
    if (!node.path.empty())
        m_rules.parses({place, "path"}, [&] { return parsePathData(node.path); });
    if (node.copies) {
        const Place copies(place, "copies");
        m_rules.inRange({copies, "count"}, node.copies->count, 1, limits::instances);
        m_rules.finite({copies, "step"}, node.copies->step);
        m_rules.finite({copies, "scatter"}, node.copies->scatter);
        m_rules.finite({copies, "stagger"}, node.copies->stagger);
        m_rules.atLeast({copies, "phase"}, node.copies->phase, 0);
    }
    if (node.chase) {
        const Place chase(place, "chase");
        m_rules.check(chase, node.chase->method);
        if (node.chase->moving)
            m_rules.refers({chase, "moving"}, node.chase->moving);
        if (node.chase->arrived)
            m_rules.refers({chase, "arrived"}, node.chase->arrived);
    }
}

} // namespace fliptween
