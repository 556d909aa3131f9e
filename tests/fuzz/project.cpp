#include "authoring/edit/states/state_warnings.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/json/project_json.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

#include <fliptween/draw_list.h>
#include <fliptween/player.h>

namespace fliptween::fuzz {
namespace {

bool isFinite(const Matrix &m)
{
    return areFinite(m.a, m.b, m.c, m.d, m.e, m.f);
}

void checkPose(const Pose &pose)
{
    for (const std::string &name : pose.scene().nodes()) {
        const NodePose &node = pose.node(name, pose.scene().copyCount(name) - 1);
        require(areFinite(node.x, node.y, node.rotation, node.scaleX, node.scaleY, node.opacity, node.tint.red,
                          node.tint.green, node.tint.blue)
                    && isFinite(node.world),
                "a pose is finite");
    }
    DrawList list;
    list.build(pose);
    for (const DrawItem &item : list.items())
        require(isFinite(item.transform) && item.opacity > 0 && item.opacity <= 1, "what is drawn is finite");
    for (const PlacedPoint &point : list.points())
        require(areFinite(point.position.x, point.position.y), "a point is finite");
}

void runMachines(const Scene &scene)
{
    Player player(scene);
    for (const double value : {1.0, -70.0, 0.0}) {
        for (const InputInfo &input : scene.inputs()) {
            input.kind == InputKind::Trigger ? player.fire(input.name) : player.setInput(input.name, value);
            player.advance(0.11);
        }
        checkPose(player.pose());
        require(accepted([&] {
                    player.setScene(scene);
                    return true;
                }).has_value(),
                "what a player saves, it can restore");
    }
}

void playThrough(const Scene &scene)
{
    if (!scene.machines().empty())
        runMachines(scene);
    Pose pose(scene);
    Player player(scene);
    for (const std::string &animation : scene.animations()) {
        require(areFinite(scene.duration(animation)), "a duration is finite");
        for (const double time : {0.0, 0.3 * scene.duration(animation), 1e300}) {
            pose.sample(animation, time);
            checkPose(pose);
        }
        player.play(animation);
        if (!scene.nodes().empty())
            player.moveTo(scene.nodes().back(), {scene.duration(animation), -40});
        player.advance(0.11);
        checkPose(player.pose());
    }
}

/// Posing more would leave no time for the reader.
bool hasFewCopies(const Scene &scene)
{
    return std::ranges::all_of(scene.nodes(), [&](const std::string &node) { return scene.copyCount(node) <= 100; });
}

} // namespace

void fuzzProject(std::string_view json)
{
    const auto project = accepted([&] { return readProject(json); });
    if (!project)
        return;
    require(accepted([&] { return readProject(writeProject(*project)); }) == project,
            "a project reads back as it was written");
    if (const auto compiled = accepted([&] { return CompiledProject(*project); });
        compiled && hasFewCopies(compiled->scene())) {
        edit::stateWarnings(*compiled);
        playThrough(compiled->scene());
    }
}

} // namespace fliptween::fuzz
