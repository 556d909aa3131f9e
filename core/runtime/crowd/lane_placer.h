#pragma once

#include "runtime/crowd/property_columns.h"
#include "runtime/crowd/quads.h"

namespace fliptween::detail {

/// Takes each lane's property values to its quads. It does for columns what `RigPlacer` and `DrawList` do for one pose.
class LanePlacer {
public:
    /// `scene` must outlive it.
    explicit LanePlacer(const SceneData &scene);

    /// Begins a pass over that many lanes. Then `set` each instance in the scene's order, `finish`, and `draw` the
    /// lanes.
    void start(std::size_t lanes);
    /// `values` are those of the mix, with skins on. It may change them.
    void set(std::size_t instance, PropertyColumns &values);
    /// `placements` include any mirroring.
    void finish(const MatrixColumns &placements);
    /// Adds the quads of so many lanes, and writes the sink's count after each.
    void draw(std::size_t lanes, QuadSink &sink, std::size_t *ends);

private:
    struct Placed {
        MatrixColumns world;
        /// Multiplied by the opacities of its parents, and 0 in the lanes where it is hidden.
        Column opacity;
        /// Null where it has none.
        ColumnOf<const QuadArt *> art;
        /// Both `packed`.
        ColumnOf<std::uint32_t> color, flash;
        Blending blend;
    };

    /// In its parent, before any reach.
    struct Local {
        Column x, y, rotation, scaleX, scaleY, skew, reachWeight;
    };

    struct Effects {
        /// What its children's tints are multiplied by.
        ColorColumns passedTint;
        Column greatestFlash;
        ColorColumns greatestFlashColor;
    };

    Local &localOf(std::size_t instance) { return m_locals[m_reaches ? instance : 0]; }
    void setArt(std::size_t instance, const PropertyColumns &values);
    /// Moves the instance by its copy's offset, and by the point that it rides, if any.
    void shift(std::size_t instance, PropertyColumns &values);
    void setColors(std::size_t instance, const PropertyColumns &values);
    void setEffects(std::size_t instance, const PropertyColumns &values, ColorColumns &tints);
    void reach(std::size_t instance, const CompiledReach &chain);
    void solve(std::size_t instance);
    [[gnu::noinline]] void sortFor(std::size_t lane);

    const SceneData &m_scene;
    bool m_reaches;
    std::size_t m_lanes = 0;
    /// For each frame, in the order of the scene's table, and for each node.
    std::vector<QuadArt> m_frameArt, m_shapeArt;
    /// One for each instance, and then one that stands for the roots' parent.
    std::vector<Placed> m_placed;
    /// The same if the scene has effects, and if it is rigged. Else they are empty.
    std::vector<Effects> m_effects;
    std::vector<Column> m_drawOrders;
    /// One for each instance if the scene has reach. Else each is solved at once, and they share one.
    std::vector<Local> m_locals;
    /// The instances' indexes, for the lane that was last drawn.
    std::vector<std::size_t> m_backToFront;
};

} // namespace fliptween::detail
