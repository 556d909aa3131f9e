#include "runtime/motion/ease.h"
#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/project_text.h"

#include <fliptween/easing.h>
#include <fliptween/scene.h>

#include <QEasingCurve>
#include <QPointF>
#include <QVariantAnimation>

#include <numeric>

namespace fliptween::bench {
namespace {

/// Times 100 random eases, which `make` turns into functions, at 1,000 random progresses each.
template<class Make>
void timeEases(benchmark::State &state, Make make)
{
    const auto x = uniformNumbers(200, 0, 1, 2);
    const auto y = uniformNumbers(200, -0.5, 1.5, 3);
    const auto progresses = uniformNumbers(1000, 0, 1);
    std::vector<std::invoke_result_t<Make, ease::CubicBezier>> eases;
    for (std::size_t i = 0; i < x.size(); i += 2)
        eases.push_back(make({x[i], y[i], x[i + 1], y[i + 1]}));
    while (state.KeepRunning()) {
        for (const auto &easing : eases) {
            for (const double progress : progresses)
                benchmark::DoNotOptimize(easing(progress));
        }
    }
}

void easeWithRuntime(benchmark::State &state)
{
    timeEases(state, [](const ease::CubicBezier &e) { return Easing(easeText(e)); });
}

void easeWithQt(benchmark::State &state)
{
    timeEases(state, [](const ease::CubicBezier &e) {
        QEasingCurve curve(QEasingCurve::BezierSpline);
        curve.addCubicBezierSegment({e.x1, e.y1}, {e.x2, e.y2}, {1, 1});
        return [curve](double progress) { return curve.valueForProgress(progress); };
    });
}

/// Evenly spaced keys, and the times to read them at, which for Qt's sake are whole milliseconds.
struct KeyReading {
    std::vector<double> keyValues;
    int duration;
    std::vector<int> times;

    NamedCurve curve() const
    {
        const std::string keys = bezierKeys(keyValues, duration / 1000.0 / static_cast<double>(keyValues.size() - 1));
        return Scene::parse(projectWith(R"("curves": [{"name": "c", )" + keys + "}]")).curve("c");
    }

    std::vector<double> seconds() const
    {
        std::vector<double> all(times.size());
        std::ranges::transform(times, all.begin(), [](int time) { return time / 1000.0; });
        return all;
    }
};

/// Four keys a second, at about 60 frames a second.
KeyReading playingForward()
{
    KeyReading reading{uniformNumbers(1000, -100, 100), 999 * 250, {}};
    for (int time = 0; time < reading.duration; time += 16)
        reading.times.push_back(time);
    return reading;
}

KeyReading millionSorted()
{
    KeyReading reading{uniformNumbers(16, -100, 100), 1'000'000, std::vector<int>(1'000'000)};
    std::iota(reading.times.begin(), reading.times.end(), 0);
    return reading;
}

KeyReading millionShuffled()
{
    KeyReading reading = millionSorted();
    std::ranges::shuffle(reading.times, std::mt19937(1));
    return reading;
}

template<KeyReading (*make)()>
void readWithQt(benchmark::State &state)
{
    const KeyReading reading = make();
    QVariantAnimation::KeyValues keys;
    for (const double value : reading.keyValues)
        keys.emplace_back(static_cast<double>(keys.size()) / static_cast<double>(reading.keyValues.size() - 1), value);
    QVariantAnimation animation;
    animation.setDuration(reading.duration);
    animation.setKeyValues(keys);
    std::vector<double> values(reading.times.size());
    while (state.KeepRunning()) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            animation.setCurrentTime(reading.times[i]);
            values[i] = animation.currentValue().toDouble();
        }
        benchmark::DoNotOptimize(values.data());
    }
}

void readOneByOne(benchmark::State &state)
{
    const KeyReading reading = playingForward();
    const NamedCurve curve = reading.curve();
    const std::vector<double> times = reading.seconds();
    std::vector<double> values(times.size());
    while (state.KeepRunning()) {
        NamedCurve::Cursor cursor;
        std::ranges::transform(times, values.begin(), [&](double time) { return curve(time, cursor); });
        benchmark::DoNotOptimize(values.data());
    }
}

template<KeyReading (*make)()>
void readAtOnce(benchmark::State &state)
{
    const KeyReading reading = make();
    const NamedCurve curve = reading.curve();
    const std::vector<double> times = reading.seconds();
    std::vector<double> values(times.size());
    while (state.KeepRunning()) {
        curve.sample(times, values);
        benchmark::DoNotOptimize(values.data());
    }
    if (!std::ranges::equal(times, values, {}, std::cref(curve)))
        state.SkipWithError("the values differ from those of single calls");
}

const bool comparesEvaluating = compareClosely({
    {{"100,000 cubic-bezier eases", easeWithRuntime}, {"QEasingCurve", easeWithQt}, {Target::Kind::Faster, 3}},
    {{"playing forward through 1,000 Bezier keys", readOneByOne},
     {"QVariantAnimation with 1,000 linear keys", readWithQt<playingForward>},
     {Target::Kind::Faster, 3}},
    {{"16 Bezier keys at a million sorted times", readAtOnce<millionSorted>},
     {"QVariantAnimation with 16 linear keys, sorted", readWithQt<millionSorted>},
     {Target::Kind::Faster, 20}},
    {{"16 Bezier keys at a million random times", readAtOnce<millionShuffled>},
     {"QVariantAnimation with 16 linear keys, random", readWithQt<millionShuffled>},
     {Target::Kind::Faster, 20}},
});

} // namespace
} // namespace fliptween::bench
