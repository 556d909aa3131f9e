#include "tests/widgets/graph_driver.h"
#include "widgets/preview/stage_canvas.h"

#include <QSettings>

using namespace fliptween;
using test::Driver;

/// Varied copies and effects, in the window.
class BurstsTest : public QObject {
    Q_OBJECT

    /// Eight copies whose x rises from 0 to 10.
    struct Copied : test::GraphDriver {
        Copied()
            : GraphDriver(
                  R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0, "ease": "linear"}, {"time": 1, "value": 10}]}})")
        {
            click("Node");
            enter("Copies", "8");
            click("Motion");
        }
        const Vary &vary() const { return track(0).vary.value(); }
    };

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void theEdgesOfTheBandDrag()
    {
        Copied ui;
        ui.click("Vary Gains");
        QVERIFY(ui.vary().gain == (Interval{0.5, 1.5}));
        const QImage graph = ui.canvas->grab().toImage();
        QCOMPARE_GT(qRed(graph.pixel(ui.at(0.83, 10.7).toPoint())),
                    qRed(graph.pixel(ui.at(0.43, 10.7).toPoint())) + 20);
        VERIFY_DRAG(ui, ui.canvas, ui.at(0.5, 7.5), ui.at(0.5, 10));
        COMPARE_NEAR(ui.vary().gain->high, 2, 0.05);
        VERIFY_DRAG(ui, ui.canvas, ui.at(1, 5), ui.at(1, 2));
        COMPARE_NEAR(ui.vary().gain->low, 0.2, 0.03);

        ui.click("Vary Offsets");
        ui.enter("Offsets from", "-4");
        ui.enter("Offsets to", "4");
        VERIFY_DRAG(ui, ui.canvas, ui.at(0, 4), ui.at(0, 8));
        COMPARE_NEAR(ui.vary().offset->high, 8, 0.3);

        ui.click("Vary Speeds");
        VERIFY_DRAG(ui, ui.canvas, ui.at(0.7 / 1.25, 7), ui.at(0.4, 7));
        COMPARE_NEAR(ui.vary().speed->high, 0.7 / 0.4, 1e-3);

        for (const char *box : {"Vary Gains", "Vary Offsets", "Vary Speeds"})
            ui.click(box);
        QVERIFY(!ui.track(0).vary);
    }

    void theStageShowsEachCopysTrailAndRollsANewSeed()
    {
        Copied ui;
        ui.click("Vary Gains");
        StageAids aids(ui.workspace);
        double length = 0;
        for (const QLineF &piece : aids.copyTrails())
            length += piece.length();
        ui.transport.seek(1);
        double travel = 0;
        for (std::size_t copy = 0; copy < 8; ++copy)
            travel += ui.transport.pose().node("n", copy).x - 24.0 * static_cast<double>(copy);
        COMPARE_NEAR(length, travel, 1e-6);

        const double before = ui.transport.pose().node("n").x;
        ui.click("New seed");
        QVERIFY(ui.transport.pose().node("n").x != before);
        ui.choose("Spread", "In an even fan");
        QCOMPARE(ui.transport.pose().node("n").x, 5.625);
    }

    void aChestOpensWithABurstOfCoinsAndAFlash()
    {
        Driver ui(R"("nodes": [])");
        for (const char *art : {"chest.png", "coin.png"})
            ui.drop(test::sourceFile(QString("resources/examples/chest/") + art));
        const auto scrubTo = [&](double time) {
            auto *ruler = ui.find<TimeCanvas>("Ruler");
            Driver::click(ruler, {ruler->axis().toX(time), 10});
        };
        scrubTo(0.1);
        ui.addRecipe("Burst");
        QCOMPARE(ui.document.scene().copyCount("coin"), 16U);
        ui.enter("Burst Copies", "30");
        QCOMPARE(ui.document.scene().copyCount("coin"), 30U);

        scrubTo(0.1);
        ui.clickRow("Nodes", 0);
        ui.addRecipe("Hit Flash");
        const auto middleAt = [&](double time) {
            ui.transport.setPlaying(false);
            ui.transport.seek(time);
            auto *stage = ui.find<StageCanvas>("Stage");
            return stage->grab().toImage().pixelColor(stage->toCanvas().map(QPoint(-30, -15)));
        };
        QVERIFY(middleAt(0.09) != QColor(Qt::white));
        QCOMPARE(middleAt(0.1), QColor(Qt::white));
    }
};

FLIPTWEEN_SUITE(BurstsTest)
#include "bursts_test.moc"
