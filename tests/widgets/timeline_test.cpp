#include "tests/widgets/driver.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/preview/stage_canvas.h"
#include "widgets/slicer/clip_strip.h"
#include "widgets/slicer/sheet_canvas.h"
#include "widgets/timeline/dope_sheet.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class TimelineTest : public QObject {
    Q_OBJECT

    struct Lanes : Driver {
        Lanes()
            : Driver(test::runnerSheet() + ','
                     + test::oneNodeWith(R"({"property": "frame", "clip": "c"},
                  {"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.4, "value": 10}]}})",
                                         "loop"))
        {}

        QPointF at(double time) const { return {find<TimeCanvas>("Ruler")->axis().toX(time), 12}; }
    };

private Q_SLOTS:
    void playbackDropsFramesAndKeepsTime()
    {
        Driver ui(test::oneNodeWith(""));
        double firstStep = 0;
        connect(&ui.transport, &Transport::timeChanged, this,
                [&] { firstStep = firstStep > 0 ? firstStep : ui.transport.time(); });
        ui.transport.setPlaying(true);
        QTest::qSleep(300); // As if a frame took this long.
        QTRY_VERIFY(firstStep > 0);
        QVERIFY(firstStep >= 0.3);
    }

    void theRulerScrubsAndKeysStep()
    {
        Lanes ui;
        QWidget *ruler = ui.find("Ruler");
        Driver::drag(ruler, ui.at(0.1), ui.at(0.72));
        QCOMPARE(ui.transport.time(), 0.7);
        Driver::pull(ruler, ui.at(0.1), ui.at(0.3));
        Driver::press(Qt::Key_Escape);
        Driver::release(ruler, ui.at(0.3));
        Driver::press(Qt::Key_Comma);
        QCOMPARE(ui.transport.time(), 0.6);
        Driver::press(Qt::Key_Comma, Qt::AltModifier);
        QCOMPARE(ui.transport.time(), 0.4);

        Driver::press(Qt::Key_T);
        for (const TimeAxis::Tick &tick : ui.find<TimeCanvas>("Ruler")->axis().ticks()) {
            if (!tick.label.isEmpty() && tick.time >= 0)
                QCOMPARE(tick.label, QString::number(qRound(tick.time * 10)));
        }
    }

    void thePlayheadsTagLeavesNoHalfLabel()
    {
        Lanes ui;
        auto *ruler = ui.find<TimeCanvas>("Ruler");
        const int tick = qFloor(ui.at(0.4).x());
        const auto showsEndOfLabel = [&] {
            const QImage end = ruler->grab({tick + 14, 4, 12, 12}).toImage();
            QImage blank = end;
            blank.fill(end.pixel(11, 0));
            return end != blank;
        };
        QVERIFY(showsEndOfLabel());
        ui.transport.seek(ruler->axis().toTime(tick - 10)); // Its tag reaches 20 pixels each way.
        QVERIFY(!showsEndOfLabel());
    }

    void playbackKeepsToItsRangeAndSpeed()
    {
        Lanes ui;
        Driver::drag(ui.find("Ruler"), ui.at(0.2), ui.at(0.6), Qt::ShiftModifier);
        ui.choose("Playback speed", "0.5×");
        ui.transport.seek(0.5);
        ui.transport.advance(0.4);
        COMPARE_NEAR(ui.transport.time(), 0.3, 1e-9);
        Driver::drag(ui.find("Ruler"), ui.at(0.6), ui.at(0.9));
        ui.click("Loop");
        ui.transport.advance(5);
        QCOMPARE(ui.transport.time(), 0.9);
        QVERIFY(!ui.document.isModified());
    }

    void theDopeSheetSharesTheSelection()
    {
        Lanes ui;
        auto *curves = ui.find<CurveCanvas>("Curves");
        Driver::click(curves, curves->keySpots()[1].at);
        Driver::press(Qt::Key_C);
        auto *dope = ui.find<DopeSheet>("Dope sheet");
        const KeySpot key = dope->keySpots({.tracks = {ui.track(1).id}})[1];
        QVERIFY(ui.document.selection().keys.contains(key.key));
        VERIFY_DRAG(ui, dope, key.at, {ui.at(0.7).x(), key.at.y() + 40});
        QCOMPARE(ui.keys(1)[1].time, 0.7);
        QCOMPARE(ui.keys(1)[1].number(), 10.0);
        Driver::doubleClick(dope, {ui.at(0.9).x(), key.at.y()});
        QCOMPARE(ui.keys(1).back().time, 0.9);
    }

    void aFramesEdgeRetimesIt()
    {
        Lanes ui;
        VERIFY_DRAG(ui, ui.find("Frames in time"), ui.at(0.4), ui.at(0.7));
        QCOMPARE(ui.document.clip()->frames[0].duration, 0.2);
        QCOMPARE(ui.document.clip()->frames[1].duration, 0.5);
    }

    void eventsAreAddedNamedMovedAndFlash()
    {
        Lanes ui;
        QWidget *lane = ui.find("Events");
        Driver::doubleClick(lane, ui.at(0.3));
        Driver::typeLine("thud");
        VERIFY_DRAG(ui, lane, ui.at(0.3), ui.at(0.5));
        const Marker marker = ui.document.animation()->events.front();
        QCOMPARE(marker.name, "thud");
        QCOMPARE(marker.time, 0.5);

        const auto *stage = ui.find<StageCanvas>("Stage");
        ui.transport.advance(0.45);
        QCOMPARE(stage->flashes().names(), QStringList());
        ui.transport.advance(0.1);
        QCOMPARE(stage->flashes().names(), QStringList("thud"));
        Driver::press(Qt::Key_Delete);
        QVERIFY(ui.document.animation()->events.empty());
    }

    void eventsAreCutAndPastedIntoAnotherAnimation()
    {
        Lanes ui;
        QWidget *lane = ui.find("Events");
        for (const auto &[time, name] : {std::pair(0.7, "right"), {0.5, "stays"}, {0.3, "left"}}) {
            Driver::doubleClick(lane, ui.at(time));
            Driver::typeLine(name);
        }
        Driver::click(lane, ui.at(0.7), Qt::ShiftModifier);
        Driver::press(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(ui.document.animation()->events.size(), 1);

        ui.workspace.commands[Command::AddAnimation]->trigger();
        Driver::click(ui.find("Ruler"), ui.at(0.1));
        Driver::press(Qt::Key_V, Qt::ControlModifier);
        QStringList pasted;
        for (const Marker &marker : ui.project().animations.at(1).events)
            pasted << QString("%1 %2").arg(marker.name.c_str()).arg(marker.time);
        QCOMPARE(pasted, QStringList({"left 0.1", "right 0.5"}));
        QCOMPARE(ui.document.selection().markers.size(), 2);
    }

    void theWholeAnimationRetimes()
    {
        Lanes ui;
        ui.answer([&] { ui.chooseFromMenuBar({"Animation", "Retime…"}); }, [](QWidget *) { Driver::typeLine("2"); });
        QCOMPARE(ui.transport.duration(), 2.0);
        QCOMPARE(ui.keys(1)[1].time, 0.8);
        ui.transport.seek(0.5);
        QCOMPARE(ui.transport.pose().node("n").frame, "f1");
        QCOMPARE(ui.undoSteps(), 1);
    }

    void framesArePickedInOrderAndAClipIsReordered()
    {
        Lanes ui;
        auto *sheet = ui.find<SheetCanvas>("Sprite sheet");
        const auto centre = [&](std::size_t frame) {
            return sheet->rectOf(ui.document.sheet()->frames[frame]).center();
        };
        const auto order = [&] {
            std::string names;
            for (const ClipFrame &entry : ui.document.clip()->frames)
                names += ui.project().frame(entry.frame)->name;
            return names;
        };
        Driver::drag(sheet, centre(0), centre(1));
        Driver::click(sheet, centre(0), Qt::ControlModifier);
        Driver::click(sheet, centre(2), Qt::ControlModifier);
        Driver::click(sheet, centre(0), Qt::ControlModifier);
        ui.click("New clip");
        Driver::press(Qt::Key_Return);
        QCOMPARE(order(), "f1f2f0");

        auto *strip = ui.find<ClipStrip>("Frames of the clip");
        VERIFY_DRAG(ui, strip, strip->cardRect(0).center(), strip->cardRect(2).center());
        QCOMPARE(order(), "f2f0f1");
        ui.enter("Fires", "step, dust");
        QCOMPARE(ui.document.clip()->frames[2].events, (std::vector<std::string>{"step", "dust"}));
    }
};

FLIPTWEEN_SUITE(TimelineTest)
#include "timeline_test.moc"
