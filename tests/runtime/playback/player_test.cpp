#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// The node rests at (1, 0) on frame A. Each animation but "nod" holds x and a frame of its own.
Scene moodsScene(const std::string &more = "")
{
    const auto holds = [](const std::string &x, const std::string &frame) {
        return "'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '" + x
               + "'}}, {'node': 'n', 'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': '" + frame
               + "'}]}}]}";
    };
    return sceneOf(
        lettersSheet() + more + "'nodes': [{'name': 'n', 'x': 1, 'frame': 'A'}], 'animations': ["
        + "{'name': 'idle', 'duration': 1, 'loop': 'loop', 'events': [{'time': 0.5, 'name': 'blink'}], "
        + holds("10", "B") + ", {'name': 'run', 'duration': 1, 'loop': 'loop', " + holds("20", "C")
        + ", {'name': 'jump', 'duration': 1, 'fade': 0, 'next': 'idle', " + holds("100", "D")
        + ", {'name': 'nod', 'duration': 1, 'tracks': [{'node': 'n', 'property': 'y', 'curve': {'formula': '8'}}]}]");
}

Scene chaseScene(const std::string &chase)
{
    return sceneOf("'nodes': [{'name': 'n', 'x': 10, 'chase': {" + chase + R"(, 'moving': 'walk', 'arrived': 'idle'}}],
        'animations': [{'name': 'idle', 'duration': 9, 'loop': 'loop'}, {'name': 'walk', 'duration': 9, 'loop': 'loop',
            'tracks': [{'node': 'n', 'property': 'y', 'curve': {'formula': '-2'}}]}])");
}

const NodePose &shown(Player &player)
{
    return player.pose().node("n");
}

} // namespace

class PlayerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void blendsByWeight()
    {
        Player player(moodsScene());
        COMPARE_POINT(shown(player), 1, 0);
        const PlayId idle = player.blend("idle", {.weight = 0.25});
        COMPARE_POINT(shown(player), 0.25 * 10 + 0.75 * 1, 0);
        player.blend("run", {.weight = 0.75});
        COMPARE_POINT(shown(player), 17.5, 0);
        QCOMPARE(qText(shown(player).frame), "C");
        player.setWeight(idle, 4.25, 2);
        player.advance(1);
        COMPARE_NEAR(player.weight(idle), 2.25, 1e-12);
        COMPARE_POINT(shown(player), 12.5, 0);
        QCOMPARE(qText(shown(player).frame), "B");
    }

    void undrivenPropertiesBlendAtRest()
    {
        Player player(moodsScene());
        player.blend("idle");
        player.blend("nod");
        COMPARE_POINT(shown(player), 5.5, 4);
        QCOMPARE(qText(shown(player).frame), "A"); // The later of two equal weights.
    }

    void layersAddOutliveCrossFadesAndLeave()
    {
        Player player(moodsScene());
        player.play("idle");
        player.layer("nod", {.fade = 0.25, .weight = 0.5});
        player.advance(0.25);
        player.play("run");
        COMPARE_POINT(shown(player), 20, 4);
        QCOMPARE(qText(shown(player).frame), "C");
        QCOMPARE(stepText(player, 0.875), "interrupted:idle finished:nod");
        COMPARE_POINT(shown(player), 20, 2);
        QCOMPARE(stepText(player, 1), "");
        COMPARE_POINT(shown(player), 20, 0);
        player.layer("idle");
        COMPARE_POINT(shown(player), 20 + 10 - 1, 0);
        QCOMPARE(qText(shown(player).frame), "B");
    }

    void crossFadesByTheNearestSetting()
    {
        Player player(moodsScene("'fade': 2, "));
        player.play("idle");
        COMPARE_POINT(shown(player), 10, 0);
        player.play("run");
        QCOMPARE(stepText(player, 0.5), "interrupted:idle"); // It no longer blinks.
        COMPARE_POINT(shown(player), 12.5, 0);
        QCOMPARE(qText(shown(player).frame), "B");
        player.advance(0.5);
        QCOMPARE(qText(shown(player).frame), "C");
        player.play("jump");
        COMPARE_POINT(shown(player), 100, 0);
        player.play("run", {.fade = 0.5});
        player.advance(0.25);
        COMPARE_POINT(shown(player), 60, 0);
    }

    void anInterruptedFadeDoesNotJump()
    {
        Player player(moodsScene());
        player.blend("idle", {.weight = 3});
        player.play("run", {.fade = 1});
        COMPARE_POINT(shown(player), 10, 0);
        player.advance(0.4);
        COMPARE_POINT(shown(player), 14, 0);
        player.play("jump", {.fade = 0.5});
        COMPARE_POINT(shown(player), 14, 0);
        player.advance(0.25);
        COMPARE_POINT(shown(player), (14 + 100) / 2.0, 0);
        player.advance(0.25);
        COMPARE_POINT(shown(player), 100, 0);
    }

    void frequentFadesLetOldPlaysGo()
    {
        Player player(moodsScene("'fade': 0.2, "));
        const PlayId first = player.play("run");
        for (int i = 0; i < 30; ++i) {
            player.play("run");
            player.advance(0.1);
            COMPARE_NEAR(shown(player).x, 20, 0.01);
        }
        QVERIFY(player.animation(first).empty());
    }

    void theNextAnimationStartsOnTime()
    {
        Player player(moodsScene("'fade': 1, "));
        const PlayId jump = player.play("jump");
        QCOMPARE(stepText(player, 1.75), "finished:jump blink");
        QVERIFY(player.current() != jump);
        QCOMPARE(qText(player.animation(player.current())), "idle");
        QCOMPARE(player.time(player.current()), 0.75);
        COMPARE_POINT(shown(player), 0.25 * 100 + 0.75 * 10, 0);
    }

    void nothingFollowsABlendOrABackwardPlay()
    {
        Player player(moodsScene());
        player.blend("jump");
        QCOMPARE(stepText(player, 5), "finished:jump");
        player.play("jump", {.speed = -1});
        QCOMPARE(stepText(player, 5), "finished:jump");
        COMPARE_POINT(shown(player), 100, 0);
    }

    void stopsOnceAndFadesToRest()
    {
        Player player(moodsScene());
        const PlayId run = player.play("run");
        player.stop(run, 1);
        player.stop(run, 1);
        player.setWeight(run, 1);
        QCOMPARE(stepText(player, 0), "interrupted:run");
        QCOMPARE(stepText(player, 0.5), "");
        COMPARE_POINT(shown(player), 10.5, 0);
        player.advance(0.5);
        player.seek(run, 0.5);
        COMPARE_POINT(shown(player), 1, 0);
        QCOMPARE(player.weight(run), 0.0);
    }

    void badCallsChangeNothing()
    {
        Player player(moodsScene());
        const PlayId run = player.play("run");
        VERIFY_MENTIONS(errorOf([&] { player.play("fly"); }), "no animation named \"fly\"");
        VERIFY_MENTIONS(errorOf([&] { player.play("idle", {.fade = -1}); }), "fade");
        VERIFY_MENTIONS(errorOf([&] { player.blend("idle", {.weight = qQNaN()}); }), "weight");
        VERIFY_MENTIONS(errorOf([&] { player.advance(qInf()); }), "step");
        VERIFY_MENTIONS(errorOf([&] { player.moveTo("ghost", {}); }), "no node named");
        VERIFY_MENTIONS(errorOf([&] { player.moveTo("n", {qQNaN(), 0}); }), "target");
        QCOMPARE(stepText(player, 0.25), "");
        QVERIFY(player.current() == run);
        COMPARE_POINT(shown(player), 20, 0);
    }

    void walksToATargetAndIdles()
    {
        Player player(chaseScene("'tween': {'duration': 3}, 'faces': 'left'"));
        player.play("idle");
        player.moveTo("n", {40, 30});
        QCOMPARE(stepText(player, 1), "interrupted:idle");
        COMPARE_POINT(shown(player), 20, 10 - 2);
        QCOMPARE(shown(player).scaleX, -1.0);
        player.moveTo("n", {40, 30});
        QCOMPARE(stepText(player, 2.5), "arrived:n interrupted:walk");
        QCOMPARE(player.time(player.current()), 0.5);
        COMPARE_POINT(shown(player), 40, 30);
        player.moveTo("n", {40, 0});
        QCOMPARE(shown(player).scaleX, -1.0);
        player.moveTo("n", {0, 0});
        QCOMPARE(shown(player).scaleX, 1.0);
    }

    void arrivesWithinHalfAPixel()
    {
        Player player(chaseScene("'smooth': 2"));
        player.moveTo("n", {60, 0});
        QCOMPARE(stepText(player, std::log(100) / 2 - 1e-6), "");
        QCOMPARE(stepText(player, 2e-6), "arrived:n interrupted:walk");
        COMPARE_NEAR(shown(player).x, 59.5, 1e-5);
    }

    void aNudgeDoesNotStartTheWalk()
    {
        Player player(chaseScene("'smooth': 2"));
        const PlayId idle = player.play("idle");
        player.moveTo("n", {10.25, 0});
        QCOMPARE(stepText(player, 0.1), "arrived:n");
        QVERIFY(player.current() == idle);
    }

    void anyNodeCanBeSentOnASpring()
    {
        Player player(moodsScene());
        player.moveTo("n", {1, 100});
        player.advance(0.1);
        const double phase = 0.1 * 2 * std::numbers::pi / 0.5;
        COMPARE_POINT(shown(player), 1, 100 * (1 - (1 + phase) * std::exp(-phase)));
    }
};

FLIPTWEEN_SUITE(PlayerTest)
#include "player_test.moc"
