#pragma once

#include <QSize>
#include <benchmark/benchmark.h>

#include <functional>
#include <initializer_list>

namespace fliptween::bench {

inline constexpr QSize screen(1920, 1080);

/// One iteration of the work and of its baseline must do the same amount.
struct Timed {
    /// Comparisons in one list that name the same baseline share its measurement.
    const char *name;
    void (*run)(benchmark::State &);
};

struct Target {
    enum class Kind {
        /// The work takes at most `factor` times the baseline's time.
        AtMost,
        /// The work is at least `factor` times as fast.
        Faster,
        /// The same by the clock, where the others count the time of all cores.
        Sooner,
        /// At its peak, the work takes at most `factor` times the baseline's memory.
        MemoryAtMost,
        /// At its peak, it takes under `factor` megabytes more than the baseline.
        MemoryAdded
    };

    Kind kind;
    double factor;
};

struct Comparison {
    Timed work;
    Timed baseline;
    Target target;
};

/// In megabytes of the heap, above what the program held before.
inline constexpr auto peakCounter = "peak";
/// Times the work, and sets that counter, which the targets for memory need.
void runMeasuringMemory(benchmark::State &state, const std::function<void()> &work);

/// Adds rows to the report. Call it to initialise a constant, in any file of this folder.
bool compare(std::initializer_list<Comparison> comparisons);
/// The same in three times as many rounds, for quick work whose margin a busy machine could hide.
bool compareClosely(std::initializer_list<Comparison> comparisons);

} // namespace fliptween::bench
