#pragma once

#include "authoring/document/document.h"

// A document's own file. Reading, writing and hashing all happen off the window's thread.

namespace fliptween {

/// A project's file with its images, ready for `Document::reset` or `Document::reload`.
struct OpenedProject {
    Project project;
    StoredFile stored;
    ImageStore images;
};

/// For a job. Throws Error or Cancelled. An image that cannot be read is left for the store to report.
OpenedProject openProjectFile(const QString &file, const Progress &progress = {});

enum class IfChangedOnDisk { Ask, Overwrite };

struct SaveHandlers {
    std::function<void()> saved;
    /// Another program has changed the file since it was opened or saved, and nothing was written.
    std::function<void()> conflicts;
    /// With the cause. The file and the document are as they were.
    std::function<void(const QString &)> failed;
};

/// Saves the project once the slow edits before it have landed. Editing may go on meanwhile, and what is
/// edited then counts as unsaved. One of the handlers runs when it is over.
void saveDocument(Document &document, const QString &file, IfChangedOnDisk ifChanged, const SaveHandlers &handlers);

} // namespace fliptween
