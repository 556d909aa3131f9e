#include "runtime/compiled/compiler/compile.h"

#include "runtime/compiled/compiler/compile_animation.h"
#include "runtime/compiled/compiler/compile_machines.h"
#include "runtime/compiled/compiler/compile_nodes.h"

#include <algorithm>
#include <iterator>

namespace fliptween {
namespace {

using detail::CompiledCurve;
using detail::SceneData;

Vec2 stageSize(const Project &project)
{
    return PixelPair{project.stage.width, project.stage.height}.toVec2();
}

/// `cues` are in order of time.
std::size_t mostCuesWithin(const std::vector<Cue> &cues, double seconds)
{
    std::size_t most = 0;
    for (std::size_t first = 0, last = 0; last < cues.size(); ++last) {
        while (cues[last].time - cues[first].time > seconds)
            ++first;
        most = std::max(most, last - first + 1);
    }
    return most;
}

} // namespace

std::shared_ptr<const SceneData> compileScene(const Project &project, const PartIndexes &indexes)
{
    EarlierWork none;
    return compileScene(project, indexes, none, std::nullopt).scene;
}

Compilation compileScene(const Project &project, const PartIndexes &indexes, EarlierWork &earlier,
                         std::optional<AnimationId> swingsOnlyOf)
{
    auto scene = std::make_shared<SceneData>();
    scene->stage = project.stage;
    scene->nodeNames.assign(project.nodes);
    scene->animationNames.assign(project.animations);
    scene->curveNames.assign(project.curves);
    scene->skinNames.assign(project.skins);
    for (const Skin &skin : project.skins) {
        auto &standIns = scene->skins.emplace_back();
        for (const auto &[from, to] : skin.frames)
            standIns.emplace(from.number, to);
    }
    for (const Sheet &sheet : project.sheets)
        scene->sheets.push_back({sheet.name, sheet.image, sheet.colorKey, sheet.colorKeyTolerance});
    for (const Sound &sound : project.sounds)
        scene->sounds.push_back({sound.name, sound.file});
    const auto frames = earlier.frames();
    scene->frames = frames ? frames : std::make_shared<FrameTable>(project.sheets);
    compileNodes(project, indexes, *scene);
    compileMachines(project, indexes, *scene);

    for (const SharedCurve &shared : project.curves) {
        const auto curve = earlier.curve(shared);
        scene->curves.push_back(
            {curve ? curve : std::make_shared<CompiledCurve>(shared.curve, stageSize(project)), shared.curve.kind()});
    }
    SceneUnderWay whole{project, indexes, *scene, earlier, CurvePool(stageSize(project))};
    std::ranges::copy_if(scene->solvingOrder, std::back_inserter(whole.swinging),
                         [&](std::size_t node) { return scene->nodes[node].swing.has_value(); });
    Compilation result{scene, std::vector<AnimationCost>(project.animations.size())};
    scene->animations.reserve(project.animations.size());
    for (std::size_t i = 0; i < project.animations.size(); ++i) {
        const bool solvesSwings = !swingsOnlyOf || *swingsOnlyOf == project.animations[i].id;
        scene->animations.push_back(compileAnimation(whole, i, solvesSwings, result.costs[i]));
        scene->mostCuesPerFrame =
            std::max(scene->mostCuesPerFrame, mostCuesWithin(scene->animations.back().cues, 1.0 / 30));
    }
    result.hasUnsolvedSwings = whole.hasUnsolvedSwings;
    return result;
}

} // namespace fliptween
