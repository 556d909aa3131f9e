#pragma once

#include "authoring/export/export.h"

namespace fliptween {

/// A warning that names each property which the project uses and the format does not carry, with the kinds of
/// curve that drive it. Empty if there is none.
QStringList lostPropertyWarnings(const ExportFormat &format, const Project &project);

/// The same for the project's skins.
QStringList lostSkinWarnings(const ExportFormat &format, const Project &project);

/// Names the machines and chases that a plain Godot 4 scene leaves out.
QStringList leftToAddonWarnings(const ExportFormat &format, const Project &project);

/// Names the sounds, the added light and the passed tints that the format cannot carry.
QStringList lostEffectWarnings(const ExportFormat &format, const Project &project);

} // namespace fliptween
