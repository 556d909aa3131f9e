#include "authoring/document/jobs.h"
#include "authoring/export/godot/addon.h"
#include "tests/authoring/export/studio.h"

using namespace fliptween;
using namespace fliptween::test;

class AddonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itIsTurnedOnAndAllElseStays_data()
    {
        const QByteArray ours = "\"res://addons/fliptween/plugin.cfg\"";
        const QByteArray top = "config_version=5\n";
        const QByteArray section = top + "\n[editor_plugins]";
        const QByteArray list = section + "\n\nenabled=PackedStringArray(";
        const auto withReturns = [](QByteArray text) { return text.replace("\n", "\r\n"); };
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("no section") << top << QByteArray(list + ours + ")\n");
        QTest::newRow("Windows") << withReturns(top) << withReturns(list + ours + ")\n");
        QTest::newRow("no plug-in") << QByteArray(list + ")\n") << QByteArray(list + ours + ")\n");
        QTest::newRow("another") << withReturns(list + "\"é\")\n") << withReturns(list + ours + ", \"é\")\n");
        QTest::newRow("a later section's list")
            << QByteArray(section + "\n[x]\nenabled=[]\n") << QByteArray(list + ours + ")\n[x]\nenabled=[]\n");
    }
    void itIsTurnedOnAndAllElseStays()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const Scratch game;
        const QString settings = game.write("project.godot", before.toStdString());
        for (const QString &place : {QFileInfo(settings).path(), settings}) {
            godot::installAddon(place, "/opt/flip tween");
            QCOMPARE(game.read("project.godot"), after);
        }
        QCOMPARE(game.read("addons/fliptween/plugin.cfg"), sourceText("resources/godot/addons/fliptween/plugin.cfg"));
        QCOMPARE(game.read(".godot/fliptween_program"), "/opt/flip tween");
    }

    void otherFoldersAreRefusedUntouched()
    {
        const Scratch game;
        const auto cause = [&] {
            return causeOfFailure([&] { godot::installAddon(game.path("."), "x"); }).value_or("");
        };
        VERIFY_MENTIONS(cause(), "project.godot");
        game.write("project.godot", "config_version=4\n");
        VERIFY_MENTIONS(cause(), "Godot 3");
        QVERIFY(!QFileInfo::exists(game.path("addons")));
    }

    void aProjectIsBakedBesideItselfOnlyWhereTheAddonIs()
    {
        const Scratch game;
        const QString project = game.path("art/hero.flip.json");
        const QString settings = game.write("project.godot", "config_version=5\n");
        QVERIFY(!godot::prepareAddonExport(project));
        godot::installAddon(settings, "x");
        QCOMPARE(godot::prepareAddonExport(project).value_or(""), game.path("art/hero.fliptween/hero.json"));
        QVERIFY(QFileInfo::exists(game.path("art/hero.fliptween/.gdignore")));
    }
};

FLIPTWEEN_SUITE(AddonTest)
#include "addon_test.moc"
