#include "authoring/export/game/game_json.h"

#include "authoring/edit/names.h"
#include "authoring/export/pack.h"
#include "authoring/export/writers.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"

#include <cstring>

namespace fliptween {
namespace {

/// Pixels. Keeps a filtered sprite from showing its neighbour.
constexpr int frameGap = 2;
/// The largest texture that every current GPU takes.
constexpr int pageSide = 4096;

/// Row by row: a painter would premultiply, and so change faint pixels.
void copyPixels(const QImage &from, QRect source, QImage &to, QPoint position)
{
    const auto pixel = static_cast<qsizetype>(sizeof(QRgb));
    for (int y = 0; y < source.height(); ++y) {
        std::memcpy(to.scanLine(position.y() + y) + position.x() * pixel,
                    from.constScanLine(source.y() + y) + source.x() * pixel,
                    static_cast<std::size_t>(source.width() * pixel));
    }
}

/// Packs sheets into pages that take the first one's name and `meta`.
void packSheets(const std::vector<Sheet> &sheets, ExportJob &job, Project &game, const PageSink &addPage)
{
    std::vector<std::pair<const Sheet *, Frame>> frames;
    std::vector<QSize> sizes;
    for (const Sheet &sheet : sheets) {
        for (const Frame &frame : sheet.frames) {
            frames.emplace_back(&sheet, frame);
            sizes.push_back(toQRect(frame.rect).size());
        }
    }
    const Packing packing = pack(sizes, frameGap, pageSide);

    for (std::size_t page = 0; page < packing.pages.size(); ++page) {
        job.progress.report(0, 0);
        const QString number = game.sheets.empty() ? QString() : '-' + QString::number(game.sheets.size() + 1);
        const QString file = safeFileName(projectName(job.output)) + "-frames" + number + ".png";
        Sheet packed{game.newId<Sheet>(), edit::freeNameIn(game.sheets, sheets.front().name), file.toStdString()};
        packed.extras = sheets.front().extras;
        QImage image(packing.pages[page], QImage::Format_ARGB32);
        image.fill(0);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            if (packing.spots[i].page != page)
                continue;
            auto &[sheet, frame] = frames[i];
            const QPoint position = packing.spots[i].position;
            copyPixels(job.images.get(*sheet).exact, toQRect(frame.rect), image, position);
            frame.rect = {position.x(), position.y(), frame.rect.width, frame.rect.height};
            frame.byHand = false;
            frame.origin.reset();
            packed.frames.edit().push_back(frame);
        }
        addPage(file, image);
        game.sheets.push_back(std::move(packed));
    }
}

} // namespace

Project packForGame(Project project, ExportJob &job, const PageSink &addPage)
{
    const std::vector<Sheet> sheets = std::exchange(project.sheets, {});
    for (Clip &clip : project.clips)
        clip.origin.reset();

    // Sheets share pages unless that would lose the `meta` of one of them.
    std::vector<Sheet> group;
    for (const Sheet &sheet : sheets) {
        if (!group.empty() && sheet.extras != group.front().extras)
            packSheets(std::exchange(group, {}), job, project, addPage);
        group.push_back(sheet);
    }
    packSheets(group, job, project, addPage);
    return project;
}

Project bakeForGame(ExportJob &job, decltype(bake) &baker)
{
    try {
        return baker(job.project, job.options.tolerance, job.progress, &job.warnings);
    } catch (const Error &error) {
        refuse(job, QString::fromUtf8(error.what()));
    }
}

} // namespace fliptween
