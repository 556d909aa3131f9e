#include "authoring/export/baking/bake.h"
#include "authoring/export/baking/trace.h"
#include "tests/authoring/projects.h"

#include <random>

using namespace fliptween;
using namespace fliptween::test;

class BakeTest : public QObject {
    Q_OBJECT

    /// As a game gets it: through its file.
    static Project baked(const Project &project, double tolerance = 0.05, QStringList *warnings = nullptr,
                         bool isFitted = false)
    {
        const BakedFor player = isFitted ? BakedFor::WebPlayer : BakedFor::AnyEngine;
        return readProject(writeProject(bake(project, {.tolerance = tolerance, .player = player}, {}, warnings)));
    }

    static QString bakedKeys(const std::string &track, const std::string &animation = "'duration': 1")
    {
        Project project = baked(projectWithX(track, animation));
        return keysText(curveAt(project));
    }

    /// The largest difference, as a share of what `tolerance` allows.
    static double strain(const NodePose &a, const NodePose &b, double tolerance)
    {
        if (a.frame != b.frame || a.visible != b.visible)
            return 1000;
        const double tint = std::max({std::abs(a.tint.red - b.tint.red), std::abs(a.tint.green - b.tint.green),
                                      std::abs(a.tint.blue - b.tint.blue)});
        return std::max(
            {std::max(std::hypot(a.x - b.x, a.y - b.y), std::abs(a.rotation - b.rotation)) / tolerance,
             std::max({std::abs(a.scaleX - b.scaleX), std::abs(a.scaleY - b.scaleY), std::abs(a.opacity - b.opacity)})
                 / (tolerance / 10),
             tint / std::max(tolerance / 10, 1.0 / 255)});
    }

    /// Where the bake first strays, if it does: over two passes, at round times, where curves jump, and between them.
    /// It may be `slack` seconds early or late.
    static QString firstStray(const Project &project, double tolerance, bool isFitted, int steps, double slack = 0)
    {
        Pose before(checkedScene(project));
        Pose after(checkedScene(baked(project, tolerance, nullptr, isFitted)));
        const Scene &scene = before.scene();
        const auto strayNodes = [&](const std::string &animation, double time) {
            after.sample(animation, time);
            QSet<QString> strays;
            for (const std::string &node : scene.nodes()) {
                for (std::size_t copy = 0; copy < scene.copyCount(node); ++copy) {
                    const std::string name = copy == 0 ? node : node + '#' + std::to_string(copy);
                    if (!(strain(before.node(node, copy), after.node(name), tolerance) <= 1))
                        strays << qText(name);
                }
            }
            return strays;
        };
        for (const std::string &animation : scene.animations()) {
            for (int i = 0; i <= 4 * steps; ++i) {
                const double time = scene.duration(animation) * (i % 2 == 0 ? i : i + std::sin(i)) / (2 * steps);
                before.sample(animation, time);
                QSet<QString> strays = strayNodes(animation, time);
                if (!strays.isEmpty())
                    strays &= strayNodes(animation, time - slack) & strayNodes(animation, time + slack);
                if (!strays.isEmpty())
                    return QString("%1 in %2 at %3")
                        .arg(*strays.begin(), qText(animation), QString::number(time, 'g', 15));
            }
        }
        return {};
    }

    static std::string randomCurve(std::mt19937 &random)
    {
        const auto pick = [&](std::vector<std::string> options) { return options[random() % options.size()]; };
        const auto ease = [&] {
            return pick({"bezier", "linear", "hold", "steps(3)", "steps(4, jump-both)", "easeOutElastic",
                         "easeInBounce", "easeInOutCirc", "easeOutExpo", "spring(0.8)", "linear(0, 1 2%, 0 4%, 1)"});
        };
        const auto rule = [&] { return pick({"hold", "loop", "pingpong", "offset", "linear"}); };
        const auto value = [&] { return pick({"0", "1", "0.3", "-0.4", "0.75"}); };
        return pick({"{'before': '" + rule() + "', 'after': '" + rule()
                         + "', 'keys': [{'time': 0.1, 'value': " + value() + ", 'ease': '" + ease()
                         + "'}, {'time': " + pick({"0.1", "0.25", "0.4"}) + ", 'value': " + value() + ", 'ease': '"
                         + ease() + "'}, {'time': 0.4, 'value': " + value() + "}]}",
                     "{'wave': {'period': 0.3, 'shape': '" + pick({"sine", "triangle", "saw", "square"})
                         + "', 'ease': '" + ease() + "'}}",
                     pick({"{'noise': {'frequency': 9}}", "{'formula': 'abs(sin(9*t)) * (t % 0.35)'}",
                           "{'bounce': {'height': 1, 'gravity': 90, 'restitution': 0.6}}"})});
    }

private Q_SLOTS:
    void everyFeatureStaysWithinTheTolerance_data()
    {
        QTest::addColumn<double>("tolerance");
        QTest::addColumn<bool>("isFitted");
        for (const double tolerance : {0.002, 0.05, 1.0}) {
            QTest::addRow("%g", tolerance) << tolerance << false;
            QTest::addRow("%g, fitted", tolerance) << tolerance << true;
        }
    }
    void everyFeatureStaysWithinTheTolerance()
    {
        QFETCH(double, tolerance);
        const Project project = readProject(sourceText("tests/consumers/projects/features.flip.json").toStdString());
        QFETCH(bool, isFitted);
        QCOMPARE(firstStray(project, tolerance, isFitted, 360), "");
    }

    void randomMotionStaysWithinTheTolerance()
    {
        for (int seed = 0; seed < 240; ++seed) {
            std::mt19937 random(static_cast<unsigned>(seed));
            const auto pick = [&](std::vector<std::string> options) { return options[random() % options.size()]; };
            std::string members =
                "'nodes': [{'name': 'n', 'path': 'M0 0 h9 l1 1 a5 5 0 0 1 0 9 M20 0 v9', 'orient': true";
            members +=
                pick({"", ", 'copies': {'count': 2, 'stagger': 0.25}", ", 'copies': {'count': 2, 'stagger': -0.3}"});
            members += "}], 'animations': [{'name': 'a', 'duration': 1, 'loop': '";
            members += pick({"once", "loop", "pingpong"}) + "', 'tracks': [";
            for (const char *end : {"}, ", "}]}]"}) {
                members += "{'node': 'n', 'property': ";
                members += pick({"'x', 'gain': 40, 'add': true", "'rotation', 'gain': 90", "'progress'", "'visible'",
                                 "'stretch', 'gain': 0.05, 'offset': 1", "'opacity'", "'flipX'",
                                 "'tint', 'gain': 3, 'palette': ['#f00', '#0f0']"});
                members += pick({"", "", ", 'speed': -1.5", ", 'delay': 0.2", ", 'alternate': true",
                                 ", 'follow': {'spring': {'duration': 0.1, 'bounce': 0.7}}"});
                members += ", 'curve': " + randomCurve(random) + end;
            }
            // Where a number just reaches a switch's 0.5, rounding decides which side has that instant.
            const QString stray = firstStray(projectOf(members), 0.05, seed >= 120, 200, 1e-8);
            QVERIFY2(stray.isEmpty(), qPrintable(stray + " of " + qText(members)));
        }
    }

    void farPointsStayWithinTwiceTheTolerance_data()
    {
        QTest::addColumn<QString>("track");
        QTest::newRow("position") << "'property': 'x', 'gain': 30";
        QTest::newRow("angle") << "'property': 'rotation', 'gain': 90";
        QTest::newRow("scale") << "'property': 'scale', 'offset': 1";
    }
    void farPointsStayWithinTwiceTheTolerance()
    {
        QFETCH(QString, track);
        const Project project = projectOf(R"('nodes': [{'name': 'zoom', 'scale': 5}, {'name': 'n', 'parent': 'zoom'},
            {'name': 'tip', 'parent': 'n', 'x': 60}], 'animations': [{'name': 'a', 'duration': 1, 'tracks': [
            {'node': 'n', 'curve': {'wave': {'shape': 'sine'}}, )"
                                          + track.toStdString() + "}]}]");
        const auto tipOf = [](const Project &of) {
            return [pose = std::make_shared<Pose>(compile(of))](double time) {
                pose->sample("a", time);
                return pose->node("tip").world.e;
            };
        };
        COMPARE_NEAR(largestGap(tipOf(project), tipOf(baked(project)), 0, 1), 0, 0.1);
    }

    void aFittedBezierIsFoundAgain()
    {
        Project project = baked(projectWithX("'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'cubic-bezier(0.5, "
                                             "-0.3, 0.4, 1.2)'}, {'time': 1, 'value': 60}]}"),
                                0.05, nullptr, true);
        QCOMPARE(curveAt(project).keys.size(), 2U);
        COMPARE_NEAR(curveAt(project).keys[0].out.value_or(Vec2()).x, 0.5, 0.02);
        COMPARE_NEAR(curveAt(project).keys[1].in.value_or(Vec2()).x, -0.6, 0.02);
    }

    void aSpikeBetweenFramesIsKept()
    {
        const Project project = projectWithX("'curve': {'formula': '50 * exp(-((t - 0.50437) * 2000)^2)'}");
        COMPARE_NEAR(motionOf(baked(project))(0.50437), 50, 0.05);
    }

    void straightLinesAndJumpsTakeOnlyTheirOwnKeys()
    {
        QCOMPARE(bakedKeys("'curve': {'formula': '3 + 20 * t'}"), "0:3 1:23");
        QCOMPARE(bakedKeys("'gain': 8, 'curve': {'wave': {'shape': 'triangle'}}"), "0:0 0.5:8 1:0");
        QCOMPARE(bakedKeys("'gain': 8, 'curve': {'wave': {'shape': 'saw', 'period': 0.8}}"), "0:0 0.8:8 0.8:0 1:2");
        QCOMPARE(bakedKeys("'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'steps(4)'}, {'time': 1, 'value': 8}]}"),
                 "0:0 0.25:2 0.5:4 0.75:6 1:8");
        QCOMPARE(bakedKeys("'curve': {'formula': '5 * step(0.3217, t)'}"), "0:0 0.3217:5");
    }

    void aParabolaTakesNearlyTheFewestKeys()
    {
        // A chord of h seconds is a h² / 8 from a parabola of acceleration a. Each axis gets 1 / √2 of the tolerance.
        const double fewest = 1 / std::sqrt(8 * 0.05 / std::numbers::sqrt2 / 400) + 1;
        Project project = baked(projectWithX("'curve': {'formula': '200 * t^2'}"));
        QVERIFY2(static_cast<double>(curveAt(project).keys.size()) < 1.15 * fewest,
                 qPrintable(keysText(curveAt(project))));
    }

    void sharedCurvesGoOnAsTheyDid_data()
    {
        QTest::addColumn<QString>("curve");
        const QString keys =
            "'keys': [{'time': 0.2, 'value': 1, 'out': [0.1, 3]}, {'time': 0.7, 'value': 9, 'in': [-0.1, 1]}]";
        for (const char *rule : {"hold", "loop", "pingpong", "offset", "linear"})
            QTest::newRow(rule) << QString("'before': '%1', 'after': '%1', ").arg(rule) + keys;
        QTest::newRow("wave") << "'wave': {'shape': 'saw', 'period': 0.3, 'ease': 'easeOutBack'}";
        QTest::newRow("square") << "'wave': {'shape': 'square', 'period': 0.5}";
        QTest::newRow("ball") << "'bounce': {'height': 9, 'gravity': 90, 'restitution': 0.7}";
        QTest::newRow("endless ball") << "'bounce': {'height': 9, 'gravity': 90, 'restitution': 1}";
        QTest::newRow("one key") << "'keys': [{'time': 1, 'value': 4}]";
    }
    void sharedCurvesGoOnAsTheyDid()
    {
        QFETCH(QString, curve);
        const Project project = projectOf("'curves': [{'name': 'c', " + curve.toStdString() + "}]");
        QStringList warnings;
        // Games scale a curve, so one that spans under 10 is baked ten times as finely.
        COMPARE_NEAR(
            largestGap(compile(project).curve("c"), compile(baked(project, 0.05, &warnings)).curve("c"), -21, 21), 0,
            0.005);
        QCOMPARE(warnings, QStringList());
    }

    void whatIsLostIsNamed()
    {
        const Project project = projectOf(R"('curves': [{'name': 'wind', 'noise': {}},
            {'name': 'vast', 'keys': [{'time': 0, 'value': 0}, {'time': 1, 'value': 1e12}]}],
            'nodes': [{'name': 'cow', 'chase': {'smooth': 3}}])");
        QStringList warnings;
        bake(project, {0.05}, {}, &warnings);
        QCOMPARE(warnings.size(), 3);
        VERIFY_MENTIONS(warnings[0], "cow");
        VERIFY_MENTIONS(warnings[0], "--fitted");
        VERIFY_MENTIONS(warnings[1], "wind");
        VERIFY_MENTIONS(warnings[2], "vast");
        warnings.clear();
        QVERIFY(bake(project, {.keepsSharedCurves = false}, {}, &warnings).curves.empty());
        QCOMPARE(warnings.size(), 1);
    }

    void aChaseThatBakingWouldShiftIsNamed()
    {
        QStringList warnings;
        bake(projectOf("'nodes': [{'name': 'cow', 'chase': {'smooth': 3}}, {'name': 'fly', 'chase': {'smooth': 3}, "
                       "'path': 'M0 0 h9'}]"),
             {.player = BakedFor::EveryWebPlayer}, {}, &warnings);
        QCOMPARE(warnings.size(), 1);
        VERIFY_MENTIONS(warnings[0], "fly");
    }

    void eventsMoveToTheAnimation()
    {
        const Project project = baked(projectOf(lettersSheet() + R"(
            'clips': [{'name': 'c', 'frames': [{'frame': 'A', 'duration': 0.4, 'events': ['step']}]}],
            'nodes': [{'name': 'n'}], 'animations': [{'name': 'a', 'duration': 1, 'events': [{'time': 0.4, 'name': 'own'}],
            'tracks': [{'node': 'n', 'property': 'frame', 'clip': 'c'}, {'node': 'n', 'property': 'y', 'impactEvent': 'thud',
            'curve': {'bounce': {'height': 1, 'gravity': 8, 'restitution': 0}}}]}])"));
        QStringList events;
        for (const Marker &marker : project.animations[0].events)
            events << QString("%1:%2").arg(marker.time).arg(qText(marker.name));
        QCOMPARE(events.join(' '), "0:step 0.4:own 0.4:step 0.5:thud 0.8:step");
        QVERIFY(project.clips[0].frames[0].events.empty());
    }

    void copiesBecomeNodesWithFreeNames()
    {
        const Project project = baked(projectOf(R"('nodes': [{'name': 'n', 'copies': {'count': 3, 'step': [5, 0]}},
            {'name': 'n#1'}, {'name': 'hat', 'parent': 'n', 'x': 1}])"));
        QCOMPARE(namesText(project.nodes), "n n#1-2 n#2 n#1 hat hat#1 hat#2");
        QCOMPARE(Pose(compile(project)).node("hat#2").world.e, 11);
    }

    void reportsProgressAndStops()
    {
        const Project project = readProject(everythingText());
        const Progress progress;
        QCOMPARE(writeProject(bake(project, {0.05}, progress)), writeProject(bake(project, {0.05})));
        QCOMPARE(progress.fraction(), 1);
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, bake(project, {0.05}, progress));
    }

    void theLimitOnKeysNamesWhatTookTheMost()
    {
        baking::Context context{0.05, {}};
        Project project;
        for (const auto &[subject, count] :
             {std::pair{"first", 499'999U}, {"copies", 400'000U}, {"copies", 400'000U}, {"big", 700'000U}}) {
            context.subject = subject;
            context.countKeys(count, 2'000'000);
        }
        context.subject = "innocent";
        QCOMPARE(context.adopt(std::vector<Key>(1), project).keys.size(), 1U);
        VERIFY_MENTIONS(errorOf([&] { context.adopt(std::vector<Key>(1), project); }),
                        "more than 2000000 keys in all. copies takes the most so far, with 800000.");
    }

    void threadsShareTheLimitOnKeysAndCanBeStoppedAlone()
    {
        std::atomic<std::size_t> keys = 0;
        const Progress whole;
        baking::Context first{.tolerance = 0.05, .progress = whole.unseen(), .keysOfAllThreads = &keys};
        baking::Context second = first;
        first.countKeys(60, 100);
        QVERIFY_THROWS_EXCEPTION(baking::ThreadsHoldTooMany, second.countKeys(60, 100));
        first.progress.abandon();
        QVERIFY_THROWS_EXCEPTION(Cancelled, second.progress.report(0, 0));
        QVERIFY(!whole.isCancelled());
    }

    void aBakedReachFadesTheShortWay()
    {
        const auto overhead = [](const std::string &name, const std::string &x) {
            return "{'name': '" + name + "', 'duration': 1, 'tracks': [{'node': 'goal', 'property': 'x', 'curve': "
                   + "{'keys': [{'time': 0, 'value': " + x + "}]}}]}";
        };
        const Project project = projectOf("'nodes': [{'name': 'goal', 'y': -40}, {'name': 'arm', 'reach': "
                                          "{'target': 'goal', 'tip': [0, 30], 'bones': 1}}], 'animations': ["
                                              + overhead("left", "-5") + ", " + overhead("right", "5") + "]",
                                          2);
        Player player(checkedScene(baked(project)));
        player.blend("left", {.fade = 0, .weight = 0.5});
        player.blend("right", {.fade = 0, .weight = 0.5});
        COMPARE_NEAR(player.pose().node("arm").world.map({0, 30}).y, -30, 1e-3);
    }

    void tiesOfOrderSurvive()
    {
        Pose pose(checkedScene(baked(projectOf(R"('nodes': [{'name': 'a', 'order': 0.333333333333}, {'name': 'b'}],
            'animations': [{'name': 'x', 'duration': 1, 'tracks': [{'node': 'b', 'property': 'order', 'curve': {'keys':
                [{'time': 0, 'value': -1, 'ease': 'hold'}, {'time': 0.5, 'value': 0.333333333333}]}}]}])",
                                               2))));
        pose.sample("x", 0.6);
        QVERIFY(pose.details("a").drawOrder == pose.details("b").drawOrder); // Exactly, which QCOMPARE is not.
    }

    void aReachThatASkinWouldChangeIsNamed()
    {
        QStringList warnings;
        baked(projectOf(R"('sheets': [{'name': 's', 'image': 's.png', 'frames': [
                {'name': 'f', 'rect': [0, 0, 8, 8], 'points': {'grip': [1, 1]}},
                {'name': 'g', 'rect': [8, 0, 8, 8], 'points': {'grip': [7, 1]}}]}],
            'skins': [{'name': 'k', 'frames': {'f': 'g'}}],
            'nodes': [{'name': 'gun', 'frame': 'f'}, {'name': 'goal', 'parent': 'gun', 'ride': 'grip'},
                      {'name': 'arm', 'y': 9, 'reach': {'target': 'goal', 'tip': [0, 30], 'bones': 1}}])",
                        2),
              0.05, &warnings);
        VERIFY_MENTIONS(warnings.join(' '), "The reach of “arm” is baked without skins");
    }

    void refusesWhatItCannotBake()
    {
        const Project frantic =
            projectWithX("'curve': {'wave': {'shape': 'sine', 'period': 1e-6}}", "'duration': 1000");
        VERIFY_MENTIONS(errorOf([&] { bake(frantic, {0.05}); }),
                        "“n” in “a” needs too many keys to bake, over 2000000");
        VERIFY_MENTIONS(errorOf([&] { bake({}, {0}); }), "tolerance");
    }
};

FLIPTWEEN_SUITE(BakeTest)
#include "bake_test.moc"
