#include "tests/benchmarks/comparison.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <set>

namespace fliptween::bench {
namespace {

std::vector<Comparison> &allComparisons()
{
    static std::vector<Comparison> all;
    return all;
}

/// Keeps each benchmark's least CPU time, as other programs on the machine can only add to it.
class Report : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context &context) override
    {
        PrintBasicContext(&GetErrorStream(), context);
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs) {
            if (run.run_type != Run::RT_Iteration || run.iterations == 0 || run.error_occurred)
                continue;
            const auto peak = run.counters.find(peakCounter);
            const Cost cost{run.GetAdjustedCPUTime(), peak == run.counters.end() ? std::nan("") : peak->second.value};
            Cost &least = m_costs.try_emplace(run.run_name.function_name, cost).first->second;
            least = {std::min(least.milliseconds, cost.milliseconds), std::min(least.megabytes, cost.megabytes)};
        }
    }

    /// Prints one row, and tells whether its target is met.
    bool judge(const Comparison &comparison) const
    {
        using enum Target::Kind;
        const auto work = m_costs.find(comparison.work.name);
        const auto baseline = m_costs.find(comparison.baseline.name);
        if (work == m_costs.end() || baseline == m_costs.end()) {
            std::printf("MISSED  %s: it or its baseline failed, or did not run\n", comparison.work.name);
            return false;
        }
        const auto [kind, target] = comparison.target;
        const bool isTime = kind == AtMost || kind == Faster;
        const double own = isTime ? work->second.milliseconds : work->second.megabytes;
        const double other = isTime ? baseline->second.milliseconds : baseline->second.megabytes;
        const double figure = kind == Faster ? other / own : kind == MemoryAdded ? own - other : own / other;
        const bool isMet = kind == Faster ? figure >= target : figure <= target;
        constexpr std::array phrases{"times as long as", "times as fast as", "times as much as", "MB more than"};
        const char *unit = isTime ? "ms" : "MB";
        std::printf("%-6s  %s: %.4g %s, %.2f %s %s (%.4g %s); target: at %s %g\n", isMet ? "met" : "MISSED",
                    work->first.c_str(), own, unit, figure, phrases.at(static_cast<std::size_t>(kind)),
                    baseline->first.c_str(), other, unit, kind == Faster ? "least" : "most", target);
        return isMet;
    }

private:
    struct Cost {
        double milliseconds;
        double megabytes;
    };

    std::map<std::string, Cost> m_costs;
};

bool add(std::initializer_list<Comparison> comparisons, int repetitions)
{
    static std::set<std::string> known;
    for (const Comparison &comparison : comparisons) {
        allComparisons().push_back(comparison);
        for (const Timed &timed : {comparison.baseline, comparison.work}) {
            if (known.insert(timed.name).second) {
                benchmark::RegisterBenchmark(timed.name, timed.run)
                    ->Unit(benchmark::kMillisecond)
                    ->MeasureProcessCPUTime()
                    ->MinTime(0.1)
                    ->Repetitions(repetitions);
            }
        }
    }
    return true;
}

} // namespace

bool compare(std::initializer_list<Comparison> comparisons)
{
    return add(comparisons, 7);
}

bool compareClosely(std::initializer_list<Comparison> comparisons)
{
    return add(comparisons, 28);
}

} // namespace fliptween::bench

int main(int argc, char **argv)
{
    using namespace fliptween::bench;
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QTemporaryDir settings; // Never the user's own, or their unsaved work.
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // The offscreen platform's, for each window.
    const QApplication application(argc, argv);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    fliptween::theme::install();
    Report report;
    benchmark::RunSpecifiedBenchmarks(&report);

    std::size_t met = 0;
    for (const Comparison &comparison : allComparisons())
        met += report.judge(comparison) ? 1 : 0;
    std::printf("%zu of %zu targets met\n", met, allComparisons().size());
    return met == allComparisons().size() ? 0 : 1;
}
