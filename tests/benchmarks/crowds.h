#pragma once

#include "tests/benchmarks/released/players.h"

#include <fliptween/crowd.h>

#include <sstream>

namespace fliptween::bench {

/// One sprite that idles, walks or runs in loops of six frames, with a step in each half of the last two.
/// Without its machine it is a file of the first release.
inline std::string spriteProject(bool hasMachine)
{
    std::ostringstream frames;
    std::ostringstream clips;
    std::ostringstream animations;
    int count = 0;
    for (const std::string_view name : {"idle", "walk", "run"}) {
        const char *start = count > 0 ? R"(, {"name": ")" : R"({"name": ")";
        animations << start << name
                   << R"(", "loop": "loop", "tracks": [{"node": "body", "property": "frame", "clip": ")" << name
                   << R"("}]})";
        clips << start << name << R"(", "frames": [)";
        for (int i = 0; i < 6; ++i, ++count) {
            frames << (count > 0 ? ", " : "") << R"({"name": ")" << name << i << R"(", "rect": [)" << 16 * count
                   << ", 0, 16, 16]}";
            clips << (i > 0 ? ", " : "") << R"({"frame": ")" << name << i << R"(", "duration": 0.1)"
                  << (name != "idle" && i % 3 == 0 ? R"(, "events": ["step"]})" : "}");
        }
        clips << "]}";
    }
    const std::string machine = R"(, "inputs": [{"name": "speed", "value": 0}],
        "machines": [{"name": "legs", "facing": {"x": "speed"}, "states": [
            {"name": "run", "when": "abs(speed) > 60"},
            {"name": "walk", "when": "abs(speed) > 1"}, {"name": "idle"}]}])";
    return R"({"format": "fliptween", "version": )" + std::string(hasMachine ? "2" : "1")
           + R"(, "sheets": [{"name": "art", "image": "art.png", "frames": [)" + frames.str() + R"(]}], "clips": [)"
           + clips.str() + R"(], "nodes": [{"name": "body", "frame": "idle0"}], "animations": [)" + animations.str()
           + "]" + (hasMachine ? machine : "") + "}";
}

/// A crowd with its vertex buffer. Each thread takes a part of both.
struct DrawnCrowd {
    struct Part {
        MemberRange members;
        QuadWriter writer = {};
    };

    DrawnCrowd(const std::string &project, std::span<const Players::Start> starts)
        : crowd(Scene::parse(project)), vertices(4 * crowd.mostQuads() * starts.size())
    {
        for (const Players::Start &start : starts)
            crowd.add(Matrix::translation({start.x, start.y}));
    }

    void frame(double seconds, Part &part)
    {
        crowd.advance(seconds, part.members);
        part.writer.write(crowd, std::span(vertices).subspan(4 * crowd.mostQuads() * part.members.first), part.members);
    }

    /// As `Players::corners`.
    std::vector<double> corners() const
    {
        std::vector<double> numbers;
        for (const QuadVertex &vertex : vertices)
            numbers.insert(numbers.end(), {vertex.x, vertex.y, vertex.u, vertex.v});
        return numbers;
    }

    Crowd crowd;
    std::vector<QuadVertex> vertices;
};

/// The sprites under their machines. All start running. The game then gives each its speed on every frame, and every
/// four seconds one that changes its state.
struct SpriteCrowd : DrawnCrowd {
    explicit SpriteCrowd(std::span<const Players::Start> starts)
        : DrawnCrowd(spriteProject(true), starts), speeds(starts.size(), 90)
    {
        for (std::uint32_t member = 0; member < crowd.size(); ++member) {
            crowd.setInput(member, speed, speeds[member]);
            crowd.player(member).advance(starts[member].seconds);
        }
    }

    void steer(Part &part, std::uint32_t frameNumber)
    {
        constexpr std::uint32_t framesApart = 240;
        const std::uint32_t end = part.members.first + part.members.count;
        for (std::uint32_t member = part.members.first + frameNumber % framesApart; member < end; member += framesApart)
            speeds[member] = speeds[member] == 90 ? -30 : speeds[member] == -30 ? 0 : 90;
        for (std::uint32_t member = part.members.first; member < end; ++member)
            crowd.setInput(member, speed, speeds[member]);
    }

    InputIndex speed = crowd.scene().inputIndex("speed");
    std::vector<double> speeds;
};

} // namespace fliptween::bench
