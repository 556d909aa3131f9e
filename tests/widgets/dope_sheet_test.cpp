#include "tests/widgets/driver.h"
#include "tests/widgets/walker.h"
#include "widgets/keys/key_canvas.h"
#include "widgets/timeline/track_list.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class DopeSheetTest : public QObject {
    Q_OBJECT

    struct Dope : Driver {
        explicit Dope(const QString &members = test::walker()) : Driver(members) { press(Qt::Key_C); }

        KeyCanvas *sheet() const { return find<KeyCanvas>("Dope sheet"); }
        TrackList *list = find<TrackList>("Tracks");

        QPointF at(std::size_t row, double time) const
        {
            return {sheet()->axis().toX(time), list->rowRect(row).center().y() + 0.5};
        }
        void fold(std::size_t row) const { click(list->viewport(), QPoint(14, list->rowRect(row).center().y())); }
        QString rows() const
        {
            QStringList texts;
            for (const Row &row : list->rows())
                texts << row.text;
            return texts.join(',');
        }
    };

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void tracksAreGroupedInTheScenesOrderAndFold()
    {
        const Dope ui;
        QCOMPARE(ui.rows(), "Summary,left,rotation,x,left foot,rotation");
        ui.fold(1);
        QCOMPARE(ui.rows(), "Summary,left,left foot,rotation");
        ui.fold(0);
        QCOMPARE(ui.rows(), "Summary,left,left foot");
        ui.fold(0);
        QCOMPARE(ui.list->rows().size(), 6U);
    }

    void theSummaryAndAFoldedNodeMoveAWholePose()
    {
        Dope ui;
        VERIFY_DRAG(ui, ui.sheet(), ui.at(0, 0.4), ui.at(0, 0.6));
        QCOMPARE(ui.value(Property::Rotation, 0.6, "left"), 30.0);
        QCOMPARE(ui.value(Property::X, 0.6, "left"), -8.0);
        Driver::click(ui.sheet(), ui.at(0, 0.2));
        ui.fold(1);
        VERIFY_DRAG(ui, ui.sheet(), ui.at(1, 0.6), ui.at(1, 0.3));
        QCOMPARE(ui.keys(1)[1].time, 0.3);
        QCOMPARE(ui.keys(2)[1].time, 0.3);
    }

    void aHitBoxShowsWhenItIsOn()
    {
        const QString box = R"(, "boxes": {"hit": [0, 0, 4, 4]}})";
        const Dope ui(
            test::runnerSheet().replace("[24, 0, 24, 24]}", "[24, 0, 24, 24]" + box) + ','
            + test::oneNodeWith(
                R"({"property": "frame", "clip": "c"},)"
                R"({"property": "visible", "curve": {"keys": [{"time": 0, "value": true}, {"time": 0.9, "value": false}]}})"));
        QCOMPARE(ui.rows(), "Summary,n,frame,visible,hit");
        const std::vector<edit::TimeSpan> &spans = ui.list->entries().back().spans;
        QCOMPARE(spans.size(), 2U);
        for (const auto &[actual, expected] :
             {std::pair(spans[0].from, 0.2), {spans[0].to, 0.4}, {spans[1].from, 0.8}, {spans[1].to, 0.9}})
            COMPARE_NEAR(actual, expected, 1e-6);
        const QImage picture = ui.sheet()->grab().toImage();
        QVERIFY(picture.pixelColor(ui.at(4, 0.33).toPoint()).red() > 150);
        QVERIFY(picture.pixelColor(ui.at(4, 0.53).toPoint()).red() < 60);
    }

    void aColourTrackShowsItsGradientAndItsPickerSparesTheStage()
    {
        const QString keys = R"({"time": 0, "value": "%1", "ease": "linear"}, {"time": 1, "value": "%2"})";
        Dope ui(
            test::oneNodeWith(R"({"property": "tint", "curve": {"keys": [)" + keys.arg("#ff0000", "#0000ff") + "]}}"));
        const QColor quarter = ui.sheet()->grab().toImage().pixelColor(ui.at(2, 0.25).toPoint());
        COMPARE_NEAR(quarter.red(), 191, 2);
        COMPARE_NEAR(quarter.blue(), 64, 2);

        ui.click("Node");
        QRect picker;
        ui.answer([&] { ui.click("tint"); },
                  [&](QWidget *dialog) {
                      picker = dialog->frameGeometry();
                      Driver::press(Qt::Key_Escape);
                  });
        const QWidget *stage = ui.find<Canvas>("Stage");
        QVERIFY(!picker.intersects({stage->mapToGlobal(QPoint()), stage->size()}));
    }

    void aPanelFillsTheWindowAndGoesBack()
    {
        const Dope ui;
        QWidget *sheet = ui.sheet();
        const QWidget *stage = ui.find<Canvas>("Stage");
        const QSize before = sheet->size();
        Driver::hover(sheet, {200, 100});
        Driver::press(Qt::Key_QuoteLeft);
        QTRY_VERIFY(sheet->height() > 600 && !stage->isVisible());
        Driver::press(Qt::Key_QuoteLeft);
        QTRY_COMPARE(sheet->size(), before);
        QVERIFY(stage->isVisible());
    }
};

FLIPTWEEN_SUITE(DopeSheetTest)
#include "dope_sheet_test.moc"
