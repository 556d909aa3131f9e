#include "widgets/workspace/clipboard.h"

#include "authoring/actions/excerpt_data.h"
#include "authoring/edit/names.h"
#include "authoring/files/text.h"
#include "widgets/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>

namespace fliptween {

namespace {

QString newsOfCopy(const edit::Excerpt &excerpt)
{
    const Project &project = excerpt.project;
    switch (excerpt.kind) {
    case edit::Excerpt::Kind::Keys: return Workspace::tr("Copied the keys.");
    case edit::Excerpt::Kind::Events: return Workspace::tr("Copied the events.");
    case edit::Excerpt::Kind::Tracks:
        return Workspace::tr("Copied the track of %1.")
            .arg(qString(nameOf(project.animations.front().tracks.front().property)));
    case edit::Excerpt::Kind::Nodes:
        return excerpt.roots.size() == 1
                   ? Workspace::tr("Copied “%1” with its motion.")
                         .arg(qString(edit::partOf(project.nodes, excerpt.roots.front()).name))
                   : Workspace::tr("Copied %1 nodes with their motion.").arg(excerpt.roots.size());
    case edit::Excerpt::Kind::Animation:
        return Workspace::tr("Copied the animation “%1”.").arg(qString(project.animations.front().name));
    }
    return {};
}

void selectPasted(const Project &project, Selection &selection, const edit::Pasted &pasted)
{
    if (pasted.animation && pasted.animation != selection.animation)
        selection.pickAnimation(project, pasted.animation);
    if (!pasted.nodes.empty())
        selection.pickNodes(project, pasted.nodes);
    if (pasted.track)
        selection.pickTrack(project, pasted.track);
    selection.pickKeys(project, pasted.keys);
    selection.markers = pasted.markers;
}

} // namespace

void putOnClipboard(Workspace &workspace, const edit::Excerpt &excerpt)
{
    QGuiApplication::clipboard()->setMimeData(excerptData(excerpt).release());
    Q_EMIT workspace.notice(newsOfCopy(excerpt));
}

void pasteClipboard(Workspace &workspace, edit::PasteMode mode)
{
    const Transport &transport = workspace.transport;
    const double time = transport.isPlaying() ? 0 : transport.time();
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    QStringList omissions;
    const bool isPasted = workspace.document.apply(Workspace::tr("Paste"), [&](Project &project, Selection &selection) {
        if (!data)
            fail(Workspace::tr("The clipboard is empty."));
        const edit::Pasted pasted = edit::paste(project, excerptIn(*data),
                                                {selection.animation, selection.nodes(), selection.track, time, mode});
        selectPasted(project, selection, pasted);
        omissions = pasted.omissions;
    });
    omissions.prepend(mode == edit::PasteMode::OppositeLimb ? Workspace::tr("Pasted, half a loop later.")
                                                            : Workspace::tr("Pasted."));
    if (isPasted)
        Q_EMIT workspace.notice(omissions.join("  "));
}

} // namespace fliptween
