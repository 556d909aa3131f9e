#include "authoring/actions/adding_sounds.h"

#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"
#include "authoring/sound/recording.h"

#include <QFileInfo>

namespace fliptween {
namespace {

bool replacesLostSound(Project &project, const QString &file)
{
    bool replaces = false;
    for (Sound &sound : project.sounds) {
        if (const QFileInfo lost(qString(sound.file));
            !lost.exists() && lost.fileName() == QFileInfo(file).fileName()) {
            sound.file = file.toStdString();
            replaces = true;
        }
    }
    return replaces;
}

void placeSounds(Project &project, Selection &selection, const QStringList &files, SoundTarget target)
{
    selection.keys = {};
    selection.markers.clear();
    for (const QString &file : files) {
        if (!target.event.empty()) {
            edit::setEventSound(project, std::exchange(target.event, {}), file.toStdString());
        } else if (!replacesLostSound(project, file)) {
            selection.animation = edit::ensureAnimation(project, selection.animation);
            const double time = std::min(target.time, edit::durationOf(project, selection.animation));
            const std::string name = edit::soundOfFile(project, file.toStdString()).name;
            selection.markers.insert(edit::addMarker(project, selection.animation, time, name));
        }
    }
}

} // namespace

void addSoundFiles(Document &document, const QStringList &files, const SoundTarget &target)
{
    if (files.isEmpty())
        return;
    const auto work = [=, &document,
                       animation = document.selection().animation](const Progress &progress) -> Jobs::Finish {
        QStringList readable;
        QStringList causes;
        for (const QString &file : files) {
            if (const auto cause = causeOfFailure([&] { readSound(file, progress); }))
                causes << *cause;
            else
                readable << QFileInfo(file).absoluteFilePath();
        }
        return [=, &document] {
            if (!readable.isEmpty()) {
                document.apply(Text::tr("Add Sound"), [&](Project &project, Selection &selection) {
                    if (animation != selection.animation && findById(project.animations, animation))
                        selection.pickAnimation(project, animation);
                    placeSounds(project, selection, readable, target);
                });
            }
            if (!causes.isEmpty())
                Q_EMIT document.refused(causes.join("  "));
        };
    };
    document.jobs().start({.title = Text::tr("Reading %1").arg(QFileInfo(files.front()).fileName()),
                           .work = work,
                           .failed = [&document](const QString &cause) { Q_EMIT document.refused(cause); }});
}

} // namespace fliptween
