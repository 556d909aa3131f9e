#pragma once

#include "authoring/document/document.h"
#include "authoring/import/add_art.h"
#include "authoring/import/import_art.h"

namespace fliptween {

/// Whether added art becomes animations of the selected node, and not a node of its own.
enum class Joining { IfItSuits, Always, Never };

using ImportFailed = std::function<void(const QString &cause)>;

/// Reads art in one of the document's jobs, and hands it to `take` unless the project is closed first.
void readArtFiles(Document &document, const QStringList &files, const ImportOptions &options,
                  const std::function<void(const ImportedArt &)> &take, const ImportFailed &failed);

/// Reads art and adds it with its images, as one undo step. It goes to the node and the animation that are
/// selected now, whatever is selected once it has been read.
void addArtFiles(Document &document, const QStringList &files, Joining joining,
                 const std::function<void(const AddedArt &)> &done, const ImportFailed &failed);

/// Selects what an import added, and shows its warnings.
void selectAddedArt(const Project &project, Selection &selection, const AddedArt &added, const QStringList &warnings);

} // namespace fliptween
