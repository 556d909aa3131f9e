#pragma once

#include "authoring/export/pictures/film.h"

#include <functional>

namespace fliptween {

/// How a kind of animated image counts time.
struct MovieClock {
    /// For warnings, with its article.
    QString name;
    int ticksPerSecond;
    /// In ticks. Browsers show a picture that has a delay of 10 ms or less for 100 ms.
    int shortestDelay;

    static MovieClock gif();
    /// That of APNG and WebP.
    static MovieClock milliseconds();

    /// Pictures a second.
    int fastestRate() const { return ticksPerSecond / shortestDelay; }
};

/// The pictures of an animated image, with their delays: the job's animations in a row, cropped and
/// paused as its options say. Each picture is drawn when it is asked for.
class Movie {
public:
    struct Shot {
        /// Counts the animations of the row.
        std::size_t film;
        /// Seconds into that animation.
        double time;
        /// Ticks, from the clock's shortest delay to 62 seconds.
        int delay;
    };

    /// Reports to the job's progress. Throws Error if the pictures would be too large or too many.
    Movie(ExportJob job, MovieClock clock);
    ~Movie() = default;
    Q_DISABLE_COPY_MOVE(Movie)

    /// At least one.
    const std::vector<Shot> &shots() const { return m_shots; }
    /// ARGB32, not premultiplied.
    QImage pictureOf(const Shot &shot) const;
    /// Draws the shots side by side, and gives `take` each picture with its delay, in order and on this thread.
    void forEachPicture(const Progress &progress, const std::function<void(QImage, int)> &take) const;
    /// For an `OrderedWork` on its pictures.
    int threads() const;
    QSize size() const { return m_area.size(); }
    bool loops() const { return m_loops; }
    const MovieClock &clock() const { return m_clock; }
    /// Of its animations, in order.
    QStringList names() const;
    const QStringList &warnings() const { return m_job.warnings; }

private:
    void makeFilms();
    void addShots(std::size_t index, bool hasChosenRate, const Progress &progress);
    void addEnding();
    /// The part of the stage that any shot draws on, background aside.
    QRect drawnArea(const Progress &progress);

    ExportJob m_job;
    MovieClock m_clock;
    std::vector<Film> m_films;
    std::vector<Shot> m_shots;
    QRect m_area;
    bool m_loops = false;
};

/// Writes the job's movie as one file. `encode` reports to the progress that it is given.
void writeMovie(ExportJob &job, const MovieClock &clock,
                const std::function<void(Movie &, QIODevice &, const Progress &)> &encode);

} // namespace fliptween
