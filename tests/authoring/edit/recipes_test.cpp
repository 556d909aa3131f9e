#include "authoring/edit/recipes/effects.h"
#include "authoring/edit/recipes/own_recipe.h"
#include "authoring/edit/recipes/recipe_update.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/tracks.h"
#include "tests/authoring/projects.h"

#include <fliptween/player.h>

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class RecipesTest : public QObject {
    Q_OBJECT

    static Project still(double length = 2)
    {
        Project project = projectOf("'nodes': [{'name': 'n', 'x': 3, 'shape': {'kind': 'rectangle', 'size': [128, "
                                    "128]}}], 'animations': [{'name': 'a'}]");
        project.animations.front().duration = length;
        return project;
    }

    static TrackId cook(Project &project, const QString &name, const std::vector<double> &values = {})
    {
        const auto recipe = std::ranges::find(recipes(), name, &Recipe::name);
        return addRecipe(project, *recipe, project.animations.front().id, project.nodes.front().id, values);
    }

    /// The effects, which come last, have a suite of their own.
    static std::span<const Recipe> motions() { return recipes().first(recipes().size() - effectRecipes().size()); }

private Q_SLOTS:
    void everyRecipeMovesAndCanBeTunedAfterwards()
    {
        QCOMPARE(motions().size(), 9U);
        for (const Recipe &recipe : motions()) {
            Project direct = still();
            cook(direct, recipe.name);
            const Scene scene = checkedScene(direct);
            QVERIFY2(nodeAt(scene, 0.1).world != nodeAt(scene, 0.8).world, qPrintable(recipe.name));

            Project tuned = still();
            const TrackId track = cook(tuned, recipe.name);
            const std::vector<RecipeSlider> sliders = recipe.sliders(recipeSubject(tuned, tuned.nodes.front().id, 2));
            for (const auto value : {&RecipeSlider::least, &RecipeSlider::most, &RecipeSlider::usual}) {
                for (const RecipeSlider &slider : sliders) {
                    tuneRecipe(tuned, track, slider, slider.*value);
                    QVERIFY(validate(tuned).empty());
                    QVERIFY(!updateRecipes(tuned, {}));
                }
            }
            QCOMPARE(tuned, direct);
        }
    }

    void everyRecipeFollowsItsAnimationsLength()
    {
        for (const Recipe &recipe : motions()) {
            Project project = still();
            cook(project, recipe.name);
            const Scene before = checkedScene(project);
            project.animations.front().duration = 4;
            QVERIFY(updateRecipes(project, {}));
            const Scene after = checkedScene(project);
            for (const double time : {0.13, 0.61, 0.93, 1.47, 1.9}) {
                COMPARE_NEAR(nodeAt(after, 2 * time).y, nodeAt(before, time).y, 1e-3);
                COMPARE_NEAR(nodeAt(after, 2 * time).rotation, nodeAt(before, time).rotation, 1e-3);
                COMPARE_NEAR(nodeAt(after, 2 * time).scaleY, nodeAt(before, time).scaleY, 1e-3);
            }
        }
    }

    void aShortLandingHasNoFallAndASquashThatCanBeSeen()
    {
        Project project = still(0.2);
        cook(project, "Land with Squash");
        QCOMPARE(largestGap(motionOf(project, &NodePose::y), [](double) { return 0.0; }, 0, 0.2), 0.0);
        // It is deepest after three frames at 60 fps.
        QCOMPARE(curveAt(project, 1).keys[1].time, 0.05);
        COMPARE_NEAR(motionOf(project, &NodePose::scaleY)(0.05), 0.65, 1e-9);
    }

    void aCopiedNodeIsTunedApartFromItsOriginal()
    {
        Project project = still();
        const TrackId first = cook(project, "Hop", {8, 1, 0});
        duplicateNode(project, project.nodes.front().id);
        tuneRecipe(project, first, recipes().front().sliders({})[1], 2);
        COMPARE_NEAR(motionOf(project, &NodePose::y, "n")(1), 0, 1e-9);
        COMPARE_NEAR(motionOf(project, &NodePose::y, "n-2")(1), -8, 1e-9);
    }

    void anOwnRecipeFitsAnotherNodeAndLength()
    {
        Project source = still(1);
        const TrackId id = addTrack(source, source.animations.front().id, source.nodes.front().id, Property::X);
        setKey(source, keysOf(source, id), 0.5, 3.0 + 32, {});
        const OwnRecipe recipe =
            recipeInProject(readProject(writeProject(recipeAsProject(makeOwnRecipe(source, "dodge", {id})))));

        Project target = still(3);
        target.nodes.front().shape->size.y = 64;
        target.nodes.front().rest[Property::X] = 100;
        addOwnRecipe(target, recipe, target.animations.front().id, target.nodes.front().id);
        COMPARE_NEAR(motionOf(target)(0), 100, 1e-9);
        COMPARE_NEAR(motionOf(target)(1.5), 116, 1e-9);
    }

    void theBouncingBallLandsSquashesAndFires()
    {
        // Keeping 0.6 of its speed, it rests after four drop times: so it first lands at 0.25 s.
        Project project = projectWithKeys("{'time': 0, 'value': 0}", "'duration': 1");
        cook(project, "Bouncing Ball", {50, 0.6, 40});
        const Scene scene = checkedScene(project);
        COMPARE_NEAR(nodeAt(scene, 0).y, -50, 1e-9);
        COMPARE_NEAR(nodeAt(scene, 0.25).y, 0, 1e-6);
        COMPARE_NEAR(nodeAt(scene, 0.25).scaleY, 0.6, 1e-6);
        Player player(scene);
        player.play(scene.animations().front());
        QCOMPARE(player.advance(0.3).size(), 1U);
    }

    void recipesReachWhatTheirSlidersSay_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QList<double>>("values");
        QTest::addColumn<double>("time");
        QTest::addColumn<QList<double>>("expected"); // x, y, rotation, scaleY
        using L = QList<double>;
        QTest::newRow("hop lands") << "Hop" << L{8, 2, 20} << 1.0 << L{3, 0, 0, 0.8};
        QTest::newRow("hop is a parabola") << "Hop" << L{8, 2, 0} << 0.25 << L{3, -6, 0, 1};
        QTest::newRow("first step") << "Walk" << L{4, 2, 9, 0} << 0.5 << L{3, -4, 9, 1};
        QTest::newRow("second step") << "Walk" << L{4, 2, 9, 0} << 1.5 << L{3, -4, -9, 1};
        QTest::newRow("sway") << "Sway" << L{9, 1} << 1.0 << L{3, 0, 9, 1};
        QTest::newRow("breathe") << "Breathe" << L{10, 1} << 1.0 << L{3, 0, 0, 1.1};
        QTest::newRow("pop starts") << "Pop In" << L{50, 0.5, 100} << 0.0 << L{3, 0, 0, 0};
        QTest::newRow("pop ends") << "Pop In" << L{50, 0.5, 100} << 1.0 << L{3, 0, 0, 1};
        QTest::newRow("shake ends") << "Shake" << L{5, 8} << 2.0 << L{3, 0, 0, 1};
        QTest::newRow("land starts") << "Land with Squash" << L{20, 30, 0.5} << 0.0 << L{3, -20, 0, 1};
        QTest::newRow("land squashes") << "Land with Squash" << L{20, 30, 0.5} << 0.84 << L{3, 0, 0, 0.7};
        QTest::newRow("coin peaks") << "Coin Jump" << L{20, 30, 0.5} << 0.84 << L{3, -20, 0, 1};
    }
    void recipesReachWhatTheirSlidersSay()
    {
        QFETCH(QString, name);
        QFETCH(QList<double>, values);
        QFETCH(double, time);
        QFETCH(QList<double>, expected);
        Project project = still();
        cook(project, name, {values.begin(), values.end()});
        const NodePose node = nodeAt(checkedScene(project), time);
        COMPARE_POINT(node, expected[0], expected[1]);
        COMPARE_NEAR(node.rotation, expected[2], 1e-9);
        COMPARE_NEAR(node.scaleY, expected[3], 1e-9);
    }
};

FLIPTWEEN_SUITE(RecipesTest)
#include "recipes_test.moc"
