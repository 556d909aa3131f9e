#include "authoring/actions/adding_art.h"

#include "authoring/files/text.h"
#include "authoring/import/skin_art.h"

#include <QFileInfo>

namespace fliptween {

namespace {

QString titleOf(const QStringList &files)
{
    return files.size() == 1 ? QFileInfo(files.front()).fileName() : Text::tr("%1 files").arg(files.size());
}

/// Whether most of the layers have the names of parts that the project has.
bool hasKnownLayers(const Project &project, const PartsOffer &offer)
{
    const auto isKnown = [&](const QString &name) {
        return std::ranges::any_of(project.sheets, [wanted = name.toStdString()](const Sheet &sheet) {
            return sheet.isOfParts() && std::ranges::count(sheet.frames, wanted, nameInSource) > 0;
        });
    };
    return 2 * std::ranges::count_if(offer.names, isKnown) >= offer.names.size();
}

/// Nothing if the art is to be added in another way. A skin without an id if the user wants none of it.
std::optional<SkinId> addIfSkin(Document &document, const ImportedArt &imported, const QString &title, Joining joining,
                                const ArtQuestions &questions)
{
    const bool asks = joining == Joining::IfItSuits && questions.isSkin;
    if (!asks && joining != Joining::AsSkin)
        return std::nullopt;
    const std::optional<SkinArt> skin = asSkin(document.committed(), document.images(), imported);
    if (!skin && !asks)
        fail(title, Text::tr("a skin needs the layout of art that the project has: a sheet of the same size, as many "
                             "frames of the same size, or layers of the same names on the same canvas"));
    if (asks) {
        const std::optional<bool> answer =
            skin && skin->isLikely ? questions.isSkin(title, qString(skin->original)) : false;
        if (answer != true)
            return answer ? std::nullopt : std::optional(SkinId{});
    }
    SkinId added;
    const auto add = [&](Project &project, Selection &selection) {
        added = addSkin(project, *skin);
        selection.losses = skin->art.warnings;
    };
    document.applyOrThrow(Text::tr("Add Skin"), add, {.images = imported.images});
    return added;
}

} // namespace

void readArtFiles(Document &document, const QStringList &files, const ImportOptions &options,
                  const std::function<void(const ImportedArt &)> &take, const ImportFailed &failed,
                  const ArtQuestions &questions)
{
    if (files.isEmpty())
        return;
    const QString name = titleOf(files);
    const auto work = [=, &document](const Progress &progress) -> Jobs::Finish {
        const std::optional<PartsOffer> offer = questions.isParts ? partsOfferFor(files, progress) : std::nullopt;
        if (!offer)
            return [take, imported = importArt(files, options, progress)] { take(imported); };
        return [=, &document] {
            if (const std::optional<bool> isParts = questions.isParts(name, *offer)) {
                ImportOptions chosen = options;
                chosen.asParts = *isParts;
                readArtFiles(document, files, chosen, take, failed);
            }
        };
    };
    const auto abandoned = [&document, name] {
        Q_EMIT document.refused(
            Text::tr("Stopped reading %1, as the project that it was meant for was replaced.").arg(name));
    };
    document.jobs().start(
        {.title = Text::tr("Reading %1").arg(name), .work = work, .failed = failed, .abandoned = abandoned});
}

void addArtFiles(Document &document, const QStringList &files, Joining joining,
                 const std::function<void(const AddedArt &)> &done, const ImportFailed &failed,
                 const ArtQuestions &questions)
{
    const NodeId node = document.selection().node;
    const AnimationId animation = document.selection().animation;
    const auto take = [=, &document](const ImportedArt &imported) {
        if (const std::optional<SkinId> skin = addIfSkin(document, imported, titleOf(files), joining, questions)) {
            AddedArt added;
            added.skin = *skin;
            if (added.skin)
                done(added);
            return;
        }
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
        // The first art of a project had nowhere else to go.
        if (!added.isParts && nodesBefore > 0)
            Q_EMIT document.notice(news.arg(qString(document.node()->name)));
        done(added);
    };
    // Layers that the project has already are parts without a question, as the next one may be whether they are a skin.
    ArtQuestions first;
    if (joining == Joining::AsSkin || (joining == Joining::IfItSuits && questions.isParts)) {
        first.isParts = [=, &document](const QString &title, const PartsOffer &offer) -> std::optional<bool> {
            const bool isKnown = hasKnownLayers(document.committed(), offer);
            return isKnown || joining == Joining::AsSkin ? isKnown : questions.isParts(title, offer);
        };
    }
    const ImportOptions options{.usualCell = frameSizeOf(document.project(), node),
                                .asParts = joining == Joining::AsParts};
    readArtFiles(document, files, options, take, failed, first);
}

void selectAddedArt(const Project &project, Selection &selection, const AddedArt &added, const QStringList &warnings)
{
    selection.animation = added.animation;
    selection.pickNode(project, added.node);
    if (added.isParts)
        selection.sheet = added.sheet;
    else
        selection.pickClip(project, added.clip);
    if (added.guessedCut)
        selection.sheet = added.guessedCut;
    selection.losses = warnings;
}

} // namespace fliptween
