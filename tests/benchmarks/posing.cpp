#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/project_text.h"

#include <fliptween/follower.h>
#include <fliptween/player.h>

namespace fliptween::bench {
namespace {

constexpr std::size_t bladeCount = 100'000;
constexpr double swayPeriod = 2.4;

/// The grass of the Meadow example, with these further members in its node and its track.
Scene swayingGrass(const std::string &members, const std::string &trackMembers = {})
{
    return Scene::parse(projectWith(R"(
        "sheets": [{"name": "art", "image": "art.png", "frames": [{"name": "grass", "rect": [0, 0, 8, 16]}]}],
        "nodes": [{"name": "grass", "frame": "grass")"
                                    + members + R"(}],
        "animations": [{"name": "sway", "duration": 2.4, "loop": "loop", "tracks": [
            {"node": "grass", "property": "rotation", "gain": 32, "offset": -14,
             "curve": {"wave": {"shape": "sine", "period": 2.4}})"
                                    + trackMembers + "}]}]"));
}

void poseOneByOne(benchmark::State &state)
{
    Pose pose(swayingGrass(""));
    const NodePose &blade = pose.node("grass");
    const auto lags = uniformNumbers(bladeCount, 0, swayPeriod);
    std::vector<NodePose> blades(bladeCount);
    for (double time = 0; state.KeepRunning(); time += 1.0 / 60) {
        for (std::size_t i = 0; i < bladeCount; ++i) {
            pose.sample("sway", time - lags[i]);
            blades[i] = blade;
        }
        benchmark::DoNotOptimize(blades.data());
    }
}

template<bool varies>
void poseAsCopies(benchmark::State &state)
{
    Pose pose(swayingGrass(R"(, "copies": {"count": 100000, "scatter": [1920, 1080], "phase": 2.4})",
                           varies ? R"(, "vary": {"gain": [16, 48], "offset": [-20, -8], "speed": [0.5, 2]})" : ""));
    for (double time = 0; state.KeepRunning(); time += 1.0 / 60) {
        pose.sample("sway", time);
        benchmark::DoNotOptimize(pose.node("grass", bladeCount - 1));
    }
}

// Nothing below comes to rest, which would make late times cheap for the wrong reason.

constexpr int early = 10;
/// Seconds: nearly twelve days.
constexpr int late = 1'000'000;

/// Times 1,000 frames, from `start` on, of a node with these tracks.
void playFrom(benchmark::State &state, int start, const std::string &tracks)
{
    Player player(Scene::parse(projectWith(
        R"("nodes": [{"name": "n"}], "animations": [{"name": "a", "duration": 2e6, "tracks": [)" + tracks + "]}]")));
    const PlayId play = player.play("a");
    while (state.KeepRunning()) {
        player.seek(play, start);
        for (int frame = 0; frame < 1000; ++frame) {
            player.advance(1.0 / 60);
            benchmark::DoNotOptimize(player.pose());
        }
    }
}

template<int start>
void playSpring(benchmark::State &state)
{
    playFrom(state, start, R"({"node": "n", "property": "x",
        "curve": {"keys": [{"time": 0, "value": 0, "ease": "hold"}, {"time": 1, "value": 100}]},
        "follow": {"spring": {"stiffness": 170, "damping": 1e-6}}})");
}

template<int start>
void playBounce(benchmark::State &state)
{
    playFrom(state, start, R"({"node": "n", "property": "y",
        "curve": {"bounce": {"height": 60, "gravity": 980, "restitution": 0.9999999}}})");
}

template<int start>
void playCycles(benchmark::State &state)
{
    playFrom(state, start,
             R"(
        {"node": "n", "property": "x", "alternate": true, "curve": {"wave": {"shape": "sine", "period": 0.7}}},
        {"node": "n", "property": "y", "curve": {"noise": {"frequency": 3}}},
        {"node": "n", "property": "rotation", "gain": 90, "curve": {"formula": "t"}},
        {"node": "n", "property": "tint", "palette": ["#ff0000", "#00ff00", "#0000ff"], "curve": {"formula": "t"}},
        {"node": "n", "property": "scale", "curve": {"after": "pingpong", )"
                 + bezierKeys(uniformNumbers(8, 1, 2), 0.25) + "}}");
}

template<int start>
void advanceFollower(benchmark::State &state)
{
    Follower started(Spring{170, 1e-6});
    started.retarget(100);
    started.advance(start);
    while (state.KeepRunning()) {
        Follower follower = started;
        for (int frame = 0; frame < 1000; ++frame) {
            follower.advance(1.0 / 60);
            benchmark::DoNotOptimize(follower.value());
        }
    }
}

constexpr Target noSlower{Target::Kind::AtMost, 1.25};
const bool comparesPosing = compareClosely({
    {{"posing 100,000 copies that vary in gain, offset and speed", poseAsCopies<true>},
     {"posing 100,000 swaying copies", poseAsCopies<false>},
     {Target::Kind::AtMost, 2}},
    {{"posing 100,000 swaying copies", poseAsCopies<false>},
     {"100,000 single poses", poseOneByOne},
     {Target::Kind::Faster, 5}},
    {{"a track's spring after 1,000,000 s", playSpring<late>}, {"the spring after 10 s", playSpring<early>}, noSlower},
    {{"a bounce after 1,000,000 s", playBounce<late>}, {"the bounce after 10 s", playBounce<early>}, noSlower},
    {{"a Follower after 1,000,000 s", advanceFollower<late>},
     {"the Follower after 10 s", advanceFollower<early>},
     noSlower},
    {{"repeating curves after 1,000,000 s", playCycles<late>}, {"the curves after 10 s", playCycles<early>}, noSlower},
});

} // namespace
} // namespace fliptween::bench
