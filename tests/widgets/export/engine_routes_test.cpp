#include "app/manual/manual_window.h"
#include "authoring/files/read_file.h"
#include "tests/runtime/scenes.h"
#include "tests/widgets/export/exporter.h"

using namespace fliptween;
using test::Driver;
using test::Exporter;

/// What the Export dialog does for each engine.
class EngineRoutesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void anEngineGetsItsFilesAndTheLinesThatLoadThem()
    {
        Exporter ui;
        QStringList listed;
        QString shown;
        ui.inDialog([&] {
            ui.pickEngine("phaser");
            ui.fill("Export to", ui.path("game/Bo's"));
            listed = ui.filesWith("Bo's.json");
            shown = ui.code();
            ui.clickInDialog("Copy");
            Driver::press(Qt::Key_Return);
        });
        VERIFY_MENTIONS(shown, "loadFliptween(this, 'hero', 'Bo\\'s.json');");
        VERIFY_MENTIONS(shown, "hero.play('run');");
        QCOMPARE(QGuiApplication::clipboard()->text(), shown + '\n');
        listed.sort();
        QCOMPARE(listed, QDir(ui.path("game")).entryList(QDir::Files, QDir::Name));

        // Another project starts with the same engine.
        ui.document.reset(Project(ui.project()));
        ui.inDialog([&] {
            shown = ui.find<RowList>("Engines")->currentItem()->text();
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(shown, "Phaser");
    }

    void bevyGetsItsSuffixAndATabForEachFile()
    {
        Exporter ui;
        QString rust;
        ui.inDialog([&] {
            ui.pickEngine("bevy");
            ui.fill("Export to", ui.path("game/assets/art/fox.json"));
            rust = ui.code();
            ui.clickInDialog("Cargo.toml");
            ui.filesWith("fox.flip.json");
            ui.clickInDialog("Copy");
            Driver::press(Qt::Key_Return);
        });
        VERIFY_MENTIONS(rust, "assets.load(\"art/fox.flip.json\")");
        QVERIFY(QGuiApplication::clipboard()->text().startsWith("[dependencies]"));
        QVERIFY(QFileInfo::exists(ui.path("game/assets/art/fox.flip.json")));
    }

    void theAddonGoesIntoAGodotProjectWithACopy()
    {
        Exporter ui;
        ui.makeGodotProject("game");
        QString said;
        QStringList listed;
        ui.inDialog([&] {
            ui.pickEngine("godot4");
            Driver::press(Qt::Key_Return);
            said = ui.label("Replaced files");
            ui.fill("Export to", ui.path("game/art/fox"));
            listed = ui.filesWith("fox.flip.json");
            said += ui.code();
            Driver::press(Qt::Key_Return);
        });
        VERIFY_MENTIONS(said, "inside a Godot 4 project");
        VERIFY_MENTIONS(said, "preload(\"res://art/fox.flip.json\")");
        QStringList written;
        for (QDirIterator files(ui.path("game"), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString name = QDir(ui.path("game")).relativeFilePath(files.next());
            written << (name.startsWith("art/") ? name.section('/', 1) : "res://" + name);
        }
        written.replaceInStrings(QRegularExpression("(addons/fliptween/).*"), "\\1").removeDuplicates();
        listed.sort();
        written.sort();
        QCOMPARE(listed, written);
        QVERIFY(readFile(ui.path("game/project.godot")).contains("addons/fliptween/plugin.cfg"));
    }

    void aProjectThatIsInGodotAlreadyOnlyGetsTheAddon()
    {
        Exporter ui;
        ui.makeGodotProject(".");
        const QByteArray saved = readFile(ui.document.file());
        QString shown;
        ui.inDialog([&] {
            ui.pickEngine("godot4");
            shown = ui.label("Result") + ui.code();
            Driver::press(Qt::Key_Return);
        });
        VERIFY_MENTIONS(shown, "Nothing is exported");
        VERIFY_MENTIONS(shown, "preload(\"res://test.flip.json\")");
        QVERIFY(QFileInfo::exists(ui.path("addons/fliptween/plugin.cfg")));
        QCOMPARE(readFile(ui.document.file()), saved);
        QVERIFY(!QFileInfo::exists(ui.path("test-frames.png")));
    }

    void aWebGameTakesAfterTheStage()
    {
        const auto linesFor = [](Exporter &ui, const char *engine) {
            QString shown;
            ui.inDialog([&] {
                ui.pickEngine(engine);
                shown = ui.code();
                Driver::press(Qt::Key_Escape);
            });
            return shown;
        };
        Exporter ui;
        const QString phaser = linesFor(ui, "phaser");
        VERIFY_MENTIONS(phaser, "width: 64, height: 48, pixelArt: true");
        VERIFY_MENTIONS(phaser, "addFliptween(this, 20, 24, 'hero')");

        Project smooth = ui.snapshot();
        smooth.stage.pixelArt = false;
        smooth.stage.origin = {-0.5, 1200};
        ui.document.reset(smooth);
        VERIFY_MENTIONS(linesFor(ui, "phaser"), "pixelArt: false");
        const QString pixi = linesFor(ui, "pixi");
        VERIFY_MENTIONS(pixi, "{width: 64, height: 48}");
        VERIFY_MENTIONS(pixi, "position.set(-0.5, 1200)");
    }

    void theManualOpensAtTheEnginesPage()
    {
        Exporter ui;
        QUrl page;
        ui.inDialog([&] {
            ui.pickEngine("love");
            ui.clickInDialog("Manual");
            page = ui.find<QTextBrowser>("Page")->source();
            // It takes keys, though the dialog is modal.
            auto *manual = ui.window.findChild<ManualWindow *>();
            Exporter::await([manual] { return manual->isActiveWindow(); });
            QTest::keyClick(manual->windowHandle(), Qt::Key_Escape);
            Exporter::await([manual] { return !manual->isVisible(); });
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(page.path(), "/docs/export/love.md");
    }
};

FLIPTWEEN_SUITE(EngineRoutesTest)
#include "engine_routes_test.moc"
