#include "authoring/actions/adding_art.h"

#include "authoring/files/text.h"

#include <QFileInfo>

namespace fliptween {

void readArtFiles(Document &document, const QStringList &files, const ImportOptions &options,
                  const std::function<void(const ImportedArt &)> &take, const ImportFailed &failed)
{
    if (files.isEmpty())
        return;
    const QString name =
        files.size() == 1 ? QFileInfo(files.front()).fileName() : Text::tr("%1 files").arg(files.size());
    const auto work = [=](const Progress &progress) -> Jobs::Finish {
        return [take, imported = importArt(files, options, progress)] { take(imported); };
    };
    const auto abandoned = [&document, name] {
        Q_EMIT document.refused(
            Text::tr("Stopped reading %1, as the project that it was meant for was replaced.").arg(name));
    };
    document.jobs().start(
        {.title = Text::tr("Reading %1").arg(name), .work = work, .failed = failed, .abandoned = abandoned});
}

void addArtFiles(Document &document, const QStringList &files, Joining joining,
                 const std::function<void(const AddedArt &)> &done, const ImportFailed &failed)
{
    const NodeId node = document.selection().node;
    const AnimationId animation = document.selection().animation;
    const auto take = [=, &document](const ImportedArt &imported) {
        // Art that was dropped while there was no node yet may belong to the drop just before it.
        const NodeId target = node || animation ? node : document.selection().node;
        const AnimationId shownIn = animation ? animation : document.selection().animation;
        const std::size_t nodesBefore = document.committed().nodes.size();
        AddedArt added;
        const auto add = [&](Project &project, Selection &selection) {
            const bool joins = findById(project.nodes, target)
                               && (joining == Joining::Always
                                   || (joining == Joining::IfItSuits && suitsNode(project, imported, target)));
            added = addImportedArt(project, imported, joins ? target : NodeId{}, shownIn);
            selectAddedArt(project, selection, added, imported.warnings);
        };
        document.applyOrThrow(Text::tr("Add Art"), add, {.images = imported.images});
        const QString news =
            document.project().nodes.size() > nodesBefore
                ? Text::tr("Added the node %1.  Sheet > Add Art to Selected Node makes animations instead.")
                : Text::tr("Added to the animations of %1.  Sheet > Add Art as New Node makes a node instead.");
        Q_EMIT document.notice(news.arg(qString(document.node()->name)));
        done(added);
    };
    readArtFiles(document, files, {.usualCell = frameSizeOf(document.project(), node)}, take, failed);
}

void selectAddedArt(const Project &project, Selection &selection, const AddedArt &added, const QStringList &warnings)
{
    selection.animation = added.animation;
    selection.pickNode(project, added.node);
    selection.pickClip(project, added.clip);
    if (added.guessedCut)
        selection.sheet = added.guessedCut;
    selection.losses = warnings;
}

} // namespace fliptween
