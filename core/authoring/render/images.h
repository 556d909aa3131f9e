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

/// The images of sheets, each read once, when it is first asked for. Copies share their pixels. Use each
/// copy from one thread at a time, even to read.
class ImageStore {
public:
    struct Entry {
        /// Both are null if it could not be read.
        QImage exact;
        QImage forPainting;
        QString error;
    };

    Entry get(const Sheet &sheet) const;
    /// So that copies made from now on share one reading of each.
    void readAll(const Project &project) const;
    /// Images that cannot be read, and frames that leave their image.
    std::vector<Problem> problems(const Project &project) const;
    bool isEmpty() const { return m_pictures.isEmpty(); }

    /// For pixels that were read elsewhere. They are ARGB32, with the colour key applied.
    void put(const Sheet &sheet, const QImage &pixels);
    /// Takes the other's reading of each file that it has, under every colour key, in place of its own.
    void update(const ImageStore &other) { m_pictures.insert(other.m_pictures); }
    /// Forgets the images that none of the projects shows.
    void keepOnly(std::initializer_list<const Project *> projects);

private:
    /// One reading of one file or made image.
    struct Picture {
        /// Before any colour key, so that another key needs no second reading, which might find the file
        /// changed. Null if the pixels came keyed already.
        QImage original = {};
        /// By colour key and tolerance.
        QHash<qint64, Entry> versions = {};
        /// A made image is known by its address, which stays its own while it is held here.
        SharedList<char> madeImage = {};
    };

    /// By the file's path, or the made image's address.
    mutable QHash<QString, Picture> m_pictures;
};

} // namespace fliptween
