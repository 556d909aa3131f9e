#pragma once

#include "authoring/document/document.h"
#include "authoring/import/add_art.h"
#include "authoring/import/import_art.h"
#include "authoring/import/import_parts.h"

namespace fliptween {

/// What added art becomes.
enum class Joining {
    /// Animations of the selected node if it suits that, and else a node. The user is asked if it may be parts or a
    /// skin.
    IfItSuits,
    /// Animations of the selected node.
    Always,
    /// A node of its own.
    Never,
    AsParts,
    AsSkin,
};

/// Each gives the user's answer, or nothing to add no art at all.
struct ArtQuestions {
    /// True for parts, and false for frames.
    std::function<std::optional<bool>(const QString &files, const PartsOffer &offer)> isParts;
    /// True for a skin of the sheet `original`.
    std::function<std::optional<bool>(const QString &files, const QString &original)> isSkin;
};

using ImportFailed = std::function<void(const QString &cause)>;

/// Reads art in one of the document's jobs, and hands it to `take` unless the project is closed first.
/// Files that could be parts are read as `questions` says, if it is asked that.
void readArtFiles(Document &document, const QStringList &files, const ImportOptions &options,
                  const std::function<void(const ImportedArt &)> &take, const ImportFailed &failed,
                  const ArtQuestions &questions = {});

/// Reads art and adds it with its images, as one undo step. It goes to the node and the animation that are
/// selected now, whatever is selected once it has been read.
void addArtFiles(Document &document, const QStringList &files, Joining joining,
                 const std::function<void(const AddedArt &)> &done, const ImportFailed &failed,
                 const ArtQuestions &questions = {});

/// Selects what an import added, and shows its warnings.
void selectAddedArt(const Project &project, Selection &selection, const AddedArt &added, const QStringList &warnings);

} // namespace fliptween
