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
    explicit NearSegments(std::span<const SegmentTable::Segment> segments) : m_count(segments.size())
    {
        for (std::size_t i = 0; i < m_count; ++i) {
            const auto row = std::bit_cast<Row>(segments[i]);
            for (std::size_t column = 0; column < ColumnCount; ++column)
                m_columns[column][i] = row[column];
        }
    }

    HWY_INLINE Indexes find(const double *times) const
    {
        const Numbers time = Add(load(times), all(instant));
        Indexes index = Zero(Wholes());
        for (std::size_t i = 1; i < m_count; ++i)
            index = Sub(index, VecFromMask(Wholes(), RebindMask(Wholes(), Le(all(m_columns[Start][i]), time))));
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

    HWY_ALIGN std::array<std::array<double, registers * hn::MaxLanes(Doubles())>, ColumnCount> m_columns{};
    std::size_t m_count;
};

/// Any segments of a table.
class FarSegments {
public:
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

/// `TimeCubic::parameterAt` for a block.
class ParameterSearch {
public:
    /// Of the vector at `i`.
    HWY_INLINE void start(std::size_t i, Numbers x, Numbers linear, Numbers square)
    {
        store(x, &m_x[i]);
        store(linear, &m_linear[i]);
        store(square, &m_square[i]);
        m_isUniform = m_isUniform && AllTrue(Doubles(), And(Eq(linear, all(1)), Eq(square, all(0))));
    }

    /// For the first `count` lanes, all of which are started.
    HWY_INLINE void run(std::size_t count)
    {
        if (m_isUniform) {
            std::copy_n(m_x.begin(), count, m_found.begin());
            return;
        }
        for (std::size_t i = 0; i < count; i += laneCount())
            guess(i);

        // The starts of the vectors that have a lane still to find. A branch would be mispredicted.
        std::array<std::size_t, blockSize> open;
        std::size_t openCount = 0;
        for (std::size_t i = 0; i < count; i += laneCount()) {
            open[openCount] = i;
            openCount += refine(i, NaN(Doubles())) ? 0U : 1U;
        }
        for (int step = 1; step < TimeCubic::mostSteps; ++step) {
            for (const std::size_t i : std::span(open).first(std::exchange(openCount, 0))) {
                open[openCount] = i;
                openCount += refine(i, found(i)) ? 0U : 1U;
            }
        }
    }

    /// NaN where it takes bisection.
    HWY_INLINE Numbers found(std::size_t i) const { return load(&m_found[i]); }

private:
    HWY_INLINE Numbers cube(std::size_t i) const { return Sub(Sub(all(1), load(&m_linear[i])), load(&m_square[i])); }

    /// With results by reference, as some processors' vectors cannot be members.
    HWY_INLINE void around(std::size_t i, Numbers s, Numbers &miss, Numbers &slope, Numbers &bend) const
    {
        const Numbers linear = load(&m_linear[i]);
        const Numbers square = load(&m_square[i]);
        const Numbers tripled = Mul(all(3), cube(i));
        miss = Add(Mul(Add(Mul(cube(i), s), square), Mul(s, s)), Sub(Mul(linear, s), load(&m_x[i])));
        slope = Add(Mul(tripled, Mul(s, s)), Add(Mul(Add(square, square), s), linear));
        bend = Add(Mul(tripled, s), square);
    }

    HWY_INLINE void guess(std::size_t i)
    {
        const Numbers x = load(&m_x[i]);
        const Numbers s =
            Sub(Mul(Sub(all(2), load(&m_linear[i])), x), Mul(Add(Mul(cube(i), x), load(&m_square[i])), Mul(x, x)));
        Numbers miss, slope, bend;
        around(i, s, miss, slope, bend);
        const Numbers steep = Mul(slope, slope);
        const Numbers divisor = Add(Mul(slope, steep), Mul(miss, Sub(Mul(miss, cube(i)), Mul(slope, Add(bend, bend)))));
        store(Sub(s, Div(Mul(miss, Sub(steep, Mul(miss, bend))), divisor)), &m_guess[i]);
    }

    /// Tells whether all of the vector's lanes are found.
    HWY_INLINE bool refine(std::size_t i, Numbers known)
    {
        const Numbers s = clampLanesFromZero(load(&m_guess[i]), all(1));
        Numbers miss, slope, bend;
        around(i, s, miss, slope, bend);
        const Numbers steep = Mul(slope, slope);
        const Numbers next = Sub(s, Div(Mul(miss, slope), Sub(steep, Mul(miss, bend))));
        const auto isClose = Lt(Abs(miss), Mul(all(TimeCubic::closeMiss), steep));
        const auto wasOpen = IsNaN(known);
        store(next, &m_guess[i]);
        store(IfThenElse(And(wasOpen, isClose), next, known), &m_found[i]);
        return AllFalse(Doubles(), AndNot(isClose, wasOpen));
    }

    HWY_ALIGN Block m_x, m_linear, m_square, m_guess, m_found;
    bool m_isUniform = true;
};

struct Batch {
    std::span<double> times;
    double *values;
    /// The next block's, which are fetched from memory while this one is worked on.
    const double *nextTimes;
    const double *nextValues;
};

template<class Segments>
void sampleBlock(const SegmentTable &table, const Segments &segments, const Batch &batch)
{
    const auto [times, values, nextTimes, nextValues] = batch;
    HWY_ALIGN std::array<std::int64_t, blockSize> indexes;
    for (std::size_t i = 0; i < times.size(); i += laneCount())
        Store(segments.find(&times[i]), Wholes(), &indexes[i]);

    ParameterSearch search;
    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Indexes index = Load(Wholes(), &indexes[i]);
        hwy::Prefetch(nextValues + i);
        const Numbers x = Mul(Sub(load(&times[i]), segments.get(Start, index)), segments.get(Rate, index));
        search.start(i, clampLanesFromZero(x, all(1)), segments.get(TimeLinear, index),
                     segments.get(TimeSquare, index));
    }
    search.run(times.size());

    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Indexes index = Load(Wholes(), &indexes[i]);
        hwy::Prefetch(nextTimes + i);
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
        const Batch batch{std::span(taken).first(std::min(blockSize, count - i)), values + i, &times[next],
                          values + next};
        const auto under = takeBlock(table, &times[i], batch.times);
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
