#include "authoring/export/game/game_json.h"
#include "authoring/export/game/html.h"
#include "authoring/export/game/player_files.h"
#include "authoring/export/sound_files.h"
#include "authoring/export/writers.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "runtime/json/json_value.h"
#include "runtime/json/project_json.h"
#include "runtime/model/format_version.h"

namespace fliptween {
namespace {

/// The first release's web player refuses a node with a `chase`, and a game may have that player among its sources.
/// So where it can read the rest, each chase moves into its node's `meta`, unless that is not an object.
void hideChases(Project &game)
{
    if (neededVersion(game).version > 1
        || std::ranges::none_of(game.nodes, [](const Node &n) { return bool(n.chase); }))
        return;
    Project still = game;
    for (Animation &animation : still.animations)
        animation.tracks.clear();
    const JsonValue written = JsonValue::parse(writeProject(still));
    for (std::size_t i = 0; i < game.nodes.size(); ++i) {
        const JsonValue &json = written.find("nodes")->items[i];
        JsonValue meta = json.find("meta") ? *json.find("meta") : JsonValue::parse("{}");
        if (!json.find("chase") || meta.type != JsonValue::Type::Object)
            continue;
        constexpr std::string_view key = "fliptweenChase";
        std::erase_if(meta.items, [&](const JsonValue &item) { return item.key == key; });
        meta.items.emplace_back(*json.find("chase")).key = key;
        std::vector<Extra> &extras = game.nodes[i].extras.edit();
        std::erase_if(extras, [](const Extra &extra) { return extra.key == "meta"; });
        extras.push_back({"meta", meta.toJson()});
        game.nodes[i].chase.reset();
    }
}

/// `playerFiles` are copied beside it.
void writeForGame(Project project, ExportJob &job, const Progress &progress, const QStringList &playerFiles = {})
{
    const QFileInfo output(job.output);
    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    const bool isForGodot = job.options.isFitted && playerFiles.isEmpty();
    project.sounds = copySounds(std::move(project.sounds), projectName(job.output), batch,
                                isForGodot ? RareSounds::WriteAsWav : RareSounds::Copy);
    Project game = packForGame(std::move(project), job, progress,
                               [&](const QString &name, const QByteArray &page) { batch.add(name, page); });
    if (!playerFiles.isEmpty() && !job.options.isFitted)
        hideChases(game);
    if (playerFiles.contains(output.fileName(), Qt::CaseInsensitive))
        fail(job.output, Text::tr("is the name of one of the player's files; choose another"));
    for (const QString &name : playerFiles)
        batch.add(name, playerFile(name));
    batch.add(output.fileName(), QByteArray::fromStdString(job.options.isFitted ? compactJson(writeProject(game)) + '\n'
                                                                                : writeProject(game)));
    deliver(job, batch);
}

void writeBaked(ExportJob &job, const QStringList &playerFiles)
{
    Project baked = bakeForGame(
        job, {.isForPlayers = job.options.isFitted || !playerFiles.isEmpty(), .isFitted = job.options.isFitted},
        job.progress.part(0, 2));
    writeForGame(std::move(baked), job, job.progress.part(1, 2), playerFiles);
}

void writeWithPlayer(ExportJob &job)
{
    writeBaked(job, {"fliptween.js", "fliptween-canvas.js", "fliptween-phaser.js", "fliptween-pixi.js"});
}

} // namespace

std::vector<ExportFormat> gameFormats()
{
    const PropertySet playedOnTheWeb =
        propertiesOfVersion(1)
        | setOf({Property::Skew, Property::Order, Property::ReachWeight, Property::Flash, Property::FlashColor});
    return {{.name = "json",
             .title = Text::tr("JSON for a game"),
             .description = Text::tr("The whole motion, for a game that links the Fliptween runtime. Its frames are "
                                     "packed into a PNG beside it."),
             .suffix = ".json",
             .options = {},
             .write = [](ExportJob &job) { writeForGame(job.project, job, job.progress); },
             .properties = ~PropertySet(),
             .hasSkins = true,
             .hasLight = true,
             .hasSounds = true,
             .hasStates = true},
            {.name = "baked",
             .title = Text::tr("Baked JSON for any engine"),
             .description = Text::tr("Springs, paths and eases as a few straight keys, which any engine plays with a "
                                     "lerp. Its frames are packed into a PNG beside it."),
             .suffix = ".json",
             .options = ExportOption::Tolerance | ExportOption::Fitted,
             .write = [](ExportJob &job) { writeBaked(job, {}); },
             .properties = ~PropertySet(),
             .hasSkins = true,
             .hasLight = true,
             .hasSounds = true,
             .hasStates = true},
            {.name = "javascript",
             .title = Text::tr("Phaser, PixiJS or canvas"),
             .description = Text::tr("The whole motion for a web game: the baked JSON and its PNG, with a small "
                                     "JavaScript player and its adapters beside them."),
             .suffix = ".json",
             .options = ExportOption::Tolerance | ExportOption::Fitted,
             .write = writeWithPlayer,
             .properties = playedOnTheWeb,
             .hasSkins = true,
             .hasLight = true,
             .hasSounds = true,
             .hasStates = true},
            {.name = "html",
             .title = Text::tr("Web page with a player"),
             .description = Text::tr("One file to share, which plays every animation in a browser, with a scrubber. "
                                     "A character with states is played with the keys."),
             .suffix = ".html",
             .options = ExportOption::Animation | ExportOption::Tolerance,
             .write = writeHtmlPlayer,
             .properties = playedOnTheWeb,
             .hasSkins = true,
             .hasLight = true,
             .hasSounds = true,
             .hasStates = true}};
}

} // namespace fliptween
