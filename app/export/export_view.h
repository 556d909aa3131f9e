#pragma once

#include "authoring/export/pictures/movie.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QMovie;

namespace fliptween {

/// The Export dialog's preview. Each call replaces what it shows.
class ExportView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ExportView)

public:
    ExportView();

    /// Plays the job's animation, or nothing if its pictures cannot be made. `isPictures` if they
    /// are what is exported, and not drawn by a game at any size.
    void playMotion(ExportJob job, bool isPictures);
    void playMovie(std::shared_ptr<Movie> movie);
    /// Plays the file that `movie` was written to, so that what GIF loses can be seen.
    void playGif(const QString &file, const Movie &movie);
    /// Side by side.
    void showImages(std::vector<QImage> images, const QString &caption, bool pixelArt);

    /// What it shows now.
    const std::vector<QImage> &images() const { return m_images; }
    QSize sizeHint() const override { return {620, 180}; }
    QSize minimumSizeHint() const override { return {280, 120}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void stop();
    void describe(const Movie &movie);
    void advance();
    /// Seconds into something that lasts `length`, and is played again after a rest unless it loops.
    double playhead(double length, bool loops) const;
    QRectF room() const;

    std::vector<QImage> m_images;
    QString m_caption;
    bool m_isPixelArt = true;
    ExportJob m_job;
    std::optional<Film> m_film;
    int m_picture = -1;
    std::shared_ptr<Movie> m_movie;
    /// When each of the movie's shots ends, in seconds.
    std::vector<double> m_shotEnds;
    QMovie *m_gif = nullptr;
    QTimer m_ticks;
    QElapsedTimer m_clock;
};

} // namespace fliptween
