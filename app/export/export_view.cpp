#include "app/export/export_view.h"

#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QMovie>
#include <QPainter>

#include <numeric>

namespace fliptween {
namespace {

/// Milliseconds that an animation rests on its end before it is played again.
constexpr int restAtEnd = 700;
/// Milliseconds between two looks at the clock.
constexpr int tickInterval = 16;
constexpr int viewMargin = 12;
constexpr int captionHeight = 22;
constexpr int imageGap = 6;
constexpr double leastZoom = 0.01;

/// The largest that fits.
double zoomToFit(QSizeF size, QSizeF room)
{
    return std::min(room.width() / size.width(), room.height() / size.height());
}

/// Sets the images like words, in rows that start at (0, 0) and are at most `width` long.
std::vector<QRect> flow(const std::vector<QImage> &images, double zoom, int width, int gap)
{
    std::vector<QRect> places;
    QPoint at;
    int nextRow = 0;
    for (const QImage &image : images) {
        const QSize size = (image.size() * zoom).expandedTo({1, 1});
        if (at.x() > 0 && at.x() + size.width() > width)
            at = {0, nextRow};
        places.emplace_back(at, size);
        at.rx() += size.width() + gap;
        nextRow = std::max(nextRow, at.y() + size.height() + gap);
    }
    return places;
}

} // namespace

ExportView::ExportView()
{
    setAccessibleName(tr("Preview"));
    m_ticks.callOnTimeout(this, &ExportView::advance);
    m_clock.start();
}

QRectF ExportView::room() const
{
    return QRectF(rect()).adjusted(viewMargin, viewMargin, -viewMargin, -viewMargin - captionHeight);
}

void ExportView::stop()
{
    m_ticks.stop();
    m_film.reset();
    m_movie.reset();
    delete std::exchange(m_gif, nullptr);
    update();
}

void ExportView::playMotion(ExportJob job, bool isPictures)
{
    const StageInfo &stage = job.project.stage;
    showImages({}, {}, stage.pixelArt);
    const QSize stageSize(stage.width, stage.height);
    const QSize exported = stageSize * job.options.scale;
    // Drawing more pixels than the view has would only slow the window.
    const int fitting = std::max(1, static_cast<int>(zoomToFit(stageSize, room().size() * devicePixelRatio())));
    job.options.scale = isPictures ? std::min(job.options.scale, fitting) : fitting;
    m_job = std::move(job);
    try {
        m_film.emplace(m_job);
    } catch (const Error &) {
        return; // The dry run says why.
    }
    m_caption = tr("%2  ·  %1 s").arg(formatNumber(m_film->length()), qString(m_film->name()));
    if (isPictures)
        m_caption += tr("  ·  %1 × %2 px").arg(exported.width()).arg(exported.height());
    m_picture = -1;
    m_ticks.start(tickInterval);
    advance();
}

double ExportView::playhead(double length, bool loops) const
{
    return std::fmod(static_cast<double>(m_clock.elapsed()) / 1000, length + (loops ? 0 : restAtEnd / 1000.0));
}

void ExportView::advance()
{
    int picture = 0;
    if (m_movie) {
        const double time = playhead(m_shotEnds.back(), m_movie->loops());
        picture =
            static_cast<int>(std::upper_bound(m_shotEnds.begin(), m_shotEnds.end() - 1, time) - m_shotEnds.begin());
    } else {
        const double time = playhead(m_film->length(), m_film->repeats());
        picture = std::min(static_cast<int>(time * m_film->fps()), m_film->count() - 1);
    }
    if (std::exchange(m_picture, picture) == picture)
        return;
    m_images = {m_movie ? m_movie->pictureOf(m_movie->shots()[static_cast<std::size_t>(picture)])
                        : m_film->pictureAt(m_film->start(picture))};
    update();
}

void ExportView::describe(const Movie &movie)
{
    m_shotEnds.clear();
    double ticks = 0;
    for (const Movie::Shot &shot : movie.shots()) {
        ticks += shot.delay;
        m_shotEnds.push_back(ticks / movie.clock().ticksPerSecond);
    }
    m_caption =
        tr("%1  ·  %2 s, %3  ·  %4 × %5 px")
            .arg(movie.names().join(", "), formatNumber(m_shotEnds.back()), movie.loops() ? tr("looping") : tr("once"),
                 QString::number(movie.size().width()), QString::number(movie.size().height()));
}

void ExportView::playMovie(std::shared_ptr<Movie> movie)
{
    stop();
    describe(*movie);
    m_movie = std::move(movie);
    m_picture = -1;
    m_clock.restart();
    m_ticks.start(tickInterval);
    advance();
}

void ExportView::playGif(const QString &file, const Movie &movie)
{
    stop();
    describe(movie);
    m_gif = new QMovie(file, {}, this);
    connect(m_gif, &QMovie::frameChanged, this, [this] {
        m_images = {m_gif->currentImage()};
        update();
    });
    connect(m_gif, &QMovie::finished, this, [this] { QTimer::singleShot(restAtEnd, m_gif, &QMovie::start); });
    m_gif->start();
}

void ExportView::showImages(std::vector<QImage> images, const QString &caption, bool pixelArt)
{
    stop();
    m_images = std::move(images);
    m_caption = caption;
    m_isPixelArt = pixelArt;
}

void ExportView::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::canvas);
    painter.setPen(theme::dim);
    painter.setFont(theme::smallFont());
    const QRectF below(room().bottomLeft(), QSizeF(room().width(), captionHeight + viewMargin));
    painter.drawText(below, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(m_caption, Qt::ElideLeft, qRound(below.width())));

    if (m_images.empty())
        return;

    // In the screen's own pixels, so that those of pixel art are all of one size.
    const double ratio = devicePixelRatio();
    const QSize space = (room().size() * ratio).toSize();
    double zoom = zoomToFit(m_images.front().size(), space);
    if (zoom > 1)
        zoom = std::floor(m_isPixelArt ? zoom : std::min(zoom, 2 * ratio));
    std::vector<QRect> places;
    QRect all;
    for (;; zoom = zoom > 1 ? zoom - 1 : zoom * 0.9) {
        places = flow(m_images, zoom, space.width(), qRound(imageGap * ratio));
        all = std::accumulate(places.begin(), places.end(), QRect(), std::bit_or());
        if (zoom < leastZoom || QRect({}, space).contains(all))
            break;
    }

    painter.scale(1 / ratio, 1 / ratio);
    painter.translate((room().center() * ratio).toPoint() - all.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom < 1 || !m_isPixelArt);
    const QBrush checkers = theme::checkers();
    for (std::size_t i = 0; i < places.size(); ++i) {
        painter.setBrushOrigin(places[i].topLeft());
        painter.fillRect(places[i], checkers);
        painter.drawImage(places[i], m_images[i]);
    }
}

} // namespace fliptween
