#pragma once

#include "runtime/model/problem.h"
#include "runtime/model/project.h"

namespace fliptween {

/// The newest version of the file format that this build reads. It reads all earlier ones too.
inline constexpr int newestFormatVersion = 2;

/// The lowest format version that holds all that a project uses.
struct NeededVersion {
    int version = 1;
    /// The first thing that needs it, such as `sheets[0].source.kind`. Empty for version 1.
    std::string place = {};
};

/// A project is written with this version, so that older releases and the games that shipped with
/// them go on reading whatever uses nothing newer. Exports for games leave out what only the editor
/// needs before they are written, so that never raises their version.
NeededVersion neededVersion(const Project &project);

} // namespace fliptween
