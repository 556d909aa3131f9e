#include "authoring/files/project_file.h"
#include "authoring/render/images.h"
#include "authoring/render/paint.h"
#include "authoring/slice/grid.h"
#include "runtime/json/project_json.h"
#include "tests/support/suite.h"

#include <fliptween/player.h>

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

#include <cmath>
#include <numbers>

namespace fliptween {

class ExamplesTest : public QObject {
    Q_OBJECT

    static constexpr double exact = 1e-9;

    static QString fileOf(const QString &name)
    {
        return test::sourceFile(QString("resources/examples/%1/%1.flip.json").arg(name));
    }

    static QByteArray contentOf(const QString &name)
    {
        QFile file(fileOf(name));
        return file.open(QIODevice::ReadOnly | QIODevice::Text) ? file.readAll() : QByteArray();
    }

    /// With absolute paths, so that it finds its images.
    static Scene sceneOf(const QString &name) { return Scene::parse(writeProject(loadProject(fileOf(name)))); }

    /// In the first animation.
    static NodePose nodeAt(const Scene &scene, std::string_view node, double time, std::size_t copy = 0)
    {
        Pose pose(scene);
        pose.sample(scene.animations().front(), time);
        return pose.node(node, copy);
    }

    static int countNamed(std::span<const Event> events, std::string_view name)
    {
        return static_cast<int>(std::ranges::count(events, name, &Event::name));
    }

    static void addEveryExample()
    {
        QTest::addColumn<QString>("name");
        for (const char *name :
             {"ball", "logo", "grid", "planet", "bird", "walker", "meadow", "cow", "runner", "fox", "chest"})
            QTest::newRow(name) << name;
    }

    /// The four pieces, 0.125 s into a step from 32 to 48.
    static void compareQuarterStep(const Pose &pose)
    {
        const double t = 0.125;
        const double frequency = 2 * std::numbers::pi / 0.5;
        const double decay = 0.45 * frequency;
        const double ringing = std::sqrt(frequency * frequency - decay * decay);
        const double left = std::exp(-decay * t) * (std::cos(ringing * t) + decay / ringing * std::sin(ringing * t));
        COMPARE_NEAR(pose.node("linear").x, 32 + 16 * 0.25, exact);
        COMPARE_NEAR(pose.node("eased").x, 32 + 16 * 4 * std::pow(0.25, 3), exact);
        // The loop's last step has not quite died away.
        COMPARE_NEAR(pose.node("smooth").x, 48 - 16 * std::exp(-7 * t), 0.2);
        COMPARE_NEAR(pose.node("spring").x, 48 - 16 * left, 0.2);
    }

private Q_SLOTS:
    void isCanonicalAndDescribed_data() { addEveryExample(); }
    void isCanonicalAndDescribed()
    {
        QFETCH(const QString, name);
        const QByteArray content = contentOf(name);
        const Project project = readProject(content.toStdString());
        QCOMPARE(QByteArray::fromStdString(writeProject(project)), content);
        for (const Animation &animation : project.animations)
            QVERIFY(animation.duration.has_value());

        const QJsonObject meta = QJsonDocument::fromJson(content).object().value("meta").toObject();
        QCOMPARE(meta.value("title").toString().toLower(), name);
        QVERIFY(!meta.value("about").toString().isEmpty());
        QCOMPARE_LT(meta.value("about").toString().size(), 70);
    }

    void hasItsImages_data() { addEveryExample(); }
    void hasItsImages()
    {
        QFETCH(const QString, name);
        const Project project = loadProject(fileOf(name));
        ImageStore images;
        QVERIFY(images.problems(project).empty());
        for (const Sheet &sheet : project.sheets) {
            for (const Cut &cut : sheet.slice) {
                const auto cells = drawnCells(images.get(sheet).exact, std::get<Grid>(cut.method));
                QVERIFY(std::ranges::equal(cells, sheet.frames, {}, {}, &Frame::rect));
            }
        }
    }

    void drawsAMovingPicture_data() { addEveryExample(); }
    void drawsAMovingPicture()
    {
        QFETCH(const QString, name);
        const Scene scene = sceneOf(name);
        const std::string &showpiece = scene.animations().front();
        ImageStore images;
        Pose pose(scene);
        pose.sample(showpiece, 0);
        const QImage first = renderStage(pose, loadProject(fileOf(name)), images);
        pose.sample(showpiece, 0.3 * scene.duration(showpiece));
        QImage later = renderStage(pose, loadProject(fileOf(name)), images);
        QVERIFY(later != first);
        const auto pixels = pixelsOf(later);
        QCOMPARE_GT(QSet<QRgb>(pixels.begin(), pixels.end()).size(), 16);
    }

    void ballKeepsFourFifthsOfItsSpeed()
    {
        // From 50 px at 400 px/s², it lands after 0.5 s. Flights shrink by 0.8, and heights by its square.
        const Scene scene = sceneOf("ball");
        COMPARE_NEAR(nodeAt(scene, "ball", 0.25).y, -50 + 400 * 0.25 * 0.25 / 2, exact);
        double impact = 0.5;
        for (int n = 0; n < 5; ++n) {
            const NodePose landed = nodeAt(scene, "ball", impact);
            COMPARE_NEAR(landed.y, 0, 1e-6);
            COMPARE_NEAR(landed.scaleY, 1 - 0.35 * std::pow(0.8, n), 1e-6);
            COMPARE_NEAR(landed.scaleX * landed.scaleY, 1, exact);
            const double flight = std::pow(0.8, n + 1);
            COMPARE_NEAR(nodeAt(scene, "ball", impact + flight / 2).y, -50 * std::pow(0.64, n + 1), 1e-6);
            impact += flight;
        }
        // Even endless bounces would be over by 0.5 + 0.8 / (1 - 0.8) s.
        COMPARE_NEAR(nodeAt(scene, "ball", 4.5).y, 0, exact);
        COMPARE_NEAR(nodeAt(scene, "ball", 4.5).scaleY, 1, exact);

        Player player(scene);
        player.play("drop");
        QCOMPARE(countNamed(player.advance(0.49), "impact"), 0);
        QCOMPARE(countNamed(player.advance(0.02), "impact"), 1);
        // 200 px/s × 0.8^n stays above the rest speed of 12 px/s up to n = 12.
        QCOMPARE(countNamed(player.advance(4.9), "impact"), 12);
    }

    void logoMeetsTheWallsOfAnyStage()
    {
        Project project = loadProject(fileOf("logo"));
        for (const QSize size : {QSize(160, 120), QSize(333, 200)}) {
            project.stage.width = size.width();
            project.stage.height = size.height();
            const Scene scene = Scene::parse(writeProject(project));
            COMPARE_NEAR(nodeAt(scene, "logo", 1.6).x, (size.width() - 52) / 2.0, exact);
            COMPARE_NEAR(nodeAt(scene, "logo", 3.2).x + 52, size.width(), exact);
            COMPARE_NEAR(nodeAt(scene, "logo", 6.4).x, 0, exact);
            COMPARE_NEAR(nodeAt(scene, "logo", 2.4).y + 30, size.height(), exact);
            COMPARE_NEAR(nodeAt(scene, "logo", 4.8).y, 0, exact);
        }
    }

    void logoChangesColourAtEachHitAndLoops()
    {
        // A side is hit every 4 beats of 0.8 s, and the top or bottom every 3.
        const Scene scene = sceneOf("logo");
        for (int beat = 1; beat <= 24; ++beat) {
            const NodePose before = nodeAt(scene, "logo", 0.8 * beat - 0.001);
            const NodePose after = nodeAt(scene, "logo", 0.8 * beat + 0.001);
            QCOMPARE(before.tint != after.tint, beat % 4 == 0 || beat % 3 == 0);
            QCOMPARE_LT(std::hypot(after.x - before.x, after.y - before.y), 0.2);
        }
        COMPARE_NEAR(scene.duration("drift"), 24 * 0.8, exact);
    }

    void gridStepsFourWays()
    {
        const Scene scene = sceneOf("grid");
        QCOMPARE(scene.stage().width, 10 * 16);
        Pose pose(scene);
        pose.sample("steps", 0.3 + 0.125);
        compareQuarterStep(pose);
        pose.sample("steps", 0.3 + 0.28);
        QCOMPARE_GT(pose.node("spring").x, 48.0);
    }

    void gridChasesTheSameFourWays()
    {
        Player player(sceneOf("grid"));
        for (const char *piece : {"linear", "eased", "smooth", "spring"})
            player.moveTo(piece, {48, player.pose().node(piece).y});
        player.advance(0.125);
        QVERIFY(player.animation(player.current()) == "still");
        compareQuarterStep(player.pose());
    }

    void planetShowsFortyFrames()
    {
        const Scene scene = sceneOf("planet");
        COMPARE_NEAR(scene.duration("spin"), 4, exact);
        const Sheet sheet = loadProject(fileOf("planet")).sheets.front();
        QCOMPARE(sheet.frames.size(), 40U);
        QCOMPARE_GT(sheet.frames.back().rect.y, sheet.frames.front().rect.y);
        for (std::size_t i = 0; i < 40; ++i) {
            for (const double within : {0.0, 0.099})
                QVERIFY(nodeAt(scene, "planet", 0.1 * static_cast<double>(i) + within).frame == sheet.frames[i].name);
        }
    }

    void planetIsEnlargedWithoutBlur()
    {
        const Scene scene = sceneOf("planet");
        ImageStore images;
        const QImage sheet = images.get(loadProject(fileOf("planet")).sheets.front()).exact;
        const QImage stage = renderStage(Pose(scene), loadProject(fileOf("planet")), images);
        const QPoint corner = stage.rect().center() + QPoint(1, 1) - QPoint(16, 16) * 4;
        // A square well inside the first frame's disc.
        for (int y = 8 * 4; y < 24 * 4; ++y) {
            for (int x = 8 * 4; x < 24 * 4; ++x)
                QCOMPARE(stage.pixel(corner + QPoint(x, y)), sheet.pixel(x / 4, y / 4));
        }
    }

    void birdFlapsInThreeFrames()
    {
        const Scene scene = sceneOf("bird");
        const std::array<std::string_view, 3> wings{"wing-up", "wing-level", "wing-down"};
        for (std::size_t i = 0; i < 60; ++i)
            QVERIFY(nodeAt(scene, "bird", 0.1 * static_cast<double>(i) + 0.05).frame == wings.at(i % 3));

        const Project project = loadProject(fileOf("bird"));
        QCOMPARE(project.sheets.size(), 1U);
        QRect region;
        int others = 0;
        for (const Frame &frame : project.sheets.front().frames) {
            if (frame.name.starts_with("wing-"))
                region |= toQRect(frame.rect);
        }
        for (const Frame &frame : project.sheets.front().frames)
            others += region.intersects(toQRect(frame.rect)) ? 0 : 1;
        QCOMPARE_GT(others, 0);
    }

    void walkerRunsOnOneCurve()
    {
        const Scene scene = sceneOf("walker");
        for (int step = 0; step < 6; ++step) {
            for (const double u : {0.0, 0.2, 0.5, 0.9}) {
                const double hop = 4 * u * (1 - u);
                const NodePose walker = nodeAt(scene, "walker", 0.5 * (step + u));
                COMPARE_NEAR(walker.y, -9 * hop, exact);
                COMPARE_NEAR(walker.rotation, (step % 2 == 0 ? 12 : -12) * hop, exact);
                COMPARE_NEAR(walker.scaleY, 0.85 + 0.25 * hop, exact);
            }
        }
        const Project project = loadProject(fileOf("walker"));
        const TrackSource hop = project.curves.front().id;
        for (std::size_t i = 0; i < 3; ++i)
            QVERIFY(project.animations.front().tracks.at(i).source == hop);
    }

    void meadowGrassSwaysOutOfPhase()
    {
        const Scene scene = sceneOf("meadow");
        QSet<double> angles;
        for (std::size_t copy = 0; copy < scene.copyCount("grass"); ++copy) {
            // Whatever its phase, a sine is as far past its middle half a period later.
            const double angle = nodeAt(scene, "grass", 0, copy).rotation;
            COMPARE_NEAR(angle + nodeAt(scene, "grass", 1.2, copy).rotation, 2 * (-14 + 32 / 2.0), exact);
            angles << angle;
        }
        QCOMPARE(angles.size(), 20);
    }

    void meadowCoinsCrouchJumpAndWobble()
    {
        const Scene scene = sceneOf("meadow");
        for (std::size_t copy = 0; copy < 4; ++copy) {
            const auto coin = [&](double time) {
                return nodeAt(scene, "coins", time + 0.2 * static_cast<double>(copy), copy);
            };
            COMPARE_NEAR(coin(0.34).y, 0, exact);
            COMPARE_NEAR(coin(0.34).scaleY, 0.72, exact);
            COMPARE_NEAR(coin(0.575).y, -26 * 0.75, exact);
            COMPARE_NEAR(coin(0.75).y, -26, exact);
            COMPARE_NEAR(coin(1.15).y, 0, exact);
            // The spring turns 7 / 0.25 × √(1 - 0.25²) radians in 0.95 s: half a swing is 0.11 s.
            QCOMPARE_LT(coin(1.15).scaleY, 1.0);
            QCOMPARE_GT(coin(1.26).scaleY, 1.0);
            QCOMPARE_LT(coin(1.37).scaleY, 1.0);
            COMPARE_NEAR(coin(2.1).scaleY, 1, exact);
        }
    }

    void cowLegsAreHalfACycleApart()
    {
        const Scene scene = sceneOf("cow");
        const Pose rest(scene);
        Pose pose(scene);
        const auto hoof = [&](const char *animation, const char *legs, double time) {
            pose.sample(animation, time);
            return QPointF(pose.node(legs).x - rest.node(legs).x, pose.node(legs).y - rest.node(legs).y);
        };
        for (const char *animation : {"stroll", "walk"}) {
            for (const double time : {0.65, 0.8, 0.95, 1.1}) {
                const QPointF apart = hoof(animation, "near legs", time) - hoof(animation, "far legs", time + 0.3);
                COMPARE_NEAR(apart.manhattanLength(), 0, 1e-6);
            }
            // Halfway along the symmetric path is the top of its arch, 3/4 as high as the control points.
            COMPARE_NEAR(hoof(animation, "near legs", 0.9).y(), -3, 0.01);
            COMPARE_NEAR(hoof(animation, "far legs", 0.9).y(), 0, 0.01);
        }
    }

    void cowStrollsThereAndBack()
    {
        const Scene scene = sceneOf("cow");
        COMPARE_NEAR(nodeAt(scene, "cow", 1.5).x, -40, exact);
        COMPARE_NEAR(nodeAt(scene, "cow", 3).x, -80, exact);
        COMPARE_NEAR(nodeAt(scene, "cow", 4.4).x, -80, exact);
        COMPARE_NEAR(nodeAt(scene, "cow", 7.5).x, 0, exact);
        QCOMPARE(nodeAt(scene, "cow", 1.5).scaleX, 1.0);
        QCOMPARE(nodeAt(scene, "cow", 6).scaleX, -1.0);
    }

    void cowWalksToATargetInThreeSeconds()
    {
        Player player(sceneOf("cow"));
        for (const double target : {-60.0, 20.0}) {
            const double start = player.pose().node("cow").x;
            player.moveTo("cow", {target, 0});
            player.advance(1.5);
            COMPARE_NEAR(player.pose().node("cow").x, (start + target) / 2, exact);
            QCOMPARE(player.pose().node("cow").scaleX, target > start ? -1.0 : 1.0);
            player.advance(1.49);
            QVERIFY(player.animation(player.current()) == "walk");
            player.advance(0.02);
            QVERIFY(player.animation(player.current()) == "idle");
            COMPARE_NEAR(player.pose().node("cow").x, target, exact);
        }
    }

    void foxStrollsOnPlantedFeetWhileItWaves()
    {
        Player player(sceneOf("fox"));
        player.play("stroll", {.start = 2});
        player.layer("wave", {.fade = 0});
        const Matrix planted = player.pose().node("near foot").world;
        for (int step = 0; step < 10; ++step) {
            player.advance(0.05);
            const Matrix &foot = player.pose().node("near foot").world;
            COMPARE_NEAR(std::hypot(foot.e - planted.e, foot.f - planted.f) + std::abs(foot.b), 0, 1e-6);
        }
        // The wave's -112° on top of the walk's swing, which is at its far end of 22° - 56°.
        COMPARE_NEAR(player.pose().node("near arm").rotation, -112 + 22 - 56, exact);
        QCOMPARE_GT(std::abs(player.pose().node("tail").rotation), 1.0);
    }

    void foxBowsWithAnArmBehindItsBackInAnySkin()
    {
        Pose pose(sceneOf("fox"));
        pose.sample("bow", 1);
        QCOMPARE_LT(pose.details("near forearm").drawOrder, pose.details("body").drawOrder);
        pose.setSkin("arctic");
        pose.setSkin("ranger");
        QVERIFY(pose.node("head").frame == "fox-arctic head" && pose.node("body").frame == "fox-ranger body");
    }

    void runnerBobsThroughSixFrames()
    {
        const Scene scene = sceneOf("runner");
        COMPARE_NEAR(scene.duration("run"), 0.6, exact);
        for (int i = 0; i < 12; ++i) {
            const double t = 0.05 * i;
            const NodePose runner = nodeAt(scene, "runner", t);
            QVERIFY(runner.frame == "run" + std::to_string(i / 2 + 1));
            COMPARE_NEAR(runner.y, -(1 + std::cos(std::numbers::pi + 4 * std::numbers::pi * t / 0.6)), exact);
        }
    }

    void runnerStepsTwiceAndFadesToIdle()
    {
        Player player(sceneOf("runner"));
        player.play("run");
        QCOMPARE(countNamed(player.advance(0.01), "step"), 1);
        QCOMPARE(countNamed(player.advance(0.28), "step"), 0);
        QCOMPARE(countNamed(player.advance(0.01), "step"), 1);
        QCOMPARE(countNamed(player.advance(0.05), "step"), 0);

        // Half of the fade later, the run is at the top of its bob of 2 px.
        player.play("idle");
        player.advance(0.1);
        COMPARE_NEAR(player.pose().node("runner").y, -1, exact);
        player.advance(0.1);
        COMPARE_NEAR(player.pose().node("runner").y, 0, exact);
        QVERIFY(player.pose().node("runner").frame == "idle");
    }
};

FLIPTWEEN_SUITE(ExamplesTest)

} // namespace fliptween

#include "examples_test.moc"
