#include "authoring/edit/tracks/posing.h"
#include "authoring/edit/tracks/tracks.h"
#include "tests/authoring/projects.h"

#include <fliptween/player.h>

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class TracksTest : public QObject {
    Q_OBJECT

    static Project still()
    {
        return projectOf(
            lettersSheet()
            + "'nodes': [{'name': 'n', 'x': 3, 'frame': 'B'}], 'animations': [{'name': 'a', 'duration': 2}]");
    }

    static Moment at(const Project &project, double time)
    {
        return {project.animations.front().id, project.nodes.front().id, time};
    }

    static KeyValue shown(const Project &project, Property property, double time)
    {
        return valuesAt(CompiledProject(project), at(project, time)).get(property);
    }

    static KeySet show(Project &project, Property property, double time, const KeyValue &to, Keying keying)
    {
        return setShownValue(project, at(project, time), property, shown(project, property, time), to, keying, {});
    }

private Q_SLOTS:
    void aNewTrackChangesNothing()
    {
        Project project = still();
        const PropertyValues rest = project.nodes.front().rest;
        for (int round = 0; round < 2; ++round) {
            for (const Property property : allProperties) {
                if (property != Property::Progress)
                    addTrack(project, project.animations.front().id, project.nodes.front().id, property);
            }
            QCOMPARE(valuesAt(CompiledProject(project), at(project, 0.7)), rest);
        }
    }

    void aDraggedValueShows_data()
    {
        QTest::addColumn<QString>("track");
        const QString keys = "'curve': {%1'keys': [{'time': 0, 'value': 1}, {'time': 0.5, 'value': 5}]}";
        QTest::newRow("keys") << keys.arg("");
        QTest::newRow("scaled") << "'gain': -2, 'offset': 3, 'speed': 0.5, 'delay': 0.1, " + keys.arg("");
        QTest::newRow("added") << "'add': true, " + keys.arg("");
        QTest::newRow("alternate") << "'alternate': true, " + keys.arg("");
        QTest::newRow("alternate loop") << "'alternate': true, " + keys.arg("'after': 'loop', ");
        QTest::newRow("pingpong") << keys.arg("'after': 'pingpong', ");
        QTest::newRow("offset") << keys.arg("'after': 'offset', ");
        QTest::newRow("wave") << "'gain': 4, 'curve': {'wave': {'shape': 'sine'}}";
    }
    void aDraggedValueShows()
    {
        QFETCH(QString, track);
        for (const Keying keying : {Keying::Off, Keying::Auto}) {
            Project project = projectWithX(track.toStdString());
            const TimeFunction was = motionOf(project);
            QCOMPARE(show(project, Property::X, 0.7, 42.0, keying).size(), keying == Keying::Auto ? 1U : 0U);
            const TimeFunction now = motionOf(project);
            COMPARE_NEAR(now(0.7), 42, 1e-9);
            COMPARE_NEAR(now(0) - was(0), keying == Keying::Auto ? 0 : 42 - was(0.7), 1e-9);
        }
    }

    void autoKeyWorksOnEveryProperty()
    {
        for (const Property property : allProperties) {
            Project project = still();
            const PropertyValues rest = project.nodes.front().rest;
            const std::array<KeyValue, 4> values{0.25, property != Property::Visible, project.sheets[0].frames[3].id,
                                                 Color{1, 0, 0}};
            const KeyValue value = values.at(static_cast<std::size_t>(kindOf(property)));
            show(project, property, 1, value, Keying::Auto);
            QCOMPARE(shown(project, property, 1), value);
            QCOMPARE(shown(project, property, 0), rest.get(property));
            QCOMPARE(project.nodes.front().rest, rest);
        }
    }

    void autoKeyReturnsToRestOnlyInALoop()
    {
        for (const LoopMode loop : {LoopMode::Once, LoopMode::Loop}) {
            Project project = still();
            project.animations.front().loop = loop;
            project.animations.front().duration = 2;
            show(project, Property::Opacity, 1, 0.0, Keying::Auto);
            QCOMPARE(keysText(curveAt(project)), loop == LoopMode::Once ? "0:1 1:0" : "0:1 1:0 2:1");
        }
    }

    void posingTheStartOfAClosedLoopMovesItsEndToo()
    {
        const auto posed = [](LoopMode loop, int lastValue, double time) {
            Project project = projectWithKeys("{'time': 0, 'value': 1}, {'time': 1, 'value': 5}, {'time': 2, 'value': "
                                              + std::to_string(lastValue) + '}');
            project.animations.front().loop = loop;
            project.animations.front().duration = 2;
            show(project, Property::X, time, 9.0, Keying::Auto);
            return keysText(curveAt(project));
        };
        QCOMPARE(posed(LoopMode::Loop, 1, 0), "0:9 1:5 2:9");
        QCOMPARE(posed(LoopMode::Loop, 1, 2), "0:1 1:5 2:9");
        QCOMPARE(posed(LoopMode::Loop, 1, 1), "0:1 1:9 2:1");
        QCOMPARE(posed(LoopMode::Loop, 3, 0), "0:9 1:5 2:3");
        QCOMPARE(posed(LoopMode::Once, 1, 0), "0:9 1:5 2:1");
    }

    void withoutAutoKeyItChangesTheKeyThereOrTheRestValue()
    {
        Project keyed = projectWithKeys("{'time': 0, 'value': 1}, {'time': 1, 'value': 5}");
        show(keyed, Property::X, 1, 9.0, Keying::Off);
        QCOMPARE(keysText(curveAt(keyed)), "0:1 1:9");

        Project project = still();
        show(project, Property::X, 1, 9.0, Keying::Off);
        show(project, Property::FlipX, 1, true, Keying::Off);
        QCOMPARE(project.nodes.front().rest[Property::X], 9);
        QVERIFY(project.nodes.front().rest.isOn(Property::FlipX) && project.animations.front().tracks.empty());
    }

    void togglingAddsAKeyAndRemovesItAgain()
    {
        for (const Property property : allProperties) {
            Project project = still();
            const KeyValue value = shown(project, property, 0.5);
            QCOMPARE(toggleKey(project, at(project, 0.5), property, value, {}).size(), 1U);
            QVERIFY(keyAt(curveAt(project), 0.5));
            QCOMPARE(shown(project, property, 0.5), value);
            QVERIFY(toggleKey(project, at(project, 0.5), property, value, {}).empty());
            QVERIFY(!keyAt(curveAt(project), 0.5));
        }
    }

    void everyKindOfCurveMovesAtOnce()
    {
        for (const CurveKind kind : allCurveKinds) {
            if (kind == CurveKind::Keys)
                continue;
            Project project = projectWithKeys("{'time': 0, 'value': 0}, {'time': 2, 'value': 0}", "'loop': 'once'");
            setCurveKind(project, trackAt(project).id, kind);
            QCOMPARE(durationOf(project, project.animations.front().id), 2);
            const TimeFunction was = motionOf(project);
            const double swing = largestGap(was, [](double) { return 0; }, 0, 2);
            QVERIFY(swing > 5);
            setCurveKind(project, trackAt(project).id, CurveKind::Keys);
            COMPARE_NEAR(largestGap(motionOf(project), was, 0, 2), 0, swing / 50);
        }
    }

    void aSharedCurveMovesAllItsUsersUntilMadeUnique()
    {
        Project project = projectWithKeys("{'time': 0, 'value': 1}");
        const CurveId shared = shareCurve(project, trackAt(project).id);
        const TrackId twin = duplicateTrack(project, trackAt(project).id);
        trackOf(project, twin).property = Property::Y;
        QCOMPARE(namesText(project.curves), "n-x");
        QCOMPARE(usersOf(project, shared), (std::vector{trackAt(project).id, twin}));

        setKey(project, curveAt(project), 0, 2.0, {});
        QCOMPARE(motionOf(project, &NodePose::y)(0), 2);
        makeCurveUnique(project, twin);
        setKey(project, curveAt(project), 0, 3.0, {});
        removeSharedCurve(project, shared);
        QVERIFY(project.curves.empty());
        QCOMPARE(motionOf(project)(0), 3);
        QCOMPARE(motionOf(project, &NodePose::y)(0), 2);
    }

    void aSourceMustSuitItsProperty()
    {
        Project project =
            projectOf("'curves': [{'name': 'w', 'wave': {'shape': 'saw', 'period': 4}}, {'name': 'on', 'keys': "
                      "[{'time': 0, 'value': true}]}], "
                      + oneTrack("'property': 'x', 'curve': {'keys': [{'time': 2, 'value': 0}]}", "'loop': 'once'"));
        Project refused = project;
        VERIFY_MENTIONS(errorOf([&] { setSource(refused, trackAt(refused).id, refused.curves[1].id); }),
                        "cannot drive");
        setSource(project, trackAt(project).id, project.curves[0].id);
        COMPARE_NEAR(motionOf(project)(2), 0.5, 1e-9);
    }
};

FLIPTWEEN_SUITE(TracksTest)
#include "tracks_test.moc"
