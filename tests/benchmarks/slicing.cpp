#include "authoring/slice/background.h"
#include "authoring/slice/detect.h"
#include "authoring/slice/islands.h"
#include "tests/authoring/slice/sheets.h"
#include "tests/benchmarks/comparison.h"

#include <QBuffer>

namespace fliptween::bench {
namespace {

constexpr int spriteCount = 4000;
constexpr PixelRect wholeSheet{0, 0, 4096, 4096};
const Grid spriteGrid{{64, 64}};

/// Antialiased and shaded figures, each in a colour and a pose of its own.
QByteArray drawSheet()
{
    test::Dice dice(1);
    QImage image = test::blankSheet(spriteGrid, 64, 64 * 64);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int i = 0; i < spriteCount; ++i)
        test::drawWalker(painter, test::cellOf(spriteGrid, 64, i).adjusted(2, 2, -2, -2), anyColor(dice), dice);
    painter.end();
    QBuffer file;
    image.save(&file, "PNG");
    return file.data();
}

/// Times decoding the sheet and then `isRight`, which must hold.
void timeFromPng(benchmark::State &state, bool (*isRight)(const QImage &))
{
    static const QByteArray png = drawSheet();
    while (state.KeepRunning()) {
        if (!isRight(QImage::fromData(png, "PNG")))
            state.SkipWithError("the result is wrong");
    }
}

void decodeAlone(benchmark::State &state)
{
    timeFromPng(state, [](const QImage &image) { return image.format() == QImage::Format_ARGB32; });
}

void cutIntoIslands(benchmark::State &state)
{
    timeFromPng(state, [](const QImage &image) {
        return alignIslands(image, {}, findIslands(image, {}, wholeSheet)).size() == spriteCount;
    });
}

void detectTheGrid(benchmark::State &state)
{
    timeFromPng(state, [](const QImage &image) {
        const Guess best = detectCuts(image, wholeSheet).guesses.at(0);
        return !findBackground(image) && best.method == CutMethod(spriteGrid) && best.frames == spriteCount;
    });
}

constexpr Timed decoding{"decoding the PNG", decodeAlone};
const bool comparesSlicing = compare({
    {{"decoding, then finding and aligning 4,000 islands", cutIntoIslands}, decoding, {Target::Kind::AtMost, 1.3}},
    {{"decoding, then detecting the grid", detectTheGrid}, decoding, {Target::Kind::AtMost, 2}},
});

} // namespace
} // namespace fliptween::bench
