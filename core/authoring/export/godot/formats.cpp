#include "authoring/export/godot/scene_text.h"
#include "authoring/export/godot/sprite_frames.h"
#include "authoring/export/sound_files.h"
#include "authoring/files/file_name.h"
#include "authoring/files/text.h"

namespace fliptween {
namespace {

void writeGodot(ExportJob &job, const godot::Dialect &dialect)
{
    const QFileInfo output(job.output);
    if (output.suffix().compare("tscn", Qt::CaseInsensitive) != 0)
        job.warnings << Text::tr("Godot opens a scene only if its name ends in .tscn.");
    const QString stem = safeFileName(output.completeBaseName());

    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    const godot::SpritePages pages = godot::writeSpritePages(job, stem, batch, job.progress.part(0, 2));
    if (!job.project.clips.empty()) {
        batch.add(stem + "-clips.tres",
                  QByteArray::fromStdString(godot::spriteFramesText(job.project, pages, dialect, job.warnings)));
    }
    job.project.sounds = dialect.isFour()
                             ? copySounds(std::move(job.project.sounds), stem, batch, RareSounds::WriteAsWav)
                             : std::vector<Sound>();
    const std::string scene = namingProject(
        job, [&] { return godot::sceneText(job, stem.toStdString(), pages, dialect, job.progress.part(1, 2)); });
    batch.add(output.fileName(), QByteArray::fromStdString(scene));
    deliver(job, batch);
}

} // namespace

std::vector<ExportFormat> godotFormats()
{
    const QString description = Text::tr("A scene to instance in Godot %1, with its sprites and an AnimationPlayer. "
                                         "Its clips are beside it as SpriteFrames.");
    const PropertySet inBoth = propertiesOfVersion(1) | setOf({Property::Order, Property::ReachWeight});
    return {{.name = "godot",
             .title = Text::tr("Godot 4 scene"),
             .description = description.arg(4),
             .suffix = ".tscn",
             .options = ExportOption::Tolerance,
             .write = [](ExportJob &job) { writeGodot(job, godot::godot4); },
             .properties = inBoth | setOf({Property::Skew, Property::Flash, Property::FlashColor}),
             .hasSkins = true,
             .hasLight = true,
             .hasSounds = true},
            {.name = "godot3",
             .title = Text::tr("Godot 3 scene"),
             .description = description.arg(3),
             .suffix = ".tscn",
             .options = ExportOption::Tolerance,
             .write = [](ExportJob &job) { writeGodot(job, godot::godot3); },
             .properties = inBoth}};
}

} // namespace fliptween
