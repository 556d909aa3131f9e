#pragma once

#include "tests/runtime/scenes.h"

#include <QDir>
#include <QDirIterator>
#include <QImage>
#include <QTemporaryDir>

namespace fliptween::test {

inline QImage blankImage(int width, int height)
{
    QImage image(width, height, QImage::Format_ARGB32);
    image.fill(0);
    return image;
}

inline void fillBlock(QImage &image, QRect block, QRgb color = 0xff336699)
{
    for (int y = block.top(); y <= block.bottom(); ++y) {
        for (int x = block.left(); x <= block.right(); ++x)
            image.setPixel(x, y, color);
    }
}

/// Cells of 16 by 16 in a row, each with a body of 10 by 12 whose lowest row is `feet` - 1.
inline QImage stripImage(int cells, int feet = 14)
{
    QImage image = blankImage(16 * cells, 16);
    for (int i = 0; i < cells; ++i)
        fillBlock(image, {16 * i + 3, feet - 12, 10, 12}, qRgb(40 * i, 100, 200));
    return image;
}

/// A folder that is removed afterwards. Its functions throw if they fail.
class Scratch {
public:
    QString path(const QString &name = {}) const { return QDir(QDir(m_folder.path()).canonicalPath()).filePath(name); }

    QString write(const QString &name, const std::string &content) const
    {
        QFile file(prepared(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(QByteArray::fromStdString(content)) < 0)
            throw std::runtime_error("cannot write " + name.toStdString());
        return path(name);
    }

    QString write(const QString &name, const QImage &image) const
    {
        if (!image.save(prepared(name)))
            throw std::runtime_error("cannot write " + name.toStdString());
        return path(name);
    }

    QByteArray read(const QString &name) const
    {
        QFile file(path(name));
        if (!file.open(QIODevice::ReadOnly))
            throw std::runtime_error("cannot read " + name.toStdString());
        return file.readAll();
    }

    QImage image(const QString &name) const { return QImage(path(name)).convertToFormat(QImage::Format_ARGB32); }

    /// Every file below a folder, hidden ones too, with its bytes.
    QMap<QString, QByteArray> contents(const QString &folder = {}) const
    {
        QMap<QString, QByteArray> found;
        for (QDirIterator it(path(folder), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); it.hasNext();) {
            const QString file = it.next();
            found[QDir(path(folder)).relativeFilePath(file)] = read(file);
        }
        return found;
    }

private:
    QString prepared(const QString &name) const
    {
        QFileInfo(path(name)).dir().mkpath(".");
        return path(name);
    }

    QTemporaryDir m_folder;
};

} // namespace fliptween::test
