#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// A, B and C for 0.1 s each, which fire a, b and c.
Scene clipScene(const std::string &clip, const std::string &track = "", const std::string &animation = "'duration': 1")
{
    return sceneOf(lettersSheet() + "'clips': [{'name': 'c', " + clip + R"( 'frames': [
        {'frame': 'A', 'duration': 0.1, 'events': ['a']}, {'frame': 'B', 'duration': 0.1, 'events': ['b']},
        {'frame': 'C', 'duration': 0.1, 'events': ['c']}]}], )"
                   + oneTrack(track + "'property': 'frame', 'clip': 'c'", animation));
}

/// At each tenth of a second from 0 to 1.
QString framesShown(const Scene &scene)
{
    QString text;
    for (int i = 0; i <= 10; ++i)
        text += qText(nodeAt(scene, i * 0.1).frame);
    return text;
}

} // namespace

class ClipTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsAndFires_data()
    {
        QTest::addColumn<QString>("clip");
        QTest::addColumn<QString>("track");
        QTest::addColumn<QString>("frames");
        QTest::addColumn<QString>("events");
        const auto row = [](const char *clip, const char *track, const char *frames, const char *events) {
            QTest::addRow("%s%s.", clip, track) << clip << track << frames << events;
        };
        row("", "", "ABCABCABCAA", "abcabcabca");
        row("'direction': 'reverse',", "", "CBACBACBACC", "cbacbacbac");
        row("'direction': 'pingpong',", "", "ABCBABCBABB", "abcbabcbab");
        row("'direction': 'pingpong-reverse',", "", "CBABCBABCBB", "cbabcbabcb");
        row("'repeat': 2,", "", "ABCABCCCCCC", "abcabc");
        row("'direction': 'pingpong', 'repeat': 1,", "", "ABCCCCCCCCC", "abc");
        row("'direction': 'pingpong', 'repeat': 3,", "", "ABCBABCCCCC", "abcbabc");
        row("", "'speed': 0.5,", "AABBCCAABBB", "abcab");
        row("", "'speed': -1,", "CBACBACBACC", "cbacbacbac");
        row("", "'speed': 0,", "AAAAAAAAAAA", "a");
        row("", "'delay': 0.1,", "CABCABCABCC", "cabcabcabc");
        row("", "'delay': -0.05,", "ABCABCABCAB", "bcabcabcab");
        row("'repeat': 1,", "'delay': 0.2,", "AAABCCCCCCC", "abc");
        row("'repeat': 1,", "'speed': -1, 'delay': 0.5,", "CCCBAAAAAAA", "cba");
    }

    void showsAndFires()
    {
        QFETCH(QString, clip);
        QFETCH(QString, track);
        QFETCH(QString, frames);
        QFETCH(QString, events);
        const Scene scene = clipScene(clip.toStdString(), track.toStdString());
        QCOMPARE(framesShown(scene), frames);
        Player player(scene);
        player.play("a");
        QCOMPARE(stepText(player, 2).remove("finished:a").remove(' '), events);
    }

    void givesAnAnimationItsLength()
    {
        const auto length = [](const char *clip, const char *track) {
            return clipScene(clip, track, "'loop': 'loop'").duration("a");
        };
        COMPARE_NEAR(length("", ""), 0.3, 1e-12);
        COMPARE_NEAR(length("'repeat': 3,", ""), 0.9, 1e-12);
        COMPARE_NEAR(length("'direction': 'pingpong',", ""), 0.4, 1e-12);
        COMPARE_NEAR(length("'direction': 'pingpong', 'repeat': 2,", ""), 0.5, 1e-12);
        COMPARE_NEAR(length("", "'speed': -0.5,"), 0.6, 1e-12);
    }

    void eventsNameTheirNodeAndPlay()
    {
        Player player(clipScene("", "", "'events': [{'time': 0, 'name': 'own'}]"));
        const PlayId play = player.play("a");
        const auto events = player.advance(0.05);
        QCOMPARE(events.size(), 2U);
        QVERIFY((events[0] == Event{EventKind::Named, "own", "", "a", play}));
        QVERIFY((events[1] == Event{EventKind::Named, "a", "n", "a", play}));
    }
};

FLIPTWEEN_SUITE(ClipTest)
#include "clip_test.moc"
