// The kernels that treat each lane alone. kernels.cpp includes this once for each instruction set.
// Products and sums stay apart: fusing them would round differently from the scalar code.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, 8>;
using Numbers = hn::Vec<Doubles>;

HWY_INLINE Numbers all(double number)
{
    return hn::Set(Doubles(), number);
}

HWY_INLINE Numbers load(const double *from)
{
    return hn::LoadU(Doubles(), from);
}

HWY_INLINE void store(Numbers numbers, double *to)
{
    hn::StoreU(numbers, Doubles(), to);
}

HWY_INLINE std::size_t laneCount()
{
    return hn::Lanes(Doubles());
}

HWY_INLINE std::size_t inWholeVectors(std::size_t count)
{
    return count - count % laneCount();
}

HWY_INLINE Numbers clampLanesFromZero(Numbers value, Numbers most)
{
    return Min(IfThenElseZero(Gt(value, all(0)), value), most);
}

static std::size_t wrapLanes(std::span<const double> times, double period, double *remainders)
{
    const std::size_t count = inWholeVectors(times.size());
    for (std::size_t i = 0; i < count; i += laneCount()) {
        const Numbers time = load(&times[i]);
        const Numbers cycles = Floor(Div(Add(time, all(instant)), all(period)));
        store(clampLanesFromZero(Sub(time, Mul(cycles, all(period))), all(period)), remainders + i);
    }
    return count;
}

HWY_INLINE Numbers sumSeries(const std::array<double, 8> &series, Numbers square)
{
    Numbers sum = all(series[0]);
    for (std::size_t i = 1; i < series.size(); ++i)
        sum = Add(Mul(sum, square), all(series[i]));
    return sum;
}

static std::size_t unitVectorLanes(std::span<const double> degrees, double *cosines, double *sines)
{
    const std::size_t count = inWholeVectors(degrees.size());
    for (std::size_t i = 0; i < count; i += laneCount()) {
        const Numbers angle = load(&degrees[i]);
        const Numbers quarters = Floor(Add(Div(angle, all(90)), all(0.5)));
        const Numbers rest = Mul(Min(Max(Sub(angle, Mul(all(90), quarters)), all(-45)), all(45)), all(pi / 180));
        const Numbers square = Mul(rest, rest);
        const Numbers cosine = Add(all(1), Mul(square, sumSeries(cosineSeries, square)));
        const Numbers sine = Add(rest, Mul(Mul(rest, square), sumSeries(sineSeries, square)));

        const Numbers quarter = Sub(quarters, Mul(all(4), Floor(Mul(quarters, all(0.25)))));
        const auto isOdd = Or(Eq(quarter, all(1)), Eq(quarter, all(3)));
        const Numbers sign = IfThenElse(Lt(quarter, all(2)), all(1), all(-1));
        store(Mul(sign, IfThenElse(isOdd, Neg(sine), cosine)), cosines + i);
        store(Mul(sign, IfThenElse(isOdd, cosine, sine)), sines + i);
    }
    return count;
}

static std::size_t finiteLanes(std::span<const double> numbers, double *finite)
{
    const std::size_t count = inWholeVectors(numbers.size());
    for (std::size_t i = 0; i < count; i += laneCount()) {
        const Numbers number = load(&numbers[i]);
        store(IfThenElseZero(IsFinite(number), number), finite + i);
    }
    return count;
}

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
