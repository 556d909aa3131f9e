#include "tests/benchmarks/comparison.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>

namespace fliptween::bench {
namespace {

/// A comparison is in every round, or in every third. Both counts are odd, so that one has the median.
constexpr int roundCount = 21;

struct Row {
    Comparison comparison;
    int roundsApart;
};

std::vector<Row> &allRows()
{
    static std::vector<Row> all;
    return all;
}

/// Keeps each benchmark's cost in each round. A shared machine's speed can halve from one second to
/// the next, so the work is only compared with its baseline of the same round.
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
            m_costs[run.run_name.function_name].push_back(
                {run.GetAdjustedCPUTime(), run.GetAdjustedRealTime(),
                 peak == run.counters.end() ? std::nan("") : peak->second.value});
        }
    }

    /// Prints one row, and tells whether its target is met.
    bool judge(const Comparison &comparison) const
    {
        using enum Target::Kind;
        const auto work = m_costs.find(comparison.work.name);
        const auto baseline = m_costs.find(comparison.baseline.name);
        if (work == m_costs.end() || baseline == m_costs.end() || work->second.size() != baseline->second.size()) {
            std::printf("MISSED  %s: it or its baseline failed, or did not run\n", comparison.work.name);
            return false;
        }
        const auto [kind, target] = comparison.target;
        const bool isSpeed = kind == Faster || kind == Sooner;
        const bool isTime = kind == AtMost || isSpeed;
        const auto cost = kind == Sooner ? &Cost::byTheClock : isTime ? &Cost::milliseconds : &Cost::megabytes;
        std::vector<Round> rounds;
        for (std::size_t i = 0; i < work->second.size(); ++i) {
            const double own = work->second[i].*cost;
            const double other = baseline->second[i].*cost;
            rounds.push_back({own, other, isSpeed ? other / own : kind == MemoryAdded ? own - other : own / other});
        }
        std::ranges::sort(rounds, {}, &Round::figure);
        const auto [own, other, figure] = rounds[rounds.size() / 2];
        const bool isMet = isSpeed ? figure >= target : figure <= target;
        constexpr std::array phrases{"times as long as", "times as fast as", "times as fast by the clock as",
                                     "times as much as", "MB more than"};
        const char *unit = isTime ? "ms" : "MB";
        std::printf("%-6s  %s: %.4g %s, %.2f %s %s (%.4g %s); rounds: %.2f to %.2f; target: at %s %g\n",
                    isMet ? "met" : "MISSED", work->first.c_str(), own, unit, figure,
                    phrases.at(static_cast<std::size_t>(kind)), baseline->first.c_str(), other, unit,
                    rounds.front().figure, rounds.back().figure, isSpeed ? "least" : "most", target);
        return isMet;
    }

private:
    struct Cost {
        double milliseconds;
        double byTheClock;
        double megabytes;
    };

    struct Round {
        double own;
        double other;
        double figure;
    };

    std::map<std::string, std::vector<Cost>> m_costs;
};

/// Every other round runs backwards, so that neither side always inherits the other's caches and heap.
void registerRound(int round)
{
    std::vector<Timed> order;
    for (const auto &[comparison, roundsApart] : allRows()) {
        for (const Timed &timed : {comparison.baseline, comparison.work}) {
            const auto isSame = [&](const Timed &other) { return std::string_view(other.name) == timed.name; };
            if (round % roundsApart == 0 && std::ranges::none_of(order, isSame))
                order.push_back(timed);
        }
    }
    if (round % 2 == 1)
        std::ranges::reverse(order);
    for (const Timed &timed : order)
        benchmark::RegisterBenchmark(timed.name, timed.run)
            ->Unit(benchmark::kMillisecond)
            ->MeasureProcessCPUTime()
            ->MinTime(0.1)
            ->Repetitions(1);
}

bool addRows(std::initializer_list<Comparison> comparisons, int roundsApart)
{
    for (const Comparison &comparison : comparisons)
        allRows().push_back({comparison, roundsApart});
    return true;
}

} // namespace

bool compare(std::initializer_list<Comparison> comparisons)
{
    return addRows(comparisons, 3);
}

bool compareClosely(std::initializer_list<Comparison> comparisons)
{
    return addRows(comparisons, 1);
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
    for (int round = 0; round < roundCount; ++round)
        registerRound(round);
    Report report;
    benchmark::RunSpecifiedBenchmarks(&report);

    std::size_t met = 0;
    for (const Row &row : allRows())
        met += report.judge(row.comparison) ? 1 : 0;
    std::printf("%zu of %zu targets met\n", met, allRows().size());
    return met == allRows().size() ? 0 : 1;
}
