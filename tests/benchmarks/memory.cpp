#include "tests/benchmarks/comparison.h"

#include <fstream>

#include <malloc.h>

namespace fliptween::bench {
namespace {

double statusMegabytes(const std::string &field)
{
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field))
            return std::stod(line.substr(field.size())) / 1000;
    }
    return std::numeric_limits<double>::quiet_NaN();
}

} // namespace

void runMeasuringMemory(benchmark::State &state, const std::function<void()> &work)
{
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5; // Linux then forgets the peak.
    const double before = statusMegabytes("VmRSS:");
    work();
    state.counters[peakCounter] = statusMegabytes("VmHWM:") - before;
    while (state.KeepRunning()) {
        // Or small work would find its pages in place, and only large work would pay for them.
        state.PauseTiming();
        malloc_trim(0);
        state.ResumeTiming();
        work();
    }
}

} // namespace fliptween::bench
