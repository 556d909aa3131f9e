// Three ways to find each lane's segment of a table, and read its numbers. kernels.cpp includes
// this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

/// The first numbers of a `Segment`, in its order.
enum Column { Start, Rate, Constant, Linear, Square, Cube, TimeLinear, TimeSquare, ColumnCount };
using Row = std::array<double, ColumnCount>;
static_assert(sizeof(SegmentTable::Segment) % sizeof(double) == 0);
static_assert(offsetof(SegmentTable::Segment, time) == TimeLinear * sizeof(double));

HWY_INLINE Row rowOf(const SegmentTable::Segment &segment)
{
    const auto &[start, rate, value, time] = segment;
    return {start, rate, value.constant, value.linear, value.square, value.cube, time.linear(), time.square()};
}

/// The one segment that a whole block lies in, as most do under dense, sorted times.
class OneSegment {
public:
    static constexpr bool varies = false;

    explicit OneSegment(const SegmentTable::Segment &segment) : m_row(rowOf(segment)) {}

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
            const Row row = rowOf(segments[i]);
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
            offsets[i] = static_cast<std::int64_t>(m_table.indexAt(times[i]) * stride);
        return LoadU(Wholes(), offsets.data());
    }

    HWY_INLINE Numbers get(Column column, Indexes offset) const
    {
        return GatherIndex(Doubles(), &m_table.segments().front().start + column, offset);
    }

private:
    static constexpr std::size_t stride = sizeof(SegmentTable::Segment) / sizeof(double);
    const SegmentTable &m_table;
};

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
