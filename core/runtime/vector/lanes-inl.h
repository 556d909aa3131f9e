// The kernels that treat each lane alone. kernels.cpp includes this once for each instruction set.
// Products and sums stay apart: fusing them would round differently from the scalar code.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, mostLanes>;
using Numbers = hn::Vec<Doubles>;
using Integers = hn::RebindToSigned<Doubles>;
using Indexes = hn::Vec<Integers>;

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

HWY_INLINE hn::Mask<Doubles> hasBit(Indexes integers, std::size_t bit)
{
    return RebindMask(Doubles(), TestBit(integers, Set(Integers(), static_cast<std::int64_t>(bit))));
}

template<class Lanes>
HWY_INLINE Lanes clampLanesFromZero(Lanes value, Lanes most)
{
    return Min(IfThenElseZero(Gt(value, Zero(hn::DFromV<Lanes>())), value), most);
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

HWY_INLINE Numbers pairOfTerms(const double *terms, Numbers square)
{
    return Add(all(terms[0]), Mul(square, all(terms[1])));
}

HWY_INLINE Numbers sumSeries(const std::array<double, 8> &terms, Numbers square)
{
    const Numbers fourth = Mul(square, square);
    const Numbers low = Add(pairOfTerms(terms.data(), square), Mul(fourth, pairOfTerms(&terms[2], square)));
    const Numbers high = Add(pairOfTerms(&terms[4], square), Mul(fourth, pairOfTerms(&terms[6], square)));
    return Add(low, Mul(Mul(fourth, fourth), high));
}

static std::size_t unitVectorLanes(std::span<const double> degrees, double *cosines, double *sines)
{
    const std::size_t count = inWholeVectors(degrees.size());
    for (std::size_t i = 0; i < count; i += laneCount()) {
        const Numbers angle = load(&degrees[i]);
        const Numbers shifted = Add(Mul(angle, all(1.0 / 90)), all(roundingShift));
        const Numbers restDegrees = Sub(angle, Mul(all(90), Sub(shifted, all(roundingShift))));
        const Numbers rest = Mul(Min(Max(restDegrees, all(-46)), all(46)), all(pi / 180));
        const Numbers square = Mul(rest, rest);
        const Numbers cosine = Add(all(1), Mul(square, sumSeries(cosineSeries, square)));
        const Numbers sine = Add(rest, Mul(Mul(rest, square), sumSeries(sineSeries, square)));

        const auto isOdd = hasBit(BitCast(Integers(), shifted), 1);
        const Numbers sign = IfThenElse(hasBit(BitCast(Integers(), shifted), 2), all(-1), all(1));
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
