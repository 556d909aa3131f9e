#pragma once

#include "widgets/workspace/workspace.h"

namespace fliptween {

// A take is previewed while the hand moves, and is then one undo step. Fitting it again amends that step.

/// An empty take in the selected animation.
edit::Take startTake(const Workspace &workspace);
/// A take without strokes shows nothing.
void previewTake(Workspace &workspace, const edit::Take &take);
void finishTake(Workspace &workspace, edit::Take take, const QString &label);

inline Series seriesOf(const edit::Take &take)
{
    return {Series::Kind::Take, take.number};
}

/// Writes the take, and selects it with its first track.
void writeAndSelectTake(Project &project, Selection &selection, edit::Take take);

} // namespace fliptween
