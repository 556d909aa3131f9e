#pragma once

#include "authoring/export/pictures/film.h"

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
    void playMovie(const QString &file);
    /// Side by side.
    void showImages(std::vector<QImage> images, const QString &caption, bool pixelArt);

    /// What it shows now.
    const std::vector<QImage> &images() const { return m_images; }
    QSize sizeHint() const override { return {520, 330}; }
    QSize minimumSizeHint() const override { return {280, 160}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void stop();
    void advance();
    QRectF room() const;

    std::vector<QImage> m_images;
    QString m_caption;
    bool m_isPixelArt = true;
    ExportJob m_job;
    std::optional<Film> m_film;
    int m_picture = -1;
    QMovie *m_movie = nullptr;
    QTimer m_ticks;
    QElapsedTimer m_clock;
};

} // namespace fliptween
