#pragma once

#include "authoring/export/export.h"

namespace fliptween {

/// Pictures on pages, as both the `atlas` and the `sheet` format describe them. Lengths are in
/// the pixels that are written.
struct Atlas {
    struct Entry {
        std::size_t page = 0;
        /// Its name is its key in the JSON, and it lies upright.
        Frame frame;
        /// For a step of a clip: seconds, and the sprite frame that it shows, if it is one.
        std::optional<double> duration = {};
        std::optional<std::string> shows = {};
        std::vector<std::string> events = {};
    };

    /// A run of entries.
    struct Tag {
        std::string name;
        std::size_t first = 0;
        std::size_t count = 0;
        /// Passes; 0 is for ever.
        int repeat = 0;
    };

    std::vector<QSize> pages;
    /// Steps come first, each named by its index here: Phaser finds a tag's frames by no other name.
    std::vector<Entry> entries;
    std::vector<Tag> tags;

    /// Adds a step to the last tag.
    void addStep(Entry entry);
};

/// Throws Error, calling it `what`, unless a picture of `size` fits on a page with its extrusion.
void checkFitsPage(const ExportJob &job, const QString &what, QSizeF size);

/// The JSON and its pages. `draw` makes each page in turn, from its index.
void writeAtlasFiles(ExportJob &job, const Atlas &atlas, const Progress &progress,
                     const std::function<QImage(std::size_t, const Progress &)> &draw);

} // namespace fliptween
