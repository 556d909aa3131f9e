#include "widgets/workspace/take_flow.h"

namespace fliptween {

edit::Take startTake(const Workspace &workspace)
{
    // The revision rises with every step, so no earlier take that made one has this number.
    return {.animation = workspace.document.selection().animation,
            .smoothness = workspace.lastSmoothness,
            .number = static_cast<std::uint32_t>(workspace.document.revision())};
}

void writeAndSelectTake(Project &project, Selection &selection, edit::Take take)
{
    const edit::WrittenTake written = edit::writeTake(project, take);
    selection.keys = {};
    selection.pickTrack(project, written.track);
    take.keyCount = written.keys;
    selection.take = std::move(take);
}

void previewTake(Workspace &workspace, const edit::Take &take)
{
    workspace.document.preview(
        [&](Project &project, Selection &selection) {
            if (!take.strokes.empty())
                writeAndSelectTake(project, selection, take);
        },
        {seriesOf(take)});
}

void finishTake(Workspace &workspace, edit::Take take, const QString &label)
{
    edit::findMatches(workspace.document.committed(), take);
    previewTake(workspace, take);
    workspace.document.commit(label);
}

} // namespace fliptween
