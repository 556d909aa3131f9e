#include "authoring/files/read_file.h"
#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/common/slice_sprites.h"
#include "authoring/render/images.h"

#include <QDir>

#include <unordered_map>
#include <unordered_set>

namespace fliptween {
namespace {

/// Data files by their paths, in an order that does not depend on which of them was opened.
using Packs = std::map<QString, AtlasData, decltype(&isNaturallyBefore)>;

/// The file that `dataFile` means by `named`, which may be a path on its author's machine, in
/// another case. Empty if there is none.
QString findBeside(const QString &dataFile, QString named)
{
    const QDir folder = QFileInfo(dataFile).absoluteDir();
    const QString base = named.replace('\\', '/').section('/', -1);
    // A copy of a folder should use its own images, although the original's path still holds.
    for (const QString &path : {QDir::isAbsolutePath(named) ? base : named, base, named}) {
        if (const QFileInfo info(folder, path); info.isFile())
            return QDir::cleanPath(info.absoluteFilePath());
    }
    for (const QString &entry : folder.entryList(QDir::Files)) {
        if (entry.compare(base, Qt::CaseInsensitive) == 0)
            return folder.filePath(entry);
    }
    return {};
}

QString findPageImage(const QString &dataFile, const QString &named, bool isOnlyPage)
{
    QString found = findBeside(dataFile, named);
    // A compressed texture has two extensions, as in `.pvr.ccz`.
    const QFileInfo image(QString(named).replace('\\', '/'));
    QStringList stems{image.completeBaseName(), image.baseName()};
    if (isOnlyPage)
        stems << QFileInfo(dataFile).completeBaseName() << QFileInfo(dataFile).baseName();
    for (const QString &stem : stems) {
        for (const char *extension : {".png", ".webp", ".jpg", ".jpeg", ".bmp"}) {
            if (found.isEmpty())
                found = findBeside(dataFile, stem + extension);
        }
    }
    if (found.isEmpty()) {
        fail(Text::tr("its image \"%1\" was not found")
                 .arg(named.isEmpty() ? QFileInfo(dataFile).completeBaseName() + ".png" : named));
    }
    return found;
}

Packs readPacks(const QString &first, const Progress &progress)
{
    Packs packs(isNaturallyBefore);
    QSet<QString> seen;
    for (QStringList waiting{first}; !waiting.isEmpty();) {
        progress.report(packs.size(), packs.size() + static_cast<std::size_t>(waiting.size()));
        const QString file = waiting.takeFirst();
        const QString identity = QFileInfo(file).canonicalFilePath();
        if (seen.contains(identity))
            continue;
        seen << identity;
        const QByteArray bytes = readFile(file);
        packs[file] = readingIn(file, [&] { return parseAtlas(bytes); });
        for (const QString &named : std::as_const(packs[file].related)) {
            waiting << findBeside(file, named);
            if (waiting.back().isEmpty())
                fail(file, Text::tr("its related file \"%1\" was not found").arg(named));
        }
    }
    return packs;
}

std::optional<PixelRect> transparentPixelOf(const QImage &image)
{
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (qAlpha(image.pixel(x, y)) == 0)
                return PixelRect{x, y, 1, 1};
        }
    }
    return std::nullopt;
}

/// Gathers the packs of one atlas.
class AtlasJoiner {
public:
    explicit AtlasJoiner(const std::string &name) { m_art.name = name; }

    void addPack(const QString &file, const AtlasData &data, const Progress &progress)
    {
        std::vector<std::size_t> pages;
        for (const QString &named : data.images) {
            progress.report(std::ssize(pages), static_cast<std::ptrdiff_t>(data.images.size()));
            pages.push_back(pageFor(findPageImage(file, named, data.images.size() == 1)));
        }
        const std::size_t first = m_art.sprites.size();
        checkFrameCount(first + data.sprites.size());
        for (const Art::Sprite &sprite : data.sprites)
            addSprite({pages[sprite.page], sprite.frame});
        m_art.warnings << data.warnings;
        if (!data.stacks.empty())
            mergeLayers(data.stacks, first, progress);
        if (cutSliceSprites(m_art, data.timeline)) {
            m_all.moments.resize(m_art.sprites.size());
            return;
        }
        data.timeline.applyTo(m_art, first);
        m_all.moments.insert(m_all.moments.end(), data.timeline.moments.begin(), data.timeline.moments.end());
        m_sequences.insert(m_sequences.end(), data.sequences.begin(), data.sequences.end());
    }

    Art finish()
    {
        addSequences();
        const auto isTimed = [](const Timeline::Moment &moment) { return moment.duration > 0; };
        if (m_art.tags.empty() && std::ranges::any_of(m_all.moments, isTimed))
            m_art.tags.push_back(m_all.whole(m_art.name));
        m_art.warnings.removeDuplicates();
        return std::move(m_art);
    }

private:
    std::size_t pageFor(const QString &image)
    {
        const auto [known, isNew] = m_pages.try_emplace(QFileInfo(image).canonicalFilePath(), m_art.pages.size());
        if (isNew)
            m_art.pages.push_back({image, readImage(image)});
        return known->second;
    }

    /// A frame needs a pixel, so a blank one borrows a transparent one: from its page, or else from a new one.
    std::pair<std::size_t, PixelRect> blankPixelFor(std::size_t page)
    {
        if (!m_blanks.contains(page)) {
            const std::optional<PixelRect> own = transparentPixelOf(m_art.pages[page].pixels);
            m_blanks[page] = {own ? page : m_art.pages.size(), own.value_or(PixelRect{0, 0, 1, 1})};
            if (!own)
                m_art.pages.push_back({{}, blankCanvas({1, 1})});
        }
        return m_blanks[page];
    }

    /// Replaces the sprites from `first` on. Their pages stay, so that an import knows those images to be read.
    void mergeLayers(const std::vector<AtlasData::Stack> &stacks, std::size_t first, const Progress &progress)
    {
        PageMaker maker;
        std::size_t drawn = 0;
        for (const AtlasData::Stack &stack : stacks) {
            progress.report(0, 0);
            QImage merged;
            for (const auto &[index, mode] : stack.layers) {
                const Art::Sprite &layer = m_art.sprites[first + index];
                const QSize size = merged.size().expandedTo({layer.frame.fullSize().x, layer.frame.fullSize().y});
                checkCanvas(size, ++drawn);
                merged = merged.isNull() ? blankCanvas(size) : merged.copy({{}, size});
                QImage pixels = frameImage(m_art.pages[layer.page].pixels, layer.frame).copy(merged.rect());
                // The layer's opacity is in its pixels already.
                std::ranges::transform(
                    pixelsOf(merged), pixelsOf(pixels), pixelsOf(merged).begin(),
                    [how = mode](QRgb under, QRgb over) { return blendPixel(under, over, how, 255); });
            }
            maker.add(stack.name, merged);
        }
        m_art.sprites.resize(first);
        maker.finish(m_art);
        m_art.source.kind = SourceKind::Layers;
    }

    void addSprite(Art::Sprite sprite)
    {
        Frame &frame = sprite.frame;
        if (frame.rect.width == 0 || frame.rect.height == 0) {
            std::tie(sprite.page, frame.rect) = blankPixelFor(sprite.page);
            frame.offset = {};
        }
        const Art::Page &page = m_art.pages[sprite.page];
        if (!page.pixels.rect().contains(toQRect(frame.rect))) {
            fail(Text::tr("frame \"%1\" reaches outside %2, which is %3 × %4")
                     .arg(qString(frame.name), QFileInfo(page.file).fileName(), QString::number(page.pixels.width()),
                          QString::number(page.pixels.height())));
        }
        m_art.sprites.push_back(std::move(sprite));
    }

    /// Where a tag has the same name, it is used instead, as it also has a direction and a repeat count.
    void addSequences()
    {
        std::unordered_map<std::string_view, std::size_t> sprites;
        for (std::size_t i = 0; i < m_art.sprites.size(); ++i)
            sprites.emplace(m_art.sprites[i].frame.name, i);
        std::unordered_set<std::string> taken;
        for (const Art::Tag &tag : m_art.tags)
            taken.insert(tag.name);
        std::size_t entries = 0;
        for (const AtlasData::Sequence &sequence : m_sequences) {
            if (!taken.insert(sequence.name).second)
                continue;
            Art::Tag tag{sequence.name, {}};
            for (const std::string &name : sequence.frames) {
                const auto found = sprites.find(name);
                if (found == sprites.end())
                    continue;
                tag.steps.push_back(m_all.step(found->second));
                entries += 1 + tag.steps.back().events.size();
                checkTagEntries(entries);
            }
            if (tag.steps.size() < sequence.frames.size()) {
                m_art.warnings
                    << Text::tr("The animation \"%1\" names frames that the atlas lacks.").arg(qString(sequence.name));
            }
            if (!tag.steps.empty())
                m_art.tags.push_back(std::move(tag));
        }
    }

    Art m_art;
    Timeline m_all;
    std::vector<AtlasData::Sequence> m_sequences;
    std::map<QString, std::size_t> m_pages;
    std::map<std::size_t, std::pair<std::size_t, PixelRect>> m_blanks;
};

} // namespace

Art readAtlas(const QString &file, const std::string &name, const Progress &progress)
{
    const Packs packs = readPacks(file, progress.part(0, 2));
    const Progress joining = progress.part(1, 2);
    AtlasJoiner joiner(name);
    std::size_t done = 0;
    for (const auto &pack : packs)
        readingIn(pack.first, [&] { joiner.addPack(pack.first, pack.second, joining.part(done++, packs.size())); });
    return readingIn(file, [&] { return joiner.finish(); });
}

} // namespace fliptween
