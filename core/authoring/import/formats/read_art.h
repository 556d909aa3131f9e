#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"

#include <span>

namespace fliptween {

/// A row of the table of importers, which has one for each kind of source.
struct Importer {
    SourceKind kind;
    /// In the plural, for messages.
    QString name;
    /// Without the dot, in lower case.
    QStringList extensions;
    /// Tells a file of this kind by its content, whatever its extension. Null if only the extension does.
    bool (*recognises)(const QString &file);
    /// `files` are absolute and exist. Throws Error, naming the file and the cause, or Cancelled.
    Art (*read)(const QStringList &files, const Progress &progress);
    /// Whether a reload matches frames by their names. Otherwise it goes by their pixels and positions.
    bool namesFrames;
};

std::span<const Importer> importers();
const Importer &importerOf(SourceKind kind);

/// Whether the file's name ends in one of the importer's extensions, in any case.
bool hasExtensionOf(const Importer &importer, const QString &file);

/// By the file's content, or else its extension. Nothing for a still image, which may be a sheet
/// or one of several frames, and for anything that no importer reads.
std::optional<SourceKind> sourceKindOf(const QString &file);

/// `tags` is empty if the source has no tags, animations or durations, as with numbered images,
/// whose sprites are named after their files.
/// Throws Error, naming the file and the cause, or Cancelled.
Art readArt(const Source &source, const Progress &progress = {});

} // namespace fliptween
