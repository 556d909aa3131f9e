#include "authoring/actions/adding_art.h"
#include "authoring/actions/cutting.h"
#include "tests/authoring/formats/aseprite_bytes.h"
#include "tests/authoring/pictures.h"
#include "tests/widgets/driver.h"
#include "widgets/common/number_field.h"
#include "widgets/preview/stage_canvas.h"
#include <QAbstractButton>

#include <QApplication>
#include <QMessageBox>
#include <QPointer>
#include <QSemaphore>
#include <QSettings>

using namespace fliptween;
using test::Driver;

/// Saving, reloading and long work reach the project only as the edits that they were meant to be.
class OneRouteTest : public QObject {
    Q_OBJECT

    static QRgb shownPixel(Driver &ui)
    {
        return ui.document.images().get(ui.project().sheets.front()).exact.pixel(8, 8);
    }

    /// Keeps the jobs that are started after it waiting, until the semaphore is released.
    static std::shared_ptr<QSemaphore> holdJobs(Jobs &jobs)
    {
        auto gate = std::make_shared<QSemaphore>();
        const auto wait = [gate](const Progress &progress) -> Jobs::Finish {
            while (!gate->tryAcquire(1, 5))
                progress.report(0, 1);
            return {};
        };
        jobs.start({"Waiting", wait, {}});
        return gate;
    }

    static MainWindow *openSecondWindow(Driver &ui)
    {
        ui.chooseFromMenuBar({"File", "New Window"});
        for (QWidget *window : QApplication::topLevelWidgets()) {
            if (auto *main = qobject_cast<MainWindow *>(window); main && main != &ui.window)
                return main;
        }
        return nullptr;
    }

    /// Drops a sheet with a region of six figures above one of four, each cut wrongly, and selects the upper.
    static void dropTwoRegions(Driver &ui, const test::Scratch &art)
    {
        QImage image = test::blankImage(96, 40);
        for (int i = 0; i < 6; ++i)
            test::fillBlock(image, {16 * i + 3, 2, 10, 12});
        for (int i = 0; i < 4; ++i)
            test::fillBlock(image, {24 * i + 3, 18, 18, 20});
        ui.drop(art.write("s.png", image));
        ui.document.apply("Regions", [&](Project &project, Selection &selection) {
            project.sheets[0].slice = {{Grid{{32, 16}}, PixelRect{0, 0, 96, 16}}, lowerCut()};
            selection.cut = 0;
        });
        ui.workspace.commands[Command::ShowCuts]->trigger();
        ui.settle();
    }

    static Cut lowerCut() { return {Grid{{48, 24}}, PixelRect{0, 16, 96, 24}}; }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void undoAfterSaveAsKeepsTheCopiedImage()
    {
        Driver ui;
        ui.document.apply("Pivot",
                          [](Project &project, Selection &) { project.sheets[0].frames.edit()[0].pivot = {1, 2}; });
        ui.answer([] { Driver::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); },
                  [&](QWidget *) { Driver::typeLine(ui.path("fox")); });
        ui.settle();
        const QString copy = test::qText(ui.project().sheets.front().image);
        QVERIFY(!copy.startsWith(':'));
        QImage repainted = QImage(copy).convertToFormat(QImage::Format_ARGB32);
        repainted.setPixel(8, 8, 0xff010203);
        QVERIFY(repainted.save(copy));
        QTRY_COMPARE(shownPixel(ui), 0xff010203);

        for (const int step : {0, 1}) {
            ui.document.undoStack().setIndex(step);
            QCOMPARE(test::qText(ui.project().sheets.front().image), copy);
            QCOMPARE(shownPixel(ui), 0xff010203);
        }
    }

    void aReloadThatALockRefusesChangesNothingAndSaysSo()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("s.png", test::stripImage(4)));
        ui.document.apply("Keys", [](Project &project, Selection &) {
            KeyedCurve keys;
            for (const std::size_t i : {0U, 3U})
                keys.keys.edit().push_back(
                    {project.newId<Key>(), static_cast<double>(i), project.sheets[0].frames[i].id});
            project.animations[0].tracks[0].source = Curve{keys};
        });
        ui.workspace.toggle(ui.track(0).id, TrackFlag::Locked);
        const QRgb before = shownPixel(ui);
        QImage shorter = test::stripImage(2);
        shorter.setPixel(8, 8, 0xff010203);
        art.write("s.png", shorter);
        QTRY_VERIFY_WITH_TIMEOUT(!ui.document.selection().losses.isEmpty(), 15'000);
        QCOMPARE(shownPixel(ui), before);
        QCOMPARE(ui.document.sheet()->frames.size(), 4U);
        VERIFY_MENTIONS(ui.document.selection().losses.join(' '), "locked track");
        QVERIFY(!ui.status().contains("Reloaded"));
    }

    void detectionCutsTheRegionThatItStartedOn()
    {
        const test::Scratch art;
        Driver ui;
        dropTwoRegions(ui, art);
        const auto gate = holdJobs(ui.document.editJobs());
        ui.workspace.commands[Command::DetectGrid]->trigger();
        ui.document.select([](Selection &selection) { selection.cut = 1; });
        gate->release();
        ui.settle();
        QVERIFY(ui.document.sheet()->slice[1] == lowerCut());
        QVERIFY(ui.document.sheet()->slice[0].method == CutMethod(Grid{{16, 16}}));
        QCOMPARE(ui.document.selection().cut, 1U);
    }

    void aTypedCountDividesTheRegionThatItWasTypedFor()
    {
        const test::Scratch art;
        Driver ui;
        dropTwoRegions(ui, art);
        const auto gate = holdJobs(ui.document.editJobs());
        Q_EMIT ui.find<NumberField>("Rows")->entered(2);
        ui.document.select([](Selection &selection) { selection.cut = 1; });
        gate->release();
        ui.settle();
        QVERIFY(ui.document.sheet()->slice[0].method == CutMethod(Grid{{32, 8}}));
    }

    void deletingARegionTwiceAtOnceSparesTheNext()
    {
        const test::Scratch art;
        Driver ui;
        dropTwoRegions(ui, art);
        removeSelectedCut(ui.document);
        removeSelectedCut(ui.document);
        ui.settle();
        QVERIFY(ui.document.sheet()->slice == std::vector{lowerCut()});
    }

    void aStillAsepriteFileIsCutByItsButton()
    {
        const test::Scratch art;
        Driver ui;
        ui.drop(art.write("s.aseprite", test::ase::still(test::stripImage(1))));
        ui.workspace.commands[Command::ShowCuts]->trigger();
        ui.click("Cut as a sheet");
        ui.settle();
        ui.enter("Columns", "2");
        ui.settle();
        QCOMPARE(ui.document.sheet()->frames.size(), 2U);
    }

    void artThatIsStillBeingReadStaysOutOfANewProject_data()
    {
        QTest::addColumn<QString>("members");
        QTest::newRow("added to a project") << test::oneNodeWith("");
        QTest::newRow("opened in place of the example") << QString();
    }

    void artThatIsStillBeingReadStaysOutOfANewProject()
    {
        QFETCH(const QString, members);
        Driver ui(members);
        const auto gate = holdJobs(ui.workspace.jobs);
        ui.dropWithoutWaiting(ui.path("runner.png"));
        Driver::press(Qt::Key_N, Qt::ControlModifier);
        gate->release();
        ui.settle();
        QVERIFY(ui.project().sheets.empty());
        VERIFY_MENTIONS(ui.status(), "runner.png");
    }

    void aSecondWindowHasAProjectOfItsOwn()
    {
        Driver ui(test::oneNodeWith(""));
        const QPointer<MainWindow> second = openSecondWindow(ui);
        QVERIFY(second && second->isVisible());
        const Document &other = second->workspace().document;
        QVERIFY(other.project().nodes.empty());
        second->workspace().commands[Command::AddEllipse]->trigger();
        QCOMPARE(other.project().nodes.size(), 1U);
        QCOMPARE(ui.undoSteps(), 0);

        // Delete here must not go to the panel that was last used there.
        second->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(second.data()));
        second->findChild<StageCanvas *>()->setFocus();
        ui.workspace.commands[Command::Delete]->trigger();
        QCOMPARE(other.project().nodes.size(), 1U);

        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(other.project().nodes.empty());
        Driver::press(Qt::Key_W, Qt::ControlModifier);
        QTRY_VERIFY(!second);
        QVERIFY(ui.window.isVisible());
    }

    void aProjectOpensInOneWindowOnly()
    {
        Driver ui(test::oneNodeWith(""));
        const std::unique_ptr<MainWindow> second(openSecondWindow(ui));
        second->start({ui.document.file()});
        QVERIFY(!second->workspace().document.isBusy() && second->workspace().document.file().isEmpty());
        QTRY_VERIFY(ui.window.isActiveWindow());
    }

    void aLongReportCanBeReadInFull()
    {
        const test::Scratch art;
        art.write("pack/good.png", test::stripImage(4));
        for (const char *bad : {"broken.png", "a.tga", "b.piskel", "c.kra"})
            art.write(QString("pack/") + bad, "no picture");
        Driver ui;
        ui.drop(art.path("pack"));
        VERIFY_MENTIONS(ui.find<QLabel>("Report")->text(), "broken.png");
        QString shown;
        ui.answer([&] { ui.click("Show all"); },
                  [&](QWidget *box) {
                      shown = qobject_cast<QMessageBox *>(box)->text();
                      Driver::press(Qt::Key_Return);
                  });
        for (const char *bad : {"broken.png", "a.tga", "b.piskel", "c.kra"})
            VERIFY_MENTIONS(shown, bad);
    }

    void quittingAsksAboutEachWindowAndStopsItsJobs()
    {
        Driver ui(test::oneNodeWith(""));
        const QPointer<MainWindow> second = openSecondWindow(ui);
        Workspace &other = second->workspace();
        other.commands[Command::AddEllipse]->trigger();
        holdJobs(other.jobs);
        addArtFiles(other.document, {ui.path("runner.png")}, Joining::Never, {}, {});
        const auto quit = [&] { ui.workspace.commands[Command::Quit]->trigger(); };
        const auto choose = [](QMessageBox::StandardButton button) {
            return [button](QWidget *box) { qobject_cast<QMessageBox *>(box)->button(button)->click(); };
        };
        ui.answer(quit, choose(QMessageBox::Cancel));
        QVERIFY(second && second->isVisible() && other.jobs.isBusy());
        ui.answer(quit, choose(QMessageBox::Discard));
        QTRY_VERIFY(!second);
    }

    void aJobWaitsForTheEndOfADrag()
    {
        Driver ui(test::oneNodeWith(""));
        const auto gate = holdJobs(ui.workspace.jobs);
        ui.dropWithoutWaiting(ui.path("runner.png"));
        ui.document.preview([](Project &project, Selection &) { project.stage.width = 77; });
        gate->release();
        QTest::qWait(1500);
        QVERIFY(ui.project().sheets.empty());
        ui.document.commit("Drag");
        ui.settle();
        QCOMPARE(ui.project().stage.width, 77);
        QCOMPARE(ui.project().sheets.size(), 1U);
        QCOMPARE(ui.undoSteps(), 2);
    }
};

FLIPTWEEN_SUITE(OneRouteTest)
#include "one_route_test.moc"
