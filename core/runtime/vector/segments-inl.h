// `SegmentTable::at` over lanes. kernels.cpp includes this once for each instruction set.
// A block goes through short passes, as one long chain for each vector would leave the processor
// waiting on its divisions.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

/// The numbers of a `Segment`, in its order.
enum Column { Start, Rate, TimeLinear, TimeSquare, Constant, Linear, Square, Cube, ColumnCount };
using Row = std::array<double, ColumnCount>;

/// The one segment that a whole block lies in, as most do under dense, sorted times.
class OneSegment {
public:
    static constexpr bool varies = false;

    explicit OneSegment(const SegmentTable::Segment &segment) : m_row(std::bit_cast<Row>(segment)) {}

    HWY_INLINE Indexes find(const double * /*times*/) const { return Zero(Wholes()); }
    HWY_INLINE Numbers get(Column column, Indexes /*index*/) const { return all(m_row[column]); }

private:
    Row m_row;
};

/// A few neighbouring segments, whose columns each fit in `registers` vectors: a short curve, or
/// the part of a long one under sorted times. Shuffling these is much quicker than gathering.
template<std::size_t registers>
class NearSegments {
public:
    static constexpr bool varies = true;

    explicit NearSegments(std::span<const SegmentTable::Segment> segments)
    {
        m_columns[Start].fill(std::numeric_limits<double>::infinity());
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const auto row = std::bit_cast<Row>(segments[i]);
            for (std::size_t column = 0; column < ColumnCount; ++column)
                m_columns[column][i] = row[column];
        }
        for (std::size_t level = 0, size = registers * laneCount(); size > 1; ++level, size /= 2) {
            for (std::size_t part = 0; part < std::size_t{1} << level; ++part)
                m_middles[level][part] = m_columns[Start][part * size + size / 2];
        }
    }

    HWY_INLINE Indexes find(const double *times) const
    {
        const Numbers time = Add(load(times), all(instant));
        Indexes index = Zero(Wholes());
        // A binary search, in which an index counts the parts of its level.
        for (std::size_t level = 0; (std::size_t{1} << level) < registers * laneCount(); ++level) {
            const Numbers middle = pick<std::max<std::size_t>(1, registers / 2)>(m_middles[level].data(), index);
            index = Sub(Add(index, index), VecFromMask(Wholes(), RebindMask(Wholes(), Le(middle, time))));
        }
        return index;
    }

    HWY_INLINE Numbers get(Column column, Indexes index) const
    {
        return pick<registers>(m_columns[column].data(), index);
    }

private:
    template<std::size_t count>
    static HWY_INLINE Numbers pick(const double *from, Indexes index)
    {
        if constexpr (count == 1) {
            const Indexes lane = And(index, Set(Wholes(), static_cast<std::int64_t>(laneCount() - 1)));
            return TableLookupLanes(load(from), IndicesFromVec(Doubles(), lane));
        } else {
            const std::size_t half = count / 2 * laneCount();
            return IfThenElse(hasBit(index, half), pick<count / 2>(from + half, index), pick<count / 2>(from, index));
        }
    }

    static constexpr std::size_t room = registers * hn::MaxLanes(Doubles());
    HWY_ALIGN std::array<std::array<double, room>, ColumnCount> m_columns{};
    /// For each level of the search, the start of the second half of each part.
    HWY_ALIGN std::array<std::array<double, room>, std::bit_width(room)> m_middles{};
};

/// Any segments of a table.
class FarSegments {
public:
    static constexpr bool varies = true;

    explicit FarSegments(const SegmentTable &table) : m_table(table) {}

    HWY_INLINE Indexes find(const double *times) const
    {
        std::array<std::int64_t, hn::MaxLanes(Doubles())> offsets{};
        for (std::size_t i = 0; i < laneCount(); ++i)
            offsets[i] = static_cast<std::int64_t>(m_table.indexAt(times[i]) * ColumnCount);
        return LoadU(Wholes(), offsets.data());
    }

    HWY_INLINE Numbers get(Column column, Indexes offset) const
    {
        return GatherIndex(Doubles(), &m_table.segments().front().start + column, offset);
    }

private:
    const SegmentTable &m_table;
};

/// `TimeCubic::parameterAt` for a block. Unless its cubic `varies`, all lanes have that of the first.
template<bool varies>
class ParameterSearch {
public:
    /// Of the vector at `i`.
    HWY_INLINE void start(std::size_t i, Numbers x, Numbers linear, Numbers square)
    {
        store(x, &m_x[i]);
        if constexpr (varies) {
            store(linear, &m_linear[i]);
            store(square, &m_square[i]);
        }
        const Numbers cube = Sub(Sub(all(1), linear), square);
        const Numbers s = Sub(Mul(Sub(all(2), linear), x), Mul(Add(Mul(cube, x), square), Mul(x, x)));
        Numbers miss, slope, bend;
        around(x, s, linear, square, miss, slope, bend);
        const Numbers steep = Mul(slope, slope);
        const Numbers divisor = Add(Mul(slope, steep), Mul(miss, Sub(Mul(miss, cube), Mul(slope, Add(bend, bend)))));
        store(Sub(s, Div(Mul(miss, Sub(steep, Mul(miss, bend))), divisor)), &m_guess[i]);
    }

    /// In place of `start` and `run`, for a cubic that is uniform.
    HWY_INLINE void settle(std::size_t i, Numbers x) { store(x, &m_found[i]); }

    /// For the first `count` lanes, all of which are started. The cubic is that of the first.
    HWY_INLINE void run(std::size_t count, Numbers linear, Numbers square)
    {
        // The starts of the vectors that have a lane still to find. A branch would be mispredicted.
        std::array<std::size_t, blockSize> open;
        std::size_t openCount = 0;
        for (std::size_t i = 0; i < count; i += laneCount()) {
            open[openCount] = i;
            openCount += refine<true>(i, linear, square) ? 0U : 1U;
        }
        for (int step = 1; step < TimeCubic::mostSteps; ++step) {
            for (const std::size_t i : std::span(open).first(std::exchange(openCount, 0))) {
                open[openCount] = i;
                openCount += refine<false>(i, linear, square) ? 0U : 1U;
            }
        }
    }

    /// NaN where it takes bisection.
    HWY_INLINE Numbers found(std::size_t i) const { return load(&m_found[i]); }

private:
    /// With results by reference, as some processors' vectors cannot be members.
    static HWY_INLINE void around(Numbers x, Numbers s, Numbers linear, Numbers square, Numbers &miss, Numbers &slope,
                                  Numbers &bend)
    {
        const Numbers cube = Sub(Sub(all(1), linear), square);
        const Numbers tripled = Mul(all(3), cube);
        miss = Add(Mul(Add(Mul(cube, s), square), Mul(s, s)), Sub(Mul(linear, s), x));
        slope = Add(Mul(tripled, Mul(s, s)), Add(Mul(Add(square, square), s), linear));
        bend = Add(Mul(tripled, s), square);
    }

    /// Tells whether all of the vector's lanes are found.
    template<bool isFirstStep>
    HWY_INLINE bool refine(std::size_t i, Numbers firstLinear, Numbers firstSquare)
    {
        const Numbers s = clampLanesFromZero(load(&m_guess[i]), all(1));
        Numbers miss, slope, bend;
        around(load(&m_x[i]), s, varies ? load(&m_linear[i]) : firstLinear, varies ? load(&m_square[i]) : firstSquare,
               miss, slope, bend);
        const Numbers steep = Mul(slope, slope);
        const Numbers next = Sub(s, Div(Mul(miss, slope), Sub(steep, Mul(miss, bend))));
        const auto isClose = Lt(Abs(miss), Mul(all(TimeCubic::closeMiss), steep));
        store(next, &m_guess[i]);
        if constexpr (isFirstStep) {
            store(IfThenElse(isClose, next, NaN(Doubles())), &m_found[i]);
            return AllTrue(Doubles(), isClose);
        } else {
            const auto wasOpen = IsNaN(found(i));
            store(IfThenElse(And(wasOpen, isClose), next, found(i)), &m_found[i]);
            return AllFalse(Doubles(), AndNot(isClose, wasOpen));
        }
    }

    HWY_ALIGN Block m_x, m_linear, m_square, m_guess, m_found;
};

struct Batch {
    std::span<double> times;
    double *values;
    /// The next block's, which are fetched from memory while this one is worked on.
    const double *nextTimes;
    const double *nextValues;
    /// Whether all its segments are known to need no search.
    bool isUniform;
};

template<class Segments>
void sampleBlock(const SegmentTable &table, const Segments segments, const Batch &batch)
{
    const auto [times, values, nextTimes, nextValues, isUniform] = batch;
    HWY_ALIGN std::array<std::int64_t, blockSize> indexes;
    for (std::size_t i = 0; i < times.size(); i += laneCount())
        Store(segments.find(&times[i]), Wholes(), &indexes[i]);

    ParameterSearch<Segments::varies> search;
    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Indexes index = Load(Wholes(), &indexes[i]);
        hwy::Prefetch(nextValues + i);
        hwy::Prefetch(nextTimes + i);
        const Numbers x = clampLanesFromZero(
            Mul(Sub(load(&times[i]), segments.get(Start, index)), segments.get(Rate, index)), all(1));
        if (isUniform)
            search.settle(i, x);
        else
            search.start(i, x, segments.get(TimeLinear, index), segments.get(TimeSquare, index));
    }
    if (!isUniform)
        search.run(times.size(), segments.get(TimeLinear, Zero(Wholes())), segments.get(TimeSquare, Zero(Wholes())));

    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Indexes index = Load(Wholes(), &indexes[i]);
        const Numbers s = search.found(i);
        const Numbers low = Add(segments.get(Constant, index), Mul(s, segments.get(Linear, index)));
        const Numbers high = Add(segments.get(Square, index), Mul(s, segments.get(Cube, index)));
        const Numbers value = Add(low, Mul(Mul(s, s), high));
        if (HWY_LIKELY(AllFalse(Doubles(), IsNaN(value)))) {
            store(value, values + i);
            continue;
        }
        std::array<double, hn::MaxLanes(Doubles())> lanes{};
        store(value, lanes.data());
        for (std::size_t lane = 0; lane < laneCount(); ++lane)
            values[i + lane] = std::isnan(lanes[lane]) ? table.at(times[i + lane]) : lanes[lane];
    }
}

/// Copies times, made finite, and returns the segments from the earliest's to the latest's.
HWY_INLINE std::span<const SegmentTable::Segment> takeBlock(const SegmentTable &table, const double *from,
                                                            std::span<double> times)
{
    Numbers earliest = finiteLanesOrZero(load(from));
    Numbers latest = earliest;
    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Numbers time = finiteLanesOrZero(load(from + i));
        store(time, &times[i]);
        earliest = Min(earliest, time);
        latest = Max(latest, time);
    }
    const std::size_t first = table.indexAt(GetLane(MinOfLanes(Doubles(), earliest)));
    return table.segments().subspan(first, table.indexAt(GetLane(MaxOfLanes(Doubles(), latest))) + 1 - first);
}

static std::size_t sampleLanes(const SegmentTable &table, std::span<const double> times, double *values)
{
    const std::size_t count = inWholeVectors(times.size());
    HWY_ALIGN Block taken;
    for (std::size_t i = 0; i < count; i += blockSize) {
        const std::size_t next = i + 2 * blockSize <= count ? i + blockSize : i;
        const auto block = std::span(taken).first(std::min(blockSize, count - i));
        const auto under = takeBlock(table, &times[i], block);
        const bool isUniform = under.size() <= blockSize
                               && std::ranges::all_of(under, &TimeCubic::isUniform, &SegmentTable::Segment::time);
        const Batch batch{block, values + i, &times[next], values + next, isUniform};
        if (under.size() == 1)
            sampleBlock(table, OneSegment(under.front()), batch);
        else if (under.size() <= laneCount())
            sampleBlock(table, NearSegments<1>(under), batch);
        else if (under.size() <= 2 * laneCount())
            sampleBlock(table, NearSegments<2>(under), batch);
        else if (under.size() <= 4 * laneCount())
            sampleBlock(table, NearSegments<4>(under), batch);
        else
            sampleBlock(table, FarSegments(table), batch);
    }
    return count;
}

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
