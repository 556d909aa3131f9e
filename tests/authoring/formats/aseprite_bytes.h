#pragma once

#include <QByteArrayList>
#include <QImage>
#include <QPoint>
#include <QSize>

// Writes the parts of an Aseprite file, by its specification.

namespace fliptween::test::ase {

/// Each value as `width` little-endian bytes.
inline QByteArray numbers(int width, std::initializer_list<qint64> values)
{
    QByteArray bytes;
    for (const qint64 value : values) {
        for (int i = 0; i < width; ++i)
            bytes += static_cast<char>(value >> (8 * i));
    }
    return bytes;
}

inline QByteArray zeros(int count)
{
    return {count, '\0'};
}

inline QByteArray text(const QByteArray &utf8)
{
    return numbers(2, {utf8.size()}) + utf8;
}

inline QByteArray deflated(const QByteArray &bytes)
{
    return qCompress(bytes).mid(4);
}

/// A chunk or a frame.
inline QByteArray block(int type, const QByteArray &content)
{
    return numbers(4, {content.size() + 6}) + numbers(2, {type}) + content;
}

struct Layer {
    int flags = 1;
    /// 1 for a group, 2 for a tilemap.
    int type = 0;
    int level = 0;
    int mode = 0;
    int opacity = 255;
    QByteArray name = "layer";
};

inline QByteArray layer(const Layer &given = {})
{
    return block(0x2004, numbers(2, {given.flags, given.type, given.level, 0, 0, given.mode})
                             + numbers(4, {given.opacity}) + text(given.name) + zeros(given.type == 2 ? 4 : 0));
}

struct Cel {
    int layer = 0;
    QPoint at = {};
    int opacity = 255;
    int zIndex = 0;
};

inline QByteArray cel(Cel given, int type, const QByteArray &content)
{
    return block(0x2005, numbers(2, {given.layer, given.at.x(), given.at.y()}) + numbers(1, {given.opacity})
                             + numbers(2, {type, given.zIndex}) + zeros(5) + content);
}

inline QByteArray imageCel(Cel given, QSize size, const QByteArray &pixels)
{
    return cel(given, 2, numbers(2, {size.width(), size.height()}) + deflated(pixels));
}

inline QByteArray linkedCel(Cel given, int frame)
{
    return cel(given, 1, numbers(2, {frame}));
}

inline QByteArray userData(const QByteArray &utf8)
{
    return block(0x2020, numbers(4, {1}) + text(utf8));
}

inline QByteArray frame(const QByteArrayList &chunks, int milliseconds = 100)
{
    return block(0xf1fa, numbers(2, {chunks.size(), milliseconds, 0}) + numbers(4, {chunks.size()}) + chunks.join());
}

struct Header {
    QSize size = {1, 1};
    int bits = 32;
    /// 1 for the opacity of layers, 2 for that of groups.
    int flags = 1;
    int transparent = 0;
};

inline QByteArray file(Header given, const QByteArrayList &frames)
{
    const QByteArray header = numbers(4, {128 + frames.join().size()})
                              + numbers(2, {0xa5e0, frames.size(), given.size.width(), given.size.height(), given.bits})
                              + numbers(4, {given.flags}) + numbers(2, {40}) + zeros(8)
                              + numbers(1, {given.transparent});
    return header.leftJustified(128, '\0') + frames.join();
}

/// A file of one frame, with the picture on one layer.
inline std::string still(const QImage &picture)
{
    const QImage rgba = picture.convertToFormat(QImage::Format_RGBA8888);
    const QByteArray pixels(reinterpret_cast<const char *>(rgba.constBits()), rgba.sizeInBytes());
    return file({picture.size()}, {frame({layer(), imageCel({}, picture.size(), pixels)})}).toStdString();
}

} // namespace fliptween::test::ase
