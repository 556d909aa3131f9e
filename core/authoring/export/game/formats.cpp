#include "authoring/export/game/chases_in_meta.h"
#include "authoring/export/game/game_json.h"
#include "authoring/export/game/html.h"
#include "authoring/export/game/player_files.h"
#include "authoring/export/sound_files.h"
#include "authoring/export/writers.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "runtime/json/project_json.h"

namespace fliptween {
namespace {

QStringList scriptsOf(std::optional<BakedFor> player)
{
    if (player != BakedFor::WebPlayer && player != BakedFor::EveryWebPlayer)
        return {};
    return {"fliptween.js", "fliptween-canvas.js", "fliptween-phaser.js", "fliptween-pixi.js"};
}

/// `project` is baked for `player`, or as it was made if that is absent.
void writeForGame(Project project, std::optional<BakedFor> player, ExportJob &job, const Progress &progress)
{
    const QFileInfo output(job.output);
    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    project.sounds = copySounds(std::move(project.sounds), projectName(job.output), batch,
                                player == BakedFor::GodotAddon ? RareSounds::WriteAsWav : RareSounds::Copy);
    Project game = packForGame(std::move(project), job, progress,
                               [&](const QString &name, const QByteArray &page) { batch.add(name, page); });
    if (player == BakedFor::EveryWebPlayer)
        moveChasesToMeta(game);
    const QStringList scripts = scriptsOf(player);
    if (scripts.contains(output.fileName(), Qt::CaseInsensitive))
        fail(job.output, Text::tr("is the name of one of the player's files; choose another"));
    for (const QString &name : scripts)
        batch.add(name, playerFile(name));
    const bool isCompact = player && readsFittedCurves(*player);
    batch.add(output.fileName(),
              QByteArray::fromStdString(isCompact ? compactJson(writeProject(game)) + '\n' : writeProject(game)));
    deliver(job, batch);
}

void bakeAndWrite(ExportJob &job, BakedFor player)
{
    Project baked = bakeForGame(job, {.player = player}, job.progress.part(0, 2));
    writeForGame(std::move(baked), player, job, job.progress.part(1, 2));
}

void writeBaked(ExportJob &job)
{
    bakeAndWrite(job, job.options.isFitted ? BakedFor::GodotAddon : BakedFor::AnyEngine);
}

void writeWithPlayer(ExportJob &job)
{
    bakeAndWrite(job, job.options.isFitted ? BakedFor::WebPlayer : BakedFor::EveryWebPlayer);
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
             .write = [](ExportJob &job) { writeForGame(job.project, std::nullopt, job, job.progress); },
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
             .write = writeBaked,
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
