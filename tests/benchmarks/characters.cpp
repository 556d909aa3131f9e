#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/crowds.h"
#include "tests/benchmarks/project_text.h"

#include <QCoreApplication>
#include <QFile>
#include <QLibrary>

#include <atomic>
#include <thread>

namespace fliptween::bench {
namespace {

constexpr double oneFrame = 1.0 / 60;
constexpr std::uint32_t rigCount = 1000;
constexpr std::uint32_t walkerCount = 100'000;

/// 18 sprites in a tree, and 27 tracks of five Bézier keys.
std::string rigProject()
{
    QFile file(FLIPTWEEN_SOURCE_DIR "/tests/benchmarks/rig.flip.json");
    file.open(QIODevice::ReadOnly);
    return file.readAll().toStdString();
}

std::vector<Players::Start> scatteredStarts(std::size_t count)
{
    const std::vector<double> numbers = uniformNumbers(3 * count, 0, 1);
    std::vector<Players::Start> starts;
    starts.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        starts.push_back({1920 * numbers[3 * i], 1080 * numbers[3 * i + 1], numbers[3 * i + 2]});
    return starts;
}

/// Null if scripts/bench has not built the first release.
std::unique_ptr<Players> releasedPlayers(const std::string &project, std::string_view animation, std::size_t count)
{
    const QString module = QCoreApplication::applicationDirPath() + "/../../first-release/libreleased_players";
    const auto make = reinterpret_cast<decltype(&newPlayers)>(QLibrary::resolve(module, "newPlayers"));
    return std::unique_ptr<Players>(make ? make(project, animation, scatteredStarts(count)) : nullptr);
}

/// Runs both for some frames, and fails the benchmark unless they then draw the same, to a thousandth of a pixel.
template<class Own, class Frame>
void checkAgainst(benchmark::State &state, const std::unique_ptr<Players> &released, Own &own, Frame frame)
{
    if (!released) {
        state.SkipWithError("the first release is not built");
        return;
    }
    for (int i = 0; i < 5; ++i) {
        released->frame(0.123);
        frame(0.123);
    }
    const auto isNear = [](double a, double b) { return std::abs(a - b) < 1e-3; };
    if (const auto corners = own.corners();
        corners.empty() || !std::ranges::equal(corners, released->corners(), isNear))
        state.SkipWithError("its poses are not those of the first release");
}

void runReleased(benchmark::State &state, const std::unique_ptr<Players> &players)
{
    if (!players)
        state.SkipWithError("the first release is not built");
    while (state.KeepRunning())
        players->frame(oneFrame);
}

void releasedRigs(benchmark::State &state)
{
    runReleased(state, releasedPlayers(rigProject(), "walk", rigCount));
}

void releasedSprites(benchmark::State &state)
{
    runReleased(state, releasedPlayers(spriteProject(false), "run", walkerCount));
}

void singleRigs(benchmark::State &state)
{
    const std::unique_ptr<Players> players(newPlayers(rigProject(), "walk", scatteredStarts(rigCount)));
    checkAgainst(state, releasedPlayers(rigProject(), "walk", rigCount), *players,
                 [&](double seconds) { players->frame(seconds); });
    while (state.KeepRunning())
        players->frame(oneFrame);
}

/// Its threads stay awake, as those of a game's job system do. Waking one from `std::barrier` can take longer than a
/// frame of the crowd, and Linux often puts it on the core of the thread that woke it.
class SpinningBarrier {
public:
    explicit SpinningBarrier(std::uint64_t threadCount) : m_threadCount(threadCount) {}

    void wait()
    {
        const std::uint64_t all = (m_arrivals++ / m_threadCount + 1) * m_threadCount;
        while (m_arrivals < all)
            std::this_thread::yield();
    }

private:
    std::uint64_t m_threadCount;
    std::atomic<std::uint64_t> m_arrivals = 0;
};

/// The threads take ranges of members until none is left, so that a slower core does less. The frame ends with the
/// last.
template<std::uint32_t count, std::uint32_t threadCount>
void crowdOfRigs(benchmark::State &state)
{
    const std::vector<Players::Start> starts = scatteredStarts(count);
    DrawnCrowd rigs(rigProject(), starts);
    for (std::uint32_t member = 0; member < count; ++member)
        rigs.crowd.player(member).play("walk", {.start = starts[member].seconds});

    SpinningBarrier together(threadCount);
    std::optional<double> step; // Absent to stop.
    std::atomic<std::uint32_t> next = 0;
    const auto work = [&](DrawnCrowd::Part &part) {
        constexpr std::uint32_t jobSize = 256;
        for (std::uint32_t first = next.fetch_add(jobSize); first < count; first = next.fetch_add(jobSize)) {
            part.members = {first, jobSize};
            rigs.frame(step.value_or(0), part);
        }
        together.wait();
    };
    std::vector<std::jthread> others;
    others.reserve(threadCount);
    for (std::uint32_t thread = 1; thread < threadCount; ++thread) {
        others.emplace_back([&] {
            DrawnCrowd::Part part;
            for (together.wait(); step; together.wait())
                work(part);
        });
    }
    DrawnCrowd::Part own;
    const auto frame = [&](double seconds) {
        step = seconds;
        next = 0;
        together.wait();
        work(own);
    };
    checkAgainst(state, releasedPlayers(rigProject(), "walk", count), rigs, frame);
    while (state.KeepRunning())
        frame(oneFrame);
    step.reset();
    together.wait();
}

void crowdOfSprites(benchmark::State &state)
{
    SpriteCrowd sprites(scatteredStarts(walkerCount));
    DrawnCrowd::Part all{{0, walkerCount}};
    checkAgainst(state, releasedPlayers(spriteProject(false), "run", walkerCount), sprites,
                 [&](double seconds) { sprites.frame(seconds, all); });
    for (std::uint32_t frame = 0; state.KeepRunning(); ++frame) {
        sprites.steer(all, frame);
        sprites.frame(oneFrame, all);
    }
}

template<std::size_t count>
void keepPlayers(benchmark::State &state)
{
    const Scene scene = Scene::parse(rigProject());
    runMeasuringMemory(state, [&] {
        std::vector<Player> players(count, Player(scene));
        for (Player &player : players) {
            player.play("walk");
            player.advance(oneFrame);
            benchmark::DoNotOptimize(player.pose());
        }
    });
}

constexpr Timed firstRigs{"1,000 players of the rig in the first release", releasedRigs};
const bool comparesRigs = compareClosely({
    {{"1,000 players of the rig", singleRigs}, firstRigs, {Target::Kind::Faster, 2}},
    {{"a crowd of 1,000 rigs", crowdOfRigs<rigCount, 1>}, firstRigs, {Target::Kind::Faster, 5}},
    {{"a crowd of 10,000 rigs on two threads", crowdOfRigs<10 * rigCount, 2>},
     {"that crowd on one thread", crowdOfRigs<10 * rigCount, 1>},
     {Target::Kind::Sooner, 1.7}},
});
const bool comparesSprites = compare({
    {{"a crowd of 100,000 sprites with machines", crowdOfSprites},
     {"100,000 players of one clip in the first release", releasedSprites},
     {Target::Kind::Faster, 3}},
    {{"keeping 1,001 players of the rig", keepPlayers<rigCount + 1>},
     {"keeping one", keepPlayers<1>},
     {Target::Kind::MemoryAdded, rigCount * (2048 + 18 * 256) / 1e6}},
});

} // namespace
} // namespace fliptween::bench
