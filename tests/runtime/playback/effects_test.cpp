#include "runtime/motion/procedural.h"
#include "tests/runtime/scenes.h"

#include <fliptween/draw_list.h>

#include <random>

using namespace fliptween;
using namespace fliptween::test;

/// Flashes, passed tints, added light, and tracks that vary among copies.
class EffectsTest : public QObject {
    Q_OBJECT

    static std::string box(const std::string &name, const std::string &members)
    {
        return "{'name': '" + name + "', 'shape': {'kind': 'rectangle', 'size': [2, 2]}, " + members + "}";
    }

    static Scene copiesWith(int count, const std::string &track, const std::string &animation = "'duration': 2")
    {
        return sceneOf(lettersSheet() + R"('clips': [{'name': 'c', 'frames': [{'frame': 'A', 'duration': 0.3},
                {'frame': 'B', 'duration': 0.2, 'events': ['b']}, {'frame': 'C', 'duration': 0.5}]}],
            'nodes': [{'name': 'n', 'copies': {'count': )"
                           + std::to_string(count) + "}}], 'animations': [{'name': 'a', " + animation
                           + ", 'tracks': [{'node': 'n', " + track + "}]}]",
                       2);
    }

    static std::string number(double value) { return QString::number(value, 'g', 17).toStdString(); }

private Q_SLOTS:
    void theGreatestFlashAboveANodeCoversItInThatNodesColour()
    {
        const Scene scene =
            sceneOf("'nodes': [" + box("hero", "'flash': 0.5, 'flashColor': '#f00'") + ','
                        + box("hand", "'parent': 'hero', 'flash': 0.2, 'flashColor': '#0f0', 'blend': 'add'") + ','
                        + box("sword", "'parent': 'hand', 'flash': 3, 'flashColor': '#00f'") + ','
                        + box("ring", "'parent': 'hand', 'flash': 0.5, 'flashColor': '#ff0'") + ','
                        + box("tree", "'flash': -1") + ']',
                    2);
        const Pose pose(scene);
        DrawList list;
        list.build(pose);
        const std::vector<std::pair<double, Color>> expected{
            {0.5, {1, 0, 0}}, {0.5, {1, 0, 0}}, {1, {0, 0, 1}}, {0.5, {1, 1, 0}}, {0, {}}};
        for (std::size_t i = 0; i < expected.size(); ++i) {
            QVERIFY(std::pair(list.effectOf(i).flash, list.effectOf(i).flashColor) == expected[i]);
            QCOMPARE(list.effectOf(i).blend == Blending::Add, i == 1);
        }
        QCOMPARE(pose.details("hand").flash, 0.2);
    }

    void aTintPassesDownOnlyFromNodesThatSaySo()
    {
        for (const char *rig : {"", ", 'skew': 1"}) { // A rig is placed another way.
            const Pose pose(sceneOf("'nodes': [" + box("a", "'tint': '#ff0', 'tintChildren': true") + ','
                                        + box("b", "'parent': 'a', 'tint': '#000'") + ','
                                        + box("c", "'parent': 'b', 'tint': '#f0f', 'tintChildren': true") + ','
                                        + box("d", std::string("'parent': 'c'") + rig) + ']',
                                    2));
            DrawList list;
            list.build(pose);
            QVERIFY(list.items()[0].tint == (Color{1, 1, 0}));
            QVERIFY(list.items()[2].tint == (Color{1, 0, 0}));
            QVERIFY(list.items()[3].tint == (Color{1, 0, 0}));
            QVERIFY(pose.node("d").tint == Color{});
        }
    }

    void aFlashPlaysAsALayerOverAnything()
    {
        Player player(sceneOf(
            R"('nodes': [{'name': 'n'}, {'name': 'm', 'parent': 'n'}], 'animations': [{'name': 'run', 'duration': 9},
            {'name': 'hit', 'tracks': [{'node': 'n', 'property': 'flash', 'curve': {'keys':
                [{'time': 0, 'value': 1, 'ease': 'linear'}, {'time': 1, 'value': 0}]}}]}])",
            2));
        player.play("run");
        player.layer("hit", {.fade = 0, .weight = 0.5});
        player.advance(0.25);
        QCOMPARE(player.pose().details("m").greatestFlash, 0.375);
    }

    /// Five copies are posed one by one, and 300 in several blocks.
    void eachCopyPlaysTheTrackWithItsOwnNumbers_data()
    {
        QTest::addColumn<QString>("track");
        QTest::addColumn<bool>("hasNumbers");
        const QString keys =
            "'curve': {'keys': [{'time': 0, 'value': 1, 'ease': 'easeOutBack'}, {'time': 1, 'value': 7}]}";
        QTest::newRow("keys") << "'property': 'x', 'delay': 0.2, 'add': true, " + keys << true;
        QTest::newRow("wave")
            << "'property': 'rotation', 'alternate': true, 'curve': {'wave': {'shape': 'sine', 'period': 0.4}}" << true;
        QTest::newRow("impacts")
            << "'property': 'y', 'impacts': 0.3, 'curve': {'bounce': {'height': 9, 'gravity': 99, 'restitution': 0.8}}"
            << true;
        QTest::newRow("follow") << "'property': 'x', 'follow': {'smooth': 5, 'from': 3}, " + keys << true;
        QTest::newRow("palette") << "'property': 'tint', 'palette': ['#f00', '#0f0', '#00f'], " + keys << true;
        QTest::newRow("colour")
            << "'property': 'tint', 'curve': {'keys': [{'time': 0, 'value': '#000'}, {'time': 2, 'value': '#f80'}]}"
            << false;
        QTest::newRow("clip") << "'property': 'frame', 'clip': 'c'" << false;
    }
    void eachCopyPlaysTheTrackWithItsOwnNumbers()
    {
        QFETCH(const QString, track);
        QFETCH(const bool, hasNumbers);
        std::mt19937 random(16);
        for (const int count : {5, 300}) {
            const Scene varied = copiesWith(count, track.toStdString() + ", 'vary': {'seed': 7, 'speed': [-0.5, 2]"
                                                       + (hasNumbers ? ", 'gain': [-3, 5], 'offset': [10, 2]}" : "}"));
            for (int turn = 0; turn < 6; ++turn) {
                const auto copy = static_cast<std::int64_t>(random() % static_cast<unsigned>(count));
                const auto drawn = [&](double low, double high, int j) {
                    return number(low + (high - low) * seededRandom(7, 3 * copy + j));
                };
                const Scene plain = copiesWith(
                    1, track.toStdString() + ", 'speed': " + drawn(-0.5, 2, 2)
                           + (hasNumbers ? ", 'gain': " + drawn(-3, 5, 0) + ", 'offset': " + drawn(10, 2, 1) : ""));
                const double time = std::uniform_real_distribution(0.0, 2.0)(random);
                QVERIFY(nodeAt(varied, time, static_cast<std::size_t>(copy)) == nodeAt(plain, time));
                Player player(varied);
                player.play("a", {.start = time});
                QVERIFY(player.pose().node("n", static_cast<std::size_t>(copy)) == nodeAt(plain, time));
            }
        }
    }

    void anEvenFanCountsTheCopiesOfParentsToo()
    {
        const Scene scene = sceneOf(
            R"('nodes': [{'name': 'p', 'copies': {'count': 2}}, {'name': 'n', 'parent': 'p', 'copies': {'count': 2}}],
            'animations': [{'name': 'a', 'tracks': [{'node': 'n', 'property': 'x', 'gain': 2, 'vary': {'offset': [0, 80], 'even': true},
                'curve': {'keys': [{'time': 0, 'value': 1}]}}]}])",
            2);
        for (std::size_t copy = 0; copy < 4; ++copy)
            QCOMPARE(nodeAt(scene, 0, copy).x, 12 + 20.0 * static_cast<double>(copy));
    }

    void theSlowestCopyGivesTheLengthAndTheTracksOwnSpeedTheEvents()
    {
        // The two copies have speeds 0.5 and 1.5.
        const Scene scene = copiesWith(2, "'property': 'frame', 'clip': 'c', 'vary': {'speed': [0, 2], 'even': true}",
                                       "'loop': 'once'");
        QCOMPARE(scene.duration("a"), 2.0);
        Player player(scene);
        player.play("a");
        QCOMPARE(player.advance(0.29).size(), 0U);
        QCOMPARE(player.advance(0.02).size(), 1U);
    }

    void eachVariedCopySwingsItsOwnTail()
    {
        const auto tailOf = [](const std::string &copies, const std::string &reading, std::size_t copy) {
            Pose pose(sceneOf(
                "'nodes': [{'name': 'n'" + copies
                    + R"(}, {'name': 'tail', 'parent': 'n', 'swing': {'tip': [0, 9], 'spring': {'duration': 0.5}}}],
                'animations': [{'name': 'a', 'duration': 1, 'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': 't'}, )"
                    + reading + "}]}]",
                2));
            pose.sample("a", 0.2);
            return pose.node("tail", copy).rotation;
        };
        COMPARE_NEAR(tailOf(", 'copies': {'count': 2}", "'vary': {'gain': [-40, 40], 'even': true}", 1),
                     tailOf("", "'gain': 20", 0), 1e-9);
        QCOMPARE_GT(std::abs(tailOf("", "'gain': 20", 0)), 1);
    }

    void listsItsSounds()
    {
        const Scene scene = sceneOf(R"('sounds': [{'name': 'step', 'file': 'sfx\\step.ogg'}])", 2);
        QCOMPARE(scene.sounds().size(), 1U);
        QCOMPARE(qText(scene.sounds().front().name + ' ' + scene.sounds().front().file), "step sfx/step.ogg");
    }

    void refusesWhatMakesNoSense_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<int>("version");
        QTest::addColumn<QString>("cause");
        const auto varied = [](const char *vary) {
            return qText(oneTrack(std::string("'property': 'x', 'curve': {'formula': 't'}, 'vary': ") + vary));
        };
        QTest::newRow("one number") << varied("{'gain': 2}") << 2 << "vary.gain: must be a list of 2 numbers";
        QTest::newRow("huge") << varied("{'speed': [0, 1e99]}") << 2 << "vary.speed: 1e99 is too large";
        QTest::newRow("gain of colours") << qText(
            oneTrack("'property': 'tint', 'curve': {'keys': [{'time': 0, 'value': '#000'}]}, 'vary': {'gain': [0, 1]}"))
                                         << 2 << "need a curve of numbers";
        QTest::newRow("blend") << "'nodes': [{'name': 'n', 'blend': 'multiply'}]" << 2 << "nodes[0].blend";
        QTest::newRow("no file") << "'sounds': [{'name': 's', 'file': ''}]" << 2 << "sounds[0].file: must not be empty";
        QTest::newRow("one name") << "'sounds': [{'name': 's', 'file': 'a'}, {'name': 's', 'file': 'b'}]" << 2
                                  << "is used twice";
        QTest::newRow("old vary") << varied("{'gain': [0, 1]}") << 1 << "vary: needs format version 2";
        QTest::newRow("old sounds") << "'sounds': [{'name': 's', 'file': 'a'}]" << 1
                                    << "sounds: needs format version 2";
        for (const char *member : {"'flash': 1", "'flashColor': '#000'", "'tintChildren': true", "'blend': 'add'"})
            QTest::newRow(member) << QString("'nodes': [{'name': 'n', %1}]").arg(member) << 1
                                  << "needs format version 2";
    }
    void refusesWhatMakesNoSense()
    {
        QFETCH(const QString, members);
        QFETCH(const int, version);
        QFETCH(const QString, cause);
        VERIFY_MENTIONS(errorOf([&] { sceneOf(members.toStdString(), version); }), cause);
    }
};

FLIPTWEEN_SUITE(EffectsTest)
#include "effects_test.moc"
