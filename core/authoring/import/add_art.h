#pragma once

#include "authoring/import/imported_art.h"

namespace fliptween {

/// What an import added, for the editor to show: the first of each.
struct AddedArt {
    SheetId sheet;
    ClipId clip;
    NodeId node;
    AnimationId animation;
    /// The first sheet whose cut is only a best guess.
    SheetId guessedCut;
    /// Whether `node` is the root of parts, which are now to be rigged.
    bool isParts = false;
    /// If it is given, nothing else was added but its sheets.
    SkinId skin;
};

/// Whether the art looks like more of that node's: its frames are the same size, or it moves, is about
/// as tall and comes from the same folder.
bool suitsNode(const Project &project, const ImportedArt &imported, NodeId node);

/// Adds a character to a project, with an animation for each clip, so that it plays.
/// With a `targetNode`, the clips become its animations. Otherwise a new node at (0, 0) plays them, the
/// first of them in `showIn` if that is given. An empty project also gets a stage that suits the art.
/// Parts always become nodes of their own, with an animation for each tag.
AddedArt addImportedArt(Project &project, ImportedArt imported, NodeId targetNode = {}, AnimationId showIn = {});

/// Moves imported sheets and clips over, under free names. Returns what was added to the numbers of their ids.
std::uint32_t mergeArt(Project &project, Project art);

/// The untrimmed size of the frame that a node rests on.
std::optional<PixelPair> frameSizeOf(const Project &project, NodeId node);

/// A project with nothing in it, whose stage has its origin where a character would stand.
Project blankProject();

} // namespace fliptween
