// `SegmentTable::at` over lanes. kernels.cpp includes this once for each instruction set.
// A block goes through short passes, as one long chain for each vector would leave the processor
// waiting on its divisions.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

using Wholes = hn::RebindToSigned<Doubles>;
using Indexes = hn::Vec<Wholes>;

/// The numbers of a `Segment`, in its order.
enum Column { Start, Width, TimeLinear, TimeSquare, Constant, Linear, Square, Cube, ColumnCount };
using Row = std::array<double, ColumnCount>;

/// A few neighbouring segments, whose columns each fit in `registers` vectors: a short curve, or
/// the part of a long one under sorted times. Shuffling these is much quicker than gathering.
template<std::size_t registers>
class NearSegments {
public:
    explicit NearSegments(std::span<const SegmentTable::Segment> segments) : m_count(segments.size())
    {
        for (std::size_t i = 0; i < registers * laneCount(); ++i) {
            const auto row = std::bit_cast<Row>(segments[std::min(i, m_count - 1)]);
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
            const auto isUpper = RebindMask(Doubles(), TestBit(index, Set(Wholes(), static_cast<std::int64_t>(half))));
            return IfThenElse(isUpper, pick<count / 2>(from + half, index), pick<count / 2>(from, index));
        }
    }

    HWY_ALIGN std::array<std::array<double, registers * hn::MaxLanes(Doubles())>, ColumnCount> m_columns;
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
        const Numbers cube = Sub(Sub(all(1), linear), square);
        const Numbers reached = Mul(Add(Mul(Add(Mul(cube, x), square), x), linear), x);
        store(x, &m_x[i]);
        store(linear, &m_linear[i]);
        store(square, &m_square[i]);
        store(clampLanesFromZero(Add(x, Sub(x, reached)), all(1)), &m_guess[i]);
        m_open[m_openCount] = i;
        m_openCount += AllTrue(Doubles(), And(Eq(linear, all(1)), Eq(square, all(0)))) ? 0U : 1U;
        store(x, &m_found[i]);
    }

    HWY_INLINE void run()
    {
        for (std::size_t k = 0; k < m_openCount; ++k) {
            hn::Mask<Doubles> isLast;
            store(step(m_open[k], isLast), &m_guess[m_open[k]]);
            store(NaN(Doubles()), &m_found[m_open[k]]);
        }
        for (int steps = 1; steps < TimeCubic::mostSteps && m_openCount > 0; ++steps) {
            std::size_t stillOpen = 0;
            for (std::size_t k = 0; k < m_openCount; ++k) {
                const std::size_t i = m_open[k];
                hn::Mask<Doubles> isLast;
                const Numbers s = step(i, isLast);
                const auto wasOpen = IsNaN(found(i));
                store(s, &m_guess[i]);
                store(IfThenElse(And(wasOpen, isLast), s, found(i)), &m_found[i]);
                m_open[stillOpen] = i;
                stillOpen += AllFalse(Doubles(), AndNot(isLast, wasOpen)) ? 0U : 1U;
            }
            m_openCount = stillOpen;
        }
    }

    /// NaN where it takes bisection.
    HWY_INLINE Numbers found(std::size_t i) const { return load(&m_found[i]); }

private:
    HWY_INLINE Numbers step(std::size_t i, hn::Mask<Doubles> &isLast) const
    {
        const Numbers s = load(&m_guess[i]);
        const Numbers linear = load(&m_linear[i]);
        const Numbers square = load(&m_square[i]);
        const Numbers cube = Sub(Sub(all(1), linear), square);
        const Numbers p = Mul(cube, s);
        const Numbers q = Add(p, square);
        const Numbers r = Add(Mul(q, s), linear);
        const Numbers miss = Sub(Mul(r, s), load(&m_x[i]));
        const Numbers slope = Add(Mul(Add(p, q), s), r);
        const Numbers bend = Mul(miss, Add(p, Add(p, q)));
        const Numbers slopeSquared = Mul(slope, slope);
        const Numbers halley = Sub(slopeSquared, bend);
        const Numbers divisor = Add(Mul(slope, Sub(halley, bend)), Mul(Mul(miss, miss), cube));
        isLast = Lt(Abs(miss), Mul(all(TimeCubic::closeMiss), slopeSquared));
        return clampLanesFromZero(Sub(s, Div(Mul(miss, halley), divisor)), all(1));
    }

    HWY_ALIGN Block m_x, m_linear, m_square, m_guess, m_found;
    /// The starts of the vectors that have a lane still to find.
    std::array<std::size_t, blockSize> m_open;
    std::size_t m_openCount = 0;
};

template<class Segments>
void sampleBlock(const SegmentTable &table, const Segments &segments, std::span<const double> times, double *values)
{
    HWY_ALIGN std::array<std::int64_t, blockSize> indexes;
    for (std::size_t i = 0; i < times.size(); i += laneCount())
        Store(segments.find(&times[i]), Wholes(), &indexes[i]);

    ParameterSearch search;
    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Indexes index = Load(Wholes(), &indexes[i]);
        const Numbers x = Div(Sub(load(&times[i]), segments.get(Start, index)), segments.get(Width, index));
        search.start(i, clampLanesFromZero(x, all(1)), segments.get(TimeLinear, index),
                     segments.get(TimeSquare, index));
    }
    search.run();

    for (std::size_t i = 0; i < times.size(); i += laneCount()) {
        const Indexes index = Load(Wholes(), &indexes[i]);
        const Numbers s = search.found(i);
        Numbers value = Add(segments.get(Square, index), Mul(s, segments.get(Cube, index)));
        value = Add(segments.get(Constant, index), Mul(s, Add(segments.get(Linear, index), Mul(s, value))));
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

/// From the segment of the earliest time to that of the latest.
HWY_INLINE std::span<const SegmentTable::Segment> segmentsUnder(const SegmentTable &table,
                                                                std::span<const double> times)
{
    Numbers earliest = load(times.data());
    Numbers latest = earliest;
    for (std::size_t i = laneCount(); i < times.size(); i += laneCount()) {
        earliest = Min(earliest, load(&times[i]));
        latest = Max(latest, load(&times[i]));
    }
    const std::size_t first = table.indexAt(GetLane(MinOfLanes(Doubles(), earliest)));
    return table.segments().subspan(first, table.indexAt(GetLane(MaxOfLanes(Doubles(), latest))) + 1 - first);
}

static std::size_t sampleLanes(const SegmentTable &table, std::span<const double> times, double *values)
{
    const std::size_t count = inWholeVectors(times.size());
    for (std::size_t i = 0; i < count; i += blockSize) {
        const auto block = times.subspan(i, std::min(blockSize, count - i));
        const auto under = segmentsUnder(table, block);
        if (under.size() <= laneCount())
            sampleBlock(table, NearSegments<1>(under), block, values + i);
        else if (under.size() <= 2 * laneCount())
            sampleBlock(table, NearSegments<2>(under), block, values + i);
        else if (under.size() <= 4 * laneCount())
            sampleBlock(table, NearSegments<4>(under), block, values + i);
        else
            sampleBlock(table, FarSegments(table), block, values + i);
    }
    return count;
}

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
