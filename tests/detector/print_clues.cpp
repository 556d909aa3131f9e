// For scripts/fit-detector. Reads the paths of images from standard input, one a line, and prints a line of
// JSON for each: what detection makes of it, and every candidate that it weighed, with its clues.

#include "authoring/slice/candidates.h"
#include "authoring/slice/color_key.h"
#include "authoring/slice/detect.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>
#include <string>

namespace {

using namespace fliptween;

QJsonArray pairJson(PixelPair pair)
{
    return {pair.x, pair.y};
}

/// Islands have only their number of frames.
QJsonObject cutJson(const CutMethod &method, int frames, QSize sheet)
{
    const Grid *grid = std::get_if<Grid>(&method);
    if (!grid)
        return {{"islands", frames}};
    return {{"cell", pairJson(grid->cell)},
            {"margin", pairJson(grid->margin)},
            {"spacing", pairJson(grid->spacing)},
            {"pitch", pairJson(pitchOf(*grid, sheet))}};
}

QJsonObject cluesJson(const Evidence &evidence)
{
    QJsonObject clues;
    for (const ClueWeight &row : clueWeights()) {
        if (evidence[row.clue] != 0)
            clues[QString::fromUtf8(QByteArrayView(row.name))] = evidence[row.clue];
    }
    return clues;
}

/// The image is keyed first, as an import does.
QJsonObject sheetJson(QImage image, Compression compression)
{
    const std::optional<Background> key = findColorKey(image, compression);
    if (key)
        std::ranges::replace_if(
            pixelsOf(image), [&](QRgb pixel) { return colorDistance(pixel, key->color) <= key->noise; }, 0);
    QJsonArray candidates;
    for (const Candidate &candidate : weighCandidates(image)) {
        QJsonObject entry = cutJson(candidate.method, candidate.frames, image.size());
        entry["clues"] = cluesJson(candidate.evidence);
        candidates.append(entry);
    }
    const Detection detection = detectCuts(image, {0, 0, image.width(), image.height()});
    QJsonArray guesses;
    for (const Guess &guess : detection.guesses)
        guesses.append(cutJson(guess.method, guess.frames, image.size()));
    return {{"keyed", key.has_value()}, {"sure", detection.isSure}, {"guesses", guesses}, {"candidates", candidates}};
}

} // namespace

int main()
{
    for (std::string line; std::getline(std::cin, line);) {
        const QString file = QString::fromStdString(line);
        const QImage image = QImage(file).convertToFormat(QImage::Format_ARGB32);
        if (image.isNull()) {
            std::cerr << line << ": not a readable image\n";
            return 1;
        }
        const QJsonObject sheet = sheetJson(image, file.endsWith(".jpg") ? Compression::Lossy : Compression::Lossless);
        std::cout << QJsonDocument(sheet).toJson(QJsonDocument::Compact).toStdString() << '\n';
    }
}
