#include "tests/widgets/driver.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/preview/stage_canvas.h"

using namespace fliptween;
using test::Driver;

class OddNumbersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFieldTakesACommaOrAPoint()
    {
        const Driver ui(test::oneNodeWith(""));
        ui.click("Stage Settings");
        ui.enter("Frame rate", "29,97");
        QCOMPARE(ui.project().stage.fps, 29.97);
        ui.enter("Frame rate", "12.5");
        QCOMPARE(ui.project().stage.fps, 12.5);
    }

    void wildFormulasCanBeShownAndSaved()
    {
        QTest::failOnWarning(QRegularExpression("QPainter|QTransform|QColor"));
        const Driver ui;
        ui.document.reset(loadProject(test::sourceFile("tests/runtime/wild.flip.json")));
        const auto *curves = ui.window.findChild<CurveCanvas *>();
        using enum Command;
        std::size_t turn = 0;
        for (const Command view : {AllNodes, Onion, Compare, SpeedGraph, Normalise, SpeedGraph, GamePixels, Interact}) {
            ui.workspace.commands[view]->trigger();
            for (const double time : {0.0, 0.2, 0.47, 0.9}) {
                ui.transport.seek(time);
                ui.document.select(
                    [&](Selection &selection) { selection.pickNode(ui.project(), ui.project().nodes[turn++ % 3].id); });
                ui.window.findChild<StageCanvas *>()->fitSelection();
                QVERIFY(!ui.window.findChild<QWidget *>("stage")->grab().isNull()
                        && !ui.find("Curves")->grab().isNull());
            }
            for (const Track &track : ui.document.animation()->tracks)
                QVERIFY(std::isfinite(curves->valueMap(track.id).value_or(ValueMap{}).toY(1)));
        }
        ui.document.save(ui.path("wild.flip.json"));
        QVERIFY(loadProject(ui.path("wild.flip.json")) == ui.project());
    }
};

FLIPTWEEN_SUITE(OddNumbersTest)
#include "odd_numbers_test.moc"
