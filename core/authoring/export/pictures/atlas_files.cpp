#include "authoring/export/pictures/atlas_files.h"

#include "authoring/export/pages.h"
#include "authoring/export/pictures/png_series.h"
#include "authoring/export/writers.h"
#include "authoring/files/file_name.h"
#include "authoring/files/text.h"
#include "runtime/json/object_writer.h"

#include <QRegularExpression>

namespace fliptween {
namespace {

std::string pointJson(Vec2 point)
{
    return ObjectWriter().add("x", point.x).add("y", point.y).finish();
}

std::string sizeJson(int width, int height)
{
    return ObjectWriter().add("w", width).add("h", height).finish();
}

std::string boxJson(Vec2 corner, Vec2 size)
{
    return ObjectWriter().add("x", corner.x).add("y", corner.y).add("w", size.x).add("h", size.y).finish();
}

/// An object with a line for each member.
class Block {
public:
    explicit Block(std::size_t indent) : m_start('\n' + std::string(indent, ' ')), m_separator(',' + m_start + "  ") {}
    Q_DISABLE_COPY_MOVE(Block)
    ~Block() = default;

    ObjectWriter *operator->() { return &m_members; }
    std::string finish()
    {
        const std::string &members = m_members.members({});
        return members.empty() ? "{}" : '{' + m_start + "  " + members + m_start + '}';
    }

private:
    std::string m_start;
    std::string m_separator;
    ObjectWriter m_members{m_start.size() + 1, m_separator};
};

std::string entryJson(ObjectWriter json, const Atlas::Entry &entry)
{
    const Frame &frame = entry.frame;
    const PixelPair full = frame.fullSize();
    const Vec2 size = frame.uprightSize().toVec2();
    const Vec2 pivot = frame.pivotOrCentre();
    json.raw("frame", boxJson(PixelPair{frame.rect.x, frame.rect.y}.toVec2(), size))
        .add("rotated", false)
        .add("trimmed", full != frame.uprightSize())
        .raw("spriteSourceSize", boxJson(frame.offset.toVec2(), size))
        .raw("sourceSize", sizeJson(full.x, full.y))
        .raw("anchor", pointJson({pivot.x / full.x, pivot.y / full.y}));
    if (entry.duration)
        json.add("duration", std::round(*entry.duration * 1e9) / 1e6);
    json.add("name", entry.shows).addUnless("events", entry.events);

    ObjectWriter points;
    for (const NamedPoint &point : frame.points)
        points.raw(point.name, pointJson(point.position));
    if (!frame.points.empty())
        json.raw("points", points.finish());
    ObjectWriter boxes;
    for (const NamedBox &box : frame.boxes)
        boxes.raw(box.name, boxJson(box.position, box.size));
    if (!frame.boxes.empty())
        json.raw("boxes", boxes.finish());
    return json.finish();
}

std::string tagJson(ObjectWriter json, const Atlas::Tag &tag)
{
    json.add("name", tag.name)
        .add("from", static_cast<int>(tag.first))
        .add("to", static_cast<int>(tag.first + tag.count - 1))
        .add("direction", std::string_view("forward"));
    // Text, as Aseprite writes it.
    return json.addUnless("repeat", std::to_string(tag.repeat), "0").finish();
}

/// Phaser's form for several pages.
void addTextures(Block &json, const Atlas &atlas, const QStringList &images)
{
    std::vector<std::vector<const Atlas::Entry *>> onPage(atlas.pages.size());
    for (const Atlas::Entry &entry : atlas.entries)
        onPage[entry.page].push_back(&entry);
    std::size_t page = 0;
    json->lines("textures", images, [&](ObjectWriter texture, const QString &image) {
        texture.add("image", image.toStdString())
            .raw("size", sizeJson(atlas.pages[page].width(), atlas.pages[page].height()));
        return texture
            .lines("frames", onPage[page++],
                   [](ObjectWriter frame, const Atlas::Entry *entry) {
                       return entryJson(frame.add("filename", entry->frame.name), *entry);
                   })
            .finish();
    });
}

std::string atlasJson(const Atlas &atlas, const QStringList &images)
{
    Block json(0);
    Block meta(2);
    // At any other scale PixiJS would shrink the sprites again, and Phaser would not.
    meta->add("app", std::string_view("Fliptween")).add("scale", std::string_view("1"));
    if (images.size() == 1) {
        Block frames(2);
        for (const Atlas::Entry &entry : atlas.entries)
            frames->raw(entry.frame.name, entryJson(ObjectWriter(), entry));
        json->raw("frames", frames.finish());
        meta->add("image", images.front().toStdString())
            .raw("size", sizeJson(atlas.pages.front().width(), atlas.pages.front().height()));
    } else {
        addTextures(json, atlas, images);
    }

    Block animations(2);
    Block repeats(4);
    for (const Atlas::Tag &tag : atlas.tags) {
        std::vector<std::string> names;
        for (const Atlas::Entry &entry : std::span(atlas.entries).subspan(tag.first, tag.count))
            names.push_back(entry.frame.name);
        animations->add(tag.name, names);
        repeats->add(tag.name, tag.repeat);
    }
    meta->raw("repeat", repeats.finish());
    // A tag counts frames in the file's order, which several pages may break.
    if (std::ranges::is_sorted(atlas.entries, {}, &Atlas::Entry::page))
        meta->lines("frameTags", atlas.tags, tagJson);
    json->raw("animations", animations.finish()).raw("meta", meta.finish());
    return json.finish() + '\n';
}

} // namespace

void Atlas::addStep(Entry entry)
{
    entry.frame.name = std::to_string(entries.size());
    entries.push_back(std::move(entry));
    ++tags.back().count;
}

void checkFitsPage(const ExportJob &job, const QString &what, QSizeF size)
{
    const AtlasOptions &options = job.options.atlas;
    size += QSizeF(2, 2) * options.extrusion;
    if (std::max(size.width(), size.height()) > options.maxSize) {
        refuse(job, Text::tr("%4 needs %1 × %2 pixels, and the largest side of a page is set to %3")
                        .arg(size.width(), 0, 'f', 0)
                        .arg(size.height(), 0, 'f', 0)
                        .arg(options.maxSize)
                        .arg(what));
    }
}

void writeAtlasFiles(ExportJob &job, const Atlas &atlas, const Progress &progress,
                     const std::function<QImage(std::size_t, const Progress &)> &draw)
{
    const QFileInfo output(job.output);
    const bool namesPage = output.suffix().compare("png", Qt::CaseInsensitive) == 0;
    const QString json = namesPage ? output.completeBaseName() + ".json" : output.fileName();
    // Both engines read a page's name as part of a URL.
    const QString stem = safeFileName(QFileInfo(json).completeBaseName()).replace('#', '_').replace('%', '_');

    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    const QSize largest = std::ranges::max(atlas.pages, {}, [](QSize size) { return size.width() * size.height(); });
    PngSeries pages(batch, "pages of " + json, threadsForPictures(job.threads, largest));
    QStringList images;
    for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
        images << pageFile(stem, page);
        pages.add(images.back(), [image = draw(page, progress.part(page, atlas.pages.size()))]() mutable {
            return std::move(image); // A copy would be made whole when it is marked.
        });
    }
    pages.finish(QRegularExpression('^' + QRegularExpression::escape(stem) + R"(-\d+\.png$)"));
    batch.add(json, QByteArray::fromStdString(atlasJson(atlas, images)));
    deliver(job, batch);
    if (images.size() > 1) {
        job.warnings << Text::tr("It takes %1 pages, so the JSON lists them under \"textures\", as a multi-atlas. "
                                 "A game loads that with other code than a single page.")
                            .arg(images.size());
    }
}

} // namespace fliptween
