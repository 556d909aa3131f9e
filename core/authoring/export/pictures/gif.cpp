#include "authoring/export/pictures/film.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/export/pictures/gif_writer.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

namespace fliptween {
namespace {

/// In hundredths of a second.
constexpr int shortestDelay = 100 / fastestGifRate;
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

GifWriter::Losses encodeFilm(Film &film, ExportJob &job, QIODevice &file)
{
    // Starts are rounded, not delays, so that no error adds up.
    const auto tick = [&](int index) { return qRound(film.start(index) * 100); };
    const int end = std::max(tick(film.count()), shortestDelay);
    const std::vector<bool> precious = artColors(job);
    GifWriter writer(file,
                     {film.size(), film.repeats(), [&](QRgb color) -> bool { return precious[color & rgbBits]; }});
    for (int i = 0, shown = 0; shown < end; ++i) {
        job.progress.report(i, film.count());
        const int next = std::max(tick(i + 1), shown + shortestDelay);
        const bool isLast = next + shortestDelay > end;
        const int delay = (isLast ? end : next) - shown;
        writer.add(film.pictureAt(film.timeShown(i, isLast)), delay);
        shown += delay;
    }
    return writer.finish();
}

} // namespace

void writeGif(ExportJob &job)
{
    if (job.options.fps > fastestGifRate)
        job.warnings << Text::tr("Browsers play at most %1 pictures of a GIF a second, so it has that rate.")
                            .arg(fastestGifRate);
    job.options.fps = std::min<double>(job.options.fps.value_or(job.project.stage.fps), fastestGifRate);
    Film film(job);
    job.warnings << film.omissions(Carries::OneAnimation);

    const QFileInfo output(job.output);
    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    GifWriter::Losses losses;
    batch.addStreamed(output.fileName(), [&](QIODevice &file) { losses = encodeFilm(film, job, file); });
    deliver(job, batch);
    if (losses.colors)
        job.warnings << Text::tr("A picture in a GIF has at most 255 colours, so some were replaced by near ones.");
    if (losses.translucency)
        job.warnings << Text::tr("A GIF has no partial transparency, so such pixels became clear or solid. "
                                 "A background on the stage avoids that.");
}

} // namespace fliptween
