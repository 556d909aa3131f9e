#include "app/export/export_view.h"
#include "authoring/export/engines/engines.h"
#include "authoring/files/read_file.h"
#include "tests/runtime/scenes.h"
#include "tests/widgets/export/exporter.h"
#include "widgets/common/row_list.h"
#include "widgets/preview/stage_canvas.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;
using test::Exporter;

class ExportDialogTest : public QObject {
    Q_OBJECT

    static QStringList fieldsOf(const QWidget *dialog)
    {
        QStringList names;
        for (const QWidget *widget : dialog->findChildren<QWidget *>()) {
            if (widget->isVisible() && qobject_cast<QFormLayout *>(widget->parentWidget()->layout()))
                names << widget->accessibleName();
        }
        names.removeAll(QString());
        names.sort();
        return names;
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void anExportedPictureEqualsTheStage_data()
    {
        QTest::addColumn<int>("scale");
        QTest::newRow("snapped to pixels") << 1;
        QTest::newRow("zoomed in") << 3;
    }
    void anExportedPictureEqualsTheStage()
    {
        QFETCH(int, scale);
        Exporter ui;
        ui.inDialog([&] {
            ui.pick("png");
            ui.enter("Scale", QString::number(scale));
        });
        auto *stage = ui.find<StageCanvas>("Stage");
        ui.document.select([](Selection &selection) { selection.node = {}; });
        ui.workspace.commands[Command::GamePixels]->setChecked(scale == 1);
        stage->setZoomFactor(scale);
        for (int picture = 0; picture < 6; ++picture) {
            ui.transport.seek(picture / 10.0);
            const QImage shown = stage->grab(stage->toCanvas().mapRect(QRect(-20, -24, 64, 48))).toImage();
            const QImage exported(ui.path(QString("export/test-png/run_000%1.png").arg(picture)));
            QCOMPARE(shown.size(), exported.size());
            int differing = 0;
            for (int y = 0; y < shown.height(); ++y) {
                for (int x = 0; x < shown.width(); ++x)
                    differing += shown.pixel(x, y) != exported.pixel(x, y) ? 1 : 0;
            }
            // QPainter steps through a turned sprite in fixed point, counted from the canvas's corner,
            // so a pixel right on the edge between two of the sprite's may go either way.
            const bool mayRound = scale > 1 && picture > 0;
            COMPARE_NEAR(differing, 0, mayRound ? shown.width() * shown.height() / 1000.0 : 0);
        }
    }

    void offersEveryFormatWithItsOwnOptions()
    {
        Exporter ui;
        std::map<QString, QStringList> fields;
        QSet<QString> places;
        ui.inDialog([&] {
            for (const ExportFormat &format : exportFormats()) {
                ui.pick(format.name);
                if (ui.label("Result").contains("cannot"))
                    throw std::runtime_error(ui.label("Warnings").toStdString());
                fields[format.name] = fieldsOf(QApplication::activeModalWidget());
                places << ui.find<QLineEdit>("Export to")->text();
            }
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(places.size(), std::ssize(exportFormats()));
        QCOMPARE(fields["frames"], QStringList());
        QCOMPARE(fields["png"], (QStringList{"Animation", "Background", "Frame rate", "Scale"}));
        for (const char *format : {"gif", "apng", "webp"}) {
            QCOMPARE(fields[format], (QStringList{"Animation", "Background", "Crop to the motion", "Frame rate",
                                                  "Loop for ever", "Pause", "Scale"}));
        }
        QCOMPARE(fields["atlas"], (QStringList{"Extrusion", "Largest page", "Merge equal frames", "Padding", "Scale",
                                               "Trim clear borders"}));
        QVERIFY(!QFileInfo::exists(ui.path("export")));
    }

    void previewsWhatItWillWrite()
    {
        Exporter ui;
        QStringList said;
        std::vector<QImage> previewed;
        ui.inDialog([&] {
            ui.pick("atlas");
            ui.fill("Scale", "2");
            ui.fill("Largest page", "16");
            said << ui.label("Warnings");
            ui.fill("Largest page", "512");
            said << ui.label("Warnings") << ui.label("Result");
            previewed = static_cast<ExportView *>(ui.find("Preview"))->images();
            Driver::press(Qt::Key_Return);
        });
        QVERIFY2(said[0].contains("\"f0\" needs"), qPrintable(said[0]));
        QVERIFY2(said[1].contains("without the curves"), qPrintable(said[1]));
        QVERIFY2(said[2].endsWith("test-atlas.json, test-atlas.png"), qPrintable(said[2]));
        QCOMPARE(previewed, std::vector{QImage(ui.path("export/test-atlas.png"))});
        QVERIFY(ui.status().startsWith("Exported"));
        QVERIFY(!QApplication::activeModalWidget()); // The warning has been seen.
    }

    void aNumberThatIsRefusedExportsNothing()
    {
        Exporter ui;
        QString said;
        ui.inDialog([&] {
            ui.pick("gif");
            ui.enter("Pause", "1,000");
            said = ui.find<QLabel>("Replaced files")->text();
            Driver::press(Qt::Key_Escape);
        });
        VERIFY_MENTIONS(said, "ambiguous comma");
        QVERIFY(!QFileInfo::exists(ui.path("export")));
    }

    void aPictureToShareIsSetUpByMouseAndRemembered()
    {
        Exporter ui;
        QSet<QByteArray> previewed;
        const auto bytesOf = [](const QImage &image) {
            const QImage exact = image.convertToFormat(QImage::Format_ARGB32);
            return QByteArrayView(exact.constBits(), exact.sizeInBytes()).toByteArray();
        };
        ui.inDialog([&] {
            ui.pick("webp");
            ui.select("Animation 2", "run");
            ui.select("Animation 3", "rest");
            ui.select("Animation 2", "Nothing");
            QTimer picker;
            picker.callOnTimeout([] {
                if (auto *dialog = qobject_cast<QColorDialog *>(QApplication::activeModalWidget())) {
                    dialog->setCurrentColor(QColor(0x12, 0x34, 0x56));
                    dialog->accept();
                }
            });
            picker.start(5);
            ui.select("Background", "Colour…");
            for (const char *name : {"Crop to the motion", "Loop for ever"}) {
                auto *box = ui.find<QCheckBox>(name);
                Driver::click(box, QPointF(6, box->height() / 2.0));
            }
            ui.fill("Pause", "0.5");
            ui.label("Result");
            const auto *view = static_cast<ExportView *>(ui.find("Preview"));
            Exporter::await([&] { return (previewed << bytesOf(view->images().at(0))).size() > 2; });
            Driver::press(Qt::Key_Return);
        });

        QImageReader reader(ui.path("export/test.webp"));
        QCOMPARE(reader.loopCount(), -1);
        QVERIFY(reader.size().width() < 64 && reader.size().height() < 48);
        QList<int> delays;
        for (int i = 0; i < reader.imageCount(); ++i) {
            const QImage picture = reader.read();
            QCOMPARE(picture.pixel(picture.width() - 1, 0), 0xff123456);
            previewed.remove(bytesOf(picture));
            delays << reader.nextImageDelay();
        }
        QCOMPARE(delays, (QList{100, 100, 100, 100, 100, 100, 200 + 500}));
        QCOMPARE(previewed.size(), 0);

        QStringList shown;
        ui.inDialog([&] {
            for (const char *name : {"Animation 2", "Animation 3", "Background"})
                shown << ui.find<QComboBox>(name)->currentText();
            shown << ui.find<QLineEdit>("Pause")->text();
            shown << (ui.find<QCheckBox>("Crop to the motion")->isChecked() ? "cropped" : "whole");
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(shown, (QStringList{"rest", "Nothing", "#123456", "0.5 s", "cropped"}));
    }

    void autoplayIsTurnedOffByMouseAndRemembered()
    {
        Exporter ui;
        QList<bool> shown;
        for (const bool autoplays : {false, true}) {
            ui.inDialog([&] {
                ui.pick("godot");
                auto *box = ui.find<QCheckBox>("Autoplay");
                shown << box->isChecked();
                Driver::click(box, QPointF(6, box->height() / 2.0));
                ui.label("Result");
                Driver::press(Qt::Key_Return);
            });
            QFile scene(ui.path("export/test.tscn"));
            QVERIFY(scene.open(QIODevice::ReadOnly));
            QCOMPARE(scene.readAll().contains("\nautoplay = "), autoplays);
        }
        QCOMPARE(shown, (QList{true, false}));
    }

    void oneKeyRepeatsTheLastExportEvenAfterReopening()
    {
        Exporter ui;
        const QString gif = ui.path("share/run.gif");
        ui.inDialog([&] {
            ui.pick("gif");
            ui.fill("Scale", "2");
            ui.fill("Frame rate", "5");
            ui.enter("Export to", ui.path("share/run"));
        });
        QCOMPARE(QImageReader(gif).imageCount(), 3);

        ui.document.reset(Project(ui.project()), StoredFile(ui.document.stored()));
        ui.document.apply("Widen", [](Project &project, Selection &) { project.stage.width = 70; });
        Driver::press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE(QImageReader(gif).size(), QSize(140, 96));
        QTRY_VERIFY(!ui.workspace.jobs.isBusy());

        QStringList shown;
        ui.inDialog([&] {
            shown << ui.find<QLineEdit>("Frame rate")->text() << ui.label("Replaced files");
            ui.pick("png");
            shown << ui.find<QLineEdit>("Frame rate")->text();
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(shown, (QStringList{"5 fps", "This replaces run.gif.", "10 fps"}));

        // Another project has no last export, so the key asks.
        ui.document.reset(Project(ui.project()));
        ui.answer([] { Driver::press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); },
                  [](QWidget *) { Driver::press(Qt::Key_Escape); });
    }

    void aNameThatCannotBeWrittenIsReportedWithoutTheDryRunsFolder()
    {
        Exporter ui;
        const QString name = QString(300, 'a') + ".gif";
        QString said;
        ui.inDialog([&] {
            ui.pick("gif");
            ui.fill("Export to", ui.path(name));
            Exporter::await([&] { return (said = ui.label("Warnings")).contains("cannot be written"); });
            Driver::press(Qt::Key_Escape);
        });
        QVERIFY2(said.startsWith(name, Qt::CaseInsensitive), qPrintable(said));
    }

    void aTypedPathStartsAtTheProjectOrAtHome()
    {
        Exporter ui;
        const auto restoring = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", ui.path("home").toUtf8());
        for (const auto &[typed, written] : {std::pair("game/a.gif", "game/a.gif"), {"~/b.gif", "home/b.gif"}}) {
            ui.inDialog([&, path = typed] {
                ui.pick("gif");
                ui.enter("Export to", path);
            });
            QVERIFY2(QFileInfo::exists(ui.path(written)), written);
        }
    }

    void willNotReplaceASource()
    {
        Exporter ui;
        QString said;
        bool stayedOpen = false;
        ui.inDialog([&] {
            ui.pick("sheet");
            ui.fill("Export to", ui.path("runner.json"));
            Exporter::await([&] { return !(said = ui.label("Replaced files")).isEmpty(); });
            ui.enter("Export to", ui.path("runner.json"));
            stayedOpen = QApplication::activeModalWidget() != nullptr;
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(said, "runner.png is one of the sources. Choose another name.");
        QVERIFY(stayedOpen);
    }

    void aFailureIsReportedAndCancellingLeavesNothing()
    {
        Exporter ui;
        ui.inDialog([&] {
            ui.pick("png");
            Driver::press(Qt::Key_Return);
        });
        QVERIFY(QDir(ui.path("export")).removeRecursively());
        ui.document.apply("Lengthen", [](Project &project, Selection &) { project.animations[0].duration = 6000; });
        Driver::press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY(ui.workspace.jobs.fraction() > 0);
        QTRY_VERIFY(std::ranges::any_of(ui.window.statusBar()->findChildren<QProgressBar *>(), &QWidget::isVisible));
        ui.document.undoStack().setClean();
        ui.answer([&] { ui.window.close(); }, [](QWidget *) { Driver::press(Qt::Key_Return); });
        QVERIFY(ui.window.isVisible() && ui.workspace.jobs.isBusy());
        ui.click("Cancel");
        QTRY_VERIFY(!ui.workspace.jobs.isBusy());
        QVERIFY(!QFileInfo::exists(ui.path("export")));

        ui.document.apply("Rename", [](Project &project, Selection &) { project.animations[0].name = "dash"; });
        QString said;
        ui.answer([] { Driver::press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); },
                  [&](QWidget *box) {
                      said = qobject_cast<QMessageBox *>(box)->text();
                      Driver::press(Qt::Key_Return);
                  });
        QVERIFY2(said.contains("there is no animation \"run\""), qPrintable(said));
    }
};

FLIPTWEEN_SUITE(ExportDialogTest)
#include "export_test.moc"
