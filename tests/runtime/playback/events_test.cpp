#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// One second, with the events s at 0, m at 0.5 and e at 1.
Player markedPlayer(const std::string &loop)
{
    return Player(sceneOf("'animations': [{'name': 'a', 'duration': 1, 'loop': '" + loop + R"(', 'events': [
        {'time': 1, 'name': 'e'}, {'time': 0, 'name': 's'}, {'time': 0.5, 'name': 'm'},
        {'time': 2, 'name': 'late'}]}])"));
}

} // namespace

class EventsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void firesOncePerPass_data()
    {
        QTest::addColumn<QString>("loop");
        QTest::addColumn<QList<double>>("steps");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *loop, const QList<double> &steps, const char *expected) {
            QTest::addRow("%s %s", loop, expected) << loop << steps << expected;
        };
        row("once", {0, 0.1, 0.4, 0, 9, 9}, "|s|m||e finished:a|");
        row("once", {1, -0.5, -1, 1}, "s m e finished:a|m|s|m e");
        row("loop", {1, 0.25, 1.75}, "s m e s||m e s m e s");
        row("loop", {-0.25, -0.75, -0.25}, "s e|m s e|");
        row("loop", {0.5, -0.25, 0.25}, "s m||m");
        row("loop", {1, -0.25, 0.25}, "s m e s||e s");
        row("pingpong", {1, 1, 2.25}, "s m e|m s|m e m s");
        row("pingpong", {-1.25, -0.75}, "s m e|m s");
    }

    void firesOncePerPass()
    {
        QFETCH(QString, loop);
        QFETCH(QList<double>, steps);
        QFETCH(QString, expected);
        Player player = markedPlayer(loop.toStdString());
        player.play("a");
        QStringList fired;
        for (const double step : steps)
            fired << stepText(player, step);
        QCOMPARE(fired.join('|'), expected);
    }

    void aSeekIsSilentAndStartsAnew()
    {
        Player player = markedPlayer("loop");
        const PlayId play = player.play("a", {.start = 0.5});
        QCOMPARE(stepText(player, 0.1), "m");
        player.seek(play, 3);
        QCOMPARE(player.time(play), 0.0);
        QCOMPARE(stepText(player, 0), "");
        QCOMPARE(stepText(player, 0.5), "s m");
        player.seek(play, player.time(play));
        QCOMPARE(stepText(player, 0.1), "");
    }

    void playsBackwardsFromTheEnd()
    {
        Player player = markedPlayer("once");
        const PlayId play = player.play("a", {.speed = -2});
        QCOMPARE(player.time(play), 1.0);
        QCOMPARE(stepText(player, 0.25), "e m");
        QCOMPARE(stepText(player, 0.25), "s finished:a");
        QVERIFY(player.isFinished(play));
    }

    void pausesSpeedsUpAndReverses()
    {
        Player player = markedPlayer("pingpong");
        const PlayId play = player.play("a");
        player.pause();
        QCOMPARE(stepText(player, 5), "");
        QVERIFY(player.isPaused());
        player.resume();
        player.setSpeed(2);
        player.setSpeed(play, 1.25);
        QCOMPARE(stepText(player, 0.5), "s m e");
        QCOMPARE(player.time(play), 0.75);
        player.reverse();
        QCOMPARE(stepText(player, 0.3), "e m");
        COMPARE_NEAR(player.time(play), 0.5, 1e-12);
    }

    void interleavesPlaysByTime()
    {
        Player player(sceneOf(R"('animations': [
        {'name': 'a', 'duration': 1, 'loop': 'loop', 'events': [{'time': 0.5, 'name': 'a'}]},
        {'name': 'b', 'duration': 4, 'events': [{'time': 0.5, 'name': 'b1'}, {'time': 3, 'name': 'b2'}]}])"));
        player.play("a");
        player.layer("b", {.speed = 2});
        QCOMPARE(stepText(player, 3), "b1 a a b2 finished:b a");
    }

    void anAnimationOfNoLengthFinishes()
    {
        Player player(sceneOf("'animations': [{'name': 'a', 'next': 'a', 'events': [{'time': 0, 'name': 's'}]}]"));
        player.play("a");
        QCOMPARE(stepText(player, 1), "s finished:a");
        QCOMPARE(stepText(player, 1), "");
    }

    void aLongStepLandsOnItsEvent()
    {
        const Scene scene = sceneOf(
            "'animations': [{'name': 'a', 'duration': 0.1, 'loop': 'loop', 'events': [{'time': 0, 'name': 's'}]}]");
        for (const double direction : {1.0, -1.0}) {
            Player player(scene);
            player.play("a");
            QCOMPARE(player.advance(direction * 10'000).size(), 100'001U);
            QCOMPARE(stepText(player, direction * 0.05), "");
        }
    }

    void saysWhenAStepHasTooManyEvents()
    {
        Player player = markedPlayer("loop");
        player.play("a");
        QCOMPARE(player.advance(1e9).size(), Player::maxEventsPerStep);
        QVERIFY(player.missedEvents());
        QCOMPARE(stepText(player, 0.5), "m");
        QVERIFY(!player.missedEvents());
    }

    void eventsSurviveCallsMadeWhileReadingThem()
    {
        Player player = markedPlayer("loop");
        player.play("a");
        const auto events = player.advance(0.5);
        for (int i = 0; i < 1000; ++i)
            player.play("a");
        QCOMPARE(eventsText(events), "s m");
    }
};

FLIPTWEEN_SUITE(EventsTest)
#include "events_test.moc"
