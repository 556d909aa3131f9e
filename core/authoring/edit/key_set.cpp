#include "authoring/edit/key_set.h"

#include <iterator>

namespace fliptween::edit {

KeySet::KeySet(std::vector<Entry> entries)
{
    if (!std::ranges::is_sorted(entries, {}, &Entry::key))
        std::ranges::stable_sort(entries, {}, &Entry::key);
    const auto sameKey = [](const Entry &a, const Entry &b) { return a.key == b.key; };
    entries.erase(entries.begin(), std::unique(entries.rbegin(), entries.rend(), sameKey).base());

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

TrackId KeySet::trackOf(KeyId key) const
{
    const auto found = std::ranges::lower_bound(m_entries, key, {}, &Entry::key);
    return found != end() && found->key == key ? found->track : TrackId{};
}

KeySet KeySet::with(const KeySet &other) const
{
    std::vector<Entry> both;
    std::ranges::merge(*this, other, std::back_inserter(both), {}, &Entry::key, &Entry::key);
    return KeySet(std::move(both));
}

KeySet KeySet::where(const std::function<bool(const Entry &)> &keeps) const
{
    std::vector<Entry> kept;
    std::ranges::copy_if(*this, std::back_inserter(kept), keeps);
    return kept.size() == size() ? *this : KeySet(std::move(kept));
}

} // namespace fliptween::edit
