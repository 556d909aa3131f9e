#include "authoring/edit/curves/handles.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class KeysTest : public QObject {
    Q_OBJECT

    static Project hill()
    {
        return projectWithKeys("{'time': 0, 'value': 0}, {'time': 1, 'value': 3}, {'time': 4, 'value': 12}");
    }

private Q_SLOTS:
    void insertingKeepsTheShape_data()
    {
        QTest::addColumn<QString>("text");
        for (const Ease &named : namedEases())
            QTest::addRow("%s", easeText(named).c_str()) << qText(easeText(named));
        for (const char *text : {"cubic-bezier(1, 0, 0, 1)", "cubic-bezier(0.87, -1, 0.13, 2)", "steps(3)",
                                 "steps(7, jump-start)", "steps(5, jump-none)", "steps(2, jump-both)", "spring(0.9)",
                                 "linear(0, 0.8 20%, 0.3 20%, 1)", "linear(0.2, 0.7)", "easeOutElastic(3, 0.1)"})
            QTest::newRow(text) << QString(text);
    }
    void insertingKeepsTheShape()
    {
        QFETCH(QString, text);
        const Project start =
            projectWithKeys("{'time': 0, 'value': -5}, {'time': 1, 'value': 0, 'ease': '" + text.toStdString()
                            + "'}, {'time': 2, 'value': 10}, {'time': 3, 'value': 30}");
        const Ease own = parseEase(text.toStdString());
        const bool isExact = own.index() <= Ease(ease::CubicBezier{}).index();
        for (const double time : {1.03, 1.3, 1.45, 1.7, 1.99}) {
            Project project = start;
            const KeyId id = insertKey(project, curveAt(project), time, ease::Linear{});
            COMPARE_NEAR(findById(curveAt(project).keys, id)->time, time, 1e-9);
            // A vertical tangent magnifies the solver's last digits.
            const double allowed = text == "cubic-bezier(1, 0, 0, 1)" ? 1e-3 : isExact ? 1e-5 : 0.02;
            COMPARE_NEAR(largestGap(motionOf(project), motionOf(start), 0, 3), 0, allowed);
        }
    }

    void cutsASmoothStepWhereMathematicsSays()
    {
        Project project = projectWithKeys("{'time': 0, 'value': 0}, {'time': 4, 'value': 32}");
        insertKey(project, curveAt(project), 1, {});
        QCOMPARE(keysText(curveAt(project)), "0:0 1:5 4:32");
        COMPARE_POINT(*handleOf(curveAt(project), 1, Side::Out), 1, 9);
        QCOMPARE(handleMode(curveAt(project), 1), HandleMode::Aligned);
    }

    void insertingOnAKeyChangesNothing()
    {
        Project project = hill();
        const KeyId middle = curveAt(project).keys[1].id;
        QCOMPARE(insertKey(project, curveAt(project), 1 + 1e-10, {}), middle);
        QCOMPARE(project, hill());
    }

    void insertingOutsideKeepsTheShape_data()
    {
        QTest::addColumn<QString>("rule");
        for (const char *rule : {"hold", "linear", "loop", "pingpong", "offset"})
            QTest::newRow(rule) << QString(rule);
    }
    void insertingOutsideKeepsTheShape()
    {
        QFETCH(QString, rule);
        const Project start = projectWithX(QString("'curve': {'before': '%1', 'after': '%1', 'keys': ["
                                                   "{'time': 2, 'value': 0, 'in': [-0.2, 9], 'out': [0.2, 1]},"
                                                   "{'time': 3, 'value': 4, 'in': [-0.2, -2], 'out': [0.2, 9]}]}")
                                               .arg(rule)
                                               .toStdString(),
                                           "'duration': 6");
        for (const double time : {0.3, 1.3, 3.3, 4.3}) {
            Project project = start;
            insertKey(project, curveAt(project), time, {});
            QCOMPARE(curveAt(project).keys.size(), 3U);
            COMPARE_NEAR(largestGap(motionOf(project), motionOf(start), 0, 6), 0, 1e-6);
        }
    }

    void insertedKeysOfOtherKindsHoldWhatShows()
    {
        Project flips = projectOf(oneTrack(
            "'property': 'flipX', 'curve': {'keys': [{'time': 0, 'value': true}, {'time': 2, 'value': false}]}"));
        insertKey(flips, curveAt(flips), 1, ease::Linear{});
        QCOMPARE(curveAt(flips).keys[1].value, KeyValue(true));

        Project tints = projectOf(oneTrack("'property': 'tint', 'curve': {'keys': [{'time': 0, 'value': '#000000', "
                                           "'ease': 'linear'}, {'time': 5, 'value': '#ff00ff'}]}"));
        insertKey(tints, curveAt(tints), 1, {});
        QCOMPARE(curveAt(tints).keys[1].value, KeyValue(Color{0.2, 0, 0.2}));
    }

    void setsAndRemovesKeys()
    {
        Project project = hill();
        setKey(project, curveAt(project), 1, 7.0, ease::Hold{});
        setKey(project, curveAt(project), 2, 8.0, ease::Hold{});
        QCOMPARE(keysText(curveAt(project)), "0:0 1:7 2:8 4:12");
        QCOMPARE(motionOf(project)(3.9), 8);
        removeKeys(project, pickKeys(project, {0, 2}));
        QCOMPARE(keysText(curveAt(project)), "1:7 4:12");
        removeKeys(project, pickKeys(project));
        QVERIFY(project.animations.front().tracks.empty());
    }

    void theLastKeyEasesTheSegmentBeforeIt()
    {
        Project project = hill();
        setEase(project, pickKeys(project, {2}), parseEase("easeInQuad"));
        COMPARE_NEAR(motionOf(project)(2), 3 + 9.0 / 9, 1e-9);
    }

    void automaticHandlesFollowTheirNeighbours()
    {
        Project project = hill();
        QCOMPARE(handleMode(curveAt(project), 1), HandleMode::Automatic);
        COMPARE_POINT(*handleOf(curveAt(project), 1, Side::In), -1.0 / 3, -1);
        COMPARE_POINT(*handleOf(curveAt(project), 1, Side::Out), 1, 3);
        QVERIFY(!handleOf(curveAt(project), 0, Side::In));
        QVERIFY(!handleOf(curveAt(project), 2, Side::Out));
    }

    void anAlignedHandleTurnsItsTwinAndAFreeOneDoesNot()
    {
        Project project = hill();
        KeyedCurve &curve = curveAt(project);
        moveHandle(curve, 1, Side::Out, {2, -12}, HandleMode::Aligned);
        COMPARE_POINT(*handleOf(curve, 1, Side::In), -1.0 / 3, 2);
        QCOMPARE(handleMode(curve, 1), HandleMode::Aligned);

        moveHandle(curve, 1, Side::Out, {2, 9}, HandleMode::Free);
        COMPARE_POINT(*handleOf(curve, 1, Side::In), -1.0 / 3, 2);
        QCOMPARE(handleMode(curve, 1), HandleMode::Free);

        // Along the line from one tip to the other.
        setHandleMode(curve, 1, HandleMode::Aligned);
        COMPARE_POINT(*handleOf(curve, 1, Side::Out), 2, 6);
        COMPARE_POINT(*handleOf(curve, 1, Side::In), -1.0 / 3, -1);

        setHandleMode(curve, 1, HandleMode::Automatic);
        QCOMPARE(project, hill());
    }

    void aHandleStaysInItsSegment()
    {
        Project project = hill();
        moveHandle(curveAt(project), 1, Side::Out, {50, 1}, HandleMode::Free);
        COMPARE_POINT(*handleOf(curveAt(project), 1, Side::Out), 3, 1);
        moveHandle(curveAt(project), 1, Side::In, {50, 1}, HandleMode::Free);
        QVERIFY(handleOf(curveAt(project), 1, Side::In)->x < 0);
    }

    void aCssBezierHasHandlesToo()
    {
        Project project = hill();
        KeyedCurve &curve = curveAt(project);
        setEase(project, pickKeys(project, {1}), parseEase("cubic-bezier(0.5, 0, 0.5, 2)"));
        COMPARE_POINT(*handleOf(curve, 2, Side::In), -1.5, 9);
        QCOMPARE(handleMode(curve, 1), HandleMode::Free);

        setHandleMode(curve, 1, HandleMode::Automatic);
        QCOMPARE(handleMode(curve, 1), HandleMode::Automatic);
        COMPARE_POINT(*handleOf(curve, 1, Side::Out), 1, 3);
        COMPARE_POINT(*handleOf(curve, 2, Side::In), -1.5, 9);
    }
};

FLIPTWEEN_SUITE(KeysTest)
#include "keys_test.moc"
