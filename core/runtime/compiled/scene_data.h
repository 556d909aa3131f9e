#pragma once

#include "runtime/compiled/compiled_animation.h"
#include "runtime/compiled/compiled_node.h"
#include "runtime/compiled/frame_table.h"
#include "runtime/compiled/name_table.h"

#include <fliptween/scene.h>

namespace fliptween::detail {

/// The inside of a `Scene`: all that a game needs to play a project, and nothing that only the editor
/// does. Nodes, animations and curves are in the project's order, and refer to each other by index.
struct SceneData {
    StageInfo stage;
    std::vector<SheetInfo> sheets;
    NameTable nodeNames{"node"};
    NameTable animationNames{"animation"};
    NameTable curveNames{"curve"};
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
};

} // namespace fliptween::detail
