#include "authoring/render/images.h"
#include "authoring/slice/background.h"
#include "authoring/slice/detect.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/slice/sheets.h"
#include "tests/support/suite.h"

#include <QBuffer>

#include <bit>

using namespace fliptween;
using namespace fliptween::test;

class DetectTest : public QObject {
    Q_OBJECT

    static Detection detect(const QImage &image, const DetectionHints &hints = {})
    {
        return detectCuts(image, {0, 0, image.width(), image.height()}, hints);
    }

    static QString words(const Guess &guess)
    {
        const Grid *grid = std::get_if<Grid>(&guess.method);
        return grid ? QString::asprintf("%d of %dx%d, margin %d %d, spacing %d %d", guess.frames, grid->cell.x,
                                        grid->cell.y, grid->margin.x, grid->margin.y, grid->spacing.x, grid->spacing.y)
                    : QString("%1 islands").arg(guess.frames);
    }

    static QString best(const QImage &image, const DetectionHints &hints = {})
    {
        return words(detect(image, hints).guesses.at(0));
    }

    /// Opaque tiles, each of its own colour, with specks.
    static QImage tileSheet(const Grid &grid, int columns, int tiles, Dice &dice)
    {
        QImage image = blankSheet(grid, columns, tiles);
        for (int i = 0; i < tiles; ++i) {
            const QRect cell = cellOf(grid, columns, i);
            const QColor color = anyColor(dice);
            fillBlock(image, cell, color.rgb());
            for (int speck = 0; speck < cell.width(); ++speck)
                image.setPixel(dice.roll(cell.left(), cell.right()), dice.roll(cell.top(), cell.bottom()),
                               color.darker().rgb());
        }
        return image;
    }

private Q_SLOTS:
    void findsStripsAndTablesOfAnyCell()
    {
        for (int seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            const int width = dice.roll(14, 70);
            const Grid grid{{width, dice.roll(std::max(14, width * 2 / 3), width * 2)}};
            const int columns = dice.roll(1, 9);
            const int frames = dice.roll(std::max(2, columns), columns * 4); // The last row may end early.
            const Detection detection = detect(walkerSheet(grid, columns, frames, dice));
            QCOMPARE(words(detection.guesses.at(0)), words({grid, frames}));
        }
    }

    void findsTheGapsBetweenTiles()
    {
        Dice dice(1);
        for (const auto &[margin, spacing] :
             {std::pair(0, 1), {0, 2}, {1, 1}, {2, 2}, {3, 1}, {2, 3}, {5, 0}, {8, 8}}) {
            for (const PixelPair cell : {PixelPair{16, 16}, {21, 30}}) {
                const Grid grid{cell, {margin, margin}, {spacing, spacing}};
                QCOMPARE(best(tileSheet(grid, 7, 33, dice)), words({grid, 33}));
            }
        }
    }

    void findsThePitchOfFiguresWithGaps()
    {
        for (int seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            const int margin = dice.roll(0, 4);
            const int spacing = dice.roll(1, 4);
            const Grid grid{{32, 48}, {margin, margin}, {spacing, spacing}};
            const Guess guess = detect(walkerSheet(grid, 6, 22, dice)).guesses.at(0);
            QCOMPARE(guess.frames, 22);
            // Pixels cannot tell a blank border from a gap, so only the middles are fixed.
            for (const int i : {0, 21})
                QCOMPARE(QRectF(cellOf(std::get<Grid>(guess.method), 6, i)).center(),
                         QRectF(cellOf(grid, 6, i)).center());
        }
    }

    void leavesBlankBordersInCellsThatDivideTheSheet()
    {
        Dice dice(2);
        QCOMPARE(best(tileSheet({{14, 14}, {1, 1}, {2, 2}}, 5, 15, dice)), words({Grid{{16, 16}}, 15}));
    }

    void seesThroughPadding()
    {
        for (int seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            const Grid grid{{dice.roll(20, 50), dice.roll(30, 60)}};
            const QImage sheet = walkerSheet(grid, 5, 18, dice);
            const auto padded = [](int size) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(size))); };
            QCOMPARE(best(sheet.copy(0, 0, padded(sheet.width()), padded(sheet.height()))), words({grid, 18}));
        }
    }

    void cutsTilesThatTouch()
    {
        Dice dice(3);
        for (const int side : {8, 16, 20, 48})
            QCOMPARE(best(tileSheet({{side, side}}, 6, 24, dice)), words({Grid{{side, side}}, 24}));
    }

    void cutsACycleThatIsDrawnTwiceIntoItsFrames()
    {
        for (const int side : {30, 38, 52}) {
            // Wheels that touch, and whose spokes repeat after four frames.
            QImage sheet = blankImage(8 * side, side);
            QPainter painter(&sheet);
            for (int i = 0; i < 8; ++i) {
                const QRect cell(i * side, 0, side, side);
                painter.setPen(Qt::NoPen);
                painter.setBrush(Qt::gray);
                painter.drawEllipse(cell.adjusted(2, 2, -2, -2));
                painter.setBrush(Qt::black);
                for (int spoke = 0; spoke < 6; ++spoke)
                    painter.drawPie(cell, 16 * (60 * spoke + 15 * (i % 4)), 16 * 20);
            }
            painter.end();
            QCOMPARE(best(sheet), words({Grid{{side, side}}, 8}));
        }
    }

    void bearsASwordAcrossACut()
    {
        Dice dice(4);
        QImage sheet = walkerSheet({{30, 40}}, 8, 8, dice);
        fillBlock(sheet, {75, 18, 28, 2});
        QCOMPARE(best(sheet), words({Grid{{30, 40}}, 8}));
    }

    void findsTheCellOfEnlargedArt()
    {
        Dice dice(5);
        const QImage sheet = walkerSheet({{18, 22}}, 4, 8, dice);
        QCOMPARE(best(sheet.scaled(sheet.size() * 4)), words({Grid{{72, 88}}, 8}));
    }

    void leavesASinglePictureWhole()
    {
        for (int seed = 0; seed < 20; ++seed) {
            Dice dice(seed);
            const Grid grid{{8 * dice.roll(2, 16), 8 * dice.roll(2, 16)}};
            QCOMPARE(best(walkerSheet(grid, 1, 1, dice)), words({grid, 1}));
        }
    }

    void leavesOneConnectedFigureWhole()
    {
        // Legs with a boot, cropped close. Both halves of one have long straight edges, as two frames would.
        // A few are 16 pixels times a whole number each way, which speaks for tiles; that must stay a guess.
        int cutUp = 0;
        for (int seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            const int width = 8 * dice.roll(3, 6);
            QImage leg = blankImage(width, dice.roll(width * 3 / 2, width * 3));
            const int boot = leg.height() / dice.roll(3, 5);
            QPainter painter(&leg);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(Qt::black, 2));
            painter.setBrush(anyColor(dice));
            painter.drawRoundedRect(1, 1, width * dice.roll(50, 70) / 100, leg.height() - 4, 8, 8);
            painter.setBrush(anyColor(dice));
            painter.drawRoundedRect(1, leg.height() - boot, width - 2, boot - 1, 6, 6);
            painter.end();
            const Detection detection = detect(leg);
            if (detection.guesses.at(0).frames > 1) {
                ++cutUp;
                QVERIFY(!detection.isSure && leg.width() % 16 == 0 && leg.height() % 16 == 0);
            }
        }
        QVERIFY(cutUp <= 2);
    }

    void findsCellsWhoseLastIsAPixelShort()
    {
        Dice dice(13);
        for (const QImage &whole : {walkerSheet({{32, 40}}, 6, 12, dice), tileSheet({{32, 40}}, 6, 12, dice)}) {
            QCOMPARE(best(whole.copy(0, 0, 191, 80)), words({Grid{{32, 40}}, 12}));
            QCOMPARE(best(whole.copy(0, 0, 192, 79)), words({Grid{{32, 40}}, 12}));
        }
    }

    void isNotSureOfAGapThatOnlyTwoFiguresSuggest()
    {
        // The second pose stands a pixel further right in its cell, which a spacing of 2 would explain too.
        for (int seed = 0; seed < 10; ++seed) {
            QImage sheet = blankImage(240, 165);
            QPainter painter(&sheet);
            for (const int i : {0, 1}) {
                Dice pose(seed + 100 * i);
                drawWalker(painter, {3.0 + 121 * i, 3, 112, 160}, Qt::darkGreen, pose);
            }
            painter.end();
            const Detection detection = detect(sheet);
            QVERIFY(!detection.isSure || words(detection.guesses.at(0)) == words({Grid{{120, 165}}, 2}));
        }
    }

    void takesIslandsWhereThereIsNoGrid()
    {
        for (int seed = 0; seed < 10; ++seed) {
            Dice dice(seed);
            QImage sheet = blankImage(400, 200);
            QPainter painter(&sheet);
            int figures = 0;
            for (int y = 3; y < 150; y += dice.roll(52, 60)) {
                for (int x = dice.roll(0, 20); x < 350; ++figures) {
                    const int width = dice.roll(20, 45);
                    drawWalker(painter, QRect(x, y, width, dice.roll(30, 48)), anyColor(dice), dice);
                    x += width + dice.roll(2, 15);
                }
            }
            painter.end();
            QCOMPARE(best(sheet), words({Islands{}, figures}));
        }
    }

    void joinsSpecksToTheirIslands()
    {
        QImage sheet = blankImage(200, 90);
        for (const QPoint corner : {QPoint(3, 9), {37, 14}, {95, 6}, {160, 20}, {20, 55}, {71, 62}, {130, 58}}) {
            fillBlock(sheet, {corner, QSize(20, 24)});
            fillBlock(sheet, {corner + QPoint(8, -4), QSize(2, 2)});
        }
        const Guess guess = detect(sheet).guesses.at(0);
        QCOMPARE(words(guess), "7 islands");
        QCOMPARE(std::get<Islands>(guess.method).join, 2);
    }

    void countsFromTheCornerOfARegion()
    {
        Dice dice(6);
        const Grid grid{{16, 16}, {2, 2}, {1, 1}};
        const QImage tiles = tileSheet(grid, 5, 15, dice);
        QImage sheet = blankImage(200, 100);
        fillBlock(sheet, {0, 0, 37, 100});
        QPainter(&sheet).drawImage(37, 11, tiles);
        QCOMPARE(words(detectCuts(sheet, {37, 11, tiles.width(), tiles.height()}).guesses.at(0)), words({grid, 15}));
    }

    void takesHintsWherePixelsAreAmbiguous()
    {
        Dice dice(7);
        const QImage pairs = walkerSheet({{16, 32}}, 8, 8, dice);
        const QString paired = words({Grid{{32, 32}}, 4});
        QCOMPARE(best(pairs), words({Grid{{16, 32}}, 8}));
        for (const char *name :
             {"Run (32x32).png", "RUN_32X32.PNG", "бег 32 × 32.png", "run_strip4.png", "run-4x1.png"})
            QCOMPARE(best(pairs, {name}), paired);
        QCOMPARE(best(pairs, {.cell = PixelPair{32, 32}}), paired);
    }

    void overrulesHintsThatCannotBeRight()
    {
        Dice dice(8);
        const QImage sheet = walkerSheet({{48, 48}}, 6, 12, dice);
        for (const char *name : {"hero 16x16.png", "hero_288x96.png", "0x0.png", "99999x99999.png", "96x96/hero.png"})
            QCOMPARE(best(sheet, {name}), words({Grid{{48, 48}}, 12}));
        QCOMPARE(best(sheet, {.cell = PixelPair{32, 32}}), words({Grid{{48, 48}}, 12}));
    }

    void offersRunnersUpAndSaysWhenItGuesses()
    {
        Dice dice(9);
        const Detection plain = detect(walkerSheet({{32, 32}}, 6, 24, dice));
        QVERIFY(plain.isSure);
        QVERIFY(plain.guesses.size() > 1 && plain.guesses.size() <= 6);
        QCOMPARE(plain.guesses[0].odds, 1.0);
        QVERIFY(std::ranges::is_sorted(plain.guesses, std::greater(), &Guess::odds));
        QVERIFY(std::ranges::any_of(plain.guesses, [](const Guess &guess) { return words(guess) == "24 islands"; }));

        // Two figures in a wide blank sheet fit many grids.
        QImage vague = blankImage(256, 64);
        QPainter painter(&vague);
        drawWalker(painter, {8, 20, 24, 36}, anyColor(dice), dice);
        drawWalker(painter, {75, 5, 35, 25}, anyColor(dice), dice);
        painter.end();
        QVERIFY(!detect(vague).isSure);
    }

    void copesWithNextToNothing()
    {
        QVERIFY(detect(blankImage(40, 40)).guesses.empty());
        QVERIFY(detectCuts(stripImage(4), {100, 100, 8, 8}).guesses.empty());
        for (const QSize size : {QSize(1, 1), {1, 300}, {300, 1}, {64, 64}}) {
            for (const QRgb color : {0xff102030U, 0x01000000U}) {
                QImage plain = blankImage(size.width(), size.height());
                plain.fill(color);
                QCOMPARE(best(plain), words({Grid{{size.width(), size.height()}}, 1}));
            }
        }
    }

    void stopsWhenCancelled()
    {
        const Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, detectCuts(stripImage(4), {0, 0, 64, 16}, {}, progress));
    }

    void findsABackgroundOnlyWhereThereIsOne()
    {
        Dice dice(10);
        const QImage sheet = walkerSheet({{24, 32}}, 5, 10, dice);
        QVERIFY(!findBackground(sheet));
        for (const QRgb background : {0xffff00ffU, 0xffffffffU, 0xff000000U, 0xff4080c0U}) {
            const std::optional<Background> found = findBackground(onBackground(sheet, background));
            QVERIFY(found);
            QCOMPARE(found->color, background);
            QCOMPARE(best(onBackground(sheet, background)), words({Grid{{24, 32}}, 10}));
        }

        QImage landscape = blankImage(120, 80);
        landscape.fill(0xff80c0ff);
        fillBlock(landscape, {0, 60, 120, 20}, 0xff208020);
        fillBlock(landscape, {20, 30, 10, 30});
        fillBlock(landscape, {70, 20, 25, 40});
        QVERIFY(!findBackground(landscape));
        QVERIFY(!findBackground(tileSheet({{16, 16}}, 6, 24, dice)));
    }

    void readsRuledLinesAsGaps()
    {
        Dice dice(11);
        const Grid grid{{24, 32}, {1, 1}, {1, 1}};
        QImage sheet = onBackground(walkerSheet(grid, 5, 15, dice), 0xff4080c0);
        for (int i = 0; i <= 5; ++i)
            fillBlock(sheet, {25 * i, 0, 1, sheet.height()}, 0xff000000);
        for (int i = 0; i <= 3; ++i)
            fillBlock(sheet, {0, 33 * i, sheet.width(), 1}, 0xff000000);
        QCOMPARE(findBackground(sheet).value().color, 0xff4080c0U);
        QCOMPARE(best(sheet), words({grid, 15}));
    }

    void findsTheGridOfAJpeg()
    {
        Dice dice(12);
        QBuffer file;
        QVERIFY(onBackground(walkerSheet({{45, 60}}, 5, 15, dice), 0xffffffff).save(&file, "JPEG", 80));
        const QImage sheet = QImage::fromData(file.data()).convertToFormat(QImage::Format_ARGB32);
        QVERIFY(findBackground(sheet).value().noise > 0);
        QCOMPARE(best(sheet), words({Grid{{45, 60}}, 15}));
    }
};

FLIPTWEEN_SUITE(DetectTest)

#include "detect_test.moc"
