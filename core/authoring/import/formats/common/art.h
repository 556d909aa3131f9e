#pragma once

#include "runtime/model/sprites.h"

#include <QImage>
#include <QStringList>

namespace fliptween {

/// What one source holds, in the same terms for every format, before it joins a project.
struct Art {
    struct Page {
        /// An atlas's image, as an absolute path. Empty if the reader made the pixels.
        QString file;
        /// ARGB32.
        QImage pixels;
    };

    struct Sprite {
        std::size_t page = 0;
        /// It has no id. Its name is the source's, never empty, and may be repeated. It has a pivot
        /// only if the source gives one, and its rectangle lies inside its page.
        Frame frame;
    };

    struct Step {
        std::size_t sprite = 0;
        /// Seconds, above 0.
        double duration = 0.1;
        std::vector<std::string> events = {};
    };

    /// Becomes a clip. Its name is never empty, and may be repeated.
    struct Tag {
        std::string name;
        std::vector<Step> steps;
        Direction direction = Direction::Forward;
        int repeat = 0;
        /// Of a part's tag: the animation that plays it, with the tags of the other parts.
        std::string animation = {};
    };

    /// A layer or a group, which becomes a node.
    struct Part {
        /// Unique, and never empty.
        std::string name;
        /// An earlier part.
        std::optional<std::size_t> parent = {};
        /// One for each frame, all as large as the canvas before trimming. A group has none.
        std::vector<std::size_t> sprites = {};
        /// Among those, the first that is not blank.
        std::size_t firstDrawn = 0;
    };

    /// For its sheets and its node.
    std::string name;
    /// With absolute paths.
    Source source;
    /// Only `tags` may be empty. Sprites are in the source's order.
    std::vector<Page> pages;
    std::vector<Sprite> sprites;
    std::vector<Tag> tags;
    /// What the source holds that could not be carried over, a sentence each.
    QStringList warnings;
    /// From back to front. Empty unless it was read as parts.
    std::vector<Part> parts = {};
};

} // namespace fliptween
