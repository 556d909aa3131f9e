#include "authoring/edit/tracks/shift_loop.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class ShiftLoopTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theMotionComesLaterAndWrapsAround_data()
    {
        QTest::addColumn<QString>("track");
        QTest::addColumn<double>("tolerance");
        const QString keys = "'curve': {'keys': [{'time': 0, 'value': 0%1}, {'time': 0.5, 'value': 8%1}, {'time': 1.2, "
                             "'value': 10%1}, {'time': 2, 'value': %2}]}";
        QTest::newRow("automatic handles") << keys.arg("", "0") << 1e-6;
        QTest::newRow("an open seam") << keys.arg(", 'ease': 'linear'", "5") << 1e-6;
        QTest::newRow("holds") << keys.arg(", 'ease': 'hold'", "0") << 1e-9;
        QTest::newRow("springs") << keys.arg(", 'ease': 'spring(0.5)'", "0") << 0.05;
        QTest::newRow("gain, speed and delay")
            << keys.arg("", "0") + ", 'gain': -2, 'offset': 3, 'speed': 1.5, 'delay': 0.2" << 1e-6;
        QTest::newRow("keys past the end") << keys.arg("", "0") + ", 'speed': 0.5" << 1e-6;
        QTest::newRow("whole cycles") << "'curve': {'wave': {'shape': 'sine', 'period': 0.5}}, 'gain': 10" << 1e-6;
        QTest::newRow("a part of a cycle") << "'curve': {'wave': {'shape': 'sine', 'period': 0.7}}, 'gain': 10" << 0.11;
        QTest::newRow("noise") << "'curve': {'noise': {'frequency': 3}}, 'gain': 5" << 0.11;
    }
    void theMotionComesLaterAndWrapsAround()
    {
        QFETCH(QString, track);
        QFETCH(double, tolerance);
        for (const double seconds : {0.3, 0.8, 1.0, -0.45, 5.1}) {
            Project project = projectWithX(track.toStdString(), "'duration': 2, 'loop': 'loop'");
            const TimeFunction before = motionOf(project);
            shiftLoop(project, {trackAt(project).id}, seconds);
            COMPARE_NEAR(
                largestGap(
                    motionOf(project), [&](double time) { return before(time - seconds + 8); }, 0.0001, 1.9993),
                0, tolerance);
            // Only the slowed curve has keys past the end, at 2.4 and 4 s, and they stay.
            if (const KeyedCurve *curve = project.curveOf(trackAt(project))->keyed())
                QVERIFY(curve->keys.front().time == 0
                        && curve->keys.back().time == (track.contains("'speed': 0.5") ? 4 : 2));
        }
    }

    void framesWrapAround()
    {
        Project project = projectOf(lettersSheet()
                                    + oneTrack("'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': 'A'}, "
                                               "{'time': 0.5, 'value': 'B'}, {'time': 0.8, 'value': 'C'}]}",
                                               "'duration': 1, 'loop': 'loop'"));
        shiftLoop(project, {trackAt(project).id}, 0.3);
        const Scene scene = checkedScene(project);
        QString shown;
        for (int i = 0; i < 10; ++i)
            shown += qText(nodeAt(scene, 0.05 + i / 10.0).frame);
        QCOMPARE(shown, "BCCAAAAABB");
    }
};

FLIPTWEEN_SUITE(ShiftLoopTest)
#include "shift_loop_test.moc"
