#include "authoring/edit/tracks/sounds.h"

#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"

#include <QFileInfo>

namespace fliptween::edit {

namespace {

bool firesInClip(const Clip &clip, const std::string &name)
{
    return std::ranges::any_of(clip.frames,
                               [&](const ClipFrame &entry) { return std::ranges::count(entry.events, name) > 0; });
}

} // namespace

const Sound &soundOfFile(Project &project, const std::string &file)
{
    if (const auto known = std::ranges::find(project.sounds, file, &Sound::file); known != project.sounds.end())
        return *known;
    const std::string stem = QFileInfo(qString(file)).completeBaseName().toStdString();
    return project.sounds.emplace_back(
        Sound{project.newId<Sound>(), freeNameIn(project.sounds, stem.empty() ? "sound" : stem), file});
}

void setEventSound(Project &project, const std::string &event, const std::string &file)
{
    if (file.empty())
        std::erase_if(project.sounds, [&](const Sound &sound) { return sound.name == event; });
    else if (Sound *sound = findByName(project.sounds, event))
        sound->file = file;
    else
        project.sounds.push_back({project.newId<Sound>(), event, file});
}

bool firesEvent(const Project &project, const std::string &name)
{
    const auto firesIn = [&](const Animation &animation) {
        return findByName(animation.events, name)
               || std::ranges::count(animation.tracks, name, &Track::impactEvent) > 0;
    };
    return std::ranges::any_of(project.animations, firesIn)
           || std::ranges::any_of(project.clips, [&](const Clip &clip) { return firesInClip(clip, name); });
}

void renameMarker(Project &project, AnimationId animation, MarkerId marker, const std::string &name)
{
    const std::string was =
        std::exchange(partOf(partOf(project.animations, animation).events.edit(), marker).name, name);
    if (!name.empty() && !firesEvent(project, was))
        renameAwaitedEvent(project, was, name);
    Sound *sound = findByName(project.sounds, was);
    if (!sound || name.empty() || findByName(project.sounds, name))
        return;
    if (firesEvent(project, was))
        project.sounds.push_back({project.newId<Sound>(), name, sound->file});
    else
        sound->name = name;
}

void renameSound(Project &project, SoundId id, const std::string &name)
{
    if (name.empty())
        fail(Text::tr("A sound needs a name."));
    const std::string was = std::exchange(partOf(project.sounds, id).name, name);
    renameAwaitedEvent(project, was, name);
    for (Animation &animation : project.animations) {
        for (std::size_t i = 0; i < animation.events.size(); ++i) {
            if (animation.events[i].name == was)
                animation.events.edit()[i].name = name;
        }
        for (Track &track : animation.tracks)
            track.impactEvent = track.impactEvent == was ? name : track.impactEvent;
    }
    for (Clip &clip : project.clips) {
        for (std::size_t i = 0, count = firesInClip(clip, was) ? clip.frames.size() : 0; i < count; ++i)
            std::ranges::replace(clip.frames.edit()[i].events, was, name);
    }
}

SoundId duplicateSound(Project &project, SoundId id)
{
    Sound twin = partOf(project.sounds, id);
    twin.id = project.newId<Sound>();
    twin.name = freeNameIn(project.sounds, twin.name);
    return project.sounds.insert(std::ranges::find(project.sounds, id, &Sound::id) + 1, std::move(twin))->id;
}

void adoptSounds(Project &project, const Project &other)
{
    for (const Sound &sound : other.sounds) {
        if (!findByName(project.sounds, sound.name) && firesEvent(project, sound.name))
            project.sounds.push_back({project.newId<Sound>(), sound.name, sound.file, sound.extras});
    }
}

} // namespace fliptween::edit
