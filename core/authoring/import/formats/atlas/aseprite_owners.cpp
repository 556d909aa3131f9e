#include "authoring/import/formats/atlas/aseprite_owners.h"

#include <QSet>

#include <algorithm>

namespace fliptween {
namespace {

bool mayFollow(const Timeline::Range &before, const Timeline::Range &tag)
{
    return tag.from > before.from || (tag.from == before.from && tag.to < before.to);
}

/// Gives each of `count` items the first sprite that can have it. `mayShare` is asked about an item and the one before.
template<class MayShare, class Fits>
std::optional<std::vector<std::size_t>> earliestOwners(std::size_t count, std::size_t spriteCount, MayShare mayShare,
                                                       const Fits &fits)
{
    std::vector<std::size_t> owners;
    for (std::size_t item = 0, sprite = 0; item < count; ++item) {
        if (item > 0 && !mayShare(item))
            ++sprite;
        while (sprite < spriteCount && !fits(item, sprite))
            ++sprite;
        if (sprite >= spriteCount)
            return std::nullopt;
        owners.push_back(sprite);
    }
    return owners;
}

} // namespace

bool isTagOrderOfOneSprite(const std::vector<Timeline::Range> &tags)
{
    const auto breaksOrder = [](const auto &before, const auto &tag) { return !mayFollow(before, tag); };
    return std::ranges::adjacent_find(tags, breaksOrder) == tags.end();
}

std::optional<Owners> ownersOfTags(const std::vector<Timeline::Range> &tags, std::size_t spriteCount,
                                   const std::function<bool(std::size_t, std::size_t)> &fits)
{
    const std::size_t count = tags.size();
    const auto earliest =
        earliestOwners(count, spriteCount, [&](std::size_t i) { return mayFollow(tags[i - 1], tags[i]); }, fits);
    if (!earliest)
        return std::nullopt;
    // The same search from the end gives the latest owners. Only if the two agree is there no other answer.
    const auto fromEnd = earliestOwners(
        count, spriteCount, [&](std::size_t i) { return mayFollow(tags[count - 1 - i], tags[count - i]); },
        [&](std::size_t i, std::size_t sprite) { return fits(count - 1 - i, spriteCount - 1 - sprite); });
    const auto isMirror = [&](std::size_t a, std::size_t b) { return a + b == spriteCount - 1; };
    if (fromEnd && std::equal(earliest->begin(), earliest->end(), fromEnd->rbegin(), isMirror))
        return Owners{*earliest};
    // Tags seldom overlap.
    const auto apart =
        earliestOwners(count, spriteCount, [&](std::size_t i) { return tags[i].from > tags[i - 1].to; }, fits);
    return Owners{apart.value_or(*earliest), true};
}

Owners ownersOfNames(const QStringList &names, std::size_t spriteCount)
{
    Owners owners;
    QSet<QString> seen;
    std::size_t sprite = 0;
    for (const QString &name : names) {
        if (seen.contains(name)) {
            ++sprite;
            seen.clear();
        }
        seen << name;
        owners.sprites.push_back(sprite);
    }
    if (sprite + 1 == spriteCount || names.isEmpty())
        return owners;
    return {std::vector<std::size_t>(owners.sprites.size()), spriteCount > 1};
}

} // namespace fliptween
