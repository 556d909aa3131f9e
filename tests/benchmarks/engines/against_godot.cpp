// Times the rig in Fliptween and in Godot 4 by turns, and checks that both end in the same poses.
// Godot only sets its nodes' local transforms here. Our side also works out where every sprite is in the world.
#include "tests/benchmarks/crowds.h"
#include "tests/benchmarks/engines/godot_players.h"

#include <QCoreApplication>
#include <QFile>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <limits>
#include <numbers>
#include <stdexcept>

namespace fliptween::bench {
namespace {

constexpr int characterCount = 1000;
constexpr double targetRatio = 15;
/// It is odd, so that one round has the median. One more comes first, to warm up.
constexpr int roundCount = 21;
constexpr int framesInRound = 31;
constexpr double frameSeconds = 1.0 / GodotPlayers::framesPerSecond;
static_assert((roundCount + 1) * framesInRound % GodotPlayers::framesPerSecond != 0,
              "After whole loops of 1 s, a side that stood still would have the right poses");

/// Pixels. Godot works in floats, which are 0.00012 apart at the grid's far side, and rounds at each of up to seven
/// levels of the tree. It also solves a Bézier segment by only ten halvings, which leaves up to 0.0001 degrees.
constexpr double cornerTolerance = 0.002;
/// Seconds. The check of the poses must notice a side that is this far ahead.
constexpr double noticedLead = 1e-5;

/// Milliseconds of processor time for one frame.
struct Round {
    double godot = 0;
    double emptyFrame = 0;
    double crowd = 0;
    double players = 0;

    double ratio(double Round::*side) const { return (godot - emptyFrame) / this->*side; }
};

/// A grid over 1920 × 1080 pixels. The golden ratio spreads the times evenly over the loop, with neighbours far apart.
std::vector<Players::Start> spreadStarts()
{
    std::vector<Players::Start> starts;
    starts.reserve(characterCount);
    for (int i = 0; i < characterCount; ++i) {
        const auto [row, column] = std::div(i, 40);
        starts.push_back({48.0 * column, 43.0 * row, std::fmod(i * std::numbers::phi, 1.0)});
    }
    return starts;
}

double millisecondsOn(clockid_t clock)
{
    timespec time{};
    if (clock_gettime(clock, &time) != 0)
        throw std::runtime_error("Cannot read the processor time");
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// The same characters three times over.
struct Sides {
    Sides(const QString &program, const QString &game, const QString &rig, const std::string &project,
          std::span<const Players::Start> starts)
        : godot(program, game, rig, starts), crowd(project, starts), players(newPlayers(project, "walk", starts))
    {
        for (std::uint32_t member = 0; member < starts.size(); ++member)
            crowd.crowd.player(member).play("walk", {.start = starts[member].seconds});
    }

    /// Every other round should run backwards, so that no side always inherits another's caches.
    Round timeRound(bool isBackwards)
    {
        struct Turn {
            double Round::*cost;
            clockid_t clock;
            std::function<void()> run;
        };
        const auto everyFrame = [](auto step) {
            return [step] {
                for (int frame = 0; frame < framesInRound; ++frame)
                    step();
            };
        };
        std::array turns{
            Turn{&Round::emptyFrame, godot.clock(), [&] { godot.idle(framesInRound); }},
            Turn{&Round::godot, godot.clock(), [&] { godot.play(framesInRound); }},
            Turn{&Round::crowd, CLOCK_PROCESS_CPUTIME_ID, everyFrame([&] { crowd.frame(frameSeconds, whole); })},
            Turn{&Round::players, CLOCK_PROCESS_CPUTIME_ID, everyFrame([&] { players->frame(frameSeconds); })},
        };
        if (isBackwards)
            std::ranges::reverse(turns);
        Round round;
        for (const Turn &turn : turns) {
            const double start = millisecondsOn(turn.clock);
            turn.run();
            round.*turn.cost = (millisecondsOn(turn.clock) - start) / framesInRound;
        }
        return round;
    }

    GodotPlayers godot;
    DrawnCrowd crowd;
    DrawnCrowd::Part whole{.members = {}};
    std::unique_ptr<Players> players;
};

/// In pixels. It is infinite if the lists are empty, differ in length, or hold what is not a number.
double largestGap(const std::vector<double> &ours, const std::vector<double> &theirs)
{
    constexpr double infinite = std::numeric_limits<double>::infinity();
    if (ours.empty() || ours.size() != theirs.size())
        return infinite;
    double largest = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const double gap = std::abs(ours[i] - theirs[i]);
        largest = std::max(largest, std::isnan(gap) ? infinite : gap);
    }
    return largest;
}

/// Prints one row. It leaves the crowd ahead of the others, to prove that the check can fail.
bool judgePoses(Sides &sides)
{
    const std::vector<double> theirs = sides.godot.corners();
    const double gap =
        std::max(largestGap(sides.crowd.corners(), theirs), largestGap(sides.players->corners(), theirs));
    sides.crowd.frame(noticedLead, sides.whole);
    const double gapAhead = largestGap(sides.crowd.corners(), theirs);
    const bool isMet = gap <= cornerTolerance && gapAhead > cornerTolerance;
    std::printf("%-6s  the same poses as Godot: %zu corners within %.2g px (%.2g px with the crowd %g ms ahead, which "
                "must fail); target: at most %g\n",
                isMet ? "met" : "MISSED", theirs.size() / 4, gap, gapAhead, noticedLead * 1e3, cornerTolerance);
    return isMet;
}

/// Returns the round with the median ratio.
Round sortByRatio(std::vector<Round> &rounds, double Round::*side)
{
    std::ranges::sort(rounds, {}, [&](const Round &round) { return round.ratio(side); });
    return rounds[rounds.size() / 2];
}

/// Prints a row up to its target.
void printSpeed(const char *verdict, const char *name, std::vector<Round> rounds, double Round::*side)
{
    const Round median = sortByRatio(rounds, side);
    std::printf("%-6s  %s: %.4g ms, %.2f times as fast as Godot 4's AnimationPlayer (%.4g ms); rounds: %.2f to %.2f; ",
                verdict, name, median.*side, median.ratio(side), median.godot - median.emptyFrame,
                rounds.front().ratio(side), rounds.back().ratio(side));
}

bool race(const QString &program, const QString &game, const QString &rig)
{
    QFile file(rig);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("Cannot read " + rig.toStdString());
    Sides sides(program, game, rig, file.readAll().toStdString(), spreadStarts());
    sides.timeRound(false);
    std::vector<Round> rounds;
    rounds.reserve(roundCount);
    for (int round = 0; round < roundCount; ++round)
        rounds.push_back(sides.timeRound(round % 2 == 1));

    const Round median = sortByRatio(rounds, &Round::crowd);
    std::printf("%s\nIts empty frame takes %.2g ms, which is left out of its times.\n",
                sides.godot.banner().constData(), median.emptyFrame);
    const bool isSame = judgePoses(sides);
    const bool isMet = isSame && median.ratio(&Round::crowd) >= targetRatio;
    printSpeed(isMet ? "met" : "MISSED", "1,000 of the rig as a crowd", rounds, &Round::crowd);
    std::printf("target: at least %g%s\n", targetRatio, isSame ? "" : ", with the same poses");
    printSpeed("", "1,000 of the rig as single players", rounds, &Round::players);
    std::printf("no target\n");
    return isMet;
}

} // namespace
} // namespace fliptween::bench

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() != 4) {
        std::fputs("Usage: godot_benchmark GODOT GAME_FOLDER RIG_FILE\n", stderr);
        return 2;
    }
    try {
        return fliptween::bench::race(arguments[1], arguments[2], arguments[3]) ? 0 : 1;
    } catch (const std::exception &error) {
        std::printf("MISSED  1,000 of the rig against Godot 4: %s\n", error.what());
        return 1;
    }
}
