#pragma once

#include "runtime/model/value_types.h"

#include <functional>

namespace fliptween::edit {

/// Keys, each with the track on which it was picked. A shared curve's key may be picked on several.
/// The set never changes, so the copies that previews and undo steps take cost nothing.
class KeySet {
public:
    struct Entry {
        KeyId key;
        TrackId track;

        auto operator<=>(const Entry &) const = default;
    };

    KeySet() = default;
    KeySet(KeyId key, TrackId track) : KeySet(std::vector{Entry{key, track}}) {}
    explicit KeySet(std::vector<Entry> entries);

    bool operator==(const KeySet &) const = default;

    /// In order of id.
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }
    std::size_t size() const { return m_entries.size(); }
    bool empty() const { return m_entries.empty(); }

    bool contains(KeyId key) const { return std::ranges::binary_search(m_entries, key, {}, &Entry::key); }
    bool contains(KeyId key, TrackId track) const;
    /// The tracks of the keys, each once, in order of id.
    const std::vector<TrackId> &tracks() const { return m_tracks.items(); }
    bool touches(TrackId track) const { return std::ranges::binary_search(tracks(), track); }

    KeySet with(const KeySet &other) const;
    KeySet where(const std::function<bool(const Entry &)> &keeps) const;

private:
    SharedList<Entry> m_entries;
    SharedList<TrackId> m_tracks;
};

} // namespace fliptween::edit
