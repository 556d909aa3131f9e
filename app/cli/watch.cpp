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
    // A second request does not wait. A closing terminal, though, hangs up twice without being asked.
    std::signal(number, number == SIGINT || number == SIGTERM ? SIG_DFL : catchSignal);
}

void handleEndingSignals(void (*handler)(int))
{
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, handler);
#ifdef SIGHUP
    for (const int number : {SIGHUP, SIGPIPE}) {
        if (std::signal(number, SIG_IGN) != SIG_IGN) // Under nohup, the work is meant to go on.
            std::signal(number, handler);
    }
#endif
}

} // namespace

void runWatched(const Progress &progress, const std::function<void()> &work)
{
    handleEndingSignals(catchSignal);
    std::future<void> result = std::async(std::launch::async, work);
    for (int tick = 1; result.wait_for(watchTick) == std::future_status::timeout; ++tick) {
        if (caughtSignal != 0)
            progress.cancel();
        else if (tick % ticksPerReport == 0)
            std::cerr << static_cast<int>(progress.fraction() * 100) << "%\n";
    }
    handleEndingSignals(SIG_DFL);
    if (const int number = caughtSignal; number != 0)
        std::raise(number);
    result.get();
}

} // namespace fliptween
