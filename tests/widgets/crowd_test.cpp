#include "tests/widgets/driver.h"
#include "widgets/common/column_raster.h"
#include "widgets/common/theme.h"
#include "widgets/curves/curve_canvas.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// Many curves, and more keys than there are pixels.
class CrowdTest : public QObject {
    Q_OBJECT

    /// Flat at 0 but for the key at `spike`, which is at 10.
    static QString flatTrack(int keys, int spike)
    {
        QStringList list;
        for (int i = 0; i <= keys; ++i)
            list << QString(R"({"time": %1, "value": %2})").arg(1.0 * i / keys, 0, 'g', 12).arg(i == spike ? 10 : 0);
        return R"({"property": "x", "add": true, "curve": {"keys": [)" + list.join(',') + "]}}";
    }

    static bool isInked(const QImage &image, QPointF at)
    {
        const QPoint pixel(qFloor(at.x()), qFloor(at.y()));
        return std::ranges::any_of(std::array{-1, 0, 1},
                                   [&](int dx) { return qRed(image.pixel(pixel + QPoint(dx, 0))) > 120; });
    }

    /// Halfway up a spike.
    static QPointF flankOf(const Driver &ui, std::size_t track, double time)
    {
        const auto *canvas = ui.find<CurveCanvas>("Curves");
        return {canvas->axis().toX(time), canvas->valueMap(ui.track(track).id)->toY(5)};
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aColumnIsFilledBetweenItsExtremes()
    {
        QImage image(4, 10, QImage::Format_RGB32);
        image.fill(Qt::black);
        ColumnRaster(image).drawGraph({{{-3, 8}, {1.2, 8}, {1.3, 2.5}, {1.4, 8}, {9, 8}}}, Qt::white);
        for (int y = 0; y < 10; ++y) {
            COMPARE_NEAR(qGreen(image.pixel(1, y)), y < 2 || y > 8 ? 0 : y == 8 ? 127.5 : 255, 1);
            COMPARE_NEAR(qGreen(image.pixel(3, y)), y == 7 || y == 8 ? 127.5 : 0, 1);
        }
    }

    void aSpikeAmongThirtyThousandKeysShows()
    {
        Driver ui(test::oneNodeWith(flatTrack(30'000, 12'345)));
        const QImage shown = ui.find<CurveCanvas>("Curves")->grab().toImage();
        QVERIFY(isInked(shown, flankOf(ui, 0, 12'345 / 30'000.0)));
        QVERIFY(!isInked(shown, flankOf(ui, 0, 0.7)));
    }

    void handlesShowOnlyWhereTheyHaveRoom()
    {
        Driver ui(test::oneNodeWith(flatTrack(200, 100)));
        auto *canvas = ui.find<CurveCanvas>("Curves");
        const auto handleCount = [&] {
            return std::ranges::count_if(canvas->controls(), [](const CurveControl &control) {
                return std::holds_alternative<HandleControl>(control.kind);
            });
        };
        Driver::click(canvas, canvas->keySpots()[100].at);
        QCOMPARE(handleCount(), 4);
        Driver::press(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(handleCount(), 0);

        // Two keys in view, then none: three segments, then one.
        canvas->axis().fit(0.498, 0.507);
        QCOMPARE(handleCount(), 6);
        canvas->axis().fit(0.502, 0.504);
        QCOMPARE(handleCount(), 2);
    }

    void framesNarrowerThanAPixelStillFillTheirLane()
    {
        Driver ui(test::runnerSheet() + ','
                  + test::oneNodeWith(R"({"property": "frame", "clip": "c", "speed": 1000})"));
        const auto *lane = ui.find<TimeCanvas>("Frames in time");
        const int left = qRound(lane->axis().toX(0.5));
        const QImage shown = ui.find("Frames in time")->grab().toImage();
        int filled = 0;
        for (int x = left; x < left + 90; ++x)
            filled += shown.pixelColor(x, lane->height() / 2) == theme::control ? 1 : 0;
        QCOMPARE(filled, 60);
    }

    void theCurvesBehindFollowEveryChange()
    {
        QStringList tracks;
        for (int i = 0; i < 30; ++i)
            tracks << flatTrack(1000, 15 + 30 * i);
        Driver ui(test::oneNodeWith(tracks.join(',')));
        auto *canvas = ui.find<CurveCanvas>("Curves");
        for (std::size_t i = 0; i < 30; ++i)
            QVERIFY(isInked(canvas->grab().toImage(), flankOf(ui, i, 0.015 + 0.03 * static_cast<double>(i))));

        ui.document.apply("Delay", [](Project &project, Selection &) { project.animations[0].tracks[7].delay = 0.01; });
        QVERIFY(isInked(canvas->grab().toImage(), flankOf(ui, 7, 0.235)));
        QVERIFY(!isInked(canvas->grab().toImage(), flankOf(ui, 7, 0.225)));
        canvas->axis().pan(12);
        QVERIFY(isInked(canvas->grab().toImage(), flankOf(ui, 7, 0.235)));

        const QPointF tip(canvas->axis().toX(0.285), canvas->valueMap(ui.track(9).id)->toY(10));
        VERIFY_DRAG(ui, canvas, tip, tip + QPointF(0, 30), Qt::ShiftModifier);
        QVERIFY(ui.keys(9)[285].number() < 10);
    }
};

FLIPTWEEN_SUITE(CrowdTest)
#include "crowd_test.moc"
