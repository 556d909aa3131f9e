#include "authoring/import/formats/atlas/aseprite_numbering.h"

#include "authoring/files/text.h"
#include "authoring/import/formats/atlas/aseprite_owners.h"

#include <QVersionNumber>

#include <algorithm>
#include <set>
#include <tuple>

// Follows src/app/doc_exporter.cpp of Aseprite 1.2 and 1.3. There `{frame}` counts the frames that were
// chosen for export, empty ones too, and starts again with each sprite, layer and split tag. `{tagframe}`
// counts from a tag's first frame. Either may start at another number than 0.

namespace fliptween {
namespace {

using SheetTags = std::vector<Timeline::Range>;
using SheetNames = std::vector<AsepriteName>;

std::size_t lengthOf(const Timeline::Range &tag)
{
    return tag.from > tag.to ? 0 : tag.to - tag.from + 1;
}

/// The number of frames that the tags need.
std::size_t scopeOf(const SheetTags &tags)
{
    return tags.empty() ? 0 : std::ranges::max_element(tags, {}, &Timeline::Range::to)->to + 1;
}

QString guessWarning(const QString &what)
{
    return Text::tr("%1 To be sure, import the Aseprite file itself, or export all frames of one sprite.").arg(what);
}

/// A name's number, and how often its count has started again.
struct SheetCount {
    qint64 number = 0;
    std::size_t round = 0;
};

/// Each title and layer has a count of its own, and so has each tag if `byTag`. Names without numbers are counted.
std::vector<SheetCount> countsOf(const SheetNames &names, bool byTag)
{
    std::map<std::tuple<QString, QString, QString>, std::pair<std::set<qint64>, std::size_t>> counters;
    std::vector<SheetCount> counts;
    for (const AsepriteName &name : names) {
        auto &[seen, round] = counters[{name.title, name.layer, byTag ? name.tag : QString()}];
        const qint64 number = name.number.value_or(std::ssize(seen));
        if (!seen.insert(number).second) {
            seen = {number};
            ++round;
        }
        counts.push_back({number, round});
    }
    return counts;
}

class SheetNumberer {
public:
    SheetNumberer(SheetNames names, const SheetTags &tags) : m_names(std::move(names)), m_tags(tags)
    {
        for (std::size_t i = 0; i < tags.size(); ++i)
            m_tagsByName[qString(tags[i].name)].push_back(i);
    }

    /// For names that hold their tags. Nothing if they hold none, or their numbers do not suit them.
    std::optional<SheetNumbering> byTags() const
    {
        if (std::ranges::all_of(m_names, &QString::isEmpty, &AsepriteName::tag))
            return std::nullopt;
        for (const qint64 first : {0, 1}) {
            if (auto sheet = countingWithinTags(first))
                return withOwners(std::move(*sheet));
            if (countsWholeSprites(first))
                return withOwners(countingSprites(first));
        }
        return std::nullopt;
    }

    /// Nothing if the tags fit no sprite.
    std::optional<SheetNumbering> byNumbers() const { return withOwners(countingSprites(firstNumber())); }

    bool hasDefaultNames() const { return m_names.front().hasDefaultEnding; }

private:
    /// What the format calls a sprite's frame 0.
    qint64 firstNumber() const
    {
        std::set<qint64> numbers;
        for (const SheetCount &count : countsOf(m_names, false))
            numbers.insert(count.number);
        const qint64 lowest = *numbers.begin();
        const qint64 highest = *numbers.rbegin();
        if (hasDefaultNames() || lowest == 0 || std::cmp_greater(scopeOf(m_tags), highest))
            return 0;
        const bool hasGaps = highest - lowest >= std::ssize(numbers);
        return !hasGaps && std::cmp_less_equal(scopeOf(m_tags), numbers.size()) ? lowest : 1;
    }

    bool countsWholeSprites(qint64 first) const
    {
        const auto liesInItsTag = [&](const AsepriteName &name) {
            const qint64 frame = name.number.value_or(-1) - first;
            const auto holds = [&](std::size_t tag) {
                return std::cmp_greater_equal(frame, m_tags[tag].from) && std::cmp_less_equal(frame, m_tags[tag].to);
            };
            return frame >= 0 && (name.tag.isEmpty() || std::ranges::any_of(m_tagsByName.at(name.tag), holds));
        };
        return std::ranges::all_of(m_names, liesInItsTag);
    }

    SheetNumbering countingSprites(qint64 first) const
    {
        SheetNumbering sheet;
        std::map<std::pair<QString, std::size_t>, std::size_t> sprites;
        const std::vector<SheetCount> counts = countsOf(m_names, false);
        for (std::size_t i = 0; i < m_names.size(); ++i) {
            const AsepriteName &name = m_names[i];
            // Two layers of a sprite may have one name.
            const std::size_t round = name.layer.isEmpty() || name.title.isEmpty() ? counts[i].round : 0;
            const auto [sprite, isNew] = sprites.try_emplace({name.title, round}, sprites.size());
            if (isNew)
                sheet.titles << name.title;
            sheet.entries.push_back(
                {sprite->second, static_cast<std::size_t>(counts[i].number - first), {}, name.layer});
        }
        return sheet;
    }

    std::optional<SheetNumbering> countingWithinTags(qint64 first) const
    {
        SheetNumbering sheet;
        sheet.hasOnlyTags = m_names.front().hasMarkedTag;
        std::map<QString, std::size_t> sprites;
        // The nth run of frames that bears a tag's name is of the nth tag of that name.
        std::map<QString, std::map<std::pair<QString, std::size_t>, std::size_t>> runs;
        const std::vector<SheetCount> counts = countsOf(m_names, true);
        for (std::size_t i = 0; i < m_names.size(); ++i) {
            const AsepriteName &name = m_names[i];
            if (counts[i].number < first)
                return std::nullopt;
            const auto [sprite, isNew] = sprites.try_emplace(name.title, sprites.size());
            if (isNew)
                sheet.titles << name.title;
            SheetNumbering::Entry entry{
                sprite->second, static_cast<std::size_t>(counts[i].number - first), {}, name.layer};
            if (!name.tag.isEmpty()) {
                auto &ofTag = runs[name.tag];
                const std::size_t nth = ofTag.try_emplace({name.title, counts[i].round}, ofTag.size()).first->second;
                const std::vector<std::size_t> &candidates = m_tagsByName.at(name.tag);
                const std::size_t tag = candidates[std::min(nth, candidates.size() - 1)];
                if (entry.frame >= lengthOf(m_tags[tag]))
                    return std::nullopt;
                entry.tag = tag;
                entry.frame += m_tags[tag].from;
            }
            sheet.entries.push_back(std::move(entry));
        }
        return sheet;
    }

    /// For each tag, the sprites that names give it: those whose frames bear its name, or whose title it starts with.
    std::map<std::size_t, std::set<std::size_t>> namedOwners(const SheetNumbering &sheet) const
    {
        std::map<std::size_t, std::set<std::size_t>> owners;
        for (std::size_t i = 0; i < m_names.size(); ++i) {
            const SheetNumbering::Entry &entry = sheet.entries[i];
            if (entry.tag)
                owners[*entry.tag].insert(entry.sprite);
            else if (!m_names[i].tag.isEmpty() && m_tagsByName.at(m_names[i].tag).size() == 1)
                owners[m_tagsByName.at(m_names[i].tag).front()].insert(entry.sprite);
        }
        std::map<QString, std::size_t> sprites;
        for (qsizetype i = 0; i < sheet.titles.size(); ++i)
            sprites.emplace(sheet.titles[i], static_cast<std::size_t>(i));
        for (std::size_t tag = 0; tag < m_tags.size(); ++tag) {
            const QString name = qString(m_tags[tag].name).left(256);
            for (qsizetype end = name.size() - 1; end > 0 && !owners.contains(tag); --end) {
                if (!name[end].isLetterOrNumber() && sprites.contains(name.first(end)))
                    owners[tag].insert(sprites[name.first(end)]);
            }
        }
        return owners;
    }

    std::optional<SheetNumbering> withOwners(SheetNumbering sheet) const
    {
        sheet.tagOwners.resize(m_tags.size());
        if (sheet.titles.size() == 1)
            return sheet;
        std::vector<std::size_t> lastFrames(static_cast<std::size_t>(sheet.titles.size()));
        for (const SheetNumbering::Entry &entry : sheet.entries)
            lastFrames[entry.sprite] = std::max(lastFrames[entry.sprite], entry.frame);
        const auto named = namedOwners(sheet);
        const auto owners = ownersOfTags(m_tags, lastFrames.size(), [&](std::size_t tag, std::size_t sprite) {
            const auto found = named.find(tag);
            return found != named.end() ? found->second.contains(sprite)
                                        : sheet.hasOnlyTags || m_tags[tag].to <= lastFrames[sprite];
        });
        if (!owners)
            return std::nullopt;
        sheet.tagOwners = owners->sprites;
        if (owners->isGuess)
            sheet.warning = guessWarning(Text::tr("It holds several sprites, and does not say whose each tag is."));
        return sheet;
    }

    SheetNames m_names;
    const SheetTags &m_tags;
    std::map<QString, std::vector<std::size_t>> m_tagsByName;
};

SheetNumbering inListOrder(std::size_t count, const SheetTags &tags, const QString &warning)
{
    SheetNumbering sheet{{}, {QString()}, std::vector<std::size_t>(tags.size()), false, warning};
    for (std::size_t i = 0; i < count; ++i)
        sheet.entries.push_back({0, i});
    return sheet;
}

/// As Split Tags lists them, for names that tell nothing. Nothing unless the tags hold exactly `count` frames.
std::optional<SheetNumbering> tagAfterTag(std::size_t count, const SheetTags &tags)
{
    SheetNumbering sheet =
        inListOrder(0, tags, guessWarning(Text::tr("Its frames were taken to be listed tag by tag.")));
    for (std::size_t tag = 0; tag < tags.size(); ++tag) {
        if (sheet.entries.size() + lengthOf(tags[tag]) > count)
            return std::nullopt;
        for (std::size_t frame = tags[tag].from; frame <= tags[tag].to; ++frame)
            sheet.entries.push_back({0, frame, tag});
    }
    return sheet.entries.size() == count ? std::optional(sheet) : std::nullopt;
}

/// For one sprite whose tags reach past its frames: these are a range of them, which is numbered from 0 all the same.
SheetNumbering asRangeOfFrames(SheetNumbering sheet, const SheetTags &tags, std::size_t frameCount)
{
    const auto isAsLong = [&](const Timeline::Range &tag) { return lengthOf(tag) == frameCount; };
    if (std::ranges::count_if(tags, isAsLong) != 1) {
        sheet.warning = guessWarning(Text::tr("Only some frames were exported, and were taken to be the first."));
        return sheet;
    }
    const Timeline::Range &tag = *std::ranges::find_if(tags, isAsLong);
    for (SheetNumbering::Entry &entry : sheet.entries)
        entry.frame += tag.from;
    sheet.hasOnlyTags = true;
    sheet.warning = guessWarning(
        Text::tr("Only some frames were exported, and were taken to be those of \"%1\".").arg(qString(tag.name)));
    return sheet;
}

/// From 1.2.14, some versions before 1.3 moved the tags up over the empty frames that they left out.
bool mayCloseGaps(const QString &version)
{
    const QVersionNumber number = QVersionNumber::fromString(version);
    return number >= QVersionNumber(1, 2, 14) && number < QVersionNumber(1, 3);
}

/// Checks the numbering of a single sprite against its tags.
SheetNumbering reconciled(SheetNumbering sheet, const SheetTags &tags, bool hasDefaultNames, const QString &version)
{
    std::set<std::size_t> frames;
    for (const SheetNumbering::Entry &entry : sheet.entries)
        frames.insert(entry.frame);
    const std::size_t count = sheet.entries.size();
    const bool hasGaps = *frames.rbegin() >= frames.size();
    if (!hasGaps && scopeOf(tags) > frames.size())
        return tagAfterTag(count, tags).value_or(asRangeOfFrames(std::move(sheet), tags, frames.size()));
    if (!hasGaps || tags.empty() || scopeOf(tags) > count || frames.size() < count)
        return sheet;

    // The tags fit both the frames' numbers and their places in the list.
    const auto hasNoFrames = [&](const Timeline::Range &tag) {
        return frames.lower_bound(tag.from) == frames.upper_bound(tag.to);
    };
    const bool countsList =
        mayCloseGaps(version) ? scopeOf(tags) == count : !hasDefaultNames && std::ranges::any_of(tags, hasNoFrames);
    if (countsList)
        return inListOrder(count, tags, guessWarning(Text::tr("Its tags were taken to count only the listed frames.")));
    if (mayCloseGaps(version) || !hasDefaultNames)
        sheet.warning = guessWarning(Text::tr("Its tags were taken to count the frames that were left out as well."));
    return sheet;
}

} // namespace

SheetNumbering numberSheet(const QStringList &names, AsepriteWords words, const std::vector<Timeline::Range> &tags,
                           const QString &version)
{
    words.hasSeveralSprites = !isTagOrderOfOneSprite(tags);
    const SheetNumberer untagged(splitAsepriteNames(names, words), tags);
    for (const Timeline::Range &tag : tags)
        words.tags << qString(tag.name);
    if (auto sheet = SheetNumberer(splitAsepriteNames(names, words), tags).byTags())
        return std::move(*sheet);

    const auto count = static_cast<std::size_t>(names.size());
    if (auto sheet = untagged.byNumbers())
        return sheet->titles.size() > 1 ? std::move(*sheet)
                                        : reconciled(std::move(*sheet), tags, untagged.hasDefaultNames(), version);
    return tagAfterTag(count, tags)
        .value_or(inListOrder(
            count, tags,
            guessWarning(Text::tr("Its tags do not suit its frames' names, and were taken to count the list."))));
}

} // namespace fliptween
