#include "tests/runtime/scenes.h"

#include "runtime/model/names.h"
#include "runtime/motion/angle.h"
#include "runtime/playback/access.h"
#include "runtime/vector/kernels.h"

#ifdef FLIPTWEEN_HIGHWAY
#include <hwy/targets.h>
#endif

#include <random>

using namespace fliptween;
using namespace fliptween::test;

namespace {

std::vector<double> randomNumbers(std::size_t count, double low, double high)
{
    std::mt19937_64 random(count);
    std::vector<double> numbers(count);
    std::ranges::generate(numbers, [&] { return std::uniform_real_distribution(low, high)(random); });
    return numbers;
}

/// From time 0 to below `count`, in quarters of a second, with jumps, every class of ease, and
/// handles from none at all to too long.
std::string variedKeys(int count)
{
    const std::array shapes{"",
                            ", 'in': [-0.1, 2], 'out': [0.2, -1]",
                            ", 'in': [0, 3], 'out': [0, 3]",
                            ", 'in': [-9, 0], 'out': [9, 0]",
                            ", 'in': [-0.2, -1], 'out': [0.05, 4]",
                            ", 'ease': 'linear'",
                            ", 'ease': 'hold'",
                            ", 'ease': 'cubic-bezier(1, 0, 0, 1)'",
                            ", 'ease': 'easeOutBounce'"};
    std::mt19937 random(static_cast<unsigned>(count));
    QStringList keys;
    for (unsigned quarters = 0; keys.size() < count; quarters += static_cast<unsigned>(random() % 4)) {
        const auto value = random() % 100;
        const char *shape = shapes.at(random() % shapes.size());
        keys << QString("{'time': %1, 'value': %2%3}").arg(quarters / 4.0).arg(value).arg(shape);
    }
    return "'keys': [" + keys.join(", ").toStdString() + "]";
}

/// Random times, the same sorted, whole blocks between two keys, steady steps, those on and beside keys, and the
/// extremes.
std::vector<std::vector<double>> timesAround(double length)
{
    std::vector<std::vector<double>> lists(2, randomNumbers(1007, -length, 2 * length)); // No width divides it.
    std::ranges::sort(lists[1]);
    for (int quarters = 0; quarters < 24; ++quarters)
        lists.push_back(randomNumbers(271, quarters / 4.0, (quarters + 1) / 4.0));
    for (const double step : {1.0 / 60, -0.0037, 0.3}) {
        std::vector<double> &steady = lists.emplace_back(1, step > 0 ? -0.5 : length);
        while (steady.size() < 300)
            steady.push_back(steady.back() + step);
    }
    std::vector<double> &edges = lists.emplace_back();
    for (int eighths = -8; eighths < 100; ++eighths) {
        for (const double gap : {-2e-9, -1e-9, -1e-12, 0.0, 1e-12, 2e-9})
            edges.push_back(eighths / 8.0 + gap);
    }
    using Limits = std::numeric_limits<double>;
    // Apart, as a block with a time that is not finite is left to the scalar code.
    lists.push_back({1e15, 1e-40, -1e15, Limits::max(), Limits::lowest(), 1e-300, 0.3, 1e9});
    for (const double odd : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()})
        lists.emplace_back(randomNumbers(600, 0, length))[300] = odd;
    return lists;
}

/// The first value from `sample` or a cursor that differs from a plain call's. Empty if none does.
QString firstDifference(const std::string &members, double length)
{
    const NamedCurve curve = curveOf(members);
    static NamedCurve::Cursor cursor; // So that it comes from another curve at first.
    for (const std::vector<double> &times : timesAround(length)) {
        std::vector<double> values(times.size());
        std::vector<double> inPlace = times;
        curve.sample(times, values);
        curve.sample(inPlace, inPlace);
        for (std::size_t i = 0; i < times.size(); ++i) {
            for (const double value : {values[i], inPlace[i], curve(times[i], cursor)}) {
                if (value != curve(times[i]))
                    return QString::asprintf("at %.17g: %.17g, not %.17g", times[i], value, curve(times[i]));
            }
        }
    }
    return {};
}

/// "n" has these copies and a child, "tip". Both have tracks of every kind of source.
Scene crowdOf(const std::string &copies, const std::string &loop)
{
    return sceneOf(lettersSheet() + R"('clips': [{'name': 'c', 'frames': [
            {'frame': 'A', 'duration': 0.3}, {'frame': 'B', 'duration': 0.2}]}],
        'nodes': [{'name': 'tip', 'parent': 'n', 'x': 5}, {'name': 'n', 'path': 'M0 0 Q9 9 20 0', 'orient': true)"
                   + copies + "}], 'animations': [{'name': 'a', 'duration': 3, 'loop': '" + loop + R"(', 'tracks': [
        {'node': 'n', 'property': 'rotation', 'curve': {'wave': {'shape': 'sine', 'period': 0.7}}, 'gain': 800, 'alternate': true},
        {'node': 'n', 'property': 'rotation', 'add': true, 'curve': {'noise': {'frequency': 3}}, 'speed': -2, 'delay': 1},
        {'node': 'n', 'property': 'progress', 'curve': {'wave': {'shape': 'triangle'}}},
        {'node': 'n', 'property': 'opacity', 'curve': {'wave': {'shape': 'saw'}}, 'gain': 2},
        {'node': 'n', 'property': 'frame', 'clip': 'c'},
        {'node': 'n', 'property': 'stretch', 'curve': {'bounce': {'height': 9, 'gravity': 99, 'restitution': 0.7}}, 'impacts': 0.2, 'offset': 1},
        {'node': 'n', 'property': 'tint', 'curve': {'keys': [{'time': 0, 'value': '#ff8000'}, {'time': 2, 'value': '#0040ff'}]}},
        {'node': 'tip', 'property': 'flipX', 'curve': {'keys': [{'time': 0, 'value': true}, {'time': 1, 'value': false}]}},
        {'node': 'tip', 'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': 'C'}, {'time': 2, 'value': 'D'}]}},
        {'node': 'tip', 'property': 'x', 'curve': {'wave': {'shape': 'square'}}, 'follow': {'smooth': 5}},
        {'node': 'tip', 'property': 'y', 'curve': {)"
                   + variedKeys(9) + R"(}}]},
        {'name': 'b', 'duration': 1, 'loop': 'loop', 'tracks': [
            {'node': 'tip', 'property': 'scale', 'curve': {'wave': {'shape': 'sine'}}}]}])");
}

/// Every copy in `many` must be posed exactly as `lone(lag)` poses the only one.
template<class Lone>
void compareCopies(const Pose &many, const Lone &lone)
{
    const auto &instances = detail::Access::data(many.scene()).instances; // Those of "n" come first.
    for (std::size_t copy = 0; copy < many.scene().copyCount("n"); ++copy) {
        const Pose &one = lone(instances[copy].lag);
        QVERIFY2(many.node("n", copy) == one.node("n") && many.node("tip", copy) == one.node("tip"),
                 qPrintable(QString::number(copy)));
    }
}

} // namespace

/// Each test runs on every instruction set that this machine has.
class VectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
#ifdef FLIPTWEEN_HIGHWAY
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (const qint64 target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << target;
    }

    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }
#endif

    void keysEqualSingleCalls()
    {
        // Either side of what fits in one and two vectors of each width, and of the longest run that is counted.
        for (const int count : {1, 2, 3, 4, 7, 8, 15, 16, 31, 47, 48, 600})
            QCOMPARE(firstDifference(variedKeys(count), count / 2.0), "");
    }

    void aCursorUsesNoGuessThatItMadeForAnotherCurve()
    {
        const auto reaching = [](const std::string &reach) {
            return curveOf("'keys': [{'time': 0, 'value': 0, 'out': [" + reach + ", 0]}, {'time': 1, 'value': 9}]");
        };
        const std::array curves{reaching("0.6"), reaching("0.601")};
        NamedCurve::Cursor cursor;
        for (std::size_t i = 0; i < 100; ++i) {
            const double time = static_cast<double>(i) / 100;
            QVERIFY(curves[i / 5 % 2](time, cursor) == curves[i / 5 % 2](time));
        }
    }

    void extrapolationEqualsSingleCalls()
    {
        for (const std::string rule : {"loop", "pingpong", "offset", "linear"}) {
            QCOMPARE(firstDifference(variedKeys(12) + ", 'before': '" + rule + "'", 20), "");
            QCOMPARE(firstDifference(variedKeys(50) + ", 'after': '" + rule + "'", 90), "");
        }
    }

    void otherCurvesEqualSingleCalls()
    {
        for (const char *members :
             {"'wave': {'shape': 'sine', 'period': 0.75}", "'wave': {'shape': 'sine', 'ease': 'steps(3)'}",
              "'wave': {'shape': 'saw'}", "'noise': {}", "'formula': '1 / t'"})
            QCOMPARE(firstDifference(members, 5), "");
    }

    void anglesEqualSingleCalls()
    {
        std::vector<double> degrees{1e15, -1e15, 1e300, 3.7e18};
        for (int eighths = -16; eighths <= 16; ++eighths)
            degrees.push_back(45 * eighths);
        std::ranges::copy(randomNumbers(500, -1000, 1000), std::back_inserter(degrees));
        std::vector<double> cosines(degrees.size());
        std::vector<double> sines(degrees.size());
        vectorised::unitVectors(degrees, cosines, sines);
        for (std::size_t i = 0; i < degrees.size(); ++i)
            QVERIFY2(unitVector(degrees[i]) == (Vec2{cosines[i], sines[i]}), qPrintable(QString::number(degrees[i])));
    }

    void copiesEqualLoneNodes()
    {
        for (const char *loop : {"once", "loop", "pingpong"}) {
            Pose many(crowdOf(", 'copies': {'count': 301, 'phase': 7}", loop));
            Pose one(crowdOf("", loop));
            many.sample("a", 2.9);
            compareCopies(many, [&](double lag) -> const Pose & {
                one.sample("a", 2.9 - lag);
                return one;
            });
        }
    }

    void copiesDifferInAnyOneProperty()
    {
        for (const Property property : allProperties) {
            const std::array ends{"0.2", "0.9", "true", "false", "'A'", "'B'", "'#ff8000'", "'#0040ff'"};
            const auto kind = static_cast<std::size_t>(kindOf(property));
            const auto sceneWith = [&](const std::string &copies) {
                return sceneOf(lettersSheet() + "'nodes': [{'name': 'n', 'path': 'M0 0 L9 9'" + copies
                                   + "}, {'name': 'tip', 'parent': 'n'}], 'animations': [{'name': 'a', 'duration': 2, "
                                     "'tracks': [{'node': 'n', 'property': '"
                                   + std::string(nameOf(property)) + "', 'curve': {'keys': [{'time': 0, 'value': "
                                   + ends.at(2 * kind) + "}, {'time': 1, 'value': " + ends.at(2 * kind + 1) + "}]}}]}]",
                               infoOf(property).since);
            };
            Pose many(sceneWith(", 'copies': {'count': 20, 'stagger': 0.1}"));
            Pose one(sceneWith(""));
            many.sample("a", 2);
            const auto stateOf = [&](std::size_t copy) {
                const NodeDetails &more = many.details("n", copy);
                return std::tuple(many.node("n", copy), more.order, more.reachWeight, more.flash, more.flashColor);
            };
            QVERIFY(stateOf(0) != stateOf(19));
            compareCopies(many, [&](double lag) -> const Pose & {
                one.sample("a", 2 - lag);
                return one;
            });
        }
    }

    void noBlockOfCopiesInheritsFromTheLast()
    {
        for (const std::string track : {"'property': 'rotation'", "'property': 'x'", "'property': 'x', 'add': true"}) {
            const auto sceneWith = [&](const std::string &copies) {
                const QString members = "'nodes': [{'name': 'n', 'x': 5%1}, {'name': 'tip', 'parent': 'n', 'y': 2}], "
                                        "'animations': [{'name': 'a', 'duration': 9, 'tracks': [{'node': 'n', %2, "
                                        "'curve': {'formula': '1 + t'}}]}]";
                return sceneOf(members.arg(qText(copies), qText(track)).toStdString());
            };
            Pose many(sceneWith(", 'copies': {'count': 600, 'phase': 7}"));
            Pose one(sceneWith(""));
            many.sample("a", 8);
            compareCopies(many, [&](double lag) -> const Pose & {
                one.sample("a", 8 - lag);
                return one;
            });
        }
    }

    void eachOfManyNodesFindsItsOwnTracks()
    {
        // Children come before their parents, and every fifth node has no track.
        QStringList nodes;
        QStringList tracks;
        for (int i = 0; i < 40; ++i) {
            nodes << QString("{'name': 'n%1'%2}").arg(i).arg(i % 7 == 0 ? ", 'parent': 'n39'" : "");
            if (i % 5 != 0)
                tracks << QString("{'node': 'n%1', 'property': 'x', 'curve': {'formula': '%1 * t'}}").arg(i);
        }
        const QString members =
            "'nodes': [%1], 'animations': [{'name': 'a', 'duration': 3, 'loop': 'loop', 'tracks': [%2]}]";
        Pose pose(sceneOf(members.arg(nodes.join(", "), tracks.join(", ")).toStdString()));
        pose.sample("a", 5);
        for (int i = 0; i < 40; ++i)
            QCOMPARE(pose.node("n" + std::to_string(i)).x, i % 5 == 0 ? 0 : 2 * i);
    }

    void mixedCopiesEqualLoneNodes()
    {
        // Lags in 64ths of a second, so that seeking back by one rounds nothing.
        Player many(crowdOf(", 'copies': {'count': 301, 'stagger': 0.015625}", "loop"));
        Player one(crowdOf("", "loop"));
        const auto mix = [](Player &player) {
            player.moveTo("n", {30, 40});
            player.advance(0.1);
            return std::array{player.blend("a", {.fade = 0, .weight = 0.7}), player.blend("b", {.fade = 0}),
                              player.layer("a", {.fade = 0, .weight = 0.8})};
        };
        mix(many);
        const auto plays = mix(one);
        compareCopies(many.pose(), [&](double lag) -> const Pose & {
            for (const PlayId play : plays)
                one.seek(play, -lag);
            return one.pose();
        });
    }

    void refusesSpansOfDifferentSizes()
    {
        std::vector<double> numbers(3);
        const NamedCurve curve = curveOf("'noise': {}");
        QCOMPARE(errorOf([&] { curve.sample(numbers, std::span(numbers).first(2)); }),
                 "there are 3 times, but room for 2 values");
        QCOMPARE(errorOf([&] { curve.sample({}, {}); }), "");
    }
};

FLIPTWEEN_SUITE(VectorTest)
#include "vector_test.moc"
