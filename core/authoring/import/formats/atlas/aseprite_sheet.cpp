#include "authoring/import/formats/atlas/aseprite_sheet.h"

#include "authoring/files/text.h"
#include "authoring/import/formats/atlas/aseprite_numbering.h"
#include "authoring/import/formats/atlas/aseprite_owners.h"
#include "authoring/import/formats/common/inner_tags.h"

#include <QSet>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace fliptween {
namespace {

SheetNumbering numberingOf(const AtlasData &data, const AsepriteMeta &meta)
{
    QStringList names;
    for (const Art::Sprite &sprite : data.sprites)
        names << qString(sprite.frame.name);
    AsepriteWords words;
    for (const AsepriteMeta::Layer &layer : meta.layers) {
        words.layers << layer.name;
        words.groups << layer.group;
    }
    // A group is listed as a layer, but never exported as one.
    const QSet<QString> groups(words.groups.begin(), words.groups.end());
    words.layers.removeIf([&](const QString &name) { return groups.contains(name); });
    return numberSheet(names, words, data.timeline.ranges, meta.version);
}

class SheetRenumberer {
public:
    SheetRenumberer(AtlasData &data, const AsepriteMeta &meta)
        : m_data(data), m_meta(meta), m_sheet(numberingOf(data, meta)), m_given(std::exchange(data.timeline, {})),
          m_shown(static_cast<std::size_t>(m_sheet.titles.size()))
    {}

    void run()
    {
        addFrames();
        addTags();
        addSlices();
        addEvents();
        if (!m_sheet.warning.isEmpty())
            m_data.warnings << m_sheet.warning;
    }

private:
    /// From a sprite's frames to the import's. Split tags that overlap show a frame several times.
    using Shown = std::multimap<std::size_t, std::size_t>;

    void addFrames()
    {
        std::map<std::tuple<std::size_t, std::size_t, std::optional<std::size_t>>, std::size_t> known;
        std::vector<std::vector<std::size_t>> stacks;
        for (std::size_t i = 0; i < m_sheet.entries.size(); ++i) {
            const SheetNumbering::Entry &entry = m_sheet.entries[i];
            const auto [found, isNew] = known.try_emplace({entry.sprite, entry.frame, entry.tag}, stacks.size());
            if (!isNew && !entry.layer.isEmpty()) {
                stacks[found->second].push_back(i);
                continue;
            }
            m_shown[entry.sprite].emplace(entry.frame, stacks.size());
            m_frames.push_back(entry);
            m_data.timeline.moments.push_back(m_given.moments[i]);
            stacks.push_back({i});
        }
        if (stacks.size() == m_sheet.entries.size())
            return;
        indexLayers();
        for (std::size_t i = 0; i < stacks.size(); ++i)
            m_data.stacks.push_back(stackOf(m_frames[i], stacks[i]));
        if (m_meta.layers.empty())
            m_data.warnings << Text::tr("Its layers are not listed, and were stacked in the order of its frames.");
    }

    void indexLayers()
    {
        for (const AsepriteMeta::Layer &layer : m_meta.layers) {
            m_layers.try_emplace(layer.name, static_cast<int>(m_layers.size()), layer.mode);
            for (const AsepriteMeta::Cel &cel : layer.cels)
                m_zIndexes[{layer.name, cel.frame}] = cel.zIndex;
        }
        for (const SheetNumbering::Entry &entry : m_sheet.entries)
            m_layers.try_emplace(entry.layer, static_cast<int>(m_layers.size()), BlendMode::Normal);
    }

    AtlasData::Stack stackOf(const SheetNumbering::Entry &frame, std::vector<std::size_t> entries)
    {
        // Aseprite lists each sprite's layers from the bottom, but a tool may have sorted the list.
        std::ranges::stable_sort(entries, {}, [&](std::size_t entry) {
            const QString &layer = m_sheet.entries[entry].layer;
            const qint64 zIndex = m_zIndexes[{layer, frame.frame}];
            return std::pair(m_layers[layer].first + zIndex, zIndex);
        });
        const QString &title = m_sheet.titles[static_cast<qsizetype>(frame.sprite)];
        AtlasData::Stack stack{(title.isEmpty() ? "" : title.toStdString() + '_') + std::to_string(frame.frame)};
        for (const std::size_t entry : entries)
            stack.layers.push_back({entry, m_layers[m_sheet.entries[entry].layer].second});
        return stack;
    }

    void addTags()
    {
        std::vector<std::vector<Timeline::Range>> tags(m_shown.size());
        std::vector<std::vector<std::size_t>> indexes(m_shown.size());
        for (std::size_t tag = 0; tag < m_given.ranges.size(); ++tag) {
            tags[m_sheet.tagOwners[tag]].push_back(m_given.ranges[tag]);
            indexes[m_sheet.tagOwners[tag]].push_back(tag);
        }
        for (std::size_t i = 0; i < m_frames.size(); ++i) {
            if (const auto tag = m_frames[i].tag)
                m_shownForTag[*tag].emplace(m_frames[i].frame, i);
        }
        for (std::size_t sprite = 0; sprite < m_shown.size(); ++sprite) {
            InnerTags inner(tags[sprite]);
            for (const std::size_t tag : indexes[sprite])
                addTag(tag, inner);
            if (tags[sprite].empty() && m_shown.size() > 1 && m_shown[sprite].size() > 1)
                addWholeSprite(sprite);
        }
    }

    void addTag(std::size_t index, InnerTags &inner)
    {
        Timeline::Range tag = m_given.ranges[index];
        const Shown &ofSprite = m_shown[m_sheet.tagOwners[index]];
        const Shown &ofTag = m_shownForTag[index];
        const std::size_t wantedEnd = std::exchange(tag.to, std::min(tag.to, ofSprite.rbegin()->first));
        bool hasGaps = false;
        for (const std::size_t frame : inner.framesOf(tag)) {
            checkTagEntries(++m_listed);
            const Shown &shown = ofTag.contains(frame) ? ofTag : ofSprite;
            if (shown.contains(frame))
                tag.frames.push_back(shown.lower_bound(frame)->second);
            else
                hasGaps = true;
        }
        const bool isCutShort = tag.to < wantedEnd;
        const QString name = qString(tag.name);
        if (tag.frames.empty() || (m_sheet.hasOnlyTags && ofTag.empty() && (hasGaps || isCutShort))) {
            m_data.warnings
                << Text::tr("The frames of the tag \"%1\" are not on the sheet, so it was left out.").arg(name);
            return;
        }
        if (hasGaps || isCutShort)
            m_data.warnings << Text::tr("The tag \"%1\" plays without the frames that the sheet lacks.").arg(name);
        m_data.timeline.ranges.push_back(std::move(tag));
    }

    void addWholeSprite(std::size_t sprite)
    {
        Timeline::Range tag{m_sheet.titles[static_cast<qsizetype>(sprite)].toStdString()};
        for (const auto &[frame, shownAs] : m_shown[sprite])
            tag.frames.push_back(shownAs);
        m_data.timeline.ranges.push_back(std::move(tag));
    }

    void addSlices()
    {
        QStringList names;
        for (const Timeline::Slice &slice : m_given.slices)
            names << qString(slice.name);
        const Owners owners = ownersOfNames(names, m_shown.size());
        if (owners.isGuess)
            warnOfOwners(Text::tr("slices"));
        // Each sprite's `hit` is the same box to a game, while two of one sprite are not.
        std::map<std::pair<std::size_t, std::string>, int> repeats;
        std::map<std::pair<std::string, int>, std::size_t> joined;
        for (std::size_t i = 0; i < m_given.slices.size(); ++i) {
            const Timeline::Slice &slice = m_given.slices[i];
            const std::size_t sprite = owners.sprites[i];
            const auto [found, isNew] =
                joined.try_emplace({slice.name, repeats[{sprite, slice.name}]++}, joined.size());
            checkSliceCount(joined.size(), m_frames.size());
            if (isNew)
                m_data.timeline.slices.push_back({slice.name});
            auto &keys = m_data.timeline.slices[found->second].keys;
            for (const auto &[frame, shownAs] : m_shown[sprite]) {
                const auto after = slice.keys.upper_bound(frame);
                keys[shownAs] = after == slice.keys.begin() ? Timeline::SliceKey{} : std::prev(after)->second;
                keys.try_emplace(shownAs + 1); // The next frame may be another sprite's.
            }
        }
    }

    void addEvents()
    {
        QStringList names;
        for (const AsepriteMeta::Layer &layer : m_meta.layers)
            names << layer.name;
        Owners owners = ownersOfNames(names, m_shown.size());
        if (m_meta.layers.size() == m_shown.size()) { // Every sprite has a layer.
            std::iota(owners.sprites.begin(), owners.sprites.end(), 0);
            owners.isGuess = false;
        }
        // Aseprite 1.2 lists a layer again for each split tag.
        std::set<std::tuple<std::size_t, QString, std::size_t, QString>> seen;
        for (std::size_t i = 0; i < m_meta.layers.size(); ++i) {
            for (const AsepriteMeta::Cel &cel : m_meta.layers[i].cels) {
                if (!seen.emplace(owners.sprites[i], m_meta.layers[i].name, cel.frame, cel.userData).second)
                    continue;
                for (auto [at, end] = m_shown[owners.sprites[i]].equal_range(cel.frame); at != end; ++at)
                    m_data.timeline.addEvents(at->second, cel.userData);
            }
        }
        if (owners.isGuess && m_data.timeline.eventCount > 0)
            warnOfOwners(Text::tr("events"));
    }

    void warnOfOwners(const QString &things)
    {
        m_data.warnings << Text::tr("It holds several sprites, and does not say whose its %1 are: they were given to "
                                    "the first. To be sure, import each Aseprite file itself.")
                               .arg(things);
    }

    AtlasData &m_data;
    const AsepriteMeta &m_meta;
    SheetNumbering m_sheet;
    /// As the file gave it.
    Timeline m_given;
    /// For each sprite.
    std::vector<Shown> m_shown;
    std::map<std::size_t, Shown> m_shownForTag;
    /// What each frame of the import shows.
    std::vector<SheetNumbering::Entry> m_frames;
    /// Each layer's height in the stack, and its blend mode.
    std::map<QString, std::pair<int, BlendMode>> m_layers;
    /// By layer and frame.
    std::map<std::pair<QString, std::size_t>, int> m_zIndexes;
    std::size_t m_listed = 0;
};

} // namespace

void renumberAsepriteSheet(AtlasData &data, const AsepriteMeta &meta)
{
    if (!data.sprites.empty())
        SheetRenumberer(data, meta).run();
}

} // namespace fliptween
