#include "authoring/edit/rig/restacking.h"

#include "authoring/edit/names.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "fliptween/draw_list.h"

#include <map>
#include <ranges>

namespace fliptween::edit {

namespace {

/// The nodes that have art, by their indexes, from back to front.
using NodeStack = std::vector<std::size_t>;

std::vector<double> drawOrdersIn(const Pose &pose)
{
    std::vector<double> sums;
    for (const std::string &name : pose.scene().nodes())
        sums.push_back(pose.details(name).drawOrder);
    return sums;
}

/// Draw orders under which `stack` is drawn, from `sums` by only lowering some, or by only raising some.
std::vector<double> fitted(std::vector<double> sums, NodeStack stack, bool lowers)
{
    if (lowers)
        std::ranges::reverse(stack);
    const double step = lowers ? -1 : 1;
    for (std::size_t i = 1; i < stack.size(); ++i) {
        const bool listAgrees = (stack[i] < stack[i - 1]) == lowers;
        const double ahead = (sums[stack[i]] - sums[stack[i - 1]]) * step;
        if (ahead < 0 || (ahead == 0 && !listAgrees))
            sums[stack[i]] = sums[stack[i - 1]] + (listAgrees ? 0 : step);
    }
    return sums;
}

/// The nodes whose own `order` must change for the stack to have these sums, with the new values.
std::map<NodeId, double> changesFor(const CompiledProject &scene, const Pose &pose, const NodeStack &stack,
                                    std::vector<double> sums)
{
    const std::set<std::size_t> stacked(stack.begin(), stack.end());
    std::map<NodeId, double> changes;
    for (const auto &[node, depth] : treeOrder(scene.project())) {
        const std::size_t index = scene.indexOf(node->id);
        const double inherited = node->parent ? sums[scene.indexOf(node->parent)] : 0;
        const double own = pose.details(node->name).order;
        if (!stacked.contains(index))
            sums[index] = inherited + own;
        else if (std::abs(sums[index] - inherited - own) > 1e-9)
            changes[node->id] = sums[index] - inherited;
    }
    return changes;
}

/// The part of the stack that moves, as the positions of its first node and after its last.
std::pair<std::size_t, std::size_t> blockOf(const CompiledProject &scene, const NodeStack &stack, NodeId node)
{
    const std::set<NodeId> family = subtreeOf(scene.project(), node);
    const auto isOwn = [&](std::size_t index) { return family.contains(scene.project().nodes[index].id); };
    auto start = std::ranges::find(stack, scene.indexOf(node));
    start = start == stack.end() ? std::ranges::find_if(stack, isOwn) : start;
    if (start == stack.end())
        fail(Text::tr("“%1” draws nothing.").arg(qString(partOf(scene.project().nodes, node).name)));
    auto first = std::find_if_not(std::reverse_iterator(start), stack.rend(), isOwn).base();
    auto last = std::find_if_not(start, stack.end(), isOwn);
    // A body lies among its limbs, and is meant to pass them.
    if (*start == scene.indexOf(node) && (first != start || (first == stack.begin() && last == stack.end()))) {
        first = start;
        last = start + 1;
    }
    return {first - stack.begin(), last - stack.begin()};
}

} // namespace

Restacked restack(Project &project, const Moment &moment, Restacking way)
{
    const auto scene = CompiledProject::draft(project, {}, moment.animation);
    Pose pose(scene.scene());
    const std::vector<double> atRest = drawOrdersIn(pose);
    if (const std::size_t index = scene.indexOf(moment.animation); index != noIndex) {
        // At a loop's end it is the last keys that show.
        const CompiledAnimation &animation = scene.animations()[index];
        pose.sampleByIndex(static_cast<AnimationIndex>(index),
                           animation.loop == LoopMode::Loop ? std::min(moment.time, animation.duration - 4 * instant)
                                                            : moment.time);
    }
    const std::vector<double> sums = drawOrdersIn(pose);
    NodeStack stack;
    for (std::size_t i = 0; i < project.nodes.size(); ++i) {
        if (project.nodes[i].shape || !pose.node(project.nodes[i].name).frame.empty())
            stack.push_back(i);
    }
    std::ranges::stable_sort(stack, {}, [&](std::size_t i) { return sums[i]; });

    DrawList list;
    list.build(pose);
    std::vector<QRectF> bounds(project.nodes.size());
    for (const DrawItem &item : list.items())
        bounds[static_cast<std::size_t>(scene.scene().nodeIndex(item.node))] |=
            toQTransform(item.transform).mapRect(QRectF(0, 0, item.size.x, item.size.y));

    // Worked out as a move forward, on a stack that is turned round for a move back.
    auto [first, last] = blockOf(scene, stack, moment.node);
    const bool isBack = way == Restacking::Back;
    if (isBack) {
        std::ranges::reverse(stack);
        std::tie(first, last) = std::pair(stack.size() - last, stack.size() - first);
    }
    const auto begin = stack.begin() + static_cast<std::ptrdiff_t>(first);
    const auto end = stack.begin() + static_cast<std::ptrdiff_t>(last);
    if (end == stack.end())
        fail((isBack ? Text::tr("“%1” is at the back already.") : Text::tr("“%1” is at the front already."))
                 .arg(qString(partOf(project.nodes, moment.node).name)));
    const NodeStack block(begin, end);
    auto passed = std::find_if(end, stack.end(), [&](std::size_t other) {
        return std::ranges::any_of(block, [&](std::size_t own) { return bounds[own].intersects(bounds[other]); });
    });
    passed = passed == stack.end() ? end : passed;
    Restacked result{project.nodes[*passed].id, {}};
    const bool isListed = !moment.animation && sums[*passed] == sums[block.front()];
    std::rotate(begin, end, passed + 1);
    if (isBack)
        std::ranges::reverse(stack);

    if (isListed) {
        // Each goes right next to it, and so pushes out those that went before.
        for (const std::size_t index : std::views::reverse(block))
            reorder(project.nodes, scene.project().nodes[index].id, result.passed, !isBack);
        return result;
    }
    // Back in the rest pose's stack, the rest pose's numbers are best, whatever it takes.
    std::map<NodeId, double> changes = changesFor(scene, pose, stack, atRest);
    if (fitted(atRest, stack, true) != atRest) {
        const auto lowered = changesFor(scene, pose, stack, fitted(sums, stack, true));
        const auto raised = changesFor(scene, pose, stack, fitted(sums, stack, false));
        changes = lowered.size() < raised.size() || (lowered.size() == raised.size() && isBack) ? lowered : raised;
    }
    for (const auto &[node, order] : changes) {
        const std::string name = partOf(project.nodes, node).name;
        const double from = pose.details(name).order;
        if (node != moment.node)
            result.others.push_back(name);
        if (moment.animation)
            result.keys = result.keys.with(setShownValue(project, {moment.animation, node, moment.time},
                                                         Property::Order, from, order, Keying::Auto, {}));
        else
            shiftNode(project, partOf(project.nodes, node), Property::Order, order - from);
    }
    return result;
}

} // namespace fliptween::edit
