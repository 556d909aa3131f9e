#include "authoring/edit/curves/key_set.h"

#include <iterator>

namespace fliptween::edit {

KeySet::KeySet(std::vector<Entry> entries)
{
    if (!std::ranges::is_sorted(entries))
        std::ranges::stable_sort(entries); // Quick on the long runs that curves give.
    entries.erase(std::ranges::unique(entries).begin(), entries.end());

    std::vector<TrackId> tracks;
    for (const Entry &entry : entries) {
        if (tracks.empty() || tracks.back() != entry.track)
            tracks.push_back(entry.track);
    }
    std::ranges::sort(tracks);
    tracks.erase(std::ranges::unique(tracks).begin(), tracks.end());
    m_entries = std::move(entries);
    m_tracks = std::move(tracks);
}

bool KeySet::contains(KeyId key, TrackId track) const
{
    return std::ranges::binary_search(m_entries, Entry{key, track});
}

KeySet KeySet::with(const KeySet &other) const
{
    std::vector<Entry> both;
    std::ranges::merge(*this, other, std::back_inserter(both));
    return KeySet(std::move(both));
}

KeySet KeySet::where(const std::function<bool(const Entry &)> &keeps) const
{
    std::vector<Entry> kept;
    std::ranges::copy_if(*this, std::back_inserter(kept), keeps);
    return kept.size() == size() ? *this : KeySet(std::move(kept));
}

} // namespace fliptween::edit
