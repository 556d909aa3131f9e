#include "tests/runtime/scenes.h"

#include <fliptween/crowd.h>
#include <fliptween/draw_list.h>
#include <fliptween/follower.h>
#include <fliptween/player.h>

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// The fenced blocks of one language in a page of docs/.
QStringList blocksOf(const QString &page, const QString &language)
{
    const QRegularExpression fence("```" + language + "\\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
    const QString text = QString::fromUtf8(sourceText("docs/" + page));
    QStringList blocks;
    for (const auto &match : fence.globalMatch(text))
        blocks << match.captured(1);
    return blocks;
}

Scene heroScene()
{
    return Scene::parse(blocksOf("runtime.md", "json").value(0).toStdString());
}

struct Game {
    Vec2 heroPosition{100, 50};
    QStringList sounds;
    PixelRect drawn;
    Vec2 corner;

    void playSound(std::string_view name) { sounds << qText(name); }
    void drawSprite(std::size_t /*sheet*/, PixelRect source, const Matrix &transform, double /*opacity*/,
                    Color /*tint*/)
    {
        drawn = source;
        corner = transform.map({});
    }
    void drawQuads(std::size_t /*sheet*/, std::span<const QuadVertex> vertices)
    {
        corner = {vertices.back().x, vertices.back().y};
    }
};

void update(Player &player, DrawList &list, Game &game, double seconds)
{
    for (const Event &event : player.advance(seconds)) {
        if (event.kind == EventKind::Named)
            game.playSound(event.name);
    }
    list.build(player.pose(), Matrix::translation(game.heroPosition));
    for (const DrawItem &item : list.items()) {
        if (const auto *sprite = std::get_if<SpriteArt>(&item.art))
            game.drawSprite(sprite->sheet, sprite->source, item.transform, item.opacity, item.tint);
    }
}

} // namespace

class DocsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyJsonExampleLoads()
    {
        for (const char *page : {"format.md", "motion.md", "runtime.md"}) {
            const QStringList blocks = blocksOf(page, "json");
            QVERIFY2(!blocks.isEmpty(), page);
            for (QString json : blocks) {
                if (!json.contains("fliptween"))
                    json.insert(1, qText(doubleQuoted("'format': 'fliptween', 'version': 1,")));
                QCOMPARE(errorOf([&] { return Scene::parse(json.toStdString()); }), "");
            }
        }
    }

    void everyCppExampleIsInThisFile()
    {
        const auto squeezed = [](const QString &code) { return code.simplified().remove(' '); };
        const QString source = squeezed(QString::fromUtf8(sourceText("tests/runtime/docs/docs_test.cpp")));
        const QStringList blocks = blocksOf("runtime.md", "cpp");
        QVERIFY(!blocks.isEmpty());
        for (const QString &block : blocks)
            QVERIFY2(source.contains(squeezed(block)), qPrintable(block));
    }

    void playsAndMoves()
    {
        const QTemporaryDir temporary;
        QFile file(temporary.filePath("hero.flip.json"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(blocksOf("runtime.md", "json").value(0).toUtf8());
        file.close();
        const std::filesystem::path folder = temporary.path().toStdU16String();

        const Scene scene = Scene::load(folder / "hero.flip.json");
        Player player(scene);
        DrawList list;
        player.play("idle");

        player.moveTo("hero", {120, 0});

        Game game;
        update(player, list, game, 0.45);
        QCOMPARE(game.sounds.join(' '), "step step");
        QCOMPARE(game.drawn.x, 16);
        COMPARE_POINT(game.corner, 100 + 27 - 8, 50 - 2 - 16);
        update(player, list, game, 2);
        QCOMPARE(qText(player.animation(player.current())), "idle");
        COMPARE_POINT(game.corner, 100 + 120 - 8, 50 - 16);

        const AnimationIndex run = scene.animationIndex("run");
        const NodeIndex heroNode = scene.nodeIndex("hero");
        player.playByIndex(run);
        const double heroX = player.pose().nodeByIndex(heroNode).x;
        QCOMPARE(heroX, 120);
        QCOMPARE(qText(player.animation(player.current())), "run");
    }

    void runsStatesAndGoesBack()
    {
        const QByteArray json = blocksOf("format.md", "json").filter("machines").value(0).toUtf8();
        const QTemporaryDir temporary;
        QFile written(temporary.filePath("hero.json"));
        QVERIFY(written.open(QIODevice::WriteOnly) && written.write(json) > 0 && written.flush());
        const std::filesystem::path file = written.filesystemFileName();
        Player player(Scene::load(file));
        Game game;
        const double seconds = 0.3;

        player.setInput("speed", -80);
        player.setInput("grounded", true);
        player.fire("attack");
        player.advance(seconds);
        for (const StateEvent &event : player.stateEvents()) {
            if (event.kind == StateEventKind::Entered && event.state == "slash")
                game.playSound("whoosh");
        }
        const bool isBusy = player.state("body") == "slash";

        QVERIFY(isBusy && player.isMirrored() && game.sounds == QStringList{"whoosh"});

        Player past = player;                    // For rollback. Assigning reuses its memory.
        const std::string saved = player.save(); // For a saved game.
        player.advance(seconds);
        player = past;
        player.restore(saved);

        player.setScene(Scene::load(file)); // Throws, and changes nothing, if the file is broken.

        QCOMPARE(qText(player.state("body")), "slash");
        past.advance(seconds);
        QCOMPARE(qText(past.state("body")), "run");
    }

    void mixes()
    {
        Player player(heroScene());

        const PlayId idle = player.play("idle");
        const PlayId run = player.blend("run", {.fade = 0, .weight = 0});
        player.setWeight(idle, 0.25, 0.5); // Both over half a second.
        player.setWeight(run, 0.75, 0.5);
        player.layer("recoil", {.fade = 0});

        player.advance(0.15);
        COMPARE_NEAR(player.pose().node("hero").rotation, -10, 1e-9);
        player.advance(0.6);
        COMPARE_POINT(player.pose().node("hero"), 0, -1.5);
    }

    void runsACrowd()
    {
        const Scene scene = heroScene();
        Game game;
        const double seconds = 0.15;

        Crowd crowd(scene);
        for (int i = 0; i < 1000; ++i) {
            const std::uint32_t member = crowd.add(Matrix::translation({20.0 * i, 100}));
            crowd.player(member).play("run");
        }
        QuadWriter writer;
        std::vector<QuadVertex> vertices(4 * crowd.mostQuads() * crowd.size());

        // On each frame:
        for (const std::uint32_t member : crowd.advance(seconds)) {
            for (const Event &event : crowd.player(member).events())
                game.playSound(event.name);
        }
        writer.write(crowd, vertices);
        for (const QuadBatch &batch : writer.batches())
            game.drawQuads(batch.sheet, std::span(vertices).subspan(4 * batch.first, 4 * batch.count));

        QCOMPARE(game.sounds.count("step"), 1000);
        COMPARE_POINT(game.corner, 20 * 999 - 8, 100 - 2);
    }

    void wearsASkin()
    {
        Player player(heroScene());
        player.play("idle");

        player.setSkin("armour");

        QCOMPARE(qText(player.pose().node("hero").frame), "stand in armour");
    }

    void drivesTheGamesOwnValues()
    {
        const Scene scene = heroScene();
        const double seconds = 0.2;

        Follower camera(Spring::fromDuration(0.5, 0));
        camera.retarget(200);
        camera.advance(seconds);

        Tween health(0.4, Easing("easeOutQuad"), 100);
        health.retarget(60);
        health.advance(seconds);

        const NamedCurve bob = scene.curve("bob");
        const double lift = bob(0.15);

        NamedCurve::Cursor cursor;
        const double sameLift = bob(0.15, cursor);

        const std::vector<double> ages{0.15, 0.3, 0.075};
        std::vector<double> lifts(ages.size());
        bob.sample(ages, lifts);

        Pose pose(scene);
        pose.sample("run", 0.15);
        const NodePose &hero = pose.node("hero");

        const double phase = 0.8 * std::numbers::pi;
        COMPARE_NEAR(camera.value(), 200 * (1 - (1 + phase) * std::exp(-phase)), 1e-9);
        COMPARE_NEAR(health.value(), 70, 1e-9);
        COMPARE_NEAR(lift, 1, 1e-9);
        QCOMPARE(sameLift, lift);
        QCOMPARE(lifts, (std::vector<double>{1, 0, 0.5}));
        COMPARE_POINT(hero, 0, -2);
    }
};

FLIPTWEEN_SUITE(DocsTest)
#include "docs_test.moc"
