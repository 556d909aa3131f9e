#include "tests/authoring/export/studio.h"

#include <random>

using namespace fliptween;
using namespace fliptween::test;

/// The timing and the options that GIF, APNG and WebP share. Qt cannot play an APNG: Chromium
/// does, in the consumer tests.
class MovieTest : public QObject {
    Q_OBJECT

    /// The node "n" shows the three cells of `stripImage` in turn, each for so many milliseconds.
    static std::string flipbook(const QList<int> &milliseconds, int fps = 60, const std::string &otherTrack = "")
    {
        QStringList steps;
        for (const int each : milliseconds)
            steps << QString("{'frame': 'f%1', 'duration': %2}").arg(steps.size() % 3).arg(each / 1000.0);
        return "'stage': {'width': 64, 'height': 16, 'origin': [8, 8], 'pixelArt': true, 'fps': " + std::to_string(fps)
               + R"(}, 'sheets': [{'name': 's', 'image': 's.png', 'frames': [{'name': 'f0', 'rect': [0, 0, 16, 16]},
            {'name': 'f1', 'rect': [16, 0, 16, 16]}, {'name': 'f2', 'rect': [32, 0, 16, 16]}]}],
            'nodes': [{'name': 'n'}, {'name': 'dot', 'x': 10, 'shape': {'kind': 'rectangle', 'size': [4, 4]}}],
            'clips': [{'name': 'c', 'frames': [)"
               + steps.join(", ").toStdString() + R"(]}], 'animations': [{'name': 'a', 'loop': 'loop',
            'tracks': [{'node': 'n', 'property': 'frame', 'clip': 'c'})"
               + otherTrack + "]}]";
    }

    /// Of `slider`: "go" takes the square from 1 to 4 once, and "back" holds it at 9 and loops.
    static std::string twoAnimations()
    {
        std::string members = slider("'duration': 0.3, 'next': 'back'");
        members.pop_back();
        return members + R"(, {'name': 'back', 'duration': 0.25, 'loop': 'loop',
            'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '8'}}]}])";
    }

    static QList<int> delaysOf(const QString &file)
    {
        QList<int> delays;
        for (const Shown &shown : decode(file))
            delays << shown.milliseconds;
        return delays;
    }

    /// How long each cell of a `flipbook` shows, whatever else moves meanwhile.
    static QList<int> staysIn(const QString &file)
    {
        QList<int> stays;
        QRgb last = 0;
        for (const Shown &shown : decode(file)) {
            if (std::exchange(last, shown.picture.pixel(8, 8)) != shown.picture.pixel(8, 8))
                stays << 0;
            stays.back() += shown.milliseconds;
        }
        return stays;
    }

private Q_SLOTS:
    void framesOfFiftyMillisecondsStaySo()
    {
        const Studio studio(flipbook({50, 50, 50, 50}));
        for (const std::optional<double> fps : {std::optional<double>(), {20}, {24}, {30}, {50}}) {
            QCOMPARE(studio.run("gif", "o.gif", {.fps = fps}), QStringList());
            QCOMPARE(delaysOf(studio.path("o.gif")), (QList{50, 50, 50, 50}));
        }
    }

    void anyTimingThatTheFormatCanHoldIsExactBesideSmoothMotion()
    {
        std::mt19937 random(13);
        for (int round = 0; round < 40; ++round) {
            const bool isGif = round % 2 == 0;
            QList<int> wanted;
            while (wanted.size() < 6)
                wanted << (isGif ? 10 * (2 + static_cast<int>(random() % 12)) : 11 + static_cast<int>(random() % 120));
            const int fps = 5 + static_cast<int>(random() % 100);
            const Studio studio(
                flipbook(wanted, fps, ", {'node': 'dot', 'property': 'x', 'curve': {'formula': '20 + 40 * t'}}"));
            QCOMPARE(studio.run(isGif ? "gif" : "webp", "out", {.background = Color{0, 0, 0}}), QStringList());
            QCOMPARE(staysIn(studio.path("out")), wanted);
            // A steady picture gives way only to a cut that is less than the shortest delay from it.
            const int shortest = isGif ? 20 : 11;
            const QList<int> delays = delaysOf(studio.path("out"));
            QVERIFY(std::ranges::min(delays) >= shortest);
            QVERIFY(std::ranges::max(delays) <= std::max(1000 / fps, shortest) + 3 * shortest);
        }
    }

    void heldKeysAreExactToo()
    {
        const Studio studio(flipbook({150}, 60, R"(, {'node': 'n', 'property': 'x', 'curve': {'keys': [
            {'time': 0, 'value': 0, 'ease': 'hold'}, {'time': 0.03, 'value': 2, 'ease': 'hold'}, {'time': 0.1, 'value': 1}]}})"));
        studio.run("gif", "o.gif");
        QCOMPARE(delaysOf(studio.path("o.gif")), (QList{30, 70, 50}));
    }

    void aFrameTooShortIsNamed()
    {
        const Studio studio(flipbook({100, 10, 100}));
        VERIFY_MENTIONS(studio.run("gif", "o.gif").join(' '), "“f1” lasts 10 ms, but browsers need 20 ms");
        QCOMPARE(delaysOf(studio.path("o.gif")), (QList{100, 20, 90}));
        VERIFY_MENTIONS(studio.run("apng", "o.png").join(' '), "“f1” lasts 10 ms, but browsers need 11 ms");
        VERIFY_MENTIONS(Studio(flipbook({1, 50, 50})).run("gif", "o.gif").join(' '), "“f0” lasts 1 ms");
        VERIFY_MENTIONS(Studio(flipbook({50, 50, 19})).run("gif", "o.gif").join(' '), "“f2” lasts 19 ms");
        // The first and the last are one frame, which shows for 20 ms across the seam.
        QCOMPARE(Studio(flipbook({10, 50, 50, 10})).run("gif", "o.gif").size(), 0);
    }

    void aChosenRateBelowThatOfTheFramesIsKept()
    {
        const Studio studio(flipbook({50, 50, 50, 50}));
        studio.run("gif", "o.gif", {.fps = 10});
        QCOMPARE(delaysOf(studio.path("o.gif")), (QList{100, 100}));
    }

    void animationsInARowLoopIfTheLastDoes()
    {
        const Studio studio(twoAnimations());
        for (const char *format : {"gif", "webp"}) {
            QCOMPARE(studio.run(format, "out", {.followedBy = {"back"}}), QStringList());
            QCOMPARE(delaysOf(studio.path("out")), (QList{100, 100, 100, 250}));
            const auto shown = decode(studio.path("out"));
            for (std::size_t i = 0; const int x : {1, 2, 3, 9})
                QCOMPARE(shown[i++].picture, sliderAt(x));
            QCOMPARE(QImageReader(studio.path("out")).loopCount(), -1);

            studio.run(format, "out", {.animation = "back", .followedBy = {"back", "go"}});
            QCOMPARE(delaysOf(studio.path("out")), (QList{500, 100, 100, 100}));
            QCOMPARE(QImageReader(studio.path("out")).loopCount(), 0);
            VERIFY_MENTIONS(errorOf([&] { studio.run(format, "out", {.followedBy = {"fly"}}); }),
                            "there is no animation \"fly\"");
        }
    }

    void aPauseHoldsTheFinalPoseAndLoops()
    {
        const Studio studio(twoAnimations());
        for (const char *format : {"gif", "webp"}) {
            studio.run(format, "out", {.pause = 1.5});
            QCOMPARE(delaysOf(studio.path("out")), (QList{100, 100, 100, 1500}));
            QCOMPARE(decode(studio.path("out")).back().picture, sliderAt(4));
            QCOMPARE(QImageReader(studio.path("out")).loopCount(), -1);

            studio.run(format, "out", {.loop = true});
            QCOMPARE(delaysOf(studio.path("out")), (QList{100, 100, 100}));
            QCOMPARE(decode(studio.path("out")).back().picture, sliderAt(4));
            QCOMPARE(QImageReader(studio.path("out")).loopCount(), -1);
        }
    }

    void croppingKeepsAllThatIsDrawnOnAnyBackground()
    {
        const Studio studio(twoAnimations());
        for (const char *format : {"gif", "webp"}) {
            // The square's own colour, so that only its alpha can give it away.
            studio.run(format, "out", {.background = Color{1, 0, 0}, .crop = true});
            QCOMPARE(decode(studio.path("out")).at(0).picture.size(), QSize(5, 2));

            studio.run(format, "out", {.scale = 3, .background = Color{0, 1, 0}, .followedBy = {"back"}, .crop = true});
            const auto shown = decode(studio.path("out"));
            for (std::size_t i = 0; const int x : {1, 2, 3, 9})
                QCOMPARE(shown.at(i++).picture, sliderAt(x, 0xff00ff00, 3).copy(3, 3, 30, 6));
        }
        const Studio empty("'stage': {'width': 7, 'height': 5}");
        empty.run("apng", "o.png", {.crop = true});
        QCOMPARE(empty.image("o.png"), blankImage(7, 5));
    }

    void aChosenBackgroundServesStillPicturesToo()
    {
        const Studio studio(slider());
        studio.run("png", "out", {.background = Color{1, 1, 0}});
        QCOMPARE(studio.image("out/go_0002.png"), sliderAt(3, 0xffffff00));
    }

    void aLongHoldIsSplitWhereItsDelayWouldOverflow()
    {
        const Studio studio("'stage': {'width': 1, 'height': 1}, 'animations': [{'name': 'a', 'duration': 70}]");
        studio.run("webp", "o.webp", {.fps = 1, .pause = 60});
        QCOMPARE(delaysOf(studio.path("o.webp")), (QList{65'000, 65'000}));
    }

    void aWebpThatWouldBeTooWideIsRefused()
    {
        const Studio studio("'stage': {'width': 8192, 'height': 1}");
        VERIFY_MENTIONS(errorOf([&] { studio.run("webp", "o.webp", {.scale = 2}); }), "at most 16383 pixels a side");
    }
};

FLIPTWEEN_SUITE(MovieTest)
#include "movie_test.moc"
