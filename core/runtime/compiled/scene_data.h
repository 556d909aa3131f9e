#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/compiled/compiled_machine.h"
#include "runtime/compiled/compiled_node.h"
#include "runtime/compiled/frame_table.h"
#include "runtime/compiled/name_table.h"

#include <fliptween/scene.h>
#include <unordered_map>

namespace fliptween::detail {

/// The inside of a `Scene`: all that a game needs to play a project, and nothing that only the editor
/// does. Nodes, animations and curves are in the project's order, and refer to each other by index.
struct SceneData {
    StageInfo stage;
    std::vector<SheetInfo> sheets;
    std::vector<SoundInfo> sounds;
    NameTable nodeNames{"node"};
    NameTable animationNames{"animation"};
    NameTable curveNames{"curve"};
    NameTable skinNames{"skin"};
    NameTable inputNames{"input"};
    NameTable machineNames{"machine"};
    std::vector<InputInfo> inputs;
    std::vector<CompiledMachine> machines;
    /// The machine that decides whether a player is mirrored: the first that has a facing, or else the first of all.
    std::size_t mirroringMachine = 0;
    /// A hash of all that the machines choose their states by. Restoring a player compares it, to learn whether they
    /// have changed since the player was saved.
    std::uint32_t logicDigest = 0;
    std::shared_ptr<const FrameTable> frames = std::make_shared<FrameTable>();
    std::vector<CompiledNode> nodes;
    std::vector<NodeInstance> instances;
    std::vector<CompiledAnimation> animations;

    struct Curve {
        std::shared_ptr<const CompiledCurve> compiled;
        ValueKind kind;
    };
    std::vector<Curve> curves;

    /// The most events that one animation fires within 1/30 s. Players make room for that many.
    std::size_t mostCuesPerFrame = 0;

    /// For each skin, the frames that stand in, by the numbers of the ids that they replace.
    std::vector<std::unordered_map<std::uint32_t, FrameId>> skins;
    /// The nodes' indexes, each after all that it needs to be placed.
    std::vector<std::size_t> solvingOrder;
    /// Copies of nodes that swing.
    std::size_t swingCount = 0;
    /// Whether it has reach, skew, order, skins, or riders that turn or hide. Other scenes are posed by a quicker way.
    bool isRigged = false;
    /// Whether anything flashes, passes its tint down or adds light.
    bool hasEffects = false;

    struct ChainInstances {
        std::size_t last;
        std::size_t target;
    };
    /// For the copy of a chain whose first bone is the instance `first`. Each copy of a character reaches for its own
    /// target, and within one, copies of the chain and of the target pair off in order.
    ChainInstances instancesOf(const CompiledReach &chain, std::size_t first) const
    {
        const CompiledNode &bone = nodes[instances[first].node];
        const CompiledNode &target = nodes[chain.target];
        const std::size_t copy = first - bone.firstInstance;
        const std::size_t bonesEach = bone.instanceCount / chain.owners;
        const std::size_t targetsEach = target.instanceCount / chain.owners;
        return {nodes[chain.node].firstInstance + copy,
                target.firstInstance + copy / bonesEach * targetsEach + copy % bonesEach % targetsEach};
    }
};

} // namespace fliptween::detail
