#include "authoring/export/godot/textures.h"

#include "authoring/export/godot/kept_pages.h"
#include "authoring/export/pages.h"

#include <QFileInfo>

#include <cmath>

namespace fliptween::godot {

SpritePages writeSpritePages(ExportJob &job, const QString &stem, const Dialect &dialect, OutputBatch &batch,
                             const Progress &progress)
{
    std::vector<SpritePicture> pictures;
    // Each frame, with the index of its picture. Those cut from the same pixels share one.
    FramePictures frames;
    for (const Sheet &sheet : job.project.sheets) {
        std::map<std::tuple<int, int, int, int, Rotation>, std::size_t> known;
        for (const Frame &frame : sheet.frames) {
            const auto [x, y, width, height] = frame.rect;
            const auto [place, isNew] = known.try_emplace({x, y, width, height, frame.rotated}, pictures.size());
            if (isNew)
                pictures.push_back({job.images.get(sheet).exact, frame.rect, frame.rotated});
            frames.emplace_back(&frame, place->second);
        }
    }

    auto sprites = packSprites(std::move(pictures), job.cache.get(), progress.part(0, 2));
    if (dialect.isFour()) {
        sprites = std::make_shared<PackedSprites>(keepingPlaces(
            *sprites, frames, QFileInfo(job.output).dir().filePath(stem + "-sprites"), progress.part(1, 2)));
    }
    SpritePages pages{{}, {}, job.project.stage.pixelArt};
    for (const auto &[frame, picture] : frames) {
        const Packing::Spot spot = sprites->packing.spots[picture];
        pages.entries[frame->id] = {
            frame, spot.page, {spot.position, QSize(frame->uprightSize().x, frame->uprightSize().y)}};
    }
    for (std::size_t page = 0; page < sprites->pages.size(); ++page) {
        const QString file = pageFile(stem + "-sprites", page);
        batch.add(file, sprites->pages[page]);
        pages.files.push_back(file.toStdString());
    }
    return pages;
}

std::string Textures::imageOf(std::size_t page)
{
    std::string &image = m_images[page];
    if (!image.empty())
        return image;
    image = m_file.addExternal(m_file.dialect().texture, m_pages.files[page]);
    if (m_filter == Filter::OfPages && m_pages.isPixelArt && m_file.dialect().isFour())
        image = m_file.addInternal("CanvasTexture", {{"diffuse_texture", image}, {"texture_filter", "1"}});
    return image;
}

std::string Textures::of(FrameId id)
{
    std::string &texture = m_textures[id];
    if (!texture.empty())
        return texture;
    const SpritePages::Entry &entry = m_pages.entries.at(id);
    const QRectF region = entry.region;
    const Vec2 corner = entry.frame->offset.toVec2() - entry.frame->pivotOrCentre();
    // A texture's size is a whole number, though its margin need not be.
    const Vec2 half{std::ceil(std::max(-corner.x, corner.x + region.width())),
                    std::ceil(std::max(-corner.y, corner.y + region.height()))};
    Fields fields{{"atlas", imageOf(entry.page)},
                  {"region", numbers("Rect2", {region.x(), region.y(), region.width(), region.height()})},
                  {"margin", numbers("Rect2", {half.x + corner.x, half.y + corner.y, 2 * half.x - region.width(),
                                               2 * half.y - region.height()})}};
    // Set after `atlas`, this turns off the page's filter, however it was imported.
    if (m_pages.isPixelArt && !m_file.dialect().isFour())
        fields.emplace_back("flags", "0");
    return texture = m_file.addInternal("AtlasTexture", fields);
}

} // namespace fliptween::godot
