#include "authoring/export/pictures/formats.h"

#include "authoring/export/pictures/movie.h"
#include "authoring/files/text.h"

namespace fliptween {

std::size_t countFrames(const ExportJob &job)
{
    std::size_t count = 0;
    for (const Sheet &sheet : job.project.sheets)
        count += sheet.frames.size();
    if (count == 0)
        refuse(job, Text::tr("the project has no sprite frames"));
    return count;
}

void checkPictureSize(const ExportJob &job, const QString &what, QSize size, int scale)
{
    const qint64 width = qint64(size.width()) * scale;
    const qint64 height = qint64(size.height()) * scale;
    if (std::max(width, height) > exportRange::maxSize.second || width * height > qint64(8192) * 8192) {
        refuse(job, Text::tr("%3 would be %1 × %2 pixels: the limit is 8192 × 8192, or as many pixels with at most "
                             "16384 a side")
                        .arg(width)
                        .arg(height)
                        .arg(what));
    }
}

std::vector<ExportFormat> pictureFormats()
{
    using enum ExportOption;
    const ExportOptionSet film = Fps | Scale | Transparent | Skins;
    const ExportOptionSet movie = film | Animation | Sharing;
    const double losslessRate = MovieClock::milliseconds().fastestRate();
    return {
        {"atlas", Text::tr("Texture atlas"),
         Text::tr("The sprite frames packed into a PNG, with their clips in one JSON for Phaser and PixiJS."), ".json",
         Scale | Atlas | Merge, writeAtlas, ExportPreview::Images},
        {"sheet", Text::tr("Rendered sheet"),
         Text::tr("The whole motion, springs and squash included, drawn into a new sprite sheet with its JSON."),
         ".json", film | Animations | Atlas, writeSheet, ExportPreview::Images},
        {"gif", Text::tr("Animated GIF"),
         Text::tr("One animation or several in a row, to share anywhere. Pixel art keeps its exact colours."), ".gif",
         movie, writeGif, ExportPreview::Gif, 1.0 * MovieClock::gif().fastestRate()},
        {"apng", Text::tr("Animated PNG"),
         Text::tr("Like a GIF, but with every colour and soft transparency. Any browser plays it."), ".png", movie,
         writeApng, ExportPreview::Movie, losslessRate},
        {"webp", Text::tr("Animated WebP"),
         Text::tr("The same pictures as an animated PNG, without loss, in a file that is often smaller."), ".webp",
         movie, writeWebp, ExportPreview::Movie, losslessRate},
        {"png", Text::tr("PNG sequence"),
         Text::tr("A folder of numbered pictures of the stage, as one animation plays."), "", film | Animation,
         writePngs},
        {"frames", Text::tr("Separate frames"),
         Text::tr("A folder with one PNG for each sprite frame, upright and untrimmed."), "", ExportOptionSet(),
         writeFrames, ExportPreview::Images},
    };
}

} // namespace fliptween
