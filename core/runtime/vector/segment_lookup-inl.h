// Ways to find each lane's segment of a table, and read its numbers. kernels.cpp includes
// this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

/// The first numbers of a `Segment`, in its order. `get` reads an even column and the next, for a
/// vector's indexes as `find` gave them.
enum Column { Start, Rate, Constant, Linear, Square, Cube, TimeLinear, TimeSquare, ColumnCount };
using Row = std::array<double, ColumnCount>;
static_assert(sizeof(SegmentTable::Segment) % sizeof(double) == 0);
static_assert(offsetof(SegmentTable::Segment, time) == TimeLinear * sizeof(double));

HWY_INLINE Row rowOf(const SegmentTable::Segment &segment)
{
    const auto &[start, rate, value, time] = segment;
    return {start, rate, value.constant, value.linear, value.square, value.cube, time.linear(), time.square()};
}

HWY_INLINE Indexes countIfPassed(Indexes count, Numbers start, Numbers time)
{
    return Sub(count, VecFromMask(Integers(), RebindMask(Integers(), Le(start, time))));
}

/// The one segment that a whole block lies in, as most do under dense, sorted times.
class OneSegment {
public:
    static constexpr bool varies = false;

    explicit OneSegment(const SegmentTable::Segment &segment) : m_row(rowOf(segment)) {}

    HWY_INLINE void find(std::span<const double> /*times*/, std::int64_t * /*indexes*/) const {}
    HWY_INLINE void get(Column column, const std::int64_t * /*indexes*/, Numbers &first, Numbers &second) const
    {
        first = all(m_row[column]);
        second = all(m_row[column + 1]);
    }

private:
    Row m_row;
};

/// A few neighbouring segments, whose columns each fit in `registers` vectors: a short curve, or
/// the part of a long one under sorted times. Shuffling these is quicker than loading rows.
template<std::size_t registers>
class NearSegments {
public:
    static_assert(registers <= 2); // So that a level of the search fits in one.
    static constexpr bool varies = true;

    explicit NearSegments(std::span<const SegmentTable::Segment> segments)
    {
        m_columns[Start].fill(std::numeric_limits<double>::infinity());
        for (std::size_t i = 0; i < segments.size(); ++i) {
            const Row row = rowOf(segments[i]);
            for (std::size_t column = 0; column < ColumnCount; ++column)
                m_columns[column][i] = row[column];
        }
        for (std::size_t level = 0, size = registers * laneCount(); size > 1; ++level, size /= 2) {
            for (std::size_t part = 0; part < std::size_t{1} << level; ++part)
                m_middles[level][part] = m_columns[Start][part * size + size / 2];
        }
    }

    HWY_INLINE void find(std::span<const double> times, std::int64_t *indexes) const
    {
        for (std::size_t i = 0; i < times.size(); i += laneCount()) {
            const Numbers time = Add(load(&times[i]), all(instant));
            Indexes index = Zero(Integers());
            // A binary search, in which an index counts the parts of its level.
            for (std::size_t level = 0; (std::size_t{1} << level) < registers * laneCount(); ++level)
                index = countIfPassed(Add(index, index), pick<1>(m_middles[level].data(), index), time);
            Store(index, Integers(), indexes + i);
        }
    }

    HWY_INLINE void get(Column column, const std::int64_t *indexes, Numbers &first, Numbers &second) const
    {
        const Indexes index = Load(Integers(), indexes);
        first = pick<registers>(m_columns[column].data(), index);
        second = pick<registers>(m_columns[column + 1].data(), index);
    }

private:
    template<std::size_t count>
    static HWY_INLINE Numbers pick(const double *from, Indexes index)
    {
        if constexpr (count == 1) {
            const Indexes lane = And(index, Set(Integers(), static_cast<std::int64_t>(laneCount() - 1)));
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

#if !HWY_HAVE_SCALABLE && HWY_TARGET != HWY_SCALAR
/// Two neighbouring numbers at `addressOf` every other lane, from `lane` on.
template<class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> loadPairs(Tag tag, const AddressOf &addressOf, std::size_t lane)
{
    if constexpr (hn::MaxLanes(Tag()) == 2) {
        return LoadU(tag, addressOf(lane));
    } else {
        const hn::Half<Tag> half;
        return Combine(tag, loadPairs(half, addressOf, lane + hn::MaxLanes(half)), loadPairs(half, addressOf, lane));
    }
}
#endif

/// The number at `addressOf` each lane, and the next.
template<class AddressOf>
HWY_INLINE void loadColumns(const AddressOf &addressOf, Numbers &first, Numbers &second)
{
#if HWY_HAVE_SCALABLE || HWY_TARGET == HWY_SCALAR
    std::array<std::array<double, mostLanes>, 2> columns{};
    for (std::size_t lane = 0; lane < laneCount(); ++lane) {
        columns[0][lane] = addressOf(lane)[0];
        columns[1][lane] = addressOf(lane)[1];
    }
    first = load(columns[0].data());
    second = load(columns[1].data());
#else
    // Quicker than gathering.
    const Numbers even = loadPairs(Doubles(), addressOf, 0);
    const Numbers odd = loadPairs(Doubles(), addressOf, 1);
    first = InterleaveLower(Doubles(), even, odd);
    second = InterleaveUpper(Doubles(), even, odd);
#endif
}

/// A segment for each lane, which the caller has found.
class OwnSegments {
public:
    static constexpr bool varies = true;

    explicit OwnSegments(std::span<const SegmentTable::Segment *const> segments) : m_segments(segments.data()) {}

    HWY_INLINE void find(std::span<const double> times, std::int64_t *lanes) const
    {
        for (std::size_t i = 0; i < times.size(); i += laneCount())
            lanes[i] = static_cast<std::int64_t>(i);
    }

    HWY_INLINE void get(Column column, const std::int64_t *lanes, Numbers &first, Numbers &second) const
    {
        const SegmentTable::Segment *const *own = m_segments + *lanes;
        loadColumns([=](std::size_t lane) { return &own[lane]->start + column; }, first, second);
    }

private:
    const SegmentTable::Segment *const *m_segments;
};

/// Any run of a table's segments.
class FarSegments {
public:
    static constexpr bool varies = true;

    FarSegments(const SegmentTable &table, std::span<const SegmentTable::Segment> run) : m_table(table), m_run(run) {}

    HWY_INLINE void find(std::span<const double> times, std::int64_t *offsets) const
    {
        std::size_t i = 0;
        for (; m_run.size() <= mostCounted && i + 4 * laneCount() <= times.size(); i += 4 * laneCount())
            countStarts(&times[i], offsets + i);
        for (; i < times.size(); ++i)
            offsets[i] = (&m_table.segments()[m_table.indexAt(times[i])] - m_run.data()) * stride;
    }

    HWY_INLINE void get(Column column, const std::int64_t *offsets, Numbers &first, Numbers &second) const
    {
        const double *numbers = &m_run.front().start + column;
        loadColumns([=](std::size_t lane) { return numbers + offsets[lane]; }, first, second);
    }

private:
    /// For four vectors, which share the loading of each start.
    HWY_INLINE void countStarts(const double *times, std::int64_t *offsets) const
    {
        const Numbers timeA = Add(load(times), all(instant));
        const Numbers timeB = Add(load(times + laneCount()), all(instant));
        const Numbers timeC = Add(load(times + 2 * laneCount()), all(instant));
        const Numbers timeD = Add(load(times + 3 * laneCount()), all(instant));
        Indexes a = Zero(Integers());
        Indexes b = a;
        Indexes c = a;
        Indexes d = a;
        for (const SegmentTable::Segment &segment : m_run.subspan(1)) {
            const Numbers start = all(segment.start);
            a = countIfPassed(a, start, timeA);
            b = countIfPassed(b, start, timeB);
            c = countIfPassed(c, start, timeC);
            d = countIfPassed(d, start, timeD);
        }
        storeOffsets(a, offsets);
        storeOffsets(b, offsets + laneCount());
        storeOffsets(c, offsets + 2 * laneCount());
        storeOffsets(d, offsets + 3 * laneCount());
    }

    static HWY_INLINE void storeOffsets(Indexes index, std::int64_t *offsets)
    {
        static_assert(stride == 15); // Few processors multiply lanes this wide.
        Store(Sub(hn::ShiftLeft<4>(index), index), Integers(), offsets);
    }

    static constexpr std::int64_t stride = sizeof(SegmentTable::Segment) / sizeof(double);
    /// Up to so many, counting the starts that a time has passed is quicker than searching.
    static constexpr std::size_t mostCounted = 48;
    const SegmentTable &m_table;
    std::span<const SegmentTable::Segment> m_run;
};

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
