#pragma once

#include "authoring/import/formats/common/art.h"

#include <map>

namespace fliptween {

/// What a source says about its frames by their numbers, in Aseprite's terms.
struct Timeline {
    struct Moment {
        /// Seconds; 0 if the source gives none.
        double duration = 0;
        std::vector<std::string> events = {};
    };

    /// Frames `from` to `to`, both included.
    struct Range {
        std::string name;
        std::size_t from = 0;
        std::size_t to = 0;
        Direction direction = Direction::Forward;
        int repeat = 0;
        /// If there are any, it plays these in place of `from` to `to`.
        std::vector<std::size_t> frames = {};
    };

    /// Holds until the next key. Empty bounds hide the slice.
    struct SliceKey {
        QRect bounds;
        /// From the corner of `bounds`.
        std::optional<Vec2> pivot = {};
    };

    struct Slice {
        std::string name;
        std::map<std::size_t, SliceKey> keys = {};
    };

    /// One for each frame.
    std::vector<Moment> moments;
    std::vector<Range> ranges;
    std::vector<Slice> slices;
    /// Of all moments, as linked cels can multiply them.
    std::size_t eventCount = 0;

    /// Takes the user data of a cel as events, which commas separate.
    void addEvents(std::size_t frame, const QString &userData);
    Art::Step step(std::size_t frame) const;
    /// Gives `art` a tag for each range, and its sprites the slices. Frame 0 is sprite `first`.
    void applyTo(Art &art, std::size_t first = 0) const;
    /// A tag that plays every frame.
    Art::Tag whole(const std::string &name) const;
};

/// Throws Error if the steps and events of all tags are too many.
void checkTagEntries(std::size_t count);
/// Throws Error if so many slices on so many frames are too many.
void checkSliceCount(std::size_t slices, std::size_t frames);

} // namespace fliptween
