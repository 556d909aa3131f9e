#pragma once

#include "runtime/model/project.h"

#include <QStringList>

// In a file, paths are relative to it. In memory they are absolute, so that a project can be
// saved anywhere and still find its images.

namespace fliptween {

/// A project's file, as it was when it was read or written.
struct StoredFile {
    /// Empty for a project that has none.
    QString path = {};
    /// Of its content.
    QByteArray digest = {};

    /// Whether `file` leads to this one, by whatever path.
    bool isAt(const QString &file) const;
    /// Whether something else is there now, which saving would destroy.
    bool wasChanged() const;
};

/// A path that is written in another case than its file's finds that file, and adds a sentence to `warnings`.
/// Throws Error, naming the file and every problem.
Project loadProject(const QString &file, StoredFile *stored = nullptr, QStringList *warnings = nullptr);

/// Replaces the file only once the new one is whole. Made images, and those of the built-in
/// examples, are written beside it, and the project is returned as saved. `stored` is its file
/// until now, and is updated. Throws Error.
Project saveProject(Project project, const QString &file, StoredFile *stored = nullptr);

/// The images, sources and sounds that the project reads.
QStringList inputFiles(const Project &project);

/// A sentence for each name that would keep the project, saved as `file`, from opening whole on Windows.
QStringList portabilityWarnings(const Project &project, const QString &file);

/// `hero` for `art/hero.flip.json`.
QString projectName(const QString &file);

} // namespace fliptween
