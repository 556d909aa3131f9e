#include "authoring/export/web/web_scene.h"

#include "authoring/files/text.h"

namespace fliptween::web {
namespace {

constexpr std::size_t mostElements = 200'000;
/// Browsers flatten a page that nests deeper than 512, and SVG may need several groups for a node.
constexpr std::size_t mostGenerations = 200;

/// An instance and its parents, the root first.
std::vector<std::size_t> lineageOf(const CompiledProject &scene, std::size_t instance)
{
    std::vector<std::size_t> lineage;
    for (std::size_t i = instance; i != noIndex; i = scene.instances()[i].parent)
        lineage.push_back(i);
    if (lineage.size() > mostGenerations) {
        fail(Text::tr("“%1” is nested more than %2 deep, which browsers do not draw.")
                 .arg(qString(scene.project().nodes[scene.instances()[instance].node].name),
                      QString::number(mostGenerations)));
    }
    std::ranges::reverse(lineage);
    return lineage;
}

} // namespace

double Play::startOf(double lag) const
{
    return loop == LoopMode::Once ? lag : -splitCycles(-lag, period()).remainder;
}

Color Play::fillOf(std::size_t node, const KeyValue &tint) const
{
    const Color color = scene->project().nodes[node].shape->color;
    const Color by = std::get<Color>(tint);
    return {color.red * by.red, color.green * by.green, color.blue * by.blue};
}

Play planPlay(const CompiledProject &scene, std::size_t animation, Dialect dialect, baking::Context &context)
{
    Play play{&scene, "rest", 0, LoopMode::Once, planLanes(scene, animation, dialect, context)};
    if (animation != noIndex) {
        const CompiledAnimation &timing = scene.animations()[animation];
        play.name = scene.project().animations[animation].name;
        play.duration = timing.duration;
        play.loop = timing.repeats() ? timing.loop : LoopMode::Once;
    }
    return play;
}

std::vector<Element> elementsOf(const Play &play)
{
    const CompiledProject &scene = *play.scene;
    const auto isOpaque = [&](std::size_t instance) {
        const Lane &opacity = play.nodes[scene.instances()[instance].node][Channel::Opacity];
        return opacity.isAtRest() && opacity.isAlways(1.0);
    };
    std::vector<Element> elements;
    std::vector<std::size_t> open;
    for (std::size_t node = 0; node < scene.nodes().size(); ++node) {
        for (std::size_t copy = 0; play.draws(node) && copy < scene.nodes()[node].instanceCount; ++copy) {
            const std::vector<std::size_t> lineage = lineageOf(scene, scene.nodes()[node].firstInstance + copy);
            std::size_t depth = 0;
            while (depth < std::min(open.size(), lineage.size() - 1) && open[depth] == lineage[depth]
                   && isOpaque(open[depth]))
                ++depth;
            for (; depth < lineage.size(); ++depth)
                elements.push_back({&scene.instances()[lineage[depth]], depth, depth + 1 == lineage.size()});
            if (elements.size() > mostElements) {
                fail(Text::tr("The scene needs more than %1 elements, which a browser cannot play: use fewer copies.")
                         .arg(mostElements));
            }
            open = lineage;
        }
    }
    return elements;
}

} // namespace fliptween::web
