#include "authoring/actions/recipe_files.h"
#include "tests/widgets/graph_driver.h"
#include "widgets/recipes/recipe_tile.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;
using test::GraphDriver;

class RecipesTest : public QObject {
    Q_OBJECT

    static void inGallery(const Driver &ui, const std::function<void()> &act)
    {
        ui.answer([&] { ui.click("+ Recipe"); },
                  [&](QWidget *gallery) {
                      act();
                      if (gallery->isVisible())
                          Driver::press(Qt::Key_Escape);
                  },
                  Driver::Awaited::Popup);
    }

    static QString dodge()
    {
        return R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.5, "value": 10}, {"time": 1, "value": 0}]}},)"
               R"({"property": "opacity", "curve": {"keys": [{"time": 0, "value": 0.5}]}})";
    }

private Q_SLOTS:
    void cleanup()
    {
        QSettings().clear();
        QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recipes").removeRecursively();
    }

    void everyTilePlaysOnTheUsersOwnSprite()
    {
        const Driver ui(test::oneNodeWith("").replace("[20, 20]", "[20, 20], \"color\": \"#ff00ff\""));
        QStringList moving;
        inGallery(ui, [&] {
            for (RecipeTile *tile : ui.window.findChildren<RecipeTile *>()) {
                const auto pictureAt = [tile](double time) {
                    tile->showTime(time);
                    return tile->grab().toImage();
                };
                QImage later = pictureAt(0.45);
                if (std::ranges::count(pixelsOf(later), 0xffff00ff) > 20 && pictureAt(0.1) != later)
                    moving << tile->text();
            }
        });
        QCOMPARE(moving.size(), 16);
        QCOMPARE(ui.undoSteps(), 0);
    }

    void pointingPreviewsAndEscapeLeavesNothing()
    {
        const GraphDriver ui("");
        const Project before = ui.snapshot();
        double previewed = 0;
        inGallery(ui, [&] {
            QWidget *tile = ui.find("Sway");
            Driver::hover(tile, tile->rect().center());
            previewed = ui.value(Property::Rotation, 0.5);
        });
        COMPARE_NEAR(previewed, 8, 1e-9);
        QCOMPARE(ui.project(), before);
        QVERIFY(!ui.transport.isPlaying());
    }

    void itsSlidersTuneItAndKeepWhatWasChangedByHand()
    {
        GraphDriver ui("");
        ui.addRecipe("Walk");
        QCOMPARE(ui.undoSteps(), 1);
        ui.enter("Delay", "0.25");
        ui.enter("Walk Height", "9");
        QWidget *tilt = ui.find("Walk Tilt slider");
        VERIFY_DRAG(ui, tilt, tilt->rect().center(), {tilt->width() - 1.0, 5});
        COMPARE_NEAR(ui.value(Property::Y, 0.5), -9, 1e-9);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.25), 45, 1e-9);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.75), -45, 1e-9);
        ui.click("Remove recipe");
        QVERIFY(ui.document.animation()->tracks.empty() && ui.project().curves.empty());
    }

    void itsCurveDragsAndTheSliderFollows()
    {
        GraphDriver ui("");
        ui.addRecipe("Hop");
        VERIFY_DRAG(ui, ui.canvas, ui.at(0.5, -10), ui.at(0.5, -6));
        QCOMPARE(ui.find<QLineEdit>("Hop Height")->text(), "6 px");
    }

    void aGripOnACopyLeavesTheOriginalAndMovesTheCount()
    {
        GraphDriver ui("");
        ui.addRecipe("Hop");
        ui.clickRow("Animations", 0);
        Driver::press(Qt::Key_D, Qt::ControlModifier);
        VERIFY_DRAG(ui, ui.canvas, ui.at(1, 0), ui.at(0.5, 0));
        QCOMPARE(ui.find<QLineEdit>("Hop Hops")->text(), "2");
        ui.clickRow("Animations", 0);
        COMPARE_NEAR(ui.value(Property::Y, 0.5), -10, 1e-9);
    }

    void itFollowsTheAnimationsLengthAndOutlastsReopening()
    {
        GraphDriver ui("");
        ui.addRecipe("Hop");
        ui.click("Animation");
        ui.enter("Length", "3");
        COMPARE_NEAR(ui.value(Property::Y, 1.5), -10, 1e-9);
        ui.save(ui.path("hop.flip.json"));
        ui.chooseFromMenuBar({"File", "New Project"});
        ui.drop(ui.path("hop.flip.json"));
        ui.click("Motion");
        ui.enter("Hop Hops", "3");
        COMPARE_NEAR(ui.value(Property::Y, 2.5), -10, 1e-9);
    }

    void itBecomesOrdinaryTracksWhenACurveIsReplaced()
    {
        GraphDriver ui("");
        ui.addRecipe("Sway");
        const QWidget *angle = ui.find("Sway Angle");
        ui.choose("Curve", "Keys");
        QVERIFY(!angle->isVisible());
        QVERIFY(ui.status().contains("sliders are gone"));
        COMPARE_NEAR(ui.value(Property::Rotation, 0.5), 8, 0.2);
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(angle->isVisible());
    }

    void tracksAreSavedAsARecipeAndShared()
    {
        QTemporaryDir shared;
        {
            const GraphDriver ui(dodge());
            ui.answer([&] { ui.chooseFromMenuBar({"Track", "Save as Recipe…"}); },
                      [&](QWidget *) {
                          ui.click("opacity");
                          ui.enter("Recipe name", "Dodge & <b>");
                      });
            QStringList problems;
            const std::vector<RecipeFile> saved = savedRecipes(problems);
            QCOMPARE(saved.size(), 1U);
            QVERIFY(QFile::rename(saved.front().path, shared.filePath("dodge.fliprecipe")));
        }
        // Twice as tall, and twice as long.
        Driver other(
            test::oneNodeWith("").replace("[20, 20]", "[20, 40]").replace(R"("duration": 1)", R"("duration": 2)"));
        other.drop(shared.filePath("dodge.fliprecipe"));
        QVERIFY(other.status().contains("Dodge & <b>"));
        other.addRecipe("Dodge & <b>");
        QCOMPARE(other.document.animation()->tracks.size(), 1U);
        COMPARE_NEAR(other.value(Property::X, 1), 20, 1e-9);
        other.enter("Strength", "50");
        COMPARE_NEAR(other.value(Property::X, 1), 10, 1e-9);
    }

    void aFileThatIsNoRecipeIsNamed()
    {
        GraphDriver ui("");
        QFile file(ui.path("bad.fliprecipe"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(R"({"format": "fliptween", "version": 1})") > 0
                && file.flush());
        ui.drop(file.fileName());
        QVERIFY2(ui.status().contains("bad.fliprecipe: it is no recipe"), qPrintable(ui.status()));

        const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recipes/";
        QVERIFY(QDir().mkpath(folder) && file.copy(folder + "bad.fliprecipe"));
        QString said;
        inGallery(ui, [&] { said = ui.find<QLabel>("Unreadable recipes")->text(); });
        QVERIFY(said.contains("bad.fliprecipe"));
    }
};

FLIPTWEEN_SUITE(RecipesTest)
#include "recipes_test.moc"
