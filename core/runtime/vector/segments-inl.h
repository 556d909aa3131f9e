// `SegmentTable::at` over lanes. kernels.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

struct Batch {
    /// Finite.
    std::span<const double> times;
    /// May be the times.
    double *values;
    /// The next block's, which are fetched from memory while this one is worked on.
    const double *nextTimes;
    const double *nextValues;
    /// Whether all its segments are known to need no search.
    bool isUniform;
};

/// Without a table, it leaves NaN where the table must be asked.
template<class Segments>
HWY_NOINLINE void sampleBlock(const SegmentTable *table, const Segments segments, const Batch &batch)
{
    const auto [times, values, nextTimes, nextValues, isUniform] = batch;
    HWY_ALIGN std::array<std::int64_t, blockSize> indexes;
    segments.find(times, indexes.data());

    ParameterSearch<Segments::varies> search;
    Numbers first = all(0);
    Numbers second = all(0);
    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        hwy::Prefetch(nextValues + i);
        hwy::Prefetch(nextTimes + i);
        segments.get(Start, &indexes[i], first, second);
        const Numbers x = clampLanesFromZero(Mul(Sub(load(&times[i]), first), second), all(1));
        if (isUniform) {
            search.settle(i, x);
        } else {
            segments.get(TimeLinear, &indexes[i], first, second);
            search.start(i, x, first, second);
        }
    }
    if (!isUniform)
        search.run(times.size(), first, second);

    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Numbers s = search.found(i);
        segments.get(Constant, &indexes[i], first, second);
        const Numbers low = Add(first, Mul(s, second));
        segments.get(Square, &indexes[i], first, second);
        const Numbers high = Add(first, Mul(s, second));
        const Numbers value = Add(low, Mul(Mul(s, s), high));
        if (!table || HWY_LIKELY(AllFalse(Doubles(), IsNaN(value)))) {
            store(value, values + i);
            continue;
        }
        // An ease, or a search that takes bisection.
        std::array<double, hn::MaxLanes(Doubles())> lanes{};
        store(value, lanes.data());
        for (std::size_t lane = 0; lane < laneCount(); ++lane)
            values[i + lane] = std::isnan(lanes[lane]) ? table->at(times[i + lane]) : lanes[lane];
    }
}

/// The segments from the earliest time's to the latest's. Empty if a time may not be finite.
HWY_INLINE std::span<const SegmentTable::Segment> segmentsUnder(const SegmentTable &table,
                                                                std::span<const double> times)
{
    Numbers earliest = load(times.data());
    Numbers latest = earliest;
    Numbers sum = all(0);
    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Numbers time = load(&times[i]);
        earliest = Min(earliest, time);
        latest = Max(latest, time);
        sum = Add(sum, time);
    }
    if (!AllTrue(Doubles(), IsFinite(sum)))
        return {};
    const std::size_t first = table.indexAt(GetLane(MinOfLanes(Doubles(), earliest)));
    return table.segments().subspan(first, table.indexAt(GetLane(MaxOfLanes(Doubles(), latest))) + 1 - first);
}

static std::size_t sampleLanes(const SegmentTable &table, std::span<const double> times, double *values)
{
    const std::size_t count = inWholeVectors(times.size());
    for (std::size_t i = 0; i < count; i += blockSize) {
        const std::size_t next = i + 2 * blockSize <= count ? i + blockSize : i;
        const auto block = times.subspan(i, std::min(blockSize, count - i));
        const auto under = segmentsUnder(table, block);
        const bool isUniform = under.size() <= blockSize && std::ranges::all_of(under, [](const auto &segment) {
                                   return segment.time.isUniform();
                               });
        const Batch batch{block, values + i, &times[next], values + next, isUniform};
        if (under.empty())
            std::ranges::transform(block, values + i, [&](double time) { return table.at(finiteOrZero(time)); });
        else if (under.size() == 1)
            sampleBlock(&table, OneSegment(under.front()), batch);
        else if (under.size() <= laneCount())
            sampleBlock(&table, NearSegments<1>(under), batch);
        else if (under.size() <= 2 * laneCount())
            sampleBlock(&table, NearSegments<2>(under), batch);
        else
            sampleBlock(&table, FarSegments(table, under), batch);
    }
    return count;
}

static std::size_t sampleEachLane(std::span<const SegmentTable::Segment *const> segments, std::span<double> times)
{
    const std::size_t count = inWholeVectors(times.size());
    sampleBlock(nullptr, OwnSegments(segments), {times.first(count), times.data(), times.data(), times.data(), false});
    return count;
}

HWY_FLATTEN HWY_NOINLINE static void refillCursor(const SegmentTable::Segment &segment, double time,
                                                  detail::CurveCursor &cursor)
{
    guessAhead(segment, time, cursor);
}

HWY_FLATTEN static double readOne(const SegmentTable &table, double time, detail::CurveCursor &cursor)
{
    return readAt<refillCursor>(table, time, cursor);
}

static Reader ownReader()
{
    return readOne;
}

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
