#include "authoring/export/baking/error_budget.h"

#include "authoring/export/baking/trace.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::baking {
namespace {

/// How many poses are measured for levers. A few are enough: they only tighten a tolerance that holds anyway.
constexpr int leverPoses = 16;
/// The most by which a tolerance is divided. That takes about four times the keys.
constexpr double mostTightening = 16;

/// From the pivot to the farthest corner of what a node draws.
double artRadius(const Node &node, const CompiledFrame *frame)
{
    const auto radius = [](Vec2 size, Vec2 pivot) {
        return std::hypot(std::max(pivot.x, size.x - pivot.x), std::max(pivot.y, size.y - pivot.y));
    };
    if (frame)
        return radius(frame->size, frame->pivot);
    return node.shape ? radius(node.shape->size, node.shape->pivot.value_or(node.shape->size * 0.5)) : 0;
}

void addLevers(const CompiledProject &scene, const Pose &pose, std::vector<ErrorBudget> &budgets)
{
    const std::span<const PosedInstance> placed = instancesOf(pose);
    // Of each instance with its descendants, before its own scale. Children come after their parents.
    std::vector<double> radii(placed.size());
    for (std::size_t i = placed.size(); i-- > 0;) {
        const NodeInstance &instance = scene.instances()[i];
        const NodePose &node = placed[i].pose;
        const double radius = std::max(radii[i], artRadius(scene.project().nodes[instance.node], placed[i].frame));
        const double scaled = radius * std::max(std::abs(node.scaleX), std::abs(node.scaleY));
        double zoom = 1;
        if (instance.parent != noIndex) {
            const Matrix &m = placed[instance.parent].pose.world;
            zoom = std::max(std::hypot(m.a, m.b), std::hypot(m.c, m.d));
            radii[instance.parent] = std::max(radii[instance.parent], std::hypot(node.x, node.y) + scaled);
        }
        ErrorBudget &budget = budgets[instance.node];
        budget.zoom = std::max(budget.zoom, zoom);
        budget.scaleLever = std::max(budget.scaleLever, zoom * radius);
        budget.angleLever = std::max(budget.angleLever, zoom * scaled);
    }
}

} // namespace

double ErrorBudget::of(Property property) const
{
    if (!shareBeforeFitting || !isFittable(property))
        return whole(property);
    return whole(property) * *shareBeforeFitting * (infoOf(property).unit == Unit::Factor ? scaleShare : 1);
}

double ErrorBudget::whole(Property property) const
{
    const auto tightened = [&](double promised, double lever) {
        return promised / std::clamp(promised * lever / (2 * tolerance), 1.0, mostTightening);
    };
    switch (kindOf(property)) {
    case ValueKind::Switch:
    case ValueKind::Frame: return 1e-6;
    case ValueKind::Color: return colorTolerance(tolerance);
    case ValueKind::Number: break;
    }
    // Where a gliding order passes another node's, any error moves the moment at which they change places.
    if (property == Property::Order)
        return tolerance / 1000;
    switch (infoOf(property).unit) {
    case Unit::Pixels:
        return tightened(tolerance, zoom) / std::numbers::sqrt2; // So that it holds for the distance too.
    case Unit::Degrees: return tightened(tolerance, angleLever * pi / 180);
    case Unit::Factor: return tightened(tolerance / 10, scaleLever);
    case Unit::Share:
    case Unit::None: break;
    }
    return tolerance / 10;
}

void shareAmongScales(std::vector<ErrorBudget> &budgets, const CompiledProject &scene, std::size_t animation,
                      double share)
{
    using enum Property;
    constexpr int scalePoses = 64;
    constexpr double leastShare = 1e-3;
    for (ErrorBudget &budget : budgets)
        budget.shareBeforeFitting = share;
    const CompiledAnimation &compiled = scene.animations()[animation];
    for (const CompiledAnimation::NodeTracks &tracks : compiled.byNode) {
        const auto drives = [&](Property property) { return tracks.drives[bitOf(property)] ? 1.0 : 0.0; };
        double mostGain = 1;
        for (int i = 0; i <= scalePoses && (tracks.drives & setOf({Scale, ScaleX, ScaleY, Stretch})).any(); ++i) {
            PropertyValues values = scene.nodes()[tracks.node].rest;
            compiled.apply(tracks, compiled.momentAt(compiled.duration * i / (scalePoses + 1)), values);
            // How far either product moves if each factor that is driven moves by 1.
            const double stretch = std::max(std::abs(values[Stretch]), leastShare);
            const double factor = std::max({stretch, 1 / stretch, std::abs(2 - values[Stretch])});
            const double slope = std::max(1.0, 1 / (stretch * stretch));
            const double own = std::max(std::abs(values[ScaleX]), std::abs(values[ScaleY]));
            const double uniform = std::abs(values[Scale]);
            mostGain = std::max(mostGain, drives(Scale) * own * factor
                                              + std::max(drives(ScaleX), drives(ScaleY)) * uniform * factor
                                              + drives(Stretch) * own * uniform * slope);
        }
        budgets[tracks.node].scaleShare = std::max(1 / mostGain, leastShare);
    }
}

std::vector<ErrorBudget> errorBudgetsIn(const CompiledProject &scene, std::size_t animation, double tolerance)
{
    std::vector<ErrorBudget> budgets(scene.nodes().size(), {tolerance});
    Pose pose(scene.scene());
    for (int i = 0; i < leverPoses; ++i) {
        pose.sampleByIndex(static_cast<AnimationIndex>(animation),
                           scene.animations()[animation].duration * i / (leverPoses - 1));
        addLevers(scene, pose, budgets);
    }
    return budgets;
}

} // namespace fliptween::baking
