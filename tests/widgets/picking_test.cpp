#include "tests/widgets/driver.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/timeline/dope_sheet.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// What is picked on a timeline of several nodes, and what commands then act on.
class PickingTest : public QObject {
    Q_OBJECT

    /// The hero has frames, and the ball's two tracks share a curve.
    struct Cast : Driver {
        enum Row : std::size_t { HeroClip, HeroX, HeroVisible, BallX, BallY };

        Cast()
            : Driver(test::runnerSheet() + R"(, "stage": {"width": 100, "height": 80, "fps": 10},
            "nodes": [{"name": "hero"}, {"name": "ball"}],
            "curves": [{"name": "both", "keys": [{"time": 0.1, "value": 0}, {"time": 0.5, "value": 25}]}],
            "animations": [{"name": "a", "duration": 1,
              "events": [{"time": 0.3, "name": "step"}, {"time": 0.7, "name": "land"}], "tracks": [
                {"node": "hero", "property": "frame", "clip": "c"},
                {"node": "hero", "property": "x", "curve": {"keys": [{"time": 0.2, "value": 5}, {"time": 0.4, "value": 9}]}},
                {"node": "hero", "property": "visible", "curve": {"keys": [{"time": 0, "value": true}]}},
                {"node": "ball", "property": "x", "curve": "both"},
                {"node": "ball", "property": "y", "curve": "both", "gain": -1, "delay": 0.3}]},
              {"name": "b", "duration": 1}])")
        {}

        KeyCanvas *view() const
        {
            return find<KeyCanvas>(workspace.commands.isOn(Command::DopeSheet) ? "Dope sheet" : "Curves");
        }
        QPointF keyAt(Row row, std::size_t key) const
        {
            return view()->keySpots({.tracks = {track(row).id}}).at(key).at;
        }
        QPointF at(double time) const { return {view()->axis().toX(time), 12}; }
        bool isPicked(Row row, std::size_t key) const
        {
            return document.selection().keys.contains(keys(row)[key].id, track(row).id);
        }
        QList<double> times(Row row) const
        {
            QList<double> all;
            for (const Key &key : keys(row))
                all << key.time;
            return all;
        }
    };
    using enum Cast::Row;

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void pickingAnotherNodesKeyMovesNothing()
    {
        for (const bool isDopeSheet : {false, true}) {
            Cast ui;
            ui.workspace.commands[Command::AllNodes]->setChecked(true);
            ui.workspace.commands[Command::DopeSheet]->setChecked(isDopeSheet);
            const auto place = [&] { return ui.view()->mapTo(&ui.window, ui.keyAt(BallX, 1)); };
            const QPointF before = place();
            Driver::click(ui.view(), ui.keyAt(BallX, 1));
            QCOMPARE(ui.document.node()->name, "ball");
            QCOMPARE(place(), before);
        }
    }

    void aSharedCurveIsPickedOnEachTrackAndMovesOnce()
    {
        Cast ui;
        ui.clickRow("Nodes", 1);
        ui.workspace.commands[Command::DopeSheet]->setChecked(true);
        Driver::click(ui.view(), ui.keyAt(BallX, 0));
        Driver::click(ui.view(), ui.keyAt(BallY, 1), Qt::ShiftModifier);
        QVERIFY(ui.isPicked(BallX, 0) && ui.isPicked(BallY, 1) && !ui.isPicked(BallX, 1));
        Driver::press(Qt::Key_C);
        ui.view()->setFocus();
        Driver::press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(ui.document.selection().track, ui.track(BallX).id);
        Driver::press(Qt::Key_Right);
        QCOMPARE(ui.times(BallX), (QList{0.2, 0.6}));

        Driver::press(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(ui.document.animation()->tracks.size(), 3);
        ui.clickRow("Animations", 1);
        Driver::press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(ui.document.animation()->tracks.size(), 2);
        QCOMPARE(ui.keys(0).back().number(), 25.0);
        QCOMPARE(ui.keys(1).back().number(), -25.0);
        QCOMPARE(ui.keys(1).back().time, 0.7);
    }

    void aSharedCurveFollowsTheTrackThatIsDragged()
    {
        Cast ui;
        ui.clickRow("Nodes", 1);
        Driver::press(Qt::Key_A, Qt::ControlModifier);
        const QPointF from = ui.keyAt(BallY, 1);
        const QPointF to(from.x(), ui.view()->valueMap(ui.track(BallY).id)->toY(-20));
        Driver::drag(ui.view(), from, to);
        COMPARE_NEAR(ui.keys(BallY)[1].number(), 20, 0.5);
    }

    void selectingAllTakesTheKeysThatAreDrawn()
    {
        Cast ui;
        Driver::press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(ui.isPicked(HeroX, 1) && !ui.isPicked(HeroVisible, 0));
        Driver::press(Qt::Key_C);
        Driver::press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(ui.isPicked(HeroX, 1) && ui.isPicked(HeroVisible, 0));
    }

    void aRunOfNudgesPassesOverKeysAsOneStep()
    {
        Cast ui;
        Driver::click(ui.view(), ui.keyAt(HeroX, 0));
        for (int i = 0; i < 3; ++i)
            Driver::press(Qt::Key_Right);
        QCOMPARE(ui.times(HeroX), (QList{0.4, 0.5}));
        QCOMPARE(ui.undoSteps(), 1);

        // Another edit ends the run, and is not undone by the next.
        Driver::press(Qt::Key_Up);
        for (int i = 0; i < 7; ++i)
            Driver::press(Qt::Key_Left);
        Driver::press(Qt::Key_Right);
        QCOMPARE(ui.times(HeroX), (QList{0.1, 0.4}));
        QVERIFY(ui.keys(HeroX)[0].number() > 5);
        QCOMPARE(ui.undoSteps(), 3);
    }

    void anEventsMenuActsOnThatEvent()
    {
        Cast ui;
        Driver::click(ui.view(), ui.keyAt(HeroX, 0));
        ui.chooseFromContextMenu(ui.find("Events"), ui.at(0.7), "Delete");
        QCOMPARE(ui.keys(HeroX).size(), 2);
        QCOMPARE(ui.document.animation()->events.size(), 1);
        QCOMPARE(ui.document.animation()->events.front().name, "step");
    }

    void pastedEventsAreWhatDeleteMeans()
    {
        Cast ui;
        Driver::click(ui.find("Events"), ui.at(0.3));
        Driver::click(ui.find("Events"), ui.at(0.7), Qt::ShiftModifier);
        Driver::press(Qt::Key_C, Qt::ControlModifier);
        ui.clickRow("Animations", 1);
        ui.transport.seek(0.8);
        Driver::press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(ui.status().contains("past the end"));
        Driver::press(Qt::Key_Delete);
        QCOMPARE(ui.document.animation()->name, "b");
        QVERIFY(ui.document.animation()->events.empty());
    }
};

FLIPTWEEN_SUITE(PickingTest)
#include "picking_test.moc"
