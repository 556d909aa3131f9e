#include "runtime/crowd/lane_placer.h"

#include "runtime/vector/kernels.h"

#include <tuple>

namespace fliptween::detail {
namespace {

/// Of its parent in a list that has one more entry, for the roots.
std::size_t indexOfParent(const SceneData &scene, std::size_t instance)
{
    return std::min(scene.instances[instance].parent, scene.instances.size());
}

struct UnitVectors {
    UnitVectors(const Column &degrees, std::size_t lanes)
    {
        vectorised::unitVectors({degrees.data(), lanes}, {x.data(), lanes}, {y.data(), lanes});
    }

    Vec2 operator[](std::size_t lane) const { return {x[lane], y[lane]}; }

    Column x, y;
};

} // namespace

LanePlacer::LanePlacer(const SceneData &scene)
    : m_scene(scene),
      m_reaches(std::ranges::any_of(scene.nodes, [](const CompiledNode &node) { return !node.chains.empty(); })),
      m_placed(scene.instances.size() + 1), m_effects(scene.hasEffects ? m_placed.size() : 0),
      m_drawOrders(scene.isRigged ? m_placed.size() : 0), m_locals(m_reaches ? scene.instances.size() : 1)
{
    for (const CompiledFrame &frame : scene.frames->all())
        m_frameArt.push_back(QuadArt::of(frame));
    for (const CompiledNode &node : scene.nodes) {
        m_shapeArt.push_back(node.shape ? QuadArt::of(*node.shape) : QuadArt());
        for (std::size_t copy = 0; copy < node.instanceCount; ++copy) {
            m_backToFront.push_back(node.firstInstance + copy);
            m_placed[node.firstInstance + copy].blend = node.blend;
        }
    }
    for (std::size_t lane = 0; lane < crowdLanes; ++lane) {
        m_placed.back().world.set(lane, {});
        m_placed.back().opacity[lane] = 1;
        if (scene.hasEffects) {
            m_effects.back().passedTint.set(lane, {});
            m_effects.back().greatestFlash[lane] = -std::numeric_limits<double>::infinity();
        }
    }
}

void LanePlacer::start(std::size_t lanes)
{
    m_lanes = vectorised::inWholeLanes(lanes);
}

void LanePlacer::set(std::size_t instance, PropertyColumns &values)
{
    using enum Property;
    const CompiledNode &node = m_scene.nodes[m_scene.instances[instance].node];
    for (std::size_t lane = 0; node.path && lane < m_lanes; ++lane)
        values.moveLane(lane, [&](PropertyValues &own) { followPath(own, *node.path, node.orient); });
    setArt(instance, values);
    shift(instance, values);

    Local &local = localOf(instance);
    Column &opacity = m_placed[instance].opacity;
    const Column &above = m_placed[indexOfParent(m_scene, instance)].opacity;
    const auto setLocal = [&](auto rule) {
        forEachLane(m_lanes, [&](std::size_t lane) {
            const PropertyColumns::Lane own = values.lane(lane);
            const Vec2 scale = scaleOf(rule, own);
            local.x[lane] = finiteOrZero(own[X]);
            local.y[lane] = finiteOrZero(own[Y]);
            local.rotation[lane] = finiteOrZero(own[Rotation]);
            local.scaleX[lane] = scale.x;
            local.scaleY[lane] = scale.y;
            opacity[lane] = clampFromZero(finiteOrZero(own[Opacity]), 1) * above[lane] * own[Visible];
        });
    };
    if (node.stretchRule == StretchRule::Area)
        setLocal(std::integral_constant<StretchRule, StretchRule::Area>());
    else
        setLocal(node.stretchRule);
    if (m_scene.isRigged) {
        Column &order = m_drawOrders[instance];
        const Column &orderAbove = m_drawOrders[indexOfParent(m_scene, instance)];
        forEachLane(m_lanes, [&](std::size_t lane) {
            const PropertyColumns::Lane own = values.lane(lane);
            local.skew[lane] = finiteOrZero(own[Skew]);
            local.reachWeight[lane] = finiteOrZero(own[ReachWeight]);
            order[lane] = finiteOrZero(finiteOrZero(own[Order]) + orderAbove[lane]);
        });
    }
    setColors(instance, values);
    if (!m_reaches)
        solve(instance);
}

void LanePlacer::setArt(std::size_t instance, const PropertyColumns &values)
{
    const std::size_t node = m_scene.instances[instance].node;
    const QuadArt *shape = m_scene.nodes[node].shape ? &m_shapeArt[node] : nullptr;
    const FrameTable &frames = *m_scene.frames;
    const auto artOf = [&](std::size_t lane) {
        const CompiledFrame *frame = frames.find({static_cast<std::uint32_t>(values.lane(lane)[Property::Frame])});
        return frame ? &m_frameArt[static_cast<std::size_t>(frame - frames.all().data())] : shape;
    };
    auto &art = m_placed[instance].art;
    if (!values.hasChanged(channelOf(Property::Frame))) {
        forEachLane(m_lanes, [&art, same = artOf(0)](std::size_t lane) { art[lane] = same; });
        return;
    }
    for (std::size_t lane = 0; lane < m_lanes; ++lane)
        art[lane] = artOf(lane);
}

void LanePlacer::shift(std::size_t instance, PropertyColumns &values)
{
    using enum Property;
    const NodeInstance &copy = m_scene.instances[instance];
    const CompiledNode &node = m_scene.nodes[copy.node];
    if (copy.offset == Vec2{} && node.ride.empty())
        return;
    Column &x = values.change(channelOf(X));
    Column &y = values.change(channelOf(Y));
    for (std::size_t lane = 0; lane < m_lanes; ++lane) {
        const QuadArt *carrier = m_placed[indexOfParent(m_scene, instance)].art[lane];
        const NamedPoint *point = findPoint(carrier ? carrier->frame : nullptr, node.ride);
        const Vec2 by = copy.offset + (point ? point->position - carrier->frame->pivot : Vec2{});
        x[lane] += by.x;
        y[lane] += by.y;
        if (point && point->angle != 0)
            values.change(channelOf(Rotation))[lane] += point->angle;
        if (!point && node.needsPoint)
            values.change(channelOf(Visible))[lane] = 0;
    }
}

void LanePlacer::setColors(std::size_t instance, const PropertyColumns &values)
{
    Placed &out = m_placed[instance];
    const auto &shape = m_scene.nodes[m_scene.instances[instance].node].shape;
    const auto tintOf = [&](std::size_t lane) { return clamped(values.lane(lane).color(Property::Tint)); };
    if (!shape && !m_scene.hasEffects && !values.hasChanged(channelOf(Property::Tint))) {
        forEachLane(m_lanes, [&out, tint = packed(tintOf(0), 0)](std::size_t lane) {
            out.color[lane] = tint | packed({0, 0, 0}, out.opacity[lane]);
        });
        return;
    }

    ColorColumns tints;
    forEachLane(m_lanes, [&](std::size_t lane) { tints.set(lane, tintOf(lane)); });
    if (m_scene.hasEffects)
        setEffects(instance, values, tints);
    for (std::size_t lane = 0; shape && lane < m_lanes; ++lane) {
        if (!out.art[lane]->frame)
            tints.set(lane, multiplied(tints[lane], shape->color));
    }
    if (m_scene.hasEffects) {
        forEachLane(m_lanes, [&tints, &out, &own = m_effects[instance]](std::size_t lane) {
            const double flash = clampFromZero(own.greatestFlash[lane], 1);
            tints.set(lane, dimmed(tints[lane], 1 - flash));
            out.flash[lane] = packed(dimmed(own.greatestFlashColor[lane], flash), 0);
        });
    }
    forEachLane(m_lanes, [&](std::size_t lane) { out.color[lane] = packed(tints[lane], out.opacity[lane]); });
}

void LanePlacer::setEffects(std::size_t instance, const PropertyColumns &values, ColorColumns &tints)
{
    Effects &own = m_effects[instance];
    const Effects &above = m_effects[indexOfParent(m_scene, instance)];
    forEachLane(m_lanes, [&](std::size_t lane) {
        tints.set(lane, multiplied(tints[lane], above.passedTint[lane]));
        const double flash = finiteOrZero(values.lane(lane)[Property::Flash]);
        const Color color = clamped(values.lane(lane).color(Property::FlashColor));
        const double flashAbove = above.greatestFlash[lane];
        const Color colorAbove = above.greatestFlashColor[lane];
        own.greatestFlash[lane] = flashAbove > flash ? flashAbove : flash;
        own.greatestFlashColor.set(lane, flashAbove > flash ? colorAbove : color);
    });
    const ColorColumns &passed =
        m_scene.nodes[m_scene.instances[instance].node].tintChildren ? tints : above.passedTint;
    forEachLane(m_lanes, [&](std::size_t lane) { own.passedTint.set(lane, passed[lane]); });
}

void LanePlacer::reach(std::size_t instance, const CompiledReach &chain)
{
    const auto [last, target] = m_scene.instancesOf(chain, instance);
    const MatrixColumns &space = m_placed[indexOfParent(m_scene, instance)].world;
    const MatrixColumns &aim = m_placed[target].world;
    Local &upper = m_locals[instance];
    Local &lower = m_locals[last];
    std::array<NodePose, 2> poses;
    for (std::size_t lane = 0; lane < m_lanes; ++lane) {
        const auto boneOf = [lane](const Local &local, NodePose &pose) {
            std::tie(pose.x, pose.y, pose.rotation, pose.scaleX, pose.scaleY) =
                std::tie(local.x[lane], local.y[lane], local.rotation[lane], local.scaleX[lane], local.scaleY[lane]);
            return Bone{pose, local.skew[lane]};
        };
        const Bone first = boneOf(upper, poses[0]);
        const Bone second = boneOf(lower, poses[last == instance ? 0 : 1]);
        fliptween::reach(chain, lower.reachWeight[lane], space[lane], {aim.e[lane], aim.f[lane]}, first, second);
        upper.rotation[lane] = first.pose.rotation;
        lower.rotation[lane] = second.pose.rotation;
    }
}

void LanePlacer::solve(std::size_t instance)
{
    const Local &local = localOf(instance);
    const MatrixColumns &space = m_placed[indexOfParent(m_scene, instance)].world;
    MatrixColumns &world = m_placed[instance].world;
    const UnitVectors turns(local.rotation, m_lanes);
    const auto scale = [&local](std::size_t lane) { return Vec2{local.scaleX[lane], local.scaleY[lane]}; };
    const auto position = [&local](std::size_t lane) { return Vec2{local.x[lane], local.y[lane]}; };
    if (!m_scene.isRigged) {
        forEachLane(m_lanes, [&](std::size_t lane) {
            world.set(lane, worldUnder(space[lane], turnedAndScaled(turns[lane], scale(lane), position(lane))));
        });
        return;
    }
    const UnitVectors leans(local.skew, m_lanes);
    forEachLane(m_lanes, [&](std::size_t lane) {
        const Matrix turn = turnedAndScaled(turns[lane], {1, 1}, position(lane));
        world.set(lane, worldUnder(space[lane], turn * leanedAndScaled(leans[lane], scale(lane))));
    });
}

void LanePlacer::finish(const MatrixColumns &placements)
{
    for (const std::size_t index : std::span(m_scene.solvingOrder).first(m_reaches ? m_scene.nodes.size() : 0)) {
        const CompiledNode &node = m_scene.nodes[index];
        for (std::size_t instance = node.firstInstance; instance < node.firstInstance + node.instanceCount;
             ++instance) {
            for (const CompiledReach &chain : node.chains)
                reach(instance, chain);
            solve(instance);
        }
    }
    for (Placed &own : std::span(m_placed).first(m_scene.instances.size())) {
        forEachLane(m_lanes, [&](std::size_t lane) {
            const Matrix placed = placements[lane] * own.world[lane];
            const double opacity = own.opacity[lane];
            own.world.set(lane, placed);
            own.opacity[lane] = isModerate(placed) ? opacity : 0;
        });
    }
}

void LanePlacer::sortFor(std::size_t lane)
{
    const auto depth = [&](std::size_t i) { return std::tuple(m_drawOrders[i][lane], m_scene.instances[i].node, i); };
    if (!std::ranges::is_sorted(m_backToFront, {}, depth))
        std::ranges::sort(m_backToFront, {}, depth);
}

void LanePlacer::draw(std::size_t lanes, QuadSink &sink, std::size_t *ends)
{
    withWideVectors([&] {
        // Copies of what the loop reads. For all that a compiler knows, a vertex's bytes could overwrite the originals.
        QuadSink own = sink;
        const std::span<const Placed> placed = m_placed;
        const std::span<const std::size_t> backToFront = m_backToFront;
        const bool sorts = m_scene.isRigged;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (sorts)
                sortFor(lane);
            for (const std::size_t instance : backToFront) {
                const Placed &one = placed[instance];
                if (one.art[lane] && one.opacity[lane] > 0)
                    own.add(*one.art[lane], one.world[lane], one.blend, one.color[lane], one.flash[lane]);
            }
            ends[lane] = own.count();
        }
        sink = own;
    });
}

} // namespace fliptween::detail
