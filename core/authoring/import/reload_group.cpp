#include "authoring/import/reload_group.h"

#include "authoring/edit/names.h"
#include "authoring/edit/sprites/rescale.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/read_art.h"
#include "authoring/import/import_art.h"

namespace fliptween {
namespace {

/// For a sheet whose frames are cut in the editor. `before` and `after` have its colour key applied.
void followNewPixels(ReloadedArt &art, SheetId id, const QImage &before, const QImage &after)
{
    const bool hadFrames = !edit::partOf(art.project.sheets, id).frames.empty();
    const auto factor = edit::scaleBetween(before, after);
    if (factor && edit::rescaleSheet(edit::partOf(art.project.sheets, id), before.size(), *factor)) {
        art.warnings << Text::tr("The art is %1 times its former size. Its frames, pivots, points and boxes were "
                                 "scaled along, and its motion was not.")
                            .arg(*factor);
    }
    art.losses = edit::followImage(art.project, id, after);
    if (hadFrames && edit::partOf(art.project.sheets, id).frames.empty())
        fail(Text::tr("none of its frames is left"));
}

/// Gives a sheet whose source is a still picture the made image of that picture as it is now.
void remakeImage(ReloadedArt &art, Sheet &sheet, const ImageStore &images, const Progress &progress)
{
    const Art fresh = readArt(*sheet.source, progress);
    const QImage &pixels = fresh.pages.front().pixels;
    art.warnings << fresh.warnings;
    // Another version of zlib makes other bytes of the same pixels, which is no change.
    if (sheet.madeImage.empty() || images.get({.madeImage = sheet.madeImage}).exact != pixels)
        sheet.madeImage = encodeMadeImage(pixels);
}

} // namespace

ReloadedArt reloadGroup(Project project, const ArtGroup &group, const ImageStore &images, const QDateTime &since,
                        const Progress &progress)
{
    ReloadedArt art{std::move(project), {}, {}, {}};
    Sheet &sheet = edit::partOf(art.project.sheets, group.front());
    if (!sheet.hasOwnFrames()) {
        const ImportedArt fresh = importArt(sourceOnDisk(*sheet.source, since), progress);
        art.images = fresh.images;
        art.warnings = fresh.warnings;
        art.losses = reloadSource(art.project, group, fresh, images, art.warnings);
        return art;
    }

    const QImage before = images.get(sheet).exact;
    const QString file = qString(sheet.source ? sheet.source->files.front() : sheet.image);
    if (sheet.source)
        remakeImage(art, sheet, images, progress);
    const ImageStore::Entry after = art.images.get(sheet);
    if (after.exact.isNull())
        fail(after.error);
    // A cut may give other frames in this release than in the one that saved the project.
    if (sheet.source && after.exact == before)
        return art;
    try {
        followNewPixels(art, sheet.id, before, after.exact);
    } catch (const Error &error) {
        fail(file, qString(error.what()));
    }
    return art;
}

} // namespace fliptween
