#include "authoring/export/pictures/changes.h"

#include "authoring/files/ordered_work.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"

#include <QIODevice>

namespace fliptween {

void forEachChange(const Movie &movie, const Progress &progress, QByteArray (*compress)(const QImage &),
                   const std::function<void(const ChangedArea &)> &store)
{
    constexpr int longestChange = 0xffff;
    OrderedWork<ChangedArea> work(movie.threads(), store, Stages::Two);
    // The latest change waits, as equal pictures after it add to its delay.
    QImage screen;
    QRect area;
    int delay = 0;
    const auto addWaiting = [&] { work.add([=] { return ChangedArea{area, delay, compress(screen.copy(area))}; }); };
    movie.forEachPicture(progress, [&](QImage picture, int ownDelay) {
        const bool isFirst = screen.isNull();
        const QRect changed = isFirst ? picture.rect() : boundsWhere(picture, screen, std::not_equal_to());
        if (changed.isNull() && delay + ownDelay <= longestChange) {
            delay += ownDelay;
            return;
        }
        if (!isFirst)
            addWaiting();
        area = changed.isNull() ? QRect(0, 0, 1, 1) : changed;
        area.setTopLeft({area.left() & ~1, area.top() & ~1});
        delay = ownDelay;
        screen = std::move(picture);
    });
    addWaiting();
    work.finish();
}

void overwriteHeader(QIODevice &file, qint64 position, const QByteArray &bytes)
{
    // Seeking first writes what is buffered, and a file does not remember that this failed.
    if (!file.seek(position))
        fail(Text::tr("the file cannot be written: %1").arg(file.errorString()));
    file.write(bytes);
}

} // namespace fliptween
