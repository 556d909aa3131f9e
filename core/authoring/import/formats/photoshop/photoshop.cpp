#include "authoring/import/formats/photoshop/photoshop.h"

#include "authoring/files/text.h"
#include "authoring/import/formats/common/blend.h"
#include "authoring/import/formats/common/parts_maker.h"
#include "authoring/import/formats/photoshop/photoshop_file.h"
#include "authoring/render/images.h"
#include "authoring/render/pixels.h"

#include <QRegion>

namespace fliptween {

namespace {

/// Of all visible layers together, which bounds the time.
constexpr qint64 mostLayerPixels = qint64(1) << 32;

/// The part of a layer that lies on the canvas, with `opacity` from 0 to 255 in its pixels.
PartsMaker::Cel celOnCanvas(const PhotoshopFile::Layer &layer, QSize canvas, int opacity, QStringList &cropped)
{
    const QImage whole = PhotoshopFile::pixelsOf(layer);
    const QRect drawn = visibleBounds(whole).translated(layer.bounds.topLeft());
    const QRect kept = drawn.isEmpty() ? QRect() : drawn & QRect({}, canvas);
    if (!drawn.isEmpty() && kept != drawn)
        cropped << layer.name;
    if (kept.isEmpty())
        return {};
    QImage piece = whole.copy(kept.translated(-layer.bounds.topLeft()));
    for (QRgb &pixel : pixelsOf(piece))
        pixel = qRgba(qRed(pixel), qGreen(pixel), qBlue(pixel), timesByte(qAlpha(pixel), opacity));
    return {piece, kept.topLeft()};
}

/// Photoshop fades a group as one picture. Parts fade one by one, and so show through each other.
QStringList translucentGroupsThatOverlap(const std::vector<PhotoshopFile::Layer> &layers)
{
    QStringList names;
    std::vector<QRegion> covered(layers.size());
    std::vector<bool> isShown(layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const PhotoshopFile::Layer &layer = layers[i];
        isShown[i] = layer.isVisible && (!layer.parent || isShown[*layer.parent]);
        for (auto group = isShown[i] && !layer.isGroup ? layer.parent : std::nullopt; group;
             group = layers[*group].parent) {
            if (layers[*group].opacity == 255 || names.contains(layers[*group].name))
                continue;
            if (covered[*group].intersects(layer.bounds))
                names << layers[*group].name;
            covered[*group] += layer.bounds;
        }
    }
    return names;
}

} // namespace

Art readPhotoshopParts(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    const PhotoshopFile file = PhotoshopFile::parse(bytes);
    PartsMaker maker;
    if (file.layers.empty())
        maker.addLayer(
            {qString(name), {}, file.size, 1, [&](std::size_t) { return PartsMaker::Cel{file.mergedPixels()}; }});

    struct ShownGroup {
        std::size_t part;
        int opacity;
    };
    std::vector<std::optional<ShownGroup>> groups(file.layers.size());
    QStringList undrawn;
    QStringList hidden;
    QStringList cropped;
    qint64 pixels = 0;
    for (std::size_t i = 0; i < file.layers.size(); ++i) {
        const PhotoshopFile::Layer &layer = file.layers[i];
        const std::optional<ShownGroup> group = layer.parent ? groups[*layer.parent] : std::nullopt;
        if (layer.parent && !group)
            continue;
        if (!layer.isVisible) {
            hidden << layer.name;
            continue;
        }
        if (!layer.undrawn.isEmpty())
            undrawn << Text::tr("The layer \"%1\" is drawn without its %2.").arg(layer.name, layer.undrawn.join(", "));
        const int opacity = timesByte(layer.opacity, group ? group->opacity : 255);
        const auto parent = group ? std::optional(group->part) : std::nullopt;
        if (layer.isGroup) {
            groups[i] = {maker.addGroup(layer.name, parent), opacity};
            continue;
        }
        pixels += qint64{layer.bounds.width()} * layer.bounds.height();
        if (pixels > mostLayerPixels)
            fail(Text::tr("its layers hold more pixels than 64 pictures of 8192 × 8192"));
        maker.addLayer({layer.name, parent, file.size, 1,
                        [&, opacity](std::size_t) { return celOnCanvas(layer, file.size, opacity, cropped); }});
    }

    Art art = maker.finish(name, {}, progress);
    art.warnings << undrawn;
    warnOfLayers(art.warnings,
                 Text::tr("The opacity of these groups is given to each of their layers, which show through each other "
                          "where they overlap: %1."),
                 translucentGroupsThatOverlap(file.layers));
    warnOfLayers(art.warnings, Text::tr("Hidden layers were left out: %1."), hidden);
    warnOfLayers(art.warnings, Text::tr("What lies beyond the canvas was left out of %1."), cropped);
    return art;
}

Art readPhotoshop(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    const Art parts = readPhotoshopParts(bytes, name, progress);
    const PixelPair size = parts.sprites.front().frame.fullSize();
    QImage picture = blankCanvas({size.x, size.y});
    for (const auto &[page, frame] : parts.sprites) {
        progress.report(0, 0);
        for (int y = 0; y < frame.rect.height; ++y) {
            const auto from = rowOf(parts.pages[page].pixels, frame.rect.y + y).begin() + frame.rect.x;
            QRgb *to = reinterpret_cast<QRgb *>(picture.scanLine(frame.offset.y + y)) + frame.offset.x;
            std::transform(from, from + frame.rect.width, to, to,
                           [](QRgb over, QRgb under) { return blendPixel(under, over, BlendMode::Normal, 255); });
        }
    }
    PageMaker maker;
    maker.add(name, picture);
    Art art;
    art.name = name;
    art.warnings = parts.warnings;
    maker.finish(art);
    return art;
}

} // namespace fliptween
