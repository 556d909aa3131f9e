#include "tests/widgets/driver.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// What one panel shows never contradicts another.
class PanelsAgreeTest : public QObject {
    Q_OBJECT

    /// The second sheet has no clip.
    static QString twoSheets()
    {
        return test::runnerSheet().replace(
                   R"(24, 24]}]}],)",
                   R"(24, 24]}]}, {"name": "t", "image": "runner.png", "frames": [{"name": "g", "rect": [72, 0, 24, 24]}]}],)")
               + R"(, "nodes": [{"name": "n", "frame": "f0"}, {"name": "m", "frame": "g"}], "animations": [
                {"name": "a", "duration": 2, "loop": "loop", "tracks": [{"node": "n", "property": "frame", "clip": "c"}]},
                {"name": "b", "tracks": [{"node": "n", "property": "frame", "clip": "c", "delay": -0.2}]}])";
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void theClipIsOneOfTheShownSheet()
    {
        Driver ui(twoSheets());
        const QWidget *name = ui.find("Clip Name");
        ui.clickRow("Nodes", 1);
        QCOMPARE(ui.document.sheet()->name, "t");
        QVERIFY(!ui.document.clip() && !name->isVisible());

        ui.document.select([&](Selection &selection) { selection.frames = {ui.document.sheet()->frames.front().id}; });
        ui.answer([&] { ui.click("Choose a clip"); },
                  [](QWidget *popup) {
                      auto *menu = qobject_cast<QMenu *>(popup);
                      QMenu *clips = menu->actions().back()->menu();
                      Driver::click(menu, menu->actionGeometry(menu->actions().back()).center());
                      Driver::click(clips, clips->actionGeometry(clips->actions().front()).center());
                  },
                  Driver::Awaited::Popup);
        QCOMPARE(ui.document.clip()->frames.size(), 4U);
    }

    void pickingAnAnimationLeavesTheInspectorsTab()
    {
        const Driver ui(twoSheets());
        for (const Qt::Key tab : {Qt::Key_F8, Qt::Key_F9}) {
            Driver::press(tab);
            ui.click("Animation");
            const QWidget *duration = ui.find("Length");
            for (const std::size_t row : {1U, 0U}) {
                ui.clickRow("Animations", row);
                QCoreApplication::processEvents();
                QVERIFY(duration->isVisible());
            }
        }
    }

    void thePlayheadStaysWithinAnAnimationThatShrinks()
    {
        Driver ui(twoSheets());
        ui.transport.seek(1.7);
        ui.click("Animation");
        ui.enter("Length", "0.5");
        QCOMPARE(ui.transport.time(), 0.5);
        QCOMPARE(ui.find<QLineEdit>("Playhead frame")->text(), "30");
    }

    void thePointsTabShowsTheSelectionThatItChanges()
    {
        Driver ui(twoSheets());
        ui.document.select([&](Selection &selection) {
            selection.frames = {ui.document.sheet()->frames[0].id, ui.document.sheet()->frames[2].id};
        });
        Driver::press(Qt::Key_F9);
        const QWidget *frames = ui.find("Frames that change");
        QCOMPARE(frames->accessibleDescription(), "Changes 2 frames");
        ui.choose("Apply To", "this frame");
        QVERIFY(!frames->isVisible());
    }
};

FLIPTWEEN_SUITE(PanelsAgreeTest)
#include "panels_agree_test.moc"
