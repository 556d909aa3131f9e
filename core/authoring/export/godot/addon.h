#pragma once

#include "authoring/export/export.h"

namespace fliptween::godot {

/// The folder of the Godot project that a file is in, or would be in.
std::optional<QString> projectAround(const QString &file);

/// What installing writes, from the Godot project's folder. One that ends in a slash is a whole folder.
QStringList addonFiles();

/// Copies the add-on into a Godot 4 project, and turns it on there. `place` is the project's folder or its
/// `project.godot`. `program` is this program's file, which the add-on runs to bake. Throws Error, and then changes
/// nothing.
void installAddon(const QString &place, const QString &program);

/// Where the add-on reads a project's baked form from, if the project lies in a Godot project that has the add-on.
/// It makes the folder, which Godot is told to pass over.
std::optional<QString> prepareAddonExport(const QString &projectFile);

} // namespace fliptween::godot
