#include "authoring/slice/islands.h"
#include "runtime/model/problem.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/slice/sheets.h"
#include "tests/support/suite.h"

using namespace fliptween;
using namespace fliptween::test;

class IslandsTest : public QObject {
    Q_OBJECT

    static std::vector<PixelRect> boundsIn(const QImage &image, const Islands &islands = {})
    {
        return findIslands(image, islands, {0, 0, image.width(), image.height()});
    }

    static QList<QRect> asRects(const std::vector<PixelRect> &bounds)
    {
        QList<QRect> rects;
        for (const PixelRect &rect : bounds)
            rects.append({rect.x, rect.y, rect.width, rect.height});
        return rects;
    }

    /// By the definition: a search from each pixel through all within reach.
    static QList<QRect> boundsBySearch(QList<QPoint> rest, int join)
    {
        QList<QRect> all;
        while (!rest.isEmpty()) {
            QRect bounds;
            for (QList<QPoint> open{rest.takeLast()}; !open.isEmpty();) {
                const QPoint pixel = open.takeLast();
                bounds |= QRect(pixel, pixel);
                rest.removeIf([&](QPoint other) {
                    const bool isNear =
                        std::max(std::abs(other.x() - pixel.x()), std::abs(other.y() - pixel.y())) <= join + 1;
                    if (isNear)
                        open.append(other);
                    return isNear;
                });
            }
            all.append(bounds);
        }
        return all;
    }

    /// Where a pixel of the sheet lies in its frame, counted from the pivot.
    static QPointF fromPivot(const Frame &frame, QPoint pixel)
    {
        return {pixel.x() - frame.rect.x + frame.offset.x - frame.pivot->x,
                pixel.y() - frame.rect.y + frame.offset.y - frame.pivot->y};
    }

private Q_SLOTS:
    void agreesWithAPlainSearch()
    {
        int exact = 0;
        for (int seed = 0; seed < 150; ++seed) {
            Dice dice(seed);
            const int join = seed % 5;
            QImage image = blankImage(dice.roll(20, 100), dice.roll(10, 40));
            QList<QPoint> pixels;
            for (int i = dice.roll(1, 200 / (join + 1)); i > 0; --i)
                image.setPixel(pixels.emplace_back(dice.roll(0, image.width() - 1), dice.roll(0, image.height() - 1)),
                               0xff000000);
            const QList<QRect> wanted = boundsBySearch(pixels, join);
            const QList<QRect> found = asRects(boundsIn(image, {.join = join}));
            bool areApart = true;
            for (const QRect &patch : wanted) {
                QVERIFY(std::ranges::any_of(found, [&](QRect island) { return island.contains(patch); }));
                areApart = areApart
                           && std::ranges::count_if(wanted, [&](QRect other) { return other.intersects(patch); }) == 1;
            }
            if (areApart) {
                QVERIFY(std::ranges::is_permutation(found, wanted));
                ++exact;
            }
        }
        QVERIFY(exact > 75);
    }

    void partsFiguresThatAHazeJoins()
    {
        QImage image = blankImage(40, 10);
        image.fill(qRgba(0, 0, 0, 10));
        fillBlock(image, {2, 2, 6, 6});
        fillBlock(image, {30, 1, 5, 7});
        QCOMPARE(asRects(boundsIn(image, {.threshold = 9})), QList{image.rect()});
        QCOMPARE(asRects(boundsIn(image, {.threshold = 10})), (QList<QRect>{{2, 2, 6, 6}, {30, 1, 5, 7}}));
    }

    void keepsAPieceWithTheFigureAroundIt()
    {
        QImage image = blankImage(30, 30);
        fillBlock(image, {5, 5, 20, 20});
        fillBlock(image, {7, 7, 16, 16}, 0);
        fillBlock(image, {13, 13, 3, 3});
        QCOMPARE(asRects(boundsIn(image)), QList{QRect(5, 5, 20, 20)});
    }

    void readsRaggedRowsInOrder()
    {
        for (int seed = 0; seed < 30; ++seed) {
            Dice dice(seed);
            QImage image = blankImage(220, 160);
            QList<QRect> blocks;
            for (int floor = 38; floor < 160; floor += 40) {
                for (int x = dice.roll(0, 10); x < 190; x = blocks.last().right() + dice.roll(2, 9)) {
                    const int height = dice.roll(12, 32);
                    fillBlock(image,
                              blocks.emplace_back(x, floor - height - dice.roll(0, 6), dice.roll(8, 25), height));
                }
            }
            QCOMPARE(asRects(boundsIn(image)), blocks);
        }
    }

    void readsRowsThatInterlock()
    {
        QImage image = blankImage(70, 50);
        const QList<QRect> blocks{{0, 0, 15, 18},  {20, 0, 15, 26},  {40, 2, 15, 16},
                                  {0, 22, 15, 26}, {20, 30, 15, 18}, {40, 24, 15, 24}};
        for (const QRect &block : blocks)
            fillBlock(image, block);
        QCOMPARE(asRects(boundsIn(image)), blocks);
    }

    void staysInsideARegion()
    {
        QCOMPARE(asRects(findIslands(stripImage(4), {}, {24, -5, 24, 100})),
                 (QList<QRect>{{24, 2, 5, 12}, {35, 2, 10, 12}}));
        QVERIFY(findIslands(stripImage(4), {}, {70, 0, 5, 5}).empty());
    }

    void refusesMoreIslandsThanFrames()
    {
        QImage dust = blankImage(520, 520);
        for (int i = 0; i < 260 * 260; ++i)
            dust.setPixel(i % 260 * 2, i / 260 * 2, 0xff000000);
        QVERIFY_THROWS_EXCEPTION(Error, boundsIn(dust));
        QCOMPARE(asRects(boundsIn(dust, {.join = 1})), QList{QRect(0, 0, 519, 519)});
    }

    void holdsTheTrunkStillWhileASwordSwings()
    {
        Dice dice(1);
        QImage image = blankImage(480, 60);
        QList<QPoint> trunks;
        for (int i = 0; i < 8; ++i) {
            const QPoint trunk = trunks.emplace_back(60 * i + dice.roll(20, 26), dice.roll(12, 25));
            fillBlock(image, {trunk, QSize(11, 24)});
            fillBlock(image, {trunk + QPoint(dice.roll(-18, 8), dice.roll(4, 12)), QSize(19, 2)}, 0xffeeeeee);
            fillBlock(image, {trunk + QPoint(5, -8), QSize(1, 8)}, i % 2 == 0 ? 0xffcc0000 : 0);
        }
        for (const Alignment align : {Alignment::Feet, Alignment::Overlap}) {
            const std::vector<Frame> frames = alignIslands(image, {.align = align}, boundsIn(image));
            QCOMPARE(frames.size(), 8U);
            for (std::size_t i = 0; i < frames.size(); ++i) {
                const Frame &frame = frames[i];
                QCOMPARE(fromPivot(frame, trunks[static_cast<int>(i)]), QPointF(-5, -24));
                QVERIFY(frame.size == frames[0].size && frame.pivot == frames[0].pivot);
                QVERIFY(QRect(0, 0, frame.size->x, frame.size->y)
                            .contains({frame.offset.x, frame.offset.y, frame.rect.width, frame.rect.height}));
            }
        }
    }

    void overlapFollowsABodyWhoseLegsDangle()
    {
        QImage image = blankImage(160, 50);
        for (int i = 0; i < 4; ++i) {
            fillBlock(image, {40 * i + 5, 3 + i, 20, 16});
            fillBlock(image, {40 * i + 8 + 4 * i, 19 + i, 2, 3 + 5 * i}, 0xffcc0000);
        }
        const std::vector<Frame> frames = alignIslands(image, {.align = Alignment::Overlap}, boundsIn(image));
        for (int i = 1; i < 4; ++i)
            QCOMPARE(fromPivot(frames.at(static_cast<std::size_t>(i)), {40 * i + 5, 3 + i}),
                     fromPivot(frames[0], {5, 3}));
    }

    void centresABlastThatGrows()
    {
        QImage image = blankImage(90, 30);
        for (int i = 0; i < 3; ++i)
            fillBlock(image, {30 * i + 13 - 4 * i, 13 - 4 * i, 4 + 8 * i, 4 + 8 * i});
        const std::vector<Frame> frames = alignIslands(image, {.align = Alignment::Centre}, boundsIn(image));
        for (int i = 0; i < 3; ++i)
            QCOMPARE(fromPivot(frames.at(static_cast<std::size_t>(i)), {30 * i + 15, 15}), QPointF(0, 0));
    }
};

FLIPTWEEN_SUITE(IslandsTest)

#include "islands_test.moc"
