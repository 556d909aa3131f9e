#pragma once

#include "authoring/edit/names.h"

// A sound belongs to the events that have its name, so these edits keep the two in step.

namespace fliptween::edit {

/// The sound that plays this file. If there is none, one is added under the file's name.
const Sound &soundOfFile(Project &project, const std::string &file);
/// Events of that name then play the file, or nothing if it is empty.
void setEventSound(Project &project, const std::string &event, const std::string &file);

/// Whether a marker, a clip's frame or a bounce fires an event of that name.
bool firesEvent(const Project &project, const std::string &name);

/// The marker keeps its sound, unless the new name has one already.
void renameMarker(Project &project, AnimationId animation, MarkerId marker, const std::string &name);
/// Also renames every event that plays the sound.
void renameSound(Project &project, SoundId id, const std::string &name);
SoundId duplicateSound(Project &project, SoundId id);

/// Adds those of the other's sounds that this project has events for and lacks.
void adoptSounds(Project &project, const Project &other);

} // namespace fliptween::edit
