#pragma once

#include "authoring/import/formats/read_art.h"
#include "authoring/render/images.h"
#include "tests/authoring/pictures.h"

#include <random>

namespace fliptween::test {

inline Art artIn(const QString &file)
{
    return readArt({sourceKindOf(file).value(), {file.toStdString()}});
}

inline QImage spriteImage(const Art &art, std::size_t index)
{
    const Art::Sprite &sprite = art.sprites.at(index);
    return frameImage(art.pages.at(sprite.page).pixels, sprite.frame);
}

/// Such as `rg./..b`: rows of red, green, blue, white and transparent pixels. Others are `?`.
inline QString lettersOf(const QImage &image)
{
    const QMap<QRgb, QChar> letters{
        {0xffff0000, 'r'}, {0xff00ff00, 'g'}, {0xff0000ff, 'b'}, {0xffffffff, 'w'}, {0, '.'}};
    QStringList rows(image.height());
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            rows[y] += letters.value(image.pixel(x, y), '?');
    }
    return rows.join('/');
}

inline QImage imageOfLetters(const QString &letters)
{
    const QMap<QChar, QRgb> colors{{'r', 0xffff0000}, {'g', 0xff00ff00}, {'b', 0xff0000ff}, {'w', 0xffffffff}};
    const QStringList rows = letters.split('/');
    QImage image = blankImage(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.setPixel(x, y, colors.value(rows[y][x]));
    }
    return image;
}

/// Of every sprite, with spaces between.
inline QString lettersOf(const Art &art)
{
    QStringList sprites;
    for (std::size_t i = 0; i < art.sprites.size(); ++i)
        sprites << lettersOf(spriteImage(art, i));
    return sprites.join(' ');
}

/// Such as `run 0:100 1:50!step; idle 2:100`: each step's sprite, milliseconds and events.
inline QString tagsOf(const Art &art)
{
    QStringList tags;
    for (const Art::Tag &tag : art.tags) {
        tags << QString::fromStdString(tag.name);
        for (const Art::Step &step : tag.steps) {
            tags.back() += QString(" %1:%2").arg(step.sprite).arg(step.duration * 1000);
            for (const std::string &event : step.events)
                tags.back() += '!' + QString::fromStdString(event);
        }
    }
    return tags.join("; ");
}

/// Gives `read` copies of `bytes` with a few of them changed, and counts those that it refuses.
/// Anything but an Error gets through to the test.
template<class Read>
int refusedOfDamaged(const QByteArray &bytes, int copies, const Read &read)
{
    std::mt19937 random(5);
    int refused = 0;
    for (int i = 0; i < copies; ++i) {
        QByteArray damaged = bytes;
        for (int changes = 1 + i % 3; changes > 0; --changes)
            damaged[static_cast<qsizetype>(random()) % bytes.size()] = static_cast<char>(random());
        refused += errorOf([&] { read(damaged); }).isEmpty() ? 0 : 1;
    }
    return refused;
}

} // namespace fliptween::test
