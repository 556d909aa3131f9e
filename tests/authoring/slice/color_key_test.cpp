#include "authoring/slice/color_key.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/slice/sheets.h"
#include "tests/support/suite.h"

#include <QBuffer>

#include <cmath>
#include <numbers>

using namespace fliptween;
using namespace fliptween::test;

class ColorKeyTest : public QObject {
    Q_OBJECT

    static QImage filled(int width, int height, QRgb color)
    {
        QImage image = blankImage(width, height);
        image.fill(color);
        return image;
    }

    /// Each of these pictures has a colour that surrounds or separates shapes, which is all that the
    /// first release asked of a colour key.
    static bool looksLikeBackgroundButIsArt(const QImage &image, Compression compression = Compression::Lossless)
    {
        return findBackground(image) && !findColorKey(image, compression);
    }

private Q_SLOTS:
    void findsAFlatBackgroundOfAnyColour()
    {
        for (int seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            const QRgb color = dice.from(std::array{0xffff00ffU, 0xff00ff00U, 0xffffffffU, 0xff000000U, 0xff4080c0U});
            const QImage sheet = onBackground(walkerSheet({{dice.roll(16, 48), dice.roll(24, 48)}}, 4, 7, dice), color);
            const std::optional<Background> key = findColorKey(sheet, Compression::Lossless);
            QVERIFY(key);
            QCOMPARE(key->color, color);
            QCOMPARE(key->noise, 0);
        }
    }

    void allowsForTheRingingOfAJpeg()
    {
        Dice dice(1);
        QBuffer file;
        QVERIFY(onBackground(walkerSheet({{45, 60}}, 5, 15, dice), 0xffffffff).save(&file, "JPEG", 80));
        const QImage sheet = QImage::fromData(file.data()).convertToFormat(QImage::Format_ARGB32);
        QCOMPARE(findColorKey(sheet, Compression::Lossy).value().noise, jpegNoise);
    }

    void findsABackgroundBehindRuledLines()
    {
        Dice dice(2);
        QImage sheet = onBackground(walkerSheet({{24, 32}, {1, 1}, {1, 1}}, 3, 6, dice), 0xff4080c0);
        for (int i = 0; i <= 3; ++i)
            fillBlock(sheet, {25 * i, 0, 1, sheet.height()}, 0xff000000);
        for (int i = 0; i <= 2; ++i)
            fillBlock(sheet, {0, 33 * i, sheet.width(), 1}, 0xff000000);
        QCOMPARE(findColorKey(sheet, Compression::Lossless).value().color, 0xff4080c0U);
    }

    void keepsTheShadowsOfStoneTiles()
    {
        // Four tiles, each lit in its middle and black at its edges.
        QImage stone = blankImage(128, 128);
        for (int y = 0; y < 128; ++y) {
            for (int x = 0; x < 128; ++x) {
                const double light =
                    std::abs(std::sin(x * std::numbers::pi / 64) * std::sin(y * std::numbers::pi / 64));
                const int grey = static_cast<int>(120 * light);
                stone.setPixel(x, y, qRgb(grey, grey, grey));
            }
        }
        QVERIFY(looksLikeBackgroundButIsArt(stone));
        QVERIFY(looksLikeBackgroundButIsArt(stone, Compression::Lossy));
    }

    void keepsAColourThatTheFiguresArePaintedIn()
    {
        // White ghosts with a black outline, on white.
        QImage ghosts = filled(128, 32, 0xffffffff);
        for (int i = 0; i < 4; ++i) {
            fillBlock(ghosts, {32 * i + 6, 4, 20, 24}, 0xff000000);
            fillBlock(ghosts, {32 * i + 8, 6, 16, 20}, 0xffffffff);
        }
        QVERIFY(looksLikeBackgroundButIsArt(ghosts));
    }

    void keepsTheMortarOfAWall()
    {
        QImage wall = filled(66, 34, 0xffc0c0c0);
        for (int i = 0; i < 16; ++i)
            fillBlock(wall, {2 + 16 * (i % 4), 2 + 8 * (i / 4), 14, 6}, 0xffa03020);
        QVERIFY(looksLikeBackgroundButIsArt(wall));
    }

    void keepsTheGroundOfASpeckledTile()
    {
        QImage grass = filled(32, 32, 0xff40a040);
        for (int i = 0; i < 16; ++i)
            fillBlock(grass, {2 + 8 * (i % 4), 3 + 8 * (i / 4), 3, 2}, 0xff206020);
        QVERIFY(looksLikeBackgroundButIsArt(grass));
    }

    void keepsASkyEvenIfItIsPureBlue()
    {
        for (const QRgb sky : {0xff0000ffU, 0xff00ffffU}) {
            QImage landscape = filled(120, 80, sky);
            fillBlock(landscape, {0, 60, 120, 20}, 0xff208020);
            fillBlock(landscape, {20, 30, 10, 30});
            QVERIFY(!findColorKey(landscape, Compression::Lossless));
        }
    }

    void keepsTheWallBehindPortraits()
    {
        QImage portraits = filled(64, 32, 0xff403050);
        for (int i = 0; i < 2; ++i) {
            fillBlock(portraits, {32 * i + 10, 0, 12, 22}, 0xffe0b090);
            fillBlock(portraits, {32 * i + 2, 22, 28, 10});
        }
        QVERIFY(looksLikeBackgroundButIsArt(portraits));
    }
};

FLIPTWEEN_SUITE(ColorKeyTest)

#include "color_key_test.moc"
