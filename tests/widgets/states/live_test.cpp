#include "app/export/live_export.h"
#include "authoring/export/godot/addon.h"
#include "tests/widgets/driver.h"

#include <QDateTime>
#include <QSettings>

using namespace fliptween;
using test::Driver;

class LiveTest : public QObject {
    Q_OBJECT

    /// A project that was exported as `godot`, `atlas` and `json`, in that order.
    struct Exported : Driver {
        Exported()
            : Driver(test::runnerSheet()
                     + R"(, "nodes": [{"name": "n", "frame": "f0"}], "animations": [{"name": "a"}])")
        {
            ExportMemory memory;
            memory.follow(document.file());
            for (const auto &[format, name] :
                 {std::pair("godot", "a.tscn"), {"atlas", "atlas.json"}, {"json", "a.json"}})
                memory.remember({findExportFormat(format), path("game/") + name, {}});
        }

        void awaitLive() const { QTRY_VERIFY(!window.findChild<LiveExport *>()->isBusy()); }
        double exportedX() const { return Pose(Scene::load(path("game/a.json").toStdString())).node("n").x; }

        void moveTo(double x)
        {
            document.apply("Move", [x](Project &edited, Selection &) { edited.nodes[0].rest[Property::X] = x; });
        }
    };

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void repeatsTheLastExportAfterEachEdit()
    {
        Exported ui;
        ui.click("Live");
        ui.awaitLive();
        QVERIFY(ui.status().contains("a.json") && !QFileInfo::exists(ui.path("game/a.tscn")));
        for (int x = 1; x <= 20; ++x) {
            ui.moveTo(x);
            QCoreApplication::processEvents();
        }
        ui.awaitLive();
        QCOMPARE(ui.exportedX(), 20);
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        ui.awaitLive();
        QCOMPARE(ui.exportedX(), 19);

        ui.click("Live");
        ui.moveTo(5);
        ui.awaitLive();
        QCOMPARE(ui.exportedX(), 19);
    }

    void inAGodotProjectItGoesToTheAddonUnasked()
    {
        Driver ui(test::runnerSheet() + R"(, "nodes": [{"name": "n", "x": 7}], "animations": [{"name": "a"}])");
        QFile settings(ui.path("project.godot"));
        QVERIFY(settings.open(QIODevice::WriteOnly));
        settings.close();
        godot::installAddon(settings.fileName(), "fliptween");
        ui.click("Live");
        QTRY_VERIFY(!ui.window.findChild<LiveExport *>()->isBusy());
        const QString name = QFileInfo(ui.document.file()).baseName();
        QCOMPARE(Pose(Scene::load(ui.path(name + ".fliptween/" + name + ".json").toStdString())).node("n").x, 7);

        ui.save(ui.path("other.flip.json"));
        QTRY_VERIFY(QFileInfo::exists(ui.path("other.fliptween/other.json")));
    }

    void afterSaveAsItSaysThatItIsOff()
    {
        Exported ui;
        ui.click("Live");
        ui.awaitLive();
        ui.save(ui.path("other.flip.json"));
        QTRY_VERIFY(ui.status().contains("Live is off"));
        ui.moveTo(5);
        ui.awaitLive();
        QCOMPARE(ui.exportedX(), 0);
    }

    void unchangedImagesAreLeftAlone()
    {
        Exported ui;
        ui.click("Live");
        for (const auto &[format, name] : {std::pair("godot", "a.tscn"), {"atlas", "atlas.json"}})
            ui.chooseFromMenuBar(
                {"File", "Live Exports", findExportFormat(format)->title + ": " + ui.path("game/") + name});
        ui.awaitLive();
        const QFileInfoList images = QDir(ui.path("game")).entryInfoList({"*.png"});
        QCOMPARE(images.size(), 3);
        const QDateTime old = QDateTime::fromSecsSinceEpoch(1'000'000'000);
        for (const QFileInfo &image : images) {
            QFile file(image.filePath());
            QVERIFY(file.open(QIODevice::ReadWrite) && file.setFileTime(old, QFile::FileModificationTime));
        }
        ui.moveTo(12.5);
        ui.awaitLive();
        QFile scene(ui.path("game/a.tscn"));
        QVERIFY(scene.open(QIODevice::ReadOnly) && scene.readAll().contains("12.5"));
        for (const QFileInfo &image : images)
            QCOMPARE(QFileInfo(image.filePath()).lastModified(), old);
    }

    void aFailureIsNamedAndTheNextEditTriesAgain()
    {
        Exported ui;
        QDir().mkpath(ui.path("game/a.json"));
        ui.click("Live");
        ui.awaitLive();
        QVERIFY2(ui.status().contains("is a folder"), qPrintable(ui.status()));
        QDir().rmdir(ui.path("game/a.json"));
        ui.moveTo(3);
        ui.awaitLive();
        QCOMPARE(ui.exportedX(), 3);
    }

    void anotherProjectIsNotWrittenOverTheExport()
    {
        Exported ui;
        ui.click("Live");
        ui.awaitLive();
        ui.chooseFromMenuBar({"File", "New Project"});
        ui.awaitLive();
        QVERIFY(!ui.workspace.commands.isOn(Command::Live));
        QCOMPARE(ui.exportedX(), 0);
    }
};

FLIPTWEEN_SUITE(LiveTest)
#include "live_test.moc"
