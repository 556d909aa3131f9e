#include "authoring/edit/curves/fit.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/track_shape.h"
#include "authoring/edit/tracks/tracks.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class ConvertTest : public QObject {
    Q_OBJECT

    static constexpr auto looping = "'duration': 1, 'loop': 'loop'";

    static Seam seamIn(Project &project)
    {
        checkedScene(project);
        const CompiledProject scene(project);
        return seamOf(*TrackShape::of(scene, trackAt(project).id));
    }

    /// Six keys around [0, 1], with any eases, handles, jumps and repeats.
    static Project tangle(int seed)
    {
        int draws = 0;
        const auto below = [&](std::size_t count) {
            return static_cast<std::size_t>(seededRandom(seed, draws++) * static_cast<double>(count));
        };
        const auto share = [&] { return static_cast<double>(below(40)) / 40; };
        Project project = projectWithKeys("{'time': 0, 'value': 0}", looping);
        KeyedCurve &curve = curveAt(project);
        const auto rule = static_cast<Extrapolation>(below(4));
        curve = {{}, rule, rule};
        double time = share() / 2 - 0.25;
        for (int i = 0; i < 6; ++i) {
            Key key{project.newId<Key>(), time, 10 * share()};
            if (below(2) == 0)
                key.ease = namedEases()[below(namedEases().size())];
            if (below(2) == 0) {
                key.in = Vec2{-0.01 - share() / 3, 4 * share() - 2};
                key.out = Vec2{0.01 + share() / 3, 4 * share() - 2};
            }
            curve.keys.edit().push_back(key);
            time += static_cast<double>(below(8)) / 20;
        }
        return project;
    }

private Q_SLOTS:
    void fitsAJumpWhereTimesAreCoarse()
    {
        // Near 1e15, neighbouring times are 0.125 s apart.
        constexpr double start = 1e15 - 1000;
        const auto step = [](double time) { return time < start + 333.3 ? 0.0 : 100.0; };
        const std::vector<Key> keys = edit::fitKeys(step, {start, start + 1000}, 0.1);
        QCOMPARE(keys.front().number(), 0.0);
        QCOMPARE(keys.back().number(), 100.0);
        const auto firstHigh = std::ranges::find_if(keys, [](const Key &key) { return key.number() > 50; });
        COMPARE_NEAR(firstHigh->time - start, 333.3, 0.25);
    }

    void aJumpThatAnotherTrackMakesUpForIsNoSeam()
    {
        Project project = projectWithKeys("{'time': 0, 'value': 0}, {'time': 1, 'value': 5}", looping);
        QCOMPARE(seamIn(project), Seam::ValueJumps);
        Track &lift = trackOf(project, duplicateTrack(project, trackAt(project).id));
        lift.add = true;
        lift.gain = -1;
        QCOMPARE(seamIn(project), Seam::Smooth);
    }

    void anyKeysCanBeCutConvertedAndClosed()
    {
        QStringList faults;
        for (int seed = 0; seed < 300; ++seed) {
            const Project start = tangle(seed);
            const auto expect = [&](bool holds, const char *what) {
                if (!holds)
                    faults << QString("%1 %2").arg(what).arg(seed);
            };
            // Off round times: at the instant of a jump, a curve played backwards shows the other side.
            const auto gapTo = [&](const Project &edited) {
                return largestGap(motionOf(edited), motionOf(start), 1e-5, 1 + 1e-5);
            };
            Project cut = start;
            insertKey(cut, curveAt(cut), 0.37, {});
            expect(gapTo(cut) <= 0.02, "cut");

            Project converted = start;
            convertToKeys(converted, trackAt(converted).id, 0.05);
            expect(gapTo(converted) <= 0.05, "convert");

            Project closed = start;
            closeSeam(closed, trackAt(closed).id);
            expect(seamIn(closed) == Seam::Smooth, "close");
            const auto zero = [](double) { return 0; };
            expect(largestGap(motionOf(closed), zero, 0, 1) <= 3 * largestGap(motionOf(start), zero, 0, 1), "spike");
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(", ")));
    }

    void aCubicNeedsTwoKeys()
    {
        const KeyedCurve curve{fitKeys([](double t) { return t * t * t; }, {0, 3}, 0.01)};
        QCOMPARE(keysText(curve), "0:0 3:27");
        COMPARE_NEAR(curve.keys[0].out->y, 0, 0.01);
        COMPARE_NEAR(curve.keys[1].in->y, -27, 0.01);
    }

    void aJumpBecomesTwoKeysAtItsTime()
    {
        const KeyedCurve curve{fitKeys([](double t) { return t < 1.0 / 3 ? 1 : 5; }, {0, 1}, 0.01)};
        QCOMPARE(keysText(curve), "0:1 0.333333333333:1 0.333333333333:5 1:5");
    }

    void endlessDetailIsRefused()
    {
        VERIFY_MENTIONS(errorOf([] { fitKeys([](double t) { return std::sin(1e9 * t * t); }, {0, 1}, 0.01); }),
                        "too much detail");
    }

    /// The limits on keys are those of a key on each peak and kink and two on each jump, with some to spare.
    void staysWithinTheTolerance_data()
    {
        QTest::addColumn<QString>("track");
        QTest::addColumn<int>("mostKeys");
        const auto row = [](const char *name, const QString &track, int mostKeys) {
            QTest::newRow(name) << track << mostKeys;
        };
        const QString wave = "'gain': 10, 'curve': {'wave': {'shape': '%1', 'period': %2}}";
        row("sine", wave.arg("sine", "1"), 5);
        row("triangle", wave.arg("triangle", "0.5"), 9);
        row("saw", wave.arg("saw", "0.4"), 11);
        row("square", wave.arg("square", "0.6666666666666666"), 13);
        row("slow square", "'speed': 0.1, 'delay': 0.2, " + wave.arg("square", "0.08"), 12);
        row("hops",
            "'gain': 10, 'alternate': true, 'curve': {'wave': {'shape': 'triangle', 'period': 0.5, 'ease': "
            "'easeOutQuad'}}",
            9);
        row("bounce", "'curve': {'bounce': {'height': 10, 'gravity': 500, 'restitution': 0.6}}", 14);
        row("impacts",
            "'gain': 10, 'impacts': 0.1, 'curve': {'bounce': {'height': 10, 'gravity': 80, 'restitution': 0.5, "
            "'restSpeed': 8}}",
            14);
        row("noise", "'gain': 10, 'curve': {'noise': {'seed': 3, 'frequency': 4}}", 25);
        row("formula", "'curve': {'formula': '10 * sin(9 * t) / (1 + 3 * t)'}", 12);
        row("root", "'curve': {'formula': '10 * sqrt(abs(t - 1))'}", 10);
        row("floor", "'curve': {'formula': 'floor(3.5 * t + 0.0000001)'}", 15);
        row("spring", "'follow': {'spring': {'duration': 0.5, 'bounce': 0.6}}, " + wave.arg("square", "2"), 12);
        row("smooth", "'follow': {'smooth': 9, 'from': 10}, 'curve': {'formula': '0'}", 5);
        row("steps", "'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'steps(7)'}, {'time': 2, 'value': 7}]}", 15);
        row("last hold", "'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'hold'}, {'time': 2, 'value': 7}]}", 3);
        QStringList dense;
        for (int i = 0; i <= 120; ++i)
            dense << QString("{'time': %1, 'value': %2, 'ease': 'linear'}").arg(i / 60.0).arg(10 * std::sin(i / 20.0));
        row("dense", "'curve': {'keys': [" + dense.join(", ") + "]}", 8);
    }
    void staysWithinTheTolerance()
    {
        QFETCH(QString, track);
        QFETCH(int, mostKeys);
        for (const char *loop : {"once", "loop"}) {
            const Project start =
                projectWithX(track.toStdString(), std::string("'duration': 2, 'loop': '") + loop + "'");
            for (const double tolerance : {0.15, 0.002}) {
                Project project = start;
                convertToKeys(project, trackAt(project).id, tolerance);
                COMPARE_NEAR(largestGap(motionOf(project), motionOf(start), 0, 2), 0, tolerance);
                const KeyedCurve &curve = curveAt(project);
                QVERIFY2(tolerance < 0.1 || std::ssize(curve.keys) <= mostKeys, qPrintable(keysText(curve)));
                QVERIFY(trackAt(project).gain == 1 && !trackAt(project).follow);
            }
        }
    }

    void aLoopEndsOnTheValueThatItRunsInto()
    {
        Project project =
            projectWithX("'gain': 360, 'speed': 0.1, 'curve': {'wave': {'shape': 'saw', 'period': 0.1}}", looping);
        COMPARE_NEAR(usualTolerance(project, trackAt(project).id), 3.6, 0.01);
        convertToKeys(project, trackAt(project).id, 0.1);
        QCOMPARE(keysText(curveAt(project)), "0:0 1:360");
    }

    void impactsStillFireOnce()
    {
        // It lands after sqrt(2 h / g) = 0.5 s, and at half the speed after 0.5 s more.
        Project project = projectWithX(
            "'impactEvent': 'thud', 'curve': {'bounce': {'height': 10, 'gravity': 80, 'restitution': 0.5}}",
            "'duration': 1.1");
        Track twin = trackAt(project);
        twin.id = project.newId<Track>();
        twin.delay = 0.2;
        project.animations.front().tracks.push_back(twin);
        convertToKeys(project, trackAt(project).id, 0.1);
        const auto &events = project.animations.front().events;
        QCOMPARE(namesText(events), "thud thud");
        COMPARE_NEAR(events[0].time, 0.5, 1e-9);
        COMPARE_NEAR(events[1].time, 1, 1e-9);
    }

    void closesSeams_data()
    {
        QTest::addColumn<QString>("curve");
        QTest::addColumn<bool>("valueJumps");
        const QString two = "'keys': [{'time': 0, 'value': 0, 'ease': '%1'}, {'time': %2, 'value': 10}]";
        for (const char *name : {"linear", "hold", "bezier", "ease-in", "easeOutBounce", "steps(4)"})
            QTest::newRow(name) << two.arg(name, "1") << (name != QString("hold"));
        QTest::newRow("short") << two.arg("linear", "0.5") << true;
        QTest::newRow("long") << two.arg("easeInOutSine", "1.5") << true;
        QTest::newRow("noise") << "'noise': {'seed': 1, 'frequency': 3}" << true;
        QTest::newRow("saw") << "'wave': {'shape': 'saw', 'period': 0.5}" << true;
        QTest::newRow("triangle") << "'wave': {'shape': 'triangle'}" << false;
        QTest::newRow("arch") << "'formula': 't * (1 - t)'" << false;
    }
    void closesSeams()
    {
        QFETCH(QString, curve);
        QFETCH(bool, valueJumps);
        Project project = projectWithX("'gain': 2, 'curve': {" + curve.toStdString() + "}", looping);
        const double start = motionOf(project)(0);
        QCOMPARE(seamIn(project) == Seam::ValueJumps, valueJumps);
        closeSeam(project, trackAt(project).id);
        QCOMPARE(seamIn(project), Seam::Smooth);
        const TimeFunction x = motionOf(project);
        const double h = 1e-6;
        COMPARE_NEAR(x(0), start, 1e-9);
        COMPARE_NEAR((x(h) - x(0)) / h, (x(0) - x(1 - h)) / h, 0.05);
    }

    void onlyLoopsHaveSeams()
    {
        Project once = projectWithX("'curve': {'formula': 't'}");
        QCOMPARE(seamIn(once), Seam::Smooth);
        Project kinked = projectWithX("'curve': {'wave': {'shape': 'triangle'}}", looping);
        QCOMPARE(seamIn(kinked), Seam::SpeedJumps);
    }

    void aWaveIsRetimedToWholeCycles()
    {
        Project project = projectWithX("'curve': {'wave': {'shape': 'sine', 'period': 0.3}}", looping);
        closeSeam(project, trackAt(project).id);
        QVERIFY(!project.curveOf(trackAt(project))->keyed());
        COMPARE_NEAR(
            largestGap(motionOf(project), [](double t) { return (1 - std::cos(6 * pi * t)) / 2; }, 0, 1), 0, 1e-9);
    }

    void aSpinKeepsItsTurns()
    {
        Project project = projectOf(oneTrack("'property': 'rotation', 'curve': {'keys': [{'time': 0, 'value': 0, "
                                             "'ease': 'linear'}, {'time': 1, 'value': 700}]}",
                                             looping));
        QCOMPARE(seamIn(project), Seam::ValueJumps);
        closeSeam(project, trackAt(project).id);
        COMPARE_NEAR(
            largestGap(motionOf(project, &NodePose::rotation), [](double t) { return 720 * t; }, 0, 0.99), 0, 1e-3);
    }

    void closingKeepsTheBouncesOfAnEase()
    {
        Project project = projectWithKeys(
            "{'time': 0, 'value': 0}, {'time': 0.2, 'value': 10, 'ease': 'easeOutBounce'}, {'time': 1, 'value': 0}",
            looping);
        const TimeFunction was = motionOf(project);
        closeSeam(project, trackAt(project).id);
        QCOMPARE(seamIn(project), Seam::Smooth);
        COMPARE_NEAR(largestGap(motionOf(project), was, 0.2, 0.9), 0, 0.02);
    }
};

FLIPTWEEN_SUITE(ConvertTest)
#include "convert_test.moc"
