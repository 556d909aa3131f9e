#include "runtime/compiled/compiler/compile_nodes.h"

#include "runtime/model/limits.h"
#include "runtime/model/problem.h"
#include "runtime/model/solving_order.h"
#include "runtime/motion/path_data.h"
#include <algorithm>

namespace fliptween {
namespace {

void addInstances(detail::SceneData &scene, std::size_t index, const Copies &copies)
{
    CompiledNode &node = scene.nodes[index];
    const auto count = static_cast<std::size_t>(copies.count);
    const CompiledNode *parent = node.parent == noIndex ? nullptr : &scene.nodes[node.parent];
    node.firstInstance = scene.instances.size();
    node.instanceCount = count * (parent ? parent->instanceCount : 1);
    if (node.firstInstance + node.instanceCount > limits::instances)
        failAt({Place(), "nodes", index},
               "with its copies, the scene has more than " + std::to_string(limits::instances) + " nodes");

    for (std::size_t i = 0; i < node.instanceCount; ++i) {
        const auto random = [&](int draw) {
            return seededRandom(copies.seed, 3 * static_cast<std::int64_t>(i) + draw);
        };
        const auto place = static_cast<double>(i % count);
        const std::size_t owner = parent ? parent->firstInstance + i / count : noIndex;
        const Vec2 scattered{copies.scatter.x * (random(0) - 0.5), copies.scatter.y * (random(1) - 0.5)};
        const double lag =
            place * copies.stagger + random(2) * copies.phase + (parent ? scene.instances[owner].lag : 0);
        scene.instances.push_back({index, owner, copies.step * place + scattered, lag});
    }
}

CompiledNode compileNode(const Node &node, const PartIndexes &indexes)
{
    CompiledNode out;
    out.parent = indexes[node.parent];
    out.rest = node.rest;
    out.stretchRule = node.stretchRule;
    out.orient = node.orient;
    out.ride = node.ride;
    out.needsPoint = node.needsPoint && !node.ride.empty();
    out.tintChildren = node.tintChildren;
    out.blend = node.blend;
    if (!node.path.empty())
        out.path.emplace(parsePathData(node.path));
    if (const auto &shape = node.shape)
        out.shape = {shape->kind, shape->color, shape->size, shape->pivot.value_or(shape->size * 0.5)};
    if (const auto &chase = node.chase)
        out.chase = {{chase->method.kind}, indexes[chase->moving], indexes[chase->arrived], chase->faces};
    return out;
}

/// How many copies there are of the nearest node that is, or is above, both. Parents' instances come first.
std::size_t sharedOwners(const std::vector<CompiledNode> &nodes, std::size_t a, std::size_t b)
{
    while (a != b && a != noIndex && b != noIndex) {
        std::size_t &later = nodes[a].firstInstance > nodes[b].firstInstance ? a : b;
        if (nodes[later].instanceCount == 1)
            return 1;
        later = nodes[later].parent;
    }
    return a == b && a != noIndex ? nodes[a].instanceCount : 1;
}

/// Gives the scene, which has its instances, its chains and swings.
void compileRig(const std::vector<Node> &nodes, const PartIndexes &indexes, detail::SceneData &scene)
{
    for (std::size_t rank = 0; rank < scene.solvingOrder.size(); ++rank) {
        const std::size_t index = scene.solvingOrder[rank];
        const Node &node = nodes[index];
        scene.nodes[index].solvingRank = rank;
        if (const auto &reach = node.reach) {
            const std::size_t first = indexes[node.firstBone()];
            const std::size_t target = indexes[reach->target];
            scene.nodes[first].chains.push_back(
                {index, target, reach->tip, reach->bend, sharedOwners(scene.nodes, first, target)});
        }
        if (const auto &swing = node.swing) {
            const auto spring = std::get<Spring>(swing->method.dynamics().value_or(Spring{}));
            scene.nodes[index].swing = {swing->tip, spring, scene.swingCount};
            scene.swingCount += scene.nodes[index].instanceCount;
        }
    }
}

/// Whether a track drives one of the properties, or a node's rest value of one is not the usual.
bool usesAny(const Project &project, std::initializer_list<Property> properties)
{
    const auto sets = [&](const Node &node) {
        return std::ranges::any_of(properties, [&](Property p) { return node.rest.get(p) != infoOf(p).rest; });
    };
    const auto drives = [wanted = setOf(properties)](const Animation &animation) {
        return std::ranges::any_of(animation.tracks, [&](const Track &track) { return wanted[bitOf(track.property)]; });
    };
    return std::ranges::any_of(project.nodes, sets) || std::ranges::any_of(project.animations, drives);
}

bool isRigged(const Project &project, const detail::SceneData &scene)
{
    const auto setsRig = [&](const Node &node) {
        return node.reach || node.needsPoint || (!node.ride.empty() && scene.frames->hasAngledPoints());
    };
    return !project.skins.empty() || std::ranges::any_of(project.nodes, setsRig)
           || usesAny(project, {Property::Skew, Property::Order, Property::ReachWeight});
}

bool hasEffects(const Project &project)
{
    const auto setsEffect = [](const Node &node) { return node.tintChildren || node.blend != Blending::Normal; };
    return std::ranges::any_of(project.nodes, setsEffect) || usesAny(project, {Property::Flash, Property::FlashColor});
}

} // namespace

void compileNodes(const Project &project, const PartIndexes &indexes, detail::SceneData &scene)
{
    const std::vector<Node> &nodes = project.nodes;
    std::vector<std::vector<std::size_t>> children(nodes.size());
    std::vector<std::size_t> parentsFirst;
    scene.nodes.reserve(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        scene.nodes.push_back(compileNode(nodes[i], indexes));
        (nodes[i].parent ? children[scene.nodes[i].parent] : parentsFirst).push_back(i);
    }
    for (std::size_t i = 0; i < parentsFirst.size(); ++i) {
        const std::size_t node = parentsFirst[i];
        addInstances(scene, node, nodes[node].copies.value_or(Copies{}));
        parentsFirst.insert(parentsFirst.end(), children[node].begin(), children[node].end());
    }
    const bool reaches = std::ranges::any_of(nodes, [](const Node &node) { return node.reach.has_value(); });
    scene.solvingOrder = reaches ? solvingOrder(nodes) : std::move(parentsFirst);
    compileRig(nodes, indexes, scene);
    scene.isRigged = isRigged(project, scene);
    scene.hasEffects = hasEffects(project);

    if (scene.instances.size() * (scene.frames->mostPoints() + scene.frames->mostBoxes()) > limits::placedMarks)
        failAt({Place(), "nodes"}, "with their copies, they could show more than " + std::to_string(limits::placedMarks)
                                       + " points and boxes");
}

} // namespace fliptween
