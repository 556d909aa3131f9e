#include "authoring/export/baking/bake.h"
#include "authoring/export/pages.h"
#include "authoring/export/pictures/film.h"
#include "authoring/files/read_file.h"
#include "authoring/render/pixels.h"
#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/usual_character.h"

#include <QBuffer>
#include <QTemporaryDir>

// These go by the clock, and their targets are for two cores or more.

namespace fliptween::bench {
namespace {

/// A fifth of the usual character's pictures, on pages of a quarter of the usual area. That makes about as many pages
/// as its whole sheet has, in a time that the rounds can afford.
ExportJob sheetJob(const QString &output)
{
    static const Project project = usualCharacter(8);
    return {project, {}, output, {.atlas = {.maxSize = 2048}}};
}

/// As release 0697993 made them: each picture is drawn once to find the cell and once more for it, and Qt compresses
/// the pages, all in turn.
std::vector<QByteArray> sheetPagesInTurn(const ExportJob &job)
{
    const CompiledProject scene = Film::sceneOf(job);
    std::vector<Film> films;
    films.reserve(job.project.animations.size());
    std::vector<Still> stills;
    QRect cell;
    for (const Animation &animation : job.project.animations) {
        const Film &film = films.emplace_back(job, scene, animation.name);
        for (int i = 0; i < film.count(); ++i) {
            stills.push_back({&film, film.timeShown(i, i == film.count() - 1)});
            cell |= visibleBounds(film.pictureAt(stills.back().time));
        }
    }
    const AtlasOptions &options = job.options.atlas;
    const QSize gap(options.padding, options.padding);
    const QSize pitch = cell.size() + gap;
    const int columns = (options.maxSize + options.padding) / pitch.width();
    const int perPage = columns * ((options.maxSize + options.padding) / pitch.height());
    std::vector<QByteArray> pages;
    for (auto next = stills.begin(); next != stills.end();) {
        const int count = std::min(perPage, static_cast<int>(stills.end() - next));
        QImage page = clearPage(QSize(columns * pitch.width(), (count + columns - 1) / columns * pitch.height()) - gap);
        for (int i = 0; i < count; ++i, ++next) {
            stamp(page, next->film->pictureAt(next->time).copy(cell),
                  {i % columns * pitch.width(), i / columns * pitch.height()}, 0);
        }
        QBuffer file;
        page.save(&file, "png");
        pages.push_back(file.data());
    }
    return pages;
}

/// Fails unless the work and its baseline compress the same pixels to the same bytes, page by page.
void checkSheetPages(benchmark::State &state, std::vector<QByteArray> pages)
{
    for (QByteArray &page : pages)
        page.remove(0, page.indexOf("IDAT"));
    static const std::vector<QByteArray> first = pages;
    if (pages.size() < 2 || pages != first)
        state.SkipWithError("the pages differ");
}

void makeSheetInTurn(benchmark::State &state)
{
    const ExportJob job = sheetJob({});
    std::vector<QByteArray> pages;
    while (state.KeepRunning())
        pages = sheetPagesInTurn(job);
    checkSheetPages(state, pages);
}

void exportSheet(benchmark::State &state)
{
    const QTemporaryDir folder;
    const ExportJob job = sheetJob(folder.filePath("sheet.json"));
    while (state.KeepRunning())
        exportProject(*findExportFormat("sheet"), job);
    std::vector<QByteArray> pages;
    while (QFile::exists(folder.filePath(pageFile("sheet", pages.size()))))
        pages.push_back(readFile(folder.filePath(pageFile("sheet", pages.size()))));
    checkSheetPages(state, pages);
}

void timeBaking(benchmark::State &state, int threads)
{
    static const Project project = usualCharacter(8);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(bake(project, {.player = BakedFor::GodotAddon, .threads = threads}));
}

const bool comparesExporting = compare({
    {{"a sheet of the usual character", exportSheet},
     {"drawing twice and compressing by Qt, in turn", makeSheetInTurn},
     {Target::Kind::Sooner, 3}},
    {{"baking 8 animations of the usual character",
      [](benchmark::State &state) { timeBaking(state, QThread::idealThreadCount()); }},
     {"baking on one thread", [](benchmark::State &state) { timeBaking(state, 1); }},
     {Target::Kind::Sooner, 1.5}},
});

} // namespace
} // namespace fliptween::bench
