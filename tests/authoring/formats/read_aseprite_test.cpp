#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/common/blend.h"
#include "tests/authoring/formats/arts.h"
#include "tests/authoring/formats/aseprite_bytes.h"

#include <QPainter>

using namespace fliptween;
using namespace fliptween::test;

namespace {

QByteArray rgbaBytes(const QString &letters)
{
    const QImage image = imageOfLetters(letters).convertToFormat(QImage::Format_RGBA8888);
    return {reinterpret_cast<const char *>(image.constBits()), image.sizeInBytes()};
}

QByteArray letterCel(ase::Cel cel, const QString &letters)
{
    return ase::imageCel(cel, imageOfLetters(letters).size(), rgbaBytes(letters));
}

Art spriteOf(ase::Header header, const QByteArrayList &chunks)
{
    return readAseprite(ase::file(header, {ase::frame(chunks)}), "s");
}

/// Tile 1 is `rg/bw`.
QByteArrayList tilemapChunks(std::initializer_list<qint64> row)
{
    const QByteArray tiles = ase::deflated(rgbaBytes("../../rg/bw"));
    return {ase::block(0x2023, ase::numbers(4, {0, 6, 2}) + ase::numbers(2, {2, 2}) + ase::zeros(16) + ase::text("")
                                   + ase::numbers(4, {tiles.size()}) + tiles),
            ase::layer({.type = 2}),
            ase::cel({}, 3,
                     ase::numbers(2, {std::ssize(row), 1, 32}) + ase::numbers(4, {0xff, 0x100, 0x200, 0x400})
                         + ase::zeros(10) + ase::deflated(ase::numbers(4, row)))};
}

QByteArray tagChunk(int from, int to, int direction, int repeat, const QByteArray &name)
{
    return ase::block(0x2018, ase::numbers(2, {1}) + ase::zeros(8) + ase::numbers(2, {from, to})
                                  + ase::numbers(1, {direction}) + ase::numbers(2, {repeat}) + ase::zeros(10)
                                  + ase::text(name));
}

int channelDistance(QRgb a, QRgb b)
{
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b)),
                     std::abs(qAlpha(a) - qAlpha(b))});
}

} // namespace

class ReadAsepriteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stacksShownLayersAndClipsThem()
    {
        const Art art = spriteOf({{4, 1}}, {ase::layer(), ase::layer(), ase::layer({.flags = 0, .type = 1}),
                                            ase::layer({.level = 1}), ase::layer({.flags = 65}), ase::layer(),
                                            letterCel({1, {1, 0}}, "g"), letterCel({0, {-1, -1}}, "www/wrr/www"),
                                            letterCel({3}, "wwww"), letterCel({4}, "wwww"),
                                            ase::cel({5, {3, 0}}, 0, ase::numbers(2, {2, 1}) + rgbaBytes("bw"))});
        QCOMPARE(lettersOf(art), "rg.b");
        QCOMPARE(tagsOf(art), "s 0:100");
    }

    void aZIndexMovesACelPastLayers()
    {
        const auto shown = [](int lower, int upper) {
            return lettersOf(spriteOf({{2, 1}}, {ase::layer(), ase::layer(), ase::layer(),
                                                 letterCel({.layer = 0, .zIndex = lower}, "rr"), letterCel({1}, "gg"),
                                                 letterCel({.layer = 2, .zIndex = upper}, ".b")}));
        };
        QCOMPARE(shown(0, 0), "gb");
        QCOMPARE(shown(1, 0), "rb");
        QCOMPARE(shown(2, 0), "rr");
        QCOMPARE(shown(0, -1), "gg");
    }

    void opacitiesCountWhereTheHeaderSaysSo()
    {
        const auto pixel = [](int flags) {
            return spriteImage(spriteOf({.flags = flags}, {ase::layer({.type = 1, .opacity = 85}),
                                                           ase::layer({.level = 1, .opacity = 153}),
                                                           letterCel({.layer = 1, .opacity = 100}, "r")}),
                               0)
                .pixel(0, 0);
        };
        QCOMPARE(pixel(0), qRgba(255, 0, 0, 100));
        QCOMPARE(pixel(1), qRgba(255, 0, 0, 60));
        QCOMPARE(pixel(3), qRgba(255, 0, 0, 20));
    }

    void aComposedGroupBlendsAsOneLayer()
    {
        const auto shown = [](int flags) {
            return lettersOf(
                spriteOf({.flags = flags}, {ase::layer(), ase::layer({.type = 1, .mode = 10}), ase::layer({.level = 1}),
                                            ase::layer({.level = 1, .mode = 16}), letterCel({0}, "w"),
                                            letterCel({2}, "r"), letterCel({3}, "g")}));
        };
        QCOMPARE(shown(3), "b"); // White less red and green.
        QCOMPARE(shown(1), "?");
    }

    void blendsAsQPainterDoesOnAnOpaqueBackdrop()
    {
        const std::map<BlendMode, QPainter::CompositionMode> modes{
            {BlendMode::Normal, QPainter::CompositionMode_SourceOver},
            {BlendMode::Multiply, QPainter::CompositionMode_Multiply},
            {BlendMode::Screen, QPainter::CompositionMode_Screen},
            {BlendMode::Overlay, QPainter::CompositionMode_Overlay},
            {BlendMode::Darken, QPainter::CompositionMode_Darken},
            {BlendMode::Lighten, QPainter::CompositionMode_Lighten},
            {BlendMode::ColorDodge, QPainter::CompositionMode_ColorDodge},
            {BlendMode::ColorBurn, QPainter::CompositionMode_ColorBurn},
            {BlendMode::HardLight, QPainter::CompositionMode_HardLight},
            {BlendMode::SoftLight, QPainter::CompositionMode_SoftLight},
            {BlendMode::Difference, QPainter::CompositionMode_Difference},
            {BlendMode::Exclusion, QPainter::CompositionMode_Exclusion},
            {BlendMode::Addition, QPainter::CompositionMode_Plus}};
        std::mt19937 random(1);
        const auto color = [&] { return static_cast<QRgb>((random() & 0xfdfdfd) + 0xff010101); };
        for (const auto &[ours, theirs] : modes) {
            for (int i = 0; i < 100; ++i) {
                const QRgb under = color();
                const QRgb over = color();
                QImage image(1, 1, QImage::Format_ARGB32_Premultiplied);
                image.fill(under);
                QPainter painter(&image);
                painter.setCompositionMode(theirs);
                painter.fillRect(image.rect(), QColor(over));
                painter.end();
                QVERIFY2(channelDistance(blendPixel(under, over, ours, 255), image.pixel(0, 0)) <= 2,
                         qPrintable(QString("mode %1: %2 on %3").arg(int(ours)).arg(over, 0, 16).arg(under, 0, 16)));
            }
        }
    }

    void blendsTheOtherModesByTheirFormulas()
    {
        // Luminosities are 0.3 R + 0.59 G + 0.11 B: 130 below, and 85.5 above.
        const auto blended = [](BlendMode mode) {
            return blendPixel(qRgb(200, 100, 100), qRgb(80, 80, 130), mode, 255);
        };
        QCOMPARE(blended(BlendMode::Subtract), qRgb(120, 20, 0));
        QCOMPARE(blended(BlendMode::Divide), qRgb(255, 255, 196));
        QCOMPARE(blended(BlendMode::Hue), qRgb(119, 119, 219));
        QCOMPARE(blended(BlendMode::Saturation), qRgb(165, 115, 115));
        QVERIFY(channelDistance(blended(BlendMode::Color), qRgb(124, 124, 174)) <= 1);
        QVERIFY(channelDistance(blended(BlendMode::Luminosity), qRgb(155, 55, 55)) <= 1);
        QCOMPARE(blendPixel(qRgb(255, 0, 0), qRgb(255, 255, 255), BlendMode::Luminosity, 255), qRgb(255, 255, 255));
        QCOMPARE(blendPixel(0, qRgb(1, 2, 3), BlendMode::Multiply, 51), qRgba(1, 2, 3, 51));
        QCOMPARE(blendPixel(qRgb(255, 0, 0), qRgb(0, 0, 255), BlendMode::Normal, 51), qRgb(204, 0, 51));
    }

    void readsGreyAndIndexedPixels()
    {
        QCOMPARE(
            spriteImage(spriteOf({.bits = 16}, {ase::layer(), ase::imageCel({}, {1, 1}, ase::numbers(1, {7, 90}))}), 0)
                .pixel(0, 0),
            qRgba(7, 7, 7, 90));
        const ase::Header indexed{.size = {2, 1}, .bits = 8, .transparent = 1};
        const QByteArray pixels = ase::imageCel({}, {2, 1}, ase::numbers(1, {0, 1}));
        const QByteArray sixBits = ase::block(0x11, ase::numbers(1, {1, 0, 0, 2, 63, 0, 0, 0, 63, 0}));
        QCOMPARE(lettersOf(spriteOf(indexed, {sixBits, ase::layer(), pixels})), "r.");
        QCOMPARE(lettersOf(spriteOf(indexed, {sixBits, ase::layer({.flags = 9}), pixels})), "rg");
        const QByteArray blue = ase::block(0x2019, ase::numbers(4, {2, 0, 0, 0, 0})
                                                       + ase::numbers(1, {1, 0, 0, 0, 255, 255}) + ase::text("sky"));
        QCOMPARE(lettersOf(readAseprite(ase::file(indexed, {ase::frame({sixBits, ase::layer(), pixels}),
                                                            ase::frame({blue, sixBits, ase::linkedCel({}, 0)})}),
                                        "s")),
                 "r. b.");
    }

    void flipsTiles()
    {
        QCOMPARE(lettersOf(spriteOf({{14, 2}}, tilemapChunks({1, 0, 0x101, 0x201, 0x401, 0x501, 9}))),
                 "rg..grbwrbbr../bw..wbrggwwg..");
    }

    void readsTimingLinksAndSlices()
    {
        const QByteArray slice = ase::block(0x2022, ase::numbers(4, {1, 3, 0}) + ase::text("body")
                                                        + ase::numbers(4, {1, -1, 2, 3, 4, 9, 9, 9, 9, 2, 4}));
        const Art art = readAseprite(
            ase::file({{2, 1}}, {ase::frame({ase::layer(), tagChunk(1, 2, 3, 2, "бег"), slice, letterCel({}, "r")}, 30),
                                 ase::frame({ase::linkedCel({0, {1, 0}}, 0)}, 70), ase::frame({}, 0)}),
            "s");
        QCOMPARE(lettersOf(art), "r. .r ..");
        QCOMPARE(art.sprites[0].frame.rect, art.sprites[1].frame.rect);
        QCOMPARE(tagsOf(art), "бег 1:70 2:40");
        QCOMPARE(art.tags[0].direction, Direction::PingPongReverse);
        QCOMPARE(art.tags[0].repeat, 2);
        QVERIFY(!art.sprites[0].frame.pivot);
        QCOMPARE(art.sprites[2].frame.pivot, (Vec2{1, 6}));
        QCOMPARE(art.sprites[2].frame.boxes, (std::vector<NamedBox>{{"body", {-1, 2}, {3, 4}}}));
    }

    void slicesAroundSpritesAreFramesWithTheirPivots()
    {
        const auto slice = [](const QByteArray &name, int x) {
            return ase::block(0x2022,
                              ase::numbers(4, {1, 2, 0}) + ase::text(name) + ase::numbers(4, {0, x, 0, 3, 2, 1, 2}));
        };
        const Art art =
            spriteOf({{6, 2}}, {ase::layer(), slice("key", 0), slice("gem", 3), letterCel({0, {1, 1}}, "r.gb")});
        QCOMPARE(lettersOf(art), ".../.r. .../gb.");
        QCOMPARE(art.sprites[1].frame.pivot, (Vec2{1, 2}));
    }

    void aCelsUserDataFiresWhereTheCelAppears()
    {
        const QByteArray link = ase::frame({ase::linkedCel({}, 0)});
        const QByteArray first = ase::frame({ase::layer({.flags = 0}), ase::userData("a note"), letterCel({}, "r"),
                                             ase::block(0x2006, ase::zeros(36)), ase::userData("step, event:dust"),
                                             tagChunk(0, 3, 0, 0, "a"), ase::userData("another")});
        QCOMPARE(tagsOf(readAseprite(ase::file({}, {first, link, ase::frame({}), link}), "s")),
                 "a 0:100!step!dust 1:100 2:100 3:100!step!dust");
    }

    void refusesBadFilesByCause()
    {
        VERIFY_MENTIONS(errorOf([] { spriteOf({{30000, 30000}}, {}); }), "too large");
        VERIFY_MENTIONS(errorOf([] { spriteOf({.bits = 24}, {}); }), "24 bits");
        VERIFY_MENTIONS(errorOf([] { spriteOf({}, {letterCel({}, "r")}); }), "no layer");
        VERIFY_MENTIONS(errorOf([] { spriteOf({}, {ase::layer(), ase::linkedCel({}, 0)}); }), "linked");
        VERIFY_MENTIONS(errorOf([] { spriteOf({}, {ase::layer(), ase::imageCel({}, {65535, 65535}, "tiny")}); }),
                        "unpacked");
        VERIFY_MENTIONS(errorOf([] { spriteOf({}, {ase::layer(), ase::imageCel({}, {2, 1}, "half")}); }), "unpacked");
        VERIFY_MENTIONS(errorOf([] { spriteOf({}, tilemapChunks({1}).mid(1)); }), "tiles");
        const Scratch folder;
        VERIFY_MENTIONS(errorOf([&] { artIn(folder.write("swatches.ase", "ASEF")); }),
                        "swatches.ase: not an Aseprite file");
    }

    void survivesDamageAndCanBeCancelled()
    {
        const QByteArray bytes = ase::file(
            {{2, 2}, 32, 3}, {ase::frame(tilemapChunks({0x501})
                                         + QByteArrayList{ase::layer({.type = 1}), ase::layer({.level = 1, .mode = 12}),
                                                          tagChunk(0, 1, 0, 0, "a"), letterCel({2}, "rg")}),
                              ase::frame({ase::linkedCel({2}, 0)})});
        const auto read = [](const QByteArray &given) { return readAseprite(given, "s"); };
        QCOMPARE(read(bytes).sprites.size(), 2U);
        for (qsizetype size = 0; size < bytes.size(); ++size)
            QVERIFY(!errorOf([&] { read(bytes.left(size)); }).isEmpty());
        QVERIFY(refusedOfDamaged(bytes, 2000, read) > 0);
        const Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readAseprite(bytes, "s", progress));
    }
};

FLIPTWEEN_SUITE(ReadAsepriteTest)
#include "read_aseprite_test.moc"
