#pragma once

#include "runtime/model/problem.h"
#include "runtime/model/project.h"

#include <QColor>
#include <QHash>
#include <QImage>

namespace fliptween {

QColor toQColor(Color color);
Color toColor(const QColor &color);

inline QRect toQRect(PixelRect rect)
{
    return {rect.x, rect.y, rect.width, rect.height};
}

/// Of an image with 32 bits a pixel.
inline std::span<QRgb> pixelsOf(QImage &image)
{
    return {reinterpret_cast<QRgb *>(image.bits()), static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb)};
}

/// As ARGB32, not premultiplied, so that every value survives an export.
/// Throws Error, naming the file.
QImage readImage(const QString &file, std::optional<Color> colorKey = {});

/// One frame of `sheet`, upright and untrimmed.
QImage frameImage(const QImage &sheet, const Frame &frame);

/// The images of sheets, each read once.
class ImageStore {
public:
    struct Entry {
        /// Both are null if it could not be read.
        QImage exact;
        QImage forPainting;
        QString error;
    };

    Entry get(const Sheet &sheet);
    /// Images that cannot be read, and frames that leave their image.
    std::vector<Problem> problems(const Project &project);
    /// So that the next `get` reads the file again.
    void forget(const Sheet &sheet) { m_entries.remove(keyOf(sheet)); }
    void clear() { m_entries.clear(); }

private:
    static std::pair<QString, QRgb> keyOf(const Sheet &sheet);

    QHash<std::pair<QString, QRgb>, Entry> m_entries;
};

} // namespace fliptween
