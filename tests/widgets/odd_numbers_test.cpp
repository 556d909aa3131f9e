#include "tests/runtime/scenes.h"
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

    void aCommaIsReadOnlyWhereItHasOneMeaning()
    {
        const Driver ui(test::oneNodeWith(""));
        const auto x = [&] { return ui.project().nodes.front().rest[Property::X]; };
        for (const auto &[typed, value] :
             std::initializer_list<std::pair<QString, double>>{{"max(1,2)", 2},
                                                               {"0,125", 0.125},
                                                               {"1234,567", 1234.567},
                                                               {"1,5*2", 3},
                                                               {"abs(-0,5)", 0.5},
                                                               {"max(1,100)", 100},
                                                               {"clamp(7, 0, 4.5)", 4.5}}) {
            ui.enter("x", typed);
            QCOMPARE(x(), value);
        }
        for (const auto &[typed, advice] :
             std::initializer_list<std::pair<QString, QString>>{{"1,000", "ambiguous comma. Type 1000 or 1.000"},
                                                                {"2*-12,500", "Type 12500 or 12.500"},
                                                                {"1,000,000", "Use a point for decimals"},
                                                                {"1.000,5", "Use a point for decimals"},
                                                                {"max(1,5, 2)", "commas only between the arguments"}}) {
            ui.enter("x", typed);
            QCOMPARE(x(), 4.5);
            VERIFY_MENTIONS(ui.status(), advice);
        }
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
        ui.save(ui.path("wild.flip.json"));
        QVERIFY(loadProject(ui.path("wild.flip.json")) == ui.project());
    }
};

FLIPTWEEN_SUITE(OddNumbersTest)
#include "odd_numbers_test.moc"
