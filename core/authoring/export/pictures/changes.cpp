#include "authoring/export/pictures/changes.h"

#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

#include <QIODevice>

namespace fliptween {

void forEachChange(Movie &movie, const Progress &progress, const std::function<void(const ChangedArea &)> &store)
{
    constexpr int longestChange = 0xffff;
    const auto &shots = movie.shots();
    QImage screen = movie.pictureOf(shots.front());
    ChangedArea waiting{screen, {}, shots.front().delay};
    for (std::size_t i = 1; i < shots.size(); ++i) {
        progress.report(i, shots.size());
        QImage picture = movie.pictureOf(shots[i]);
        QRect area = boundsWhere(picture, screen, std::not_equal_to());
        if (area.isNull() && waiting.delay + shots[i].delay <= longestChange) {
            waiting.delay += shots[i].delay;
            continue;
        }
        store(waiting);
        if (area.isNull())
            area = {0, 0, 1, 1};
        area.setTopLeft({area.left() & ~1, area.top() & ~1});
        waiting = {picture.copy(area), area.topLeft(), shots[i].delay};
        screen = std::move(picture);
    }
    store(waiting);
}

void overwriteHeader(QIODevice &file, qint64 position, const QByteArray &bytes)
{
    // Seeking first writes what is buffered, and a file does not remember that this failed.
    if (!file.seek(position))
        fail(Text::tr("the file cannot be written: %1").arg(file.errorString()));
    file.write(bytes);
}

} // namespace fliptween
