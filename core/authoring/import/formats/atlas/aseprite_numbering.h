#pragma once

#include "authoring/import/formats/atlas/aseprite_names.h"
#include "authoring/import/formats/common/timeline.h"

namespace fliptween {

/// Tags, slices and cels in Aseprite's JSON count the frames of their sprite. Its list of frames may skip
/// some, repeat them for each layer or tag, and hold several sprites. This says what each entry of the list shows.
struct SheetNumbering {
    struct Entry {
        std::size_t sprite = 0;
        std::size_t frame = 0;
        /// The index of the tag that it was exported for.
        std::optional<std::size_t> tag = {};
        /// Empty unless the layers were split.
        QString layer = {};
    };

    std::vector<Entry> entries;
    /// For each sprite. One may be empty.
    QStringList titles;
    /// For each tag, its sprite.
    std::vector<std::size_t> tagOwners;
    /// Whether only the frames of some tags were exported.
    bool hasOnlyTags = false;
    /// Why this is only a guess; or empty.
    QString warning = {};
};

/// Works it out from the frames' names. `version` is Aseprite's, or empty.
SheetNumbering numberSheet(const QStringList &names, AsepriteWords words, const std::vector<Timeline::Range> &tags,
                           const QString &version);

} // namespace fliptween
