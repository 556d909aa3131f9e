#include "authoring/export/pictures/formats.h"
#include "authoring/export/pictures/gif_writer.h"
#include "authoring/export/pictures/movie.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

namespace fliptween {
namespace {

constexpr QRgb rgbBits = 0xffffff;

/// A bit for each RGB value, set for those that pixel art is drawn with.
std::vector<bool> artColors(ExportJob &job)
{
    std::vector<bool> used(rgbBits + 1);
    if (!job.project.stage.pixelArt)
        return used;
    for (const Sheet &sheet : job.project.sheets) {
        const QImage image = job.images.get(sheet).exact;
        for (int y = 0; y < image.height(); ++y) {
            for (const QRgb pixel : rowOf(image, y)) {
                if (qAlpha(pixel) == 255)
                    used[pixel & rgbBits] = true;
            }
        }
    }
    return used;
}

} // namespace

void writeGif(ExportJob &job)
{
    GifWriter::Losses losses;
    writeMovie(job, MovieClock::gif(), [&](Movie &movie, QIODevice &file, const Progress &progress) {
        const std::vector<bool> precious = artColors(job);
        GifWriter writer(file, {movie.size(), movie.loops(),
                                [&](QRgb color) -> bool { return precious[color & rgbBits]; }, movie.threads()});
        movie.forEachPicture(progress, [&](QImage picture, int delay) { writer.add(std::move(picture), delay); });
        losses = writer.finish();
    });
    if (losses.colors)
        job.warnings << Text::tr("A picture in a GIF has at most 255 colours, so some were replaced by near ones.");
    if (losses.translucency)
        job.warnings << Text::tr("A GIF has no partial transparency, so such pixels became clear or solid. "
                                 "A background avoids that, and APNG and WebP keep them.");
}

} // namespace fliptween
