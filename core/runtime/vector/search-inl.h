// `TimeCubic::parameterAt` over lanes. kernels.cpp includes this once for each instruction set.

HWY_BEFORE_NAMESPACE();
namespace fliptween::vectorised::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, 16>;
using FloatVector = hn::Vec<Floats>;
/// As many floats as there are doubles in a vector.
using FewFloats = hn::Rebind<float, Doubles>;

/// `TimeCubic::Terms::around`, with results by reference, as some processors' vectors cannot be members.
template<class Lanes>
HWY_INLINE void around(Lanes x, Lanes s, Lanes linear, Lanes square, Lanes &miss, Lanes &slope, Lanes &bend)
{
    const Lanes cube = Sub(Sub(Set(hn::DFromV<Lanes>(), 1), linear), square);
    const Lanes top = Mul(Mul(Set(hn::DFromV<Lanes>(), 3), cube), s);
    miss = Add(Mul(Add(Mul(cube, s), square), Mul(s, s)), Sub(Mul(linear, s), x));
    slope = Add(Mul(Add(top, Add(square, square)), s), linear);
    bend = Add(top, square);
}

/// `TimeCubic::guess`, clamped.
HWY_INLINE FloatVector guessParameter(FloatVector x, FloatVector linear, FloatVector square)
{
    const FloatVector cube = Sub(Sub(Set(Floats(), 1), linear), square);
    const FloatVector s = Sub(Mul(Sub(Set(Floats(), 2), linear), x), Mul(Add(Mul(cube, x), square), Mul(x, x)));
    FloatVector miss, slope, bend;
    around(x, s, linear, square, miss, slope, bend);
    const FloatVector halley = Sub(Mul(slope, slope), Mul(miss, bend));
    const FloatVector divisor = Add(Mul(slope, halley), Mul(miss, Sub(Mul(miss, cube), Mul(slope, bend))));
    return clampLanesFromZero(Sub(s, Div(Mul(miss, halley), divisor)), Set(Floats(), 1));
}

/// The search for a block. Unless its cubic `varies`, all lanes have that of the first. It goes in
/// short passes, as one long chain for each vector would leave the processor waiting on divisions.
template<bool varies>
class ParameterSearch {
public:
    /// Of the vector at `i`.
    HWY_INLINE void start(std::size_t i, Numbers x, Numbers linear, Numbers square)
    {
        m_x.set(i, x);
        if constexpr (varies) {
            m_linear.set(i, linear);
            m_square.set(i, square);
        }
    }

    /// In place of `start` and `run`, for a cubic that is uniform.
    HWY_INLINE void settle(std::size_t i, Numbers x) { store(x, &m_found[i]); }

    /// For the first `count` lanes, all of which are started. The cubic is read unless it varies.
    /// A uniform lane among others finds `x` exactly too: its guess is so near that the step rounds nothing.
    HWY_INLINE void run(std::size_t count, Numbers linear, Numbers square)
    {
        // A vector of floats spans two of doubles, so the last may lack its second half.
        if (count % Lanes(Floats()) != 0)
            start(count, all(0), linear, square);
        const FloatVector roughLinear = Set(Floats(), static_cast<float>(GetLane(linear)));
        const FloatVector roughSquare = Set(Floats(), static_cast<float>(GetLane(square)));
        HWY_ALIGN std::array<float, blockSize> guesses;
        for (std::size_t i = 0; i < count; i += Lanes(Floats())) {
            Store(guessParameter(m_x.rough(i), varies ? m_linear.rough(i) : roughLinear,
                                 varies ? m_square.rough(i) : roughSquare),
                  Floats(), &guesses[i]);
        }

        // The starts of the vectors that have a lane still to find. A branch would be mispredicted.
        std::array<std::size_t, blockSize> open;
        std::size_t openCount = 0;
        for (std::size_t i = 0; i < count; i += laneCount()) {
            open[openCount] = i;
            openCount +=
                refine<true>(i, PromoteTo(Doubles(), Load(FewFloats(), &guesses[i])), linear, square) ? 0U : 1U;
        }
        for (int step = 1; step < TimeCubic::mostSteps; ++step) {
            for (const std::size_t i : std::span(open).first(std::exchange(openCount, 0))) {
                open[openCount] = i;
                openCount += refine<false>(i, clampLanesFromZero(load(&m_latest[i]), all(1)), linear, square) ? 0U : 1U;
            }
        }
    }

    /// NaN where it takes bisection.
    HWY_INLINE Numbers found(std::size_t i) const { return load(&m_found[i]); }

private:
    /// A block of numbers, in both precisions.
    class Input {
    public:
        HWY_INLINE void set(std::size_t i, Numbers numbers)
        {
            store(numbers, &m_exact[i]);
            Store(DemoteTo(FewFloats(), numbers), FewFloats(), &m_rough[i]);
        }
        HWY_INLINE Numbers exact(std::size_t i) const { return load(&m_exact[i]); }
        HWY_INLINE FloatVector rough(std::size_t i) const { return Load(Floats(), &m_rough[i]); }

    private:
        HWY_ALIGN Block m_exact;
        HWY_ALIGN std::array<float, blockSize> m_rough;
    };

    /// `TimeCubic::step` from `s`. Tells whether all of the vector's lanes are found.
    template<bool isFirstStep>
    HWY_INLINE bool refine(std::size_t i, Numbers s, Numbers firstLinear, Numbers firstSquare)
    {
        Numbers miss, slope, bend;
        around(m_x.exact(i), s, varies ? m_linear.exact(i) : firstLinear, varies ? m_square.exact(i) : firstSquare,
               miss, slope, bend);
        const Numbers steep = Mul(slope, slope);
        const Numbers next = Sub(s, Div(Mul(miss, slope), Sub(steep, Mul(miss, bend))));
        const auto isClose = Lt(Abs(miss), Mul(all(TimeCubic::closeMiss), steep));
        store(next, &m_latest[i]);
        if constexpr (isFirstStep) {
            store(IfThenElse(isClose, next, NaN(Doubles())), &m_found[i]);
            return AllTrue(Doubles(), isClose);
        } else {
            const auto wasOpen = IsNaN(found(i));
            store(IfThenElse(And(wasOpen, isClose), next, found(i)), &m_found[i]);
            return AllFalse(Doubles(), AndNot(isClose, wasOpen));
        }
    }

    Input m_x, m_linear, m_square;
    HWY_ALIGN Block m_latest, m_found;
};

} // namespace fliptween::vectorised::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
