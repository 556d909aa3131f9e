#include "authoring/actions/recipe_choices.h"
#include "authoring/edit/clipboard/paste.h"
#include "authoring/edit/recipes/effects.h"
#include "authoring/edit/recipes/recipe_update.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/render/paint.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

/// The recipes for effects, and edits of tracks that vary.
class EffectRecipesTest : public QObject {
    Q_OBJECT

    /// A box that stands at (0, 0), on a stage four times its size.
    static Project boxOf(int size)
    {
        Project project = projectOf(
            "'nodes': [{'name': 'n'}], 'animations': [{'name': 'a', 'duration': 2, 'loop': 'loop'}, {'name': 'b'}]");
        project.stage.width = project.stage.height = 4 * size;
        project.nodes.front().shape =
            Shape{ShapeKind::Rectangle, {1.0 * size, 1.0 * size}, {}, Vec2{0.5 * size, 1.0 * size}};
        return project;
    }

    static TrackId cook(Project &project, const QString &name, double start = 0)
    {
        return addRecipe(project, *std::ranges::find(recipes(), name, &Recipe::name), project.animations.front().id,
                         findByName(project.nodes, "n")->id, {}, start);
    }

    static std::vector<QRectF> drawnAt(const Project &project, double time, const char *animation = "a")
    {
        Pose pose(checkedScene(project));
        pose.sample(animation, time);
        DrawList list;
        list.build(pose);
        std::vector<QRectF> all;
        for (const DrawItem &item : list.items())
            all.push_back(toQTransform(item.transform).mapRect(QRectF(0, 0, item.size.x, item.size.y)));
        return all;
    }

    static Project fan()
    {
        return projectOf(
            R"('nodes': [{'name': 'n', 'copies': {'count': 3}}], 'animations': [{'name': 'a', 'duration': 2, 'tracks': [
            {'node': 'n', 'property': 'x', 'vary': {'gain': [1, 3], 'offset': [-4, 4], 'speed': [1, 2], 'seed': 5},
             'curve': {'formula': '10 * t'}}]}])",
            2);
    }

private Q_SLOTS:
    void everyEffectScalesWithItsSpriteAndStaysOnTheStage()
    {
        for (const Recipe &recipe : effectRecipes()) {
            std::vector<double> reaches;
            for (const int size : {16, 64, 512}) {
                Project project = boxOf(size);
                cook(project, recipe.name);
                QRectF reach;
                for (int i = 0; i < 60; ++i) {
                    for (const QRectF &item : drawnAt(project, i / 30.0))
                        reach |= item;
                }
                // A particle as large as this may just leave it.
                QVERIFY2(QRectF(-3.2 * size, -3.6 * size, 6.4 * size, 5 * size).contains(reach), recipe.key);
                reaches.push_back((reach.width() + reach.height()) / size);
            }
            COMPARE_NEAR(reaches[0] / reaches[2], 1, 0.1);
            COMPARE_NEAR(reaches[1] / reaches[2], 1, 0.05);
        }
    }

    void everyEffectCanBeTunedRetimedAndRemovedWithoutATrace()
    {
        for (const Recipe &recipe : effectRecipes()) {
            Project project = boxOf(32);
            const TrackId track = cook(project, recipe.name);
            const Project usual = project;
            QVERIFY2(project != boxOf(32) && !updateRecipes(project, {}) && project == usual, recipe.key);
            const std::vector<RecipeSlider> sliders =
                recipe.sliders(recipeSubject(project, project.track(track)->node, 2));
            for (const auto value : {&RecipeSlider::most, &RecipeSlider::least, &RecipeSlider::usual}) {
                for (const RecipeSlider &slider : sliders) {
                    tuneRecipe(project, track, slider, slider.*value);
                    updateRecipes(project, {});
                    QVERIFY2(validate(project).empty()
                                 && settingOf(*project.track(track)->recipe, slider) == slider.*value,
                             slider.key);
                }
            }
            QCOMPARE(project, usual);

            retimeAnimation(project, project.animations.front().id, 1.5);
            updateRecipes(project, {});
            QVERIFY2(project.track(track)->recipe, recipe.key);
            const std::vector<QRectF> slower = drawnAt(project, 1.5 * 0.17);
            QVERIFY2(
                std::ranges::equal(slower, drawnAt(usual, 0.17),
                                   [](QRectF a, QRectF b) { return QLineF(a.topLeft(), b.topLeft()).length() < 1e-3; }),
                recipe.key);

            project = usual;
            removeRecipe(project, track);
            QCOMPARE(project, boxOf(32));
        }
    }

    void aBurstShowsOnlyFromThePlayheadOnAndFliesInDifferentArcs()
    {
        Project project = boxOf(8);
        cook(project, "Burst", 0.5);
        QCOMPARE(drawnAt(project, 0.49).size() + drawnAt(project, 1.41).size() + drawnAt(project, 0, "b").size(), 0U);
        std::set<double> heights;
        double balance = 0;
        for (std::size_t copy = 0; copy < 16; ++copy) {
            heights.insert(nodeAt(checkedScene(project), 0.9, copy).y);
            balance += nodeAt(checkedScene(project), 0.9, copy).x;
        }
        QCOMPARE(heights.size(), 16U);
        QCOMPARE_LT(*heights.rbegin(), 0);
        COMPARE_NEAR(balance, 0, 1e-9);

        // A longer animation leaves it where it is.
        const std::vector<QRectF> before = drawnAt(project, 0.9);
        project.animations.front().duration = 5;
        updateRecipes(project, {});
        QCOMPARE(drawnAt(project, 0.9), before);
    }

    void anEffectNearTheEndIsMovedSoThatItIsSeen()
    {
        Project project = boxOf(8);
        cook(project, "Hit Flash", 2);
        Pose pose(checkedScene(project));
        for (const auto &[time, flash] : {std::pair(1.79, 0.0), {1.8, 1.0}}) {
            pose.sample("a", time);
            QCOMPARE(pose.details("n").flash, flash);
        }
    }

    void aCharacterStaysAndSmallPiecesFlyFromIt()
    {
        Project large = boxOf(40);
        large.stage.height = 80;
        Project whole = boxOf(40);
        addNode(whole, "hand", whole.nodes.front().id);
        for (Project project : {large, whole}) {
            cook(project, "Burst");
            const std::vector<QRectF> drawn = drawnAt(project, 0.3);
            QCOMPARE(drawn.size(), 17U);
            QCOMPARE(drawn.front(), QRectF(-20, -40, 40, 40));
            QCOMPARE_LT(drawn.back().height(), 15);
        }
    }

    void aNodeThatIsInUseElsewhereLendsItsArt()
    {
        Project project = boxOf(8);
        addTrack(project, project.animations.back().id, project.nodes.front().id, Property::X);
        const Project before = project;
        const TrackId fountain = cook(project, "Fountain");
        const TrackId burst = cook(project, "Burst");
        QCOMPARE(drawnAt(project, 0, "b"), std::vector{QRectF(-4, -8, 8, 8)});
        QCOMPARE(partOf(project.nodes, project.track(fountain)->node).copies->stagger, 0.05);
        removeRecipe(project, fountain);
        removeRecipe(project, burst);
        QCOMPARE(project, before);
    }

    void aFountainFillsTheLengthOfItsClipWithAnyNumberOfCopies()
    {
        Project project =
            projectOf(lettersSheet() + R"('clips': [{'name': 'c', 'frames': [{'frame': 'A', 'duration': 0.8}]}],
            'nodes': [{'name': 'n', 'frame': 'A'}], 'animations': [{'name': 'a', 'loop': 'loop', 'tracks': [{'node': 'n', 'property': 'frame', 'clip': 'c'}]}])");
        const TrackId track = cook(project, "Fountain");
        project.nodes.front().copies->count = 8;
        QVERIFY(updateRecipes(project, {}));
        QCOMPARE(checkedScene(project).duration("a"), 0.8);
        QCOMPARE(project.track(track)->recipe->length, 0.8);
        QCOMPARE(project.nodes.front().copies->stagger, 0.1);
    }

    void pastedMotionOfParticlesIsNoRecipe()
    {
        Project project = boxOf(8);
        const AnimationId animation = project.animations.front().id;
        const NodeId dust = project.track(cook(project, "Dust Puff"))->node;
        paste(project, copyNodes(project, animation, {dust}),
              {animation, {project.nodes.front().id}, {}, 0, PasteMode::Mirrored});
        QCOMPARE(project.animations.front().tracks.size(), 8U);
        QVERIFY(std::ranges::all_of(project.animations.front().tracks, [&](const Track &track) {
            return track.recipe.has_value() == (track.node == dust);
        }));
    }

    void aScreenShakeMovesEverythingAlikeAndOnlyWhileItLasts()
    {
        Project project = boxOf(40);
        project.nodes.push_back(project.nodes.front());
        project.nodes.back().id = project.newId<Node>();
        project.nodes.back().name = "other";
        project.nodes.back().rest[Property::X] = 50;
        const std::vector<QRectF> still = drawnAt(project, 0);
        Project undone = project;
        removeRecipe(undone, cook(undone, "Screen Shake"));
        QCOMPARE(undone, project);
        QStringList problems;
        const std::vector<RecipeChoice> choices = recipeChoices(problems);
        Selection both;
        both.dropMissing(project);
        both.pickNodes(project, {project.nodes.front().id, project.nodes.back().id});
        addingRecipe(*std::ranges::find(choices, "Screen Shake", &RecipeChoice::name), 0)(project, both);
        QCOMPARE(project.animations.front().tracks.size(), 2U);
        cook(project, "Screen Shake", 1);
        QCOMPARE(project.nodes.size(), 3U);
        const std::vector<QRectF> shaken = drawnAt(project, 0.04);
        QVERIFY(shaken[0] != still[0]);
        QCOMPARE(shaken[1], shaken[0].translated(50, 0));
        QCOMPARE(drawnAt(project, 0.5), still);
    }

    void editsOfAVariedTrackReachEveryCopy()
    {
        const auto xOf = [](const Project &project, double time) { return nodeAt(checkedScene(project), time, 2).x; };
        const double before = xOf(fan(), 0.5);
        Project project = fan();
        shiftNode(project, project.nodes.front(), Property::X, 7);
        COMPARE_NEAR(xOf(project, 0.5), before + 7, 1e-6);
        remapValues(trackAt(project), -2, 1);
        COMPARE_NEAR(xOf(project, 0.5), 1 - 2 * (before + 7), 1e-6);
        retimeTrack(trackAt(project), 2);
        COMPARE_NEAR(xOf(project, 1), 1 - 2 * (before + 7), 1e-6);
        VERIFY_MENTIONS(errorOf([&] { convertToKeys(project, trackAt(project).id, 0.1); }), "varies among copies");
    }

    void theBandHoldsEveryCopyAndNoMore()
    {
        const CompiledProject scene(fan());
        const Band band = bandAt(TrackShape::of(scene, 0, 0).value(), 0.5);
        QCOMPARE(band.lower.value, -4 + 1 * 10 * 0.5);
        QCOMPARE(band.upper.value, 4 + 3 * 10 * 2 * 0.5);
    }

    void aNewSeedKeepsTracksThatVariedTogetherInStep()
    {
        Project project = boxOf(8);
        cook(project, "Burst");
        const double before = nodeAt(checkedScene(project), 0.4).y;
        rollSeeds(project, project.animations.front().id, {project.nodes.front().id});
        QVERIFY(nodeAt(checkedScene(project), 0.4).y != before);
        QCOMPARE(trackAt(project, 0).vary->seed, trackAt(project, 3).vary->seed);
        QVERIFY(trackAt(project, 0).vary->seed != trackAt(project, 2).vary->seed);
    }

    void moreCopiesAreCompiledAnew()
    {
        Project project = fan();
        const CompiledProject few(project);
        project.nodes.front().copies->count = 40;
        QCOMPARE(nodeAt(CompiledProject(project, few).scene(), 1, 39).x, nodeAt(checkedScene(project), 1, 39).x);
    }
};

FLIPTWEEN_SUITE(EffectRecipesTest)
#include "effect_recipes_test.moc"
