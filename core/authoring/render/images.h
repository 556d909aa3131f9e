#pragma once

#include "authoring/files/read_image.h"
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

/// The largest difference in red, green, blue or alpha, from 0 to 255.
inline int colorDistance(QRgb a, QRgb b)
{
    return std::max(std::max(std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b))),
                    std::max(std::abs(qBlue(a) - qBlue(b)), std::abs(qAlpha(a) - qAlpha(b))));
}

/// Of an image with 32 bits a pixel.
inline std::span<QRgb> pixelsOf(QImage &image)
{
    return {reinterpret_cast<QRgb *>(image.bits()), static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb)};
}

/// Makes the pixels of the sheet's colour key transparent, in an ARGB32 image.
void applyColorKey(QImage &image, const Sheet &sheet);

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
    /// For pixels that were read elsewhere. They are ARGB32, with the colour key applied.
    void put(const Sheet &sheet, const QImage &pixels);
    /// Takes the other's images, in place of its own.
    void update(const ImageStore &other) { m_entries.insert(other.m_entries); }
    /// Forgets the images that the project does not show.
    void keepOnly(const Project &project);

private:
    /// With the colour key, and its tolerance in the lowest byte.
    using Key = std::pair<QString, qint64>;
    static Key keyOf(const Sheet &sheet);

    /// With the sheet's made image, whose address is its key while it is held.
    QHash<Key, std::pair<Entry, SharedList<char>>> m_entries;
};

} // namespace fliptween
