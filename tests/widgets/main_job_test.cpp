#include "authoring/files/project_file.h"
#include "authoring/render/paint.h"
#include "tests/widgets/driver.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/inspector/ease_gallery.h"
#include "widgets/preview/stage_canvas.h"
#include "widgets/slicer/sheet_canvas.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

/// From a dropped sheet to a game's JSON, and the window's other dealings with files.
class MainJobTest : public QObject {
    Q_OBJECT

    static void makeRunClip(Driver &ui)
    {
        ui.drop(ui.path("runner.png"));
        QCOMPARE(ui.document.sheet()->frames.size(), 7U);
        ui.click("Slice");
        ui.enter("Columns", "14");
        QCOMPARE(std::get<Grid>(ui.document.sheet()->slice.front().method).cell, (PixelPair{12, 24}));
        ui.enter("Left Margin", "2");
        ui.enter("Column Spacing", "12");
        QCOMPARE(ui.document.sheet()->frames[1].rect, (PixelRect{26, 0, 12, 24}));
        ui.enter("Left Margin", "0");
        ui.enter("Column Spacing", "0");
        ui.enter("Cell Width", "24");

        ui.click("Clips");
        auto *sheet = ui.find<SheetCanvas>("Sprite sheet");
        Driver::click(sheet, sheet->rectOf(ui.document.sheet()->frames[1]).center());
        Driver::click(sheet, sheet->rectOf(ui.document.sheet()->frames[6]).center(), Qt::ShiftModifier);
        ui.click("New clip");
        Driver::typeLine("run");
        ui.enter("Clip Length", "1,2");
        QCOMPARE(ui.transport.duration(), 1.2);
        ui.enter("Clip Length", "0.6 s");
        QCOMPARE(ui.document.animation()->name, "run");
        QCOMPARE(ui.document.clip()->frames.size(), 6U);
        for (std::size_t i = 0; i < 6; ++i) {
            QCOMPARE(ui.project().frame(ui.document.clip()->frames[i].frame)->rect.x, 24 * static_cast<int>(i + 1));
            QCOMPARE(ui.document.clip()->frames[i].duration, 0.1);
        }
        QVERIFY(ui.transport.isPlaying());
    }

    /// Every pixel of the frame fills a whole square of the screen with exactly its colour.
    static void checkCrispPixels(Driver &ui)
    {
        auto *stage = ui.find<StageCanvas>("Stage");
        const QImage shown = stage->grab().toImage();
        const QImage art(ui.path("runner.png"));
        const Frame &frame = *findByName(ui.document.sheet()->frames, stage->pose().node("runner").frame);
        const int zoom = qRound(stage->zoomFactor());
        QCOMPARE(stage->zoomFactor(), zoom);
        const QPoint corner = stage->toCanvas().map(-toQPoint(frame.pivotOrCentre())).toPoint();
        int opaque = 0;
        for (int y = 0; y < 21 * zoom; ++y) { // The pivot's mark lies over the last rows.
            for (int x = zoom; x < 23 * zoom; ++x) {
                const QRgb wanted = art.pixel(frame.rect.x + x / zoom, y / zoom);
                if (qAlpha(wanted) == 255 && y > zoom && ++opaque > 0)
                    QCOMPARE(shown.pixel(corner + QPoint(x, y)), wanted);
            }
        }
        QVERIFY(opaque > 100 * zoom * zoom);
    }

    static void shapeTheHop(Driver &ui)
    {
        ui.choose("Animate a property", "y");
        auto *curves = ui.find<CurveCanvas>("Curves");
        const auto at = [&](double time, double y) {
            return QPointF(curves->axis().toX(time), curves->valueMap(ui.track(1).id)->toY(y));
        };
        const auto peak = [&] {
            return edit::valuesAt(ui.document.compiled(),
                                  {ui.document.animation()->id, ui.track(1).node, 0.25})[Property::Y];
        };
        Driver::doubleClick(curves, at(0.3, -4));
        QCOMPARE(ui.keys(1).size(), 3U);
        Driver::pull(curves, at(0.3, -4), at(0.25, -8));
        QCOMPARE(peak(), -8.0); // The stage follows before the button is released.
        Driver::release(curves, at(0.25, -8));

        const QPointF tip = curves->controls().front().at;
        VERIFY_DRAG(ui, curves, tip, tip + QPointF(0, -40));
        QVERIFY(ui.keys(1)[0].out->y < 0);
        auto *gallery = ui.find<EaseGallery>("Easings");
        Driver::click(gallery, gallery->tileRect(10).center());
        QCOMPARE(easeText(ui.keys(1)[1].ease), "easeOutBounce");
        Driver::hover(curves, {});
        QVERIFY(ui.transport.isPlaying());
    }

    static void checkExport(Driver &ui)
    {
        ui.answer([&] { ui.click("Export…"); }, [](QWidget *) { Driver::press(Qt::Key_Return); });
        ui.settle();
        QProcess program;
        program.start(test::programFile(), {"sample", ui.path("export/hero.json"), "--at=0.05,0.25,0.37,0.59"});
        QVERIFY(program.waitForFinished());
        const QJsonArray rows = QJsonDocument::fromJson(program.readAllStandardOutput()).array();
        QCOMPARE(rows.size(), 4);
        ui.transport.setPlaying(false);
        for (const QJsonValue row : rows) {
            ui.transport.seek(row["time"].toDouble());
            const NodePose &shown = ui.find<StageCanvas>("Stage")->pose().node("runner");
            QCOMPARE(row["nodes"]["runner"]["y"].toDouble(), shown.y);
            QCOMPARE(row["nodes"]["runner"]["frame"].toString().toStdString(), shown.frame);
        }
        QCOMPARE(rows[1]["nodes"]["runner"]["y"].toDouble(), -8.0);
        QCOMPARE(rows[1]["nodes"]["runner"]["frame"].toString(), "runner_3");
    }

    static QString messageOf(const Driver &ui, const std::function<void()> &open, QMessageBox::StandardButton reply)
    {
        QString text;
        ui.answer(open, [&](QWidget *front) {
            const auto *box = qobject_cast<QMessageBox *>(front);
            text = box->text();
            Driver::click(box->button(reply), {5, 5});
        });
        return text;
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void fromSheetToGame()
    {
        Driver first;
        for (const auto step : {makeRunClip, checkCrispPixels, shapeTheHop}) {
            step(first);
            QVERIFY(!QTest::currentTestFailed());
        }
        const Project made = first.project();
        const int steps = first.undoSteps();
        for (int i = 0; i < steps; ++i)
            Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(first.project().clips.size(), 1U);
        QVERIFY(!first.document.isModified());
        for (int i = 0; i < steps; ++i)
            Driver::press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(first.project() == made);

        first.answer([] { Driver::press(Qt::Key_S, Qt::ControlModifier); },
                     [](QWidget *) { Driver::typeLine("hero"); });
        Driver::press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(!first.window.isVisible());

        Driver second;
        second.drop(first.path("hero.flip.json"));
        QVERIFY(second.project() == made);
        second.answer([&] { second.chooseFromMenuBar({"File", "Save As…"}); },
                      [&](QWidget *) { Driver::typeLine(second.path("hero.flip.json")); });
        QVERIFY(loadProject(second.path("hero.flip.json")) == made);
        checkExport(second);
    }

    void opensOnAPlayingExampleAndOffersTheOthers()
    {
        Driver ui;
        QVERIFY(ui.transport.isPlaying());
        QTRY_VERIFY(ui.transport.time() > 0);
        Driver::press(Qt::Key_Space);
        QVERIFY(!ui.transport.isPlaying());
        for (const QString name : {"Ball", "Logo", "Grid", "Planet", "Bird", "Walker", "Meadow", "Cow", "Runner"}) {
            ui.click(name);
            QVERIFY(ui.window.windowTitle().startsWith(name));
        }
        ui.chooseFromMenuBar({"File", "Open Example", "Cow"});
        QVERIFY(findByName(ui.project().nodes, "cow"));
        ui.click("New project");
        QVERIFY(ui.project().nodes.empty());
    }

    void aSavedExampleTakesItsArtAlong()
    {
        Driver ui;
        ui.answer([] { Driver::press(Qt::Key_S, Qt::ControlModifier); },
                  [&](QWidget *) { Driver::typeLine(ui.path("mine")); });
        const Project saved = loadProject(ui.path("mine.flip.json"));
        for (const Sheet &sheet : saved.sheets)
            QCOMPARE(QFileInfo(QString::fromStdString(sheet.image)).dir(), QDir(ui.path("")));
        QVERIFY(ImageStore().problems(saved).empty());
    }

    void aNewFileGetsTheWholeEnding()
    {
        Driver ui;
        ui.answer([] { Driver::press(Qt::Key_S, Qt::ControlModifier); },
                  [&](QWidget *) {
                      Driver::press(Qt::Key_A, Qt::ControlModifier);
                      Driver::typeLine(ui.path("mine.json"));
                  });
        QCOMPARE(ui.document.file(), ui.path("mine.flip.json"));
        QVERIFY(!QFile::exists(ui.path("mine.json")));
    }

    void moreArtJoinsTheOpenProject()
    {
        Driver ui;
        ui.drop(ui.path("runner.png"));
        QVERIFY(QFile::copy(ui.path("runner.png"), ui.path("jump.png")));
        ui.drop(ui.path("jump.png"));
        QCOMPARE(ui.project().nodes.size(), 1U);
        QCOMPARE(ui.document.animation()->name, "jump");

        QImage rock(10, 10, QImage::Format_ARGB32);
        rock.fill(Qt::gray);
        QVERIFY(rock.save(ui.path("rock.png")));
        ui.drop(ui.path("rock.png"));
        QCOMPARE(ui.document.node()->name, "rock");
        QCOMPARE(ui.undoSteps(), 2);
    }

    void aBareImageWalksInThreeActions()
    {
        Driver ui;
        QVERIFY(QImage(ui.path("runner.png")).copy(0, 0, 24, 24).save(ui.path("still.png")));
        ui.drop(ui.path("still.png"));
        ui.addRecipe("Walk");
        QCOMPARE(ui.transport.duration(), 1.0);
        ui.transport.seek(0.25);
        const NodePose top = ui.transport.pose().node("still");
        QVERIFY(top.y < 0 && top.rotation > 0 && top.scaleY > 1);
        ui.transport.seek(0.5);
        QVERIFY(ui.transport.pose().node("still").scaleY < 1);
    }

    void aBadFileIsNamedAndChangesNothing()
    {
        Driver ui(test::oneNodeWith(""));
        const Project before = ui.project();
        for (const auto &[name, cause] :
             {std::pair("bad.png", "not a readable image"), {"bad.flip.json", "line 1, column 12"}}) {
            QFile file(ui.path(name));
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(R"({"format": ?})") > 0 && file.flush());
            const QString message = messageOf(ui, [&] { ui.drop(file.fileName()); }, QMessageBox::Ok);
            QVERIFY2(message.contains(name) && message.contains(cause), qPrintable(message));
            QVERIFY(ui.project() == before);
        }
    }

    void unsavedWorkIsAskedAbout()
    {
        Driver ui(test::oneNodeWith(""));
        ui.click("Stage Settings");
        ui.enter("Stage Width", "200");
        const auto askForNew = [] { Driver::press(Qt::Key_N, Qt::ControlModifier); };
        messageOf(ui, askForNew, QMessageBox::Cancel);
        QCOMPARE(ui.project().stage.width, 200);
        messageOf(ui, askForNew, QMessageBox::Save);
        QVERIFY(ui.project().nodes.empty());
        QVERIFY(!qobject_cast<QAbstractButton *>(QApplication::focusWidget())); // Space must still play.

        ui.chooseFromMenuBar({"File", "Open Recent", QDir::toNativeSeparators(ui.path("test.flip.json"))});
        ui.settle();
        QCOMPARE(ui.project().stage.width, 200);
    }

    void fitsASmallScreen()
    {
        Driver ui;
        const auto fits = [&] {
            QCoreApplication::processEvents();
            return QRect(0, 0, 1280, 680).contains(QRect({}, ui.window.minimumSizeHint()));
        };
        QVERIFY(fits());
        for (const Command tab : {Command::ShowCuts, Command::ShowClips, Command::ShowMarks, Command::ShowStart}) {
            ui.workspace.commands[tab]->trigger();
            QVERIFY(fits());
        }
    }

    void theLayoutIsRemembered()
    {
        {
            Driver ui;
            ui.chooseFromMenuBar({"View", "Panels", "History"});
            ui.click("Onion");
            QVERIFY(ui.window.close());
        }
        Driver ui;
        QVERIFY(ui.find("Undo history"));
        QVERIFY(ui.workspace.commands.isOn(Command::Onion));
        ui.chooseFromMenuBar({"View", "Reset Layout"});
        QVERIFY(!ui.window.findChild<QUndoView *>()->isVisible());
    }

    void everyCommandIsInAMenuAndEveryControlHasAName()
    {
        Driver ui;
        QSet<QAction *> inMenus;
        for (const QMenu *menu : ui.window.menuBar()->findChildren<QMenu *>()) {
            for (QAction *action : menu->actions())
                inMenus.insert(action);
        }
        for (int i = 0; i <= static_cast<int>(Command::About); ++i) {
            QAction *action = ui.workspace.commands[static_cast<Command>(i)];
            QVERIFY2(inMenus.contains(action), qPrintable(action->text()));
            QVERIFY(action->toolTip().contains(action->shortcut().toString(QKeySequence::NativeText)));
        }
        for (const QWidget *widget : ui.window.findChildren<QWidget *>()) {
            const bool takesTab = (widget->focusPolicy() & Qt::TabFocus) != 0 && widget->window() == &ui.window;
            QVERIFY2(!takesTab || !widget->accessibleName().isEmpty() || widget->objectName().startsWith("qt_"),
                     widget->metaObject()->className());
        }
    }
};

FLIPTWEEN_SUITE(MainJobTest)
#include "main_job_test.moc"
