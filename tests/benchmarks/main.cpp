#include "tests/benchmarks/comparison.h"

#include <QCoreApplication>

#include <cstdio>
#include <map>
#include <set>

namespace fliptween::bench {
namespace {

constexpr int repetitions = 9;

std::vector<Comparison> &allComparisons()
{
    static std::vector<Comparison> all;
    return all;
}

/// Keeps the median CPU time of each benchmark, which other programs disturb less than the clock.
class Medians : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context &context) override
    {
        PrintBasicContext(&GetErrorStream(), context);
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs) {
            if (run.aggregate_name == "median")
                m_milliseconds[run.run_name.function_name] = run.GetAdjustedCPUTime();
        }
    }

    /// Prints one row, and tells whether its target is met.
    bool report(const Comparison &comparison) const
    {
        const auto work = m_milliseconds.find(comparison.work.name);
        const auto baseline = m_milliseconds.find(comparison.baseline.name);
        if (work == m_milliseconds.end() || baseline == m_milliseconds.end()) {
            std::printf("MISSED  %s: it or its baseline failed, or did not run\n", comparison.work.name);
            return false;
        }
        const bool isLimit = comparison.target.kind == Target::Kind::AtMost;
        const double ratio = isLimit ? work->second / baseline->second : baseline->second / work->second;
        const bool isMet = isLimit ? ratio <= comparison.target.factor : ratio >= comparison.target.factor;
        std::printf("%-6s  %s: %.4g ms, %.2f times %s %s (%.4g ms); target: at %s %g\n", isMet ? "met" : "MISSED",
                    work->first.c_str(), work->second, ratio, isLimit ? "as long as" : "as fast as",
                    baseline->first.c_str(), baseline->second, isLimit ? "most" : "least", comparison.target.factor);
        return isMet;
    }

private:
    std::map<std::string, double> m_milliseconds;
};

void registerBenchmarks()
{
    std::set<std::string> known;
    for (const Comparison &comparison : allComparisons()) {
        for (const Timed &timed : {comparison.baseline, comparison.work}) {
            if (known.insert(timed.name).second) {
                benchmark::RegisterBenchmark(timed.name, timed.run)
                    ->Unit(benchmark::kMillisecond)
                    ->MeasureProcessCPUTime()
                    ->Repetitions(repetitions);
            }
        }
    }
}

} // namespace

bool compare(std::initializer_list<Comparison> comparisons)
{
    allComparisons().insert(allComparisons().end(), comparisons);
    return true;
}

} // namespace fliptween::bench

int main(int argc, char **argv)
{
    using namespace fliptween::bench;
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    const QCoreApplication application(argc, argv);
    registerBenchmarks();
    Medians medians;
    benchmark::RunSpecifiedBenchmarks(&medians);

    std::size_t met = 0;
    for (const Comparison &comparison : allComparisons())
        met += medians.report(comparison) ? 1 : 0;
    std::printf("%zu of %zu targets met\n", met, allComparisons().size());
    return met == allComparisons().size() ? 0 : 1;
}
