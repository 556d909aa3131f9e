#pragma once

#include "runtime/model/project.h"

#include <QStringList>

namespace fliptween {

class ImageStore;

struct ImportOptions {
    /// Detected if absent.
    std::optional<PixelPair> cell;
    PixelPair margin;
    PixelPair spacing;
};

/// What an import added, for the editor to show.
struct Imported {
    SheetId sheet;
    ClipId clip;
    NodeId node;
    AnimationId animation;
};

/// Adds sprite sheets to a project as one character, with a clip for each file, so that it plays.
/// If `wearer` shows frames of the same size, the clips become its animations. Otherwise a new
/// node at (0, 0) plays them, the first of them in `showIn` if that is given.
/// An empty project also gets a stage that suits the art. Throws Error, naming the file.
Imported importArt(Project &project, const QStringList &files, ImageStore &images, const ImportOptions &options = {},
                   NodeId wearer = {}, AnimationId showIn = {});

/// A project with nothing in it, whose stage has its origin where a character would stand.
Project blankProject();

} // namespace fliptween
