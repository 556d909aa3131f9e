#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/widgets/driver.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// Art that changes on disk, goes missing, or takes long to read.
class ArtFilesTest : public QObject {
    Q_OBJECT

    static QRgb shownPixel(Driver &ui) { return ui.document.images().get(*ui.document.sheet()).exact.pixel(8, 8); }

    static QImage recolored(int cells, QRgb color)
    {
        QImage image = test::stripImage(cells);
        image.setPixel(8, 8, color);
        return image;
    }

    static QString report(const Driver &ui) { return ui.document.selection().losses.join(' '); }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aSheetReloadsHoweverItIsSaved()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("s.png", test::stripImage(3)));
        art.write("s.png", recolored(3, 0xff010101));
        QTRY_COMPARE(shownPixel(ui), 0xff010101);
        QCOMPARE(ui.undoSteps(), 0);

        // Twice, as the first rename ends the system's watch on the file.
        for (const int cells : {4, 5}) {
            art.write("next.png", recolored(cells, qRgb(cells, 0, 0)));
            std::filesystem::rename(art.path("next.png").toStdString(), art.path("s.png").toStdString());
            QTRY_COMPARE(shownPixel(ui), qRgb(cells, 0, 0));
            QCOMPARE(std::ssize(ui.document.clip()->frames), cells);
        }
        QCOMPARE(report(ui), QString());

        art.write("s.png", recolored(5, qRgb(5, 0, 0)).scaled(160, 32));
        QTRY_COMPARE(ui.document.sheet()->frames.back().rect, (PixelRect{128, 0, 32, 32}));
        VERIFY_MENTIONS(report(ui), "2 times its former size");
    }

    void aHalfWrittenFileLosesNothing()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("s.png", recolored(3, 0xff010101)));
        const Project before = ui.project();
        art.write("next.png", recolored(3, 0xff020202));
        art.write("s.png", art.read("next.png").left(60).toStdString());
        QTRY_VERIFY(report(ui).contains("s.png: not a readable image"));
        QVERIFY(ui.find("Report"));
        QCOMPARE(shownPixel(ui), 0xff010101);

        art.write("s.png", art.read("next.png").toStdString());
        QTRY_COMPARE(shownPixel(ui), 0xff020202);
        QCOMPARE(report(ui), QString());
        QVERIFY(ui.project() == before);
    }

    void lostFramesAreReportedAndUndoBringsThemBack()
    {
        const test::Scratch art;
        Driver ui;
        for (int i = 0; i < 3; ++i)
            art.write(QString("walk_%1.png").arg(i), test::stripImage(3).copy(16 * i, 0, 16, 16));
        ui.drop(art.path());
        const Project before = ui.project();
        QVERIFY(QFile::remove(art.path("walk_1.png")));
        QTRY_COMPARE(ui.document.clip()->frames.size(), 2U);
        VERIFY_MENTIONS(ui.find<QLabel>("Report")->text(), "Frames removed: walk_1.");
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.project() == before);
    }

    void wrongArtAndThenTheRightArtLoseNothing()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("s.png", test::stripImage(4)));
        ui.document.apply("Event",
                          [](Project &project, Selection &) { project.clips[0].frames.edit()[3].events = {"land"}; });
        const Project before = ui.project();
        const auto save = [&](int cells) {
            art.write("s.png", test::stripImage(cells));
            return QTest::qWaitFor([&] { return std::ssize(ui.document.sheet()->frames) == cells; }, 15'000);
        };
        QVERIFY(save(2));
        VERIFY_MENTIONS(report(ui), "Events removed: land.");
        QVERIFY(save(4));
        QVERIFY(ui.project() == before);
        QCOMPARE(report(ui), QString());

        // An edit in between is kept, and so is the report.
        QVERIFY(save(2));
        ui.document.apply("Rename", [](Project &project, Selection &) { project.clips[0].name = "mine"; });
        QVERIFY(save(4));
        QCOMPARE(ui.project().clips[0].name, "mine");
        VERIFY_MENTIONS(report(ui), "Events removed: land.");
    }

    void aMissingImageIsLocated()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("s.png", recolored(3, 0xff010101)));
        saveProject(ui.project(), art.path("p.flip.json"));
        Driver::press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(QFile::rename(art.path("s.png"), art.path("moved.png")));
        ui.answer([&] { ui.drop(art.path("p.flip.json")); },
                  [](QWidget *box) {
                      VERIFY_MENTIONS(qobject_cast<QMessageBox *>(box)->text(), "s.png");
                      Driver::press(Qt::Key_Escape);
                  });
        QCOMPARE(ui.document.sheet()->frames.size(), 3U);
        ui.answer([&] { ui.click("Locate…"); }, [&](QWidget *) { Driver::typeLine(art.path("moved.png")); });
        ui.settle();
        QCOMPARE(shownPixel(ui), 0xff010101);
        QCOMPARE(test::qText(ui.document.sheet()->image), art.path("moved.png"));
    }

    void editingGoesOnDuringLongWorkAndCancelDropsIt()
    {
        Driver ui(test::oneNodeWith(""));
        // Never done, and ahead of the import in the queue.
        ui.workspace.jobs.start({"Waiting",
                                 [](const Progress &progress) -> Jobs::Finish {
                                     for (;; QThread::msleep(5))
                                         progress.report(1, 2);
                                 },
                                 {}});
        ui.dropWithoutWaiting(ui.path("runner.png"));
        ui.click("Stage Settings");
        ui.enter("Stage Width", "200");
        QCOMPARE(ui.project().stage.width, 200);
        QTRY_VERIFY(std::ranges::any_of(ui.window.findChildren<QProgressBar *>(), &QWidget::isVisible));
        ui.click("Cancel");
        ui.settle();
        QVERIFY(ui.project().sheets.empty());
    }
};

FLIPTWEEN_SUITE(ArtFilesTest)
#include "art_files_test.moc"
