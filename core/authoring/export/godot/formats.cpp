#include "authoring/export/godot/scene_text.h"
#include "authoring/export/godot/sprite_frames.h"
#include "authoring/export/sound_files.h"
#include "authoring/files/file_name.h"
#include "authoring/files/read_file.h"
#include "authoring/files/text.h"

#include <QRegularExpression>

namespace fliptween {
namespace {

/// An empty file to replace the one at `path`. It keeps the UID that Godot 4 gave that one.
godot::ResourceFile replacementOf(const QString &path, const godot::Dialect &dialect)
{
    static const QRegularExpression heading(R"re(\A\[gd_(?:scene|resource) [^\]\n]*\buid="(uid://[a-z0-9]+)")re");
    constexpr qint64 longestHeading = 1024;
    godot::ResourceFile file(dialect);
    if (dialect.isFour())
        file.setUid(heading.match(QString::fromUtf8(startOfFile(path, longestHeading))).captured(1).toStdString());
    return file;
}

void writeGodot(ExportJob &job, const godot::Dialect &dialect)
{
    const QFileInfo output(job.output);
    if (output.suffix().compare("tscn", Qt::CaseInsensitive) != 0)
        job.warnings << Text::tr("Godot opens a scene only if its name ends in .tscn.");
    const QString stem = safeFileName(output.completeBaseName());

    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    const godot::SpritePages pages = godot::writeSpritePages(job, stem, dialect, batch, job.progress.part(0, 2));
    if (!job.project.clips.empty()) {
        const QString name = stem + "-clips.tres";
        batch.add(name, QByteArray::fromStdString(godot::spriteFramesText(
                            job.project, pages, replacementOf(output.dir().filePath(name), dialect), job.warnings)));
    }
    job.project.sounds = dialect.isFour()
                             ? copySounds(std::move(job.project.sounds), stem, batch, RareSounds::WriteAsWav)
                             : std::vector<Sound>();
    const std::string scene = namingProject(job, [&] {
        return godot::sceneText(job, stem.toStdString(), pages, replacementOf(job.output, dialect),
                                job.progress.part(1, 2));
    });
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
             .options = ExportOption::Tolerance | ExportOption::Autoplay,
             .write = [](ExportJob &job) { writeGodot(job, godot::godot4); },
             .properties = inBoth | setOf({Property::Skew, Property::Flash, Property::FlashColor}),
             .hasSkins = true,
             .hasLight = true,
             .hasSounds = true,
             .leavesStatesToAddon = true},
            {.name = "godot3",
             .title = Text::tr("Godot 3 scene"),
             .description = description.arg(3),
             .suffix = ".tscn",
             .options = ExportOption::Tolerance | ExportOption::Autoplay,
             .write = [](ExportJob &job) { writeGodot(job, godot::godot3); },
             .properties = inBoth}};
}

} // namespace fliptween
