#include "tests/widgets/states/playground_driver.h"
#include "widgets/playground/record_strip.h"

#include <QSettings>
#include <QSlider>

using namespace fliptween;
using test::PlaygroundDriver;

class PlaygroundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void theHeroPlaysUnderTheKeysAsSoonAsItOpens()
    {
        PlaygroundDriver ui("Hero");
        ui.hold(Qt::Key_Left, 0.5);
        QCOMPARE(ui.litState(), "move");
        QVERIFY(ui.stage()->pose().node("hero").world.a < 0 && ui.playground.placement().e < -20);
        QVERIFY(ui.stage()->flashes().names().contains("step"));
        QCOMPARE(ui.row("States", "fall").detail, "needs not grounded");
        QCOMPARE(ui.row("States", "attack1").detail, "waits for attack");
        QCOMPARE(ui.row("States", "attack2").detail, "not from move");

        ui.hold(Qt::Key_Z, 0); // Let go before the next frame.
        QStringList seen;
        const auto watch = [&](double seconds) {
            for (int frame = 0; frame < 60 * seconds; ++frame) {
                ui.run(1.0 / 60);
                seen << ui.litState();
            }
            seen.removeDuplicates();
        };
        watch(1.5);
        QCOMPARE(seen.join(' '), "jump fall land idle");

        // X is a shortcut of the sheet too.
        seen.clear();
        ui.hold(Qt::Key_X, 0.1);
        ui.hold(Qt::Key_X, 0.05);
        QCOMPARE(ui.row("States", "attack2").detail, "waits for the event combo");
        watch(0.3);
        ui.click("attack");
        watch(1.5);
        QCOMPARE(seen.join(' '), "attack1 attack2 attack3 idle");
        QVERIFY(!ui.workspace.commands.isOn(Command::SplitTool) && ui.undoSteps() == 0);
    }

    void theStateThatPlaysComesIntoView()
    {
        PlaygroundDriver ui("Hero");
        auto *states = ui.find<RowList>("States");
        states->setFixedHeight(100);
        const auto isInView = [&](const char *name) {
            return states->viewport()->rect().contains(states->rowRect(ui.rowOf("States", name)).center());
        };
        ui.run(0.1);
        QTRY_VERIFY(isInView("idle") && !isInView("die"));
        ui.hold(Qt::Key_V, 0.1);
        QVERIFY(isInView("die") && !isInView("idle"));
    }

    void theRangerWalksInEightDirections()
    {
        PlaygroundDriver ui("Ranger");
        ui.key(Qt::Key_Up, true);
        ui.hold(Qt::Key_Left, 0.5);
        QCOMPARE(ui.stage()->interaction().weights().back().first, "walk_ne");
        QVERIFY(ui.playground.rehearsal().player().isMirrored());
        ui.run(0.1);
        ui.key(Qt::Key_Up, false);
        ui.run(0.5);
        QCOMPARE(ui.stage()->interaction().weights().back().first, "idle_n");
    }

    void aPackOfSheetsPlaysAfterThreeActions()
    {
        PlaygroundDriver ui;
        QDir().mkpath(ui.path("pack"));
        for (const QFileInfo &strip : QDir(test::sourceFile("resources/examples/hero")).entryInfoList({"*.png"}))
            QFile::copy(strip.filePath(), ui.path("pack/" + strip.fileName()));
        ui.drop(ui.path("pack"));
        QVERIFY(!ui.status().contains("instead"));
        QVERIFY(ui.window.windowTitle().startsWith("Untitled (hero)"));
        ui.chooseFromMenuBar({"States", "Make Platformer"});
        ui.stopClock();
        QVERIFY(ui.workspace.stateWarnings().empty() && ui.status().startsWith("Every animation has a state"));
        ui.hold(Qt::Key_Right, 0.5);
        QCOMPARE(ui.litState(), "move");
        ui.hold(Qt::Key_X, 0.1);
        QCOMPARE(ui.litState(), "attack1");

        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.project().machines.empty() && !ui.playground.isRunning() && ui.stage()->interaction().isRunning());
    }

    void theSameKeysPlayAgainAfterAnEdit()
    {
        PlaygroundDriver ui("Hero");
        ui.run(1);
        const std::size_t start = ui.playground.rehearsal().position();
        ui.hold(Qt::Key_X, 1);
        auto *strip = static_cast<RecordStrip *>(ui.find("Last ten seconds"));
        ui.click(strip, {strip->xOf(start + 6), 10});
        const std::size_t position = ui.playground.rehearsal().position();
        const double into = static_cast<double>(position - start) / 60;
        QVERIFY(ui.playground.isPaused() && into > 0.05 && into < 0.15);
        QCOMPARE(ui.document.animation()->name, "attack1");
        COMPARE_NEAR(ui.transport.time(), into, 1e-9);

        ui.click("Own fade");
        ui.enter("Fade in", "0.4");
        COMPARE_NEAR(ui.stage()->interaction().weights().back().second, into / 0.4, 1e-9);
        ui.press(Qt::Key_Space);
        ui.run(0.1);
        COMPARE_NEAR(ui.stage()->interaction().weights().back().second, (into + 0.1) / 0.4, 1e-9);
        // It goes round, until the user takes over.
        ui.run(1 - into);
        QCOMPARE(ui.playground.rehearsal().position(), position + 6);
        ui.click("Take over");
        ui.run(1.0 / 60);
        QCOMPARE(ui.playground.rehearsal().frames().size(), position + 7);
    }

    void aSwitchThatIsLetGoAndPressedWithinAFrameStaysOn()
    {
        PlaygroundDriver ui("Hero");
        ui.key(Qt::Key_V, true);
        ui.run(0.2);
        ui.key(Qt::Key_V, false);
        ui.key(Qt::Key_V, true);
        ui.run(0.2);
        QCOMPARE(ui.playground.rehearsal().player().input("dead"), 1.0);
        ui.key(Qt::Key_V, false);
        ui.run(0.2);
        QCOMPARE(ui.playground.rehearsal().player().input("dead"), 0.0);
    }

    void lettingGoOfASwitchEndsNoPause()
    {
        PlaygroundDriver ui("Hero");
        ui.key(Qt::Key_V, true);
        ui.run(0.2);
        ui.press(Qt::Key_Space);
        ui.key(Qt::Key_V, false);
        ui.run(0.2);
        QVERIFY(ui.playground.isPaused() && ui.litState() == "die");
        ui.press(Qt::Key_Space);
        ui.run(0.1);
        QCOMPARE(ui.litState(), "idle");
    }

    void aNumberThatTheBodyDoesNotSetGetsASlider()
    {
        PlaygroundDriver ui("Hero");
        ui.pick("Inputs", "speed");
        ui.choose("Set by", "A control");
        auto *slider = ui.find<QSlider>("speed slider");
        ui.drag(slider, slider->rect().center(), {0, 9});
        ui.run(0.1);
        QCOMPARE(ui.playground.rehearsal().player().input("speed"), -90);
        QCOMPARE(ui.litState(), "move");
    }
};

FLIPTWEEN_SUITE(PlaygroundTest)
#include "playground_test.moc"
