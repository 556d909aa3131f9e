#include "authoring/files/text.h"
#include "authoring/import/formats/common/blend.h"
#include "authoring/import/formats/common/byte_reader.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/photoshop/photoshop.h"
#include "authoring/import/formats/photoshop/photoshop_file.h"
#include "runtime/model/limits.h"

#include <QHash>

#include <ranges>

namespace fliptween {

// Follows Adobe's Photoshop File Formats Specification. All numbers are big-endian.

namespace {

enum class Divider : quint32 { None, OpenGroup, ClosedGroup, GroupEnd };

struct LayerRecord {
    PhotoshopFile::Layer layer;
    Divider divider = Divider::None;
    QByteArray blendKey;
    /// Whether Photoshop has drawn its vector mask into its pixels, as for a shape.
    bool isFill = false;
    /// The id and the bytes of each channel, in the order in which they follow the records.
    std::vector<std::pair<qint16, quint32>> channels;
};

ByteReader nextBlock(ByteReader &in)
{
    return ByteReader(in.take(in.bigEndian<quint32>()));
}

QString blendModeName(const QByteArray &key)
{
    static const QHash<QByteArray, const char *> names{
        {"diss", "Dissolve"},    {"dark", "Darken"},       {"mul ", "Multiply"},      {"idiv", "Color Burn"},
        {"lbrn", "Linear Burn"}, {"dkCl", "Darker Color"}, {"lite", "Lighten"},       {"scrn", "Screen"},
        {"div ", "Color Dodge"}, {"lddg", "Linear Dodge"}, {"lgCl", "Lighter Color"}, {"over", "Overlay"},
        {"sLit", "Soft Light"},  {"hLit", "Hard Light"},   {"vLit", "Vivid Light"},   {"lLit", "Linear Light"},
        {"pLit", "Pin Light"},   {"hMix", "Hard Mix"},     {"diff", "Difference"},    {"smud", "Exclusion"},
        {"fsub", "Subtract"},    {"fdiv", "Divide"},       {"hue ", "Hue"},           {"sat ", "Saturation"},
        {"colr", "Color"},       {"lum ", "Luminosity"}};
    return names.contains(key) ? Text::tr("%1 blend mode").arg(names[key]) : Text::tr("unknown blend mode");
}

/// UTF-16, after the number of its units.
QString unicodeName(ByteReader &in)
{
    QString name;
    for (auto left = in.bigEndian<quint32>(); left > 0; --left)
        name += QChar(in.bigEndian<quint16>());
    return name.remove(QChar(0));
}

/// One block of "additional layer information".
void readLayerBlock(const QByteArray &key, ByteReader in, LayerRecord &record)
{
    static const QByteArrayList effects{"lrFX", "lfx2", "lmfx", "lfxs"};
    static const QByteArrayList adjustments{"brit", "levl", "curv", "expA", "vibA", "hue ", "hue2", "blnc", "blwh",
                                            "phfl", "mixr", "clrL", "nvrt", "post", "thrs", "grdm", "selc"};
    static const QByteArrayList fills{"SoCo", "GdFl", "PtFl", "vscg"};
    PhotoshopFile::Layer &layer = record.layer;
    if (key == "luni") {
        layer.name = unicodeName(in);
    } else if (key == "iOpa") {
        layer.opacity = timesByte(layer.opacity, in.byte());
    } else if (key == "lsct" || key == "lsdk") {
        record.divider = static_cast<Divider>(in.bigEndian<quint32>());
        if (const QByteArrayView rest = in.rest(); rest.size() >= 8)
            record.blendKey = rest.sliced(4, 4).toByteArray();
    } else if (key == "vmsk" || key == "vsms") {
        layer.undrawn << Text::tr("vector mask");
    } else if (effects.contains(key)) {
        layer.undrawn << Text::tr("effects");
    } else if (adjustments.contains(key)) {
        layer.undrawn << Text::tr("adjustment");
    } else if (fills.contains(key)) {
        record.isFill = true;
    }
}

/// The mask, the blending ranges, the name, and any number of blocks.
void readLayerExtras(ByteReader in, LayerRecord &record)
{
    constexpr int maskFlagsAt = 17;
    constexpr int isOffOrFromVector = 2 | 8;
    if (const QByteArrayView mask = nextBlock(in).rest();
        mask.size() > maskFlagsAt && (mask[maskFlagsAt] & isOffOrFromVector) == 0)
        record.layer.undrawn << Text::tr("layer mask");
    nextBlock(in);
    const int nameLength = in.byte();
    record.layer.name = QString::fromUtf8(in.take(nameLength));

    // Writers pad the name and the blocks differently, so each block is found by its signature.
    constexpr int blockHeader = 12;
    for (QByteArrayView left = in.rest(); left.size() >= blockHeader;) {
        if (!left.startsWith("8BIM") && !left.startsWith("8B64")) {
            left = left.sliced(1);
            continue;
        }
        ByteReader block(left.sliced(4));
        const QByteArray key = block.take(4).toByteArray();
        readLayerBlock(key, nextBlock(block), record);
        left = block.rest();
    }
}

LayerRecord readLayerRecord(ByteReader &in)
{
    LayerRecord record;
    PhotoshopFile::Layer &layer = record.layer;
    const auto edge = [&] { return std::clamp(in.bigEndian<qint32>(), -(1 << 24), 1 << 24); };
    const std::array edges{edge(), edge(), edge(), edge()};
    const auto [top, left, bottom, right] = edges;
    layer.bounds = {left, top, std::max(0, right - left), std::max(0, bottom - top)};
    for (int count = in.bigEndian<quint16>(); count > 0; --count) {
        const auto id = in.bigEndian<qint16>();
        record.channels.emplace_back(id, in.bigEndian<quint32>());
    }
    if (!in.take(4).startsWith("8BIM"))
        fail(Text::tr("it is damaged: no layer starts here"));
    record.blendKey = in.take(4).toByteArray();
    layer.opacity = in.byte();
    if (in.byte() != 0)
        layer.undrawn << Text::tr("clipping mask");
    layer.isVisible = (in.byte() & 2) == 0;
    in.take(1);
    readLayerExtras(nextBlock(in), record);

    // ImageMagick writes the key of the normal mode backwards on some systems.
    if (!QByteArrayList{"norm", "mron", "pass"}.contains(record.blendKey))
        layer.undrawn << blendModeName(record.blendKey);
    if (record.isFill)
        layer.undrawn.removeAll(Text::tr("vector mask"));
    layer.undrawn.removeDuplicates();
    return record;
}

/// In the file a group's end comes first, then what it holds, and the group itself last.
std::vector<PhotoshopFile::Layer> nested(std::vector<LayerRecord> records)
{
    std::vector<PhotoshopFile::Layer> layers;
    std::vector<std::size_t> open;
    for (LayerRecord &record : records) {
        record.layer.isGroup = record.divider != Divider::None && record.divider <= Divider::GroupEnd;
        if (record.layer.isGroup && record.divider != Divider::GroupEnd && !open.empty()) {
            record.layer.parent = layers[open.back()].parent;
            layers[open.back()] = std::move(record.layer);
            open.pop_back();
            continue;
        }
        record.layer.parent = open.empty() ? std::nullopt : std::optional(open.back());
        if (record.divider == Divider::GroupEnd)
            open.push_back(layers.size());
        if (open.size() > limits::nesting)
            fail(Text::tr("its groups are nested more than %1 deep").arg(limits::nesting));
        layers.push_back(std::move(record.layer));
    }
    if (!open.empty())
        fail(Text::tr("it is damaged: a group has no end"));
    return layers;
}

std::vector<PhotoshopFile::Layer> readLayers(ByteReader in)
{
    // A count below 0 says something about the merged picture alone.
    const int count = in.isAtEnd() ? 0 : std::abs(in.bigEndian<qint16>());
    std::vector<LayerRecord> records;
    while (std::ssize(records) < count)
        records.push_back(readLayerRecord(in));
    for (LayerRecord &record : records) {
        for (const auto &[id, length] : record.channels) {
            const QByteArrayView bytes = in.take(length);
            if (id >= -1 && id <= 2)
                record.layer.channels[id == -1 ? 3 : static_cast<std::size_t>(id)] = bytes;
        }
    }
    return nested(std::move(records));
}

} // namespace

PhotoshopFile PhotoshopFile::parse(QByteArrayView bytes)
{
    if (!startsAsPhotoshop(bytes))
        fail(bytes.isEmpty() ? Text::tr("it is empty") : Text::tr("not a Photoshop document"));
    ByteReader in(bytes.sliced(4));
    if (in.bigEndian<quint16>() != 1)
        fail(Text::tr("Photoshop's large documents are not read: save it as a PSD"));
    in.take(6);

    PhotoshopFile file;
    file.mergedChannels = in.bigEndian<quint16>();
    const auto side = [&] { return static_cast<int>(std::min(in.bigEndian<quint32>(), 1U << 24)); };
    file.size.setHeight(side());
    file.size.setWidth(side());
    const int bits = in.bigEndian<quint16>();
    const int mode = in.bigEndian<quint16>();
    if (mode != 3) {
        const QStringList modes{"Bitmap", "Grayscale", "Indexed", {}, "CMYK", {}, {}, "Multichannel", "Duotone", "Lab"};
        fail(Text::tr("its colour mode is %1, and only RGB is read: choose Image > Mode > RGB Color")
                 .arg(modes.value(mode).isEmpty() ? Text::tr("unknown") : modes[mode]));
    }
    if (bits != 8)
        fail(Text::tr("it has %1 bits a channel, and only 8 are read: choose Image > Mode > 8 Bits/Channel").arg(bits));
    checkCanvas(file.size);

    nextBlock(in); // The palette.
    nextBlock(in); // Resources, such as guides and a thumbnail.
    if (ByteReader section = nextBlock(in); !section.isAtEnd())
        file.layers = readLayers(nextBlock(section));
    file.merged = in.rest();
    return file;
}

} // namespace fliptween
