#include "app/cli/watch.h"

#include <csignal>
#include <future>
#include <iostream>

namespace fliptween {
namespace {

constexpr std::chrono::milliseconds watchTick(50);
constexpr int ticksPerReport = 60;

std::atomic<int> caughtSignal = 0;

void catchSignal(int number)
{
    caughtSignal = number;
    std::signal(number, SIG_DFL); // A second one does not wait.
}

} // namespace

void runWatched(const Progress &progress, const std::function<void()> &work)
{
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, catchSignal);
    std::future<void> result = std::async(std::launch::async, work);
    for (int tick = 1; result.wait_for(watchTick) == std::future_status::timeout; ++tick) {
        if (caughtSignal != 0)
            progress.cancel();
        else if (tick % ticksPerReport == 0)
            std::cerr << static_cast<int>(progress.fraction() * 100) << "%\n";
    }
    if (caughtSignal != 0)
        std::raise(caughtSignal);
    result.get();
}

} // namespace fliptween
