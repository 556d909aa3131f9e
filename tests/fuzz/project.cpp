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

void playThrough(const Scene &scene)
{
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
    if (const auto scene = accepted([&] { return CompiledProject(*project).scene(); }); scene && hasFewCopies(*scene))
        playThrough(*scene);
}

} // namespace fliptween::fuzz
