#pragma once

#include <QByteArray>
#include <QImage>

#include <vector>

namespace fliptween::test::psd {

// Writes a Photoshop document, by its specification.

/// Each value as `width` big-endian bytes.
inline QByteArray numbers(int width, std::initializer_list<qint64> values)
{
    QByteArray bytes;
    for (const qint64 value : values) {
        for (int i = width - 1; i >= 0; --i)
            bytes += static_cast<char>(value >> (8 * i));
    }
    return bytes;
}

inline QByteArray sized(const QByteArray &content)
{
    return numbers(4, {content.size()}) + content;
}

inline QByteArray block(const char *key, const QByteArray &content)
{
    return QByteArray("8BIM") + key + sized(content);
}

enum Compression { Raw, PackBits, Zip, ZipOfDifferences };

struct Layer {
    QString name;
    QImage pixels = {};
    QPoint at = {};
    Compression compression = PackBits;
    int opacity = 255;
    bool isVisible = true;
    QByteArray blend = "norm";
    QByteArray mask = {};
    QByteArray blocks = {};
};

/// What a group holds comes between these two.
inline Layer groupEnd()
{
    return {.name = "</Layer group>", .blocks = block("lsct", numbers(4, {3}))};
}

inline Layer group(const QString &name, int opacity = 255, bool isVisible = true)
{
    return {.name = name,
            .opacity = opacity,
            .isVisible = isVisible,
            .blocks = block("lsct", numbers(4, {1}) + "8BIMpass")};
}

/// `shift` picks the channel's byte of a pixel.
inline QByteArray channel(const QImage &pixels, int shift, Compression compression)
{
    QByteArray lengths;
    QByteArray rows;
    for (int y = 0; y < pixels.height(); ++y) {
        QByteArray row;
        for (int x = 0; x < pixels.width(); ++x) {
            const QRgb before = compression == ZipOfDifferences && x > 0 ? pixels.pixel(x - 1, y) >> shift : 0;
            row += static_cast<char>((pixels.pixel(x, y) >> shift) - before);
        }
        if (compression == PackBits) {
            const bool isRun = row.size() > 1 && row.count(row.front()) == row.size();
            row = isRun ? numbers(1, {1 - row.size(), row.front()}) : numbers(1, {-128, row.size() - 1}) + row;
            lengths += numbers(2, {row.size()});
        }
        rows += row;
    }
    return numbers(2, {compression}) + lengths + (compression >= Zip ? qCompress(rows).mid(4) : rows);
}

inline QByteArray header(QSize size, int bits = 8, int mode = 3)
{
    return "8BPS" + numbers(2, {1, 0, 0, 0, 3}) + numbers(4, {size.height(), size.width()}) + numbers(2, {bits, mode})
           + numbers(4, {0, 0});
}

/// `layers` go from back to front. Rows have at most 128 pixels.
inline QByteArray file(QSize size, const std::vector<Layer> &layers)
{
    QByteArray records = numbers(2, {-std::ssize(layers)});
    QByteArray pixels;
    for (const Layer &layer : layers) {
        records += numbers(4, {layer.at.y(), layer.at.x(), layer.at.y() + layer.pixels.height(),
                               layer.at.x() + layer.pixels.width()})
                   + numbers(2, {4});
        for (const auto &[id, shift] : {std::pair(-1, 24), {0, 16}, {1, 8}, {2, 0}}) {
            const QByteArray bytes = channel(layer.pixels, shift, layer.compression);
            records += numbers(2, {id}) + numbers(4, {bytes.size()});
            pixels += bytes;
        }
        QByteArray name = numbers(4, {layer.name.size()});
        for (const QChar unit : layer.name)
            name += numbers(2, {unit.unicode()});
        records +=
            "8BIM" + layer.blend + numbers(1, {layer.opacity, 0, layer.isVisible ? 0 : 2, 0})
            + sized(sized(layer.mask) + sized({}) + numbers(1, {1, '?', 0, 0}) + block("luni", name) + layer.blocks);
    }
    return header(size) + sized(sized(records + pixels));
}

} // namespace fliptween::test::psd
