#include "authoring/export/game/game_json.h"

#include "authoring/edit/names.h"
#include "authoring/export/pages.h"
#include "authoring/export/writers.h"
#include "authoring/files/file_name.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"

namespace fliptween {
namespace {

/// Whatever only the editor reads would raise the export's format version, or make it longer.
void dropEditorData(Project &project)
{
    const auto dropFreeHandles = [](Curve &curve) {
        auto *keyed = std::get_if<KeyedCurve>(&curve.source);
        if (keyed && std::ranges::any_of(keyed->keys, &Key::hasFreeHandles)) {
            for (Key &key : keyed->keys.edit())
                key.hasFreeHandles = false;
        }
    };
    project.ground.reset();
    project.playground.reset();
    for (Input &input : project.inputs)
        input.fedBy.reset();
    for (Clip &clip : project.clips)
        clip.origin.reset();
    for (SharedCurve &shared : project.curves)
        dropFreeHandles(shared.curve);
    for (Node &node : project.nodes)
        node.isLocked = false;
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            track.recipe.reset();
            if (auto *curve = std::get_if<Curve>(&track.source))
                dropFreeHandles(*curve);
        }
    }
}

/// Packs sheets into pages that take the first one's name and `meta`.
void packSheets(const std::vector<Sheet> &sheets, ExportJob &job, Project &game, const Progress &progress,
                const PageSink &addPage)
{
    std::vector<Frame> frames;
    std::vector<SpritePicture> pictures;
    for (const Sheet &sheet : sheets) {
        const QImage image = job.images.get(sheet).exact;
        for (const Frame &frame : sheet.frames) {
            frames.push_back(frame);
            pictures.push_back({image, frame.rect});
        }
    }
    const auto sprites = packSprites(std::move(pictures), job.cache.get(), progress);
    const Packing &packing = sprites->packing;

    for (std::size_t page = 0; page < packing.pages.size(); ++page) {
        const QString file = pageFile(safeFileName(projectName(job.output)) + "-frames", game.sheets.size());
        Sheet packed{game.newId<Sheet>(), edit::freeNameIn(game.sheets, sheets.front().name), file.toStdString()};
        packed.extras = sheets.front().extras;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            if (packing.spots[i].page != page)
                continue;
            Frame frame = frames[i];
            const QPoint position = packing.spots[i].position;
            frame.rect = {position.x(), position.y(), frame.rect.width, frame.rect.height};
            frame.byHand = false;
            frame.origin.reset();
            packed.frames.edit().push_back(std::move(frame));
        }
        addPage(file, sprites->pages[page]);
        game.sheets.push_back(std::move(packed));
    }
}

} // namespace

Project packForGame(Project project, ExportJob &job, const Progress &progress, const PageSink &addPage)
{
    const std::vector<Sheet> sheets = std::exchange(project.sheets, {});
    dropEditorData(project);

    // Sheets share pages unless that would lose the `meta` of one of them.
    std::vector<std::vector<Sheet>> groups;
    for (const Sheet &sheet : sheets) {
        if (groups.empty() || sheet.extras != groups.back().front().extras)
            groups.emplace_back();
        groups.back().push_back(sheet);
    }
    for (std::size_t i = 0; i < groups.size(); ++i)
        packSheets(groups[i], job, project, progress.part(i, groups.size()), addPage);
    return project;
}

Project bakeForGame(ExportJob &job, BakeOptions options, const Progress &progress)
{
    options.tolerance = job.options.tolerance;
    options.threads = job.threads;
    return namingProject(job, [&] { return bake(job.project, options, progress, &job.warnings); });
}

std::string compactJson(std::string json)
{
    std::size_t kept = 0;
    bool isInText = false;
    bool isEscaped = false;
    for (const char c : json) {
        if (isInText || (c != ' ' && c != '\n'))
            json[kept++] = c;
        isInText = isInText != (c == '"' && !isEscaped);
        isEscaped = c == '\\' && !isEscaped;
    }
    json.resize(kept);
    return json;
}

} // namespace fliptween
