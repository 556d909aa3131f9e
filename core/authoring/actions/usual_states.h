#pragma once

#include "runtime/model/project.h"

#include <QStringList>

namespace fliptween::edit {

/// Top-down if the animations walk or stand in a direction that is up or down. Absent if no name is a usual one.
std::optional<Playground::Body> likelyBody(const Project &project);

/// Gives the first machine the states of a platformer or a top-down character, from the names of the animations.
/// It adds the inputs that they read, has jumps, attacks and their like play once, and gives attacks that lead to
/// another an event to do so at. Returns the names of the animations that it found no place for. Throws Error if no
/// name is a usual one.
QStringList writeUsualStates(Project &project, Playground::Body body);

} // namespace fliptween::edit
