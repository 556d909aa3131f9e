#include "authoring/import/import_parts.h"

#include "authoring/edit/rig/bones.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/parts.h"
#include "authoring/import/formats/picture.h"
#include "authoring/import/formats/read_art.h"
#include "authoring/import/gather.h"
#include "authoring/render/pixels.h"
#include "authoring/slice/islands.h"

#include <QFileInfo>

namespace fliptween {

namespace {

/// More images than this are not looked at, to see if they are parts.
constexpr qsizetype mostImagesOffered = 100;

/// Parts lie on different spots of one canvas, or come trimmed, a figure to a file. Frames lie on the same spot.
std::optional<PartsOffer> offerForImages(const QStringList &files, const Progress &progress)
{
    PartsOffer offer;
    std::optional<QSize> canvas;
    bool sharesCanvas = true;
    bool areSingleFigures = true;
    QRect all;
    double area = 0;
    for (const QString &file : files) {
        progress.report(offer.names.size(), files.size());
        const QImage picture = readPicture(file);
        const QRect drawn = visibleBounds(picture);
        sharesCanvas = sharesCanvas && std::exchange(canvas, picture.size()).value_or(picture.size()) == picture.size();
        areSingleFigures =
            areSingleFigures && findIslands(picture, {}, {0, 0, picture.width(), picture.height()}).size() < 3;
        all |= drawn;
        area += 1.0 * drawn.width() * drawn.height();
        offer.names << QFileInfo(file).completeBaseName();
    }
    const bool areNumbered =
        std::ranges::none_of(runsOfImages(files), [](const QStringList &run) { return run.size() == 1; });
    const bool lieApart = area / static_cast<double>(files.size()) < 0.45 * all.width() * all.height();
    offer.isLikelier = !areNumbered && (sharesCanvas ? lieApart : files.size() > 3);
    const bool couldBe = sharesCanvas ? lieApart || (areSingleFigures && !areNumbered)
                                      : areSingleFigures && !areNumbered && files.size() > 2;
    return couldBe ? std::optional(offer) : std::nullopt;
}

} // namespace

void centrePivots(ImportedArt &imported)
{
    std::map<FrameId, Vec2> pivots;
    for (const ImportedArt::Part &part : imported.parts) {
        if (part.frames.empty())
            continue;
        const Vec2 middle = edit::middleOfArt(*imported.project.frame(part.frames[part.firstDrawn]));
        for (const FrameId frame : part.frames)
            pivots[frame] = middle;
    }
    for (Sheet &sheet : imported.project.sheets) {
        for (Frame &frame : sheet.frames.edit())
            frame.pivot = pivots[frame.id];
    }
}

ImportedArt importParts(const QStringList &paths, const ImportOptions &options, const Progress &progress)
{
    ImportedArt imported;
    QStringList errors;
    const auto attempt = [&](const QString &path, const auto &work) {
        try {
            work();
        } catch (const Error &error) {
            if (options.needsEveryPath && paths.contains(path))
                throw;
            errors << qString(error.what());
        }
    };

    // Images in a row are one source, as a layered file is.
    std::vector<Source> sources;
    bool followsImage = false;
    for (const QString &path : paths) {
        Gathered gathered;
        attempt(path, [&] { gathered = gatherFiles(path, progress); });
        imported.warnings << gathered.warnings;
        for (const QString &file : std::as_const(gathered.paths)) {
            progress.report(0, 0);
            attempt(file, [&] {
                const bool isImage = !isLayeredFile(file);
                if (isImage)
                    readPicture(file);
                if (!std::exchange(followsImage, isImage) || !isImage)
                    sources.push_back({SourceKind::Parts});
                sources.back().files.push_back(file.toStdString());
            });
        }
    }
    for (std::size_t i = 0; i < sources.size(); ++i)
        attempt(qString(sources[i].files.front()),
                [&] { imported.add(readArt(sources[i], progress.part(i, sources.size()))); });
    if (imported.parts.empty())
        fail(errors.isEmpty() ? Text::tr("there is no art to import") : errors.join('\n'));
    for (qsizetype i = 0; i < errors.size(); ++i)
        imported.warnings.insert(i, Text::tr("Left out %1").arg(errors[i]));

    for (Sheet &sheet : imported.project.sheets)
        sheet.colorKey = options.colorKey;
    imported.name = imported.project.sheets.front().name;
    centrePivots(imported);
    return imported;
}

std::optional<PartsOffer> partsOfferFor(const QStringList &paths, const Progress &progress)
{
    try {
        QStringList files;
        for (const QString &path : paths)
            files << gatherFiles(path, progress).paths;
        if (files.size() == 1 && isLayeredFile(files.front())) {
            const LayerList layers = layersOf(files.front());
            return layers.names.size() > 1 ? std::optional(PartsOffer{layers.names, layers.frames == 1}) : std::nullopt;
        }
        const bool areImages =
            std::ranges::none_of(files, [](const QString &file) { return sourceKindOf(file).has_value(); });
        return areImages && files.size() > 1 && files.size() <= mostImagesOffered ? offerForImages(files, progress)
                                                                                  : std::nullopt;
    } catch (const Error &) {
        return std::nullopt;
    }
}

} // namespace fliptween
