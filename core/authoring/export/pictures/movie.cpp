#include "authoring/export/pictures/movie.h"

#include "authoring/export/pictures/jumps.h"
#include "authoring/export/writers.h"
#include "authoring/files/ordered_work.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <algorithm>
#include <cmath>

namespace fliptween {
namespace {

/// Seconds by which the time between two jumps may be off, as each is rounded up to a microsecond.
constexpr double jumpSlack = 2e-6;

/// A picture of the pose at `time` appears at `tick`. Starts are rounded, not delays, so that no error adds up.
struct PictureStart {
    int tick;
    double time;
};

/// A picture for the start and for each jump. One that would follow another too soon comes later, or not at all.
std::vector<PictureStart> startsAtJumps(const std::vector<double> &jumps, const MovieClock &clock, int end)
{
    std::vector<PictureStart> starts{{0, 0}};
    for (const double time : jumps) {
        const int wanted = qRound(time * clock.ticksPerSecond);
        const int earliest = starts.back().tick + clock.shortestDelay;
        const int tick = std::min(std::max(wanted, earliest), end - clock.shortestDelay);
        if (wanted <= starts.back().tick)
            starts.back().time = time;
        else if (wanted < end && tick >= earliest)
            starts.push_back({tick, time});
    }
    return starts;
}

/// Adds the film's steady pictures, wherever there is room for one between those of `fixed`.
std::vector<PictureStart> withSteadyStarts(const std::vector<PictureStart> &fixed, const Film &film,
                                           const MovieClock &clock, int end)
{
    std::vector<PictureStart> starts;
    auto next = fixed.begin();
    for (int i = 0; i < film.count(); ++i) {
        const int tick = qRound(film.start(i) * clock.ticksPerSecond);
        while (next != fixed.end() && next->tick <= tick)
            starts.push_back(*next++);
        const int until = next == fixed.end() ? end : next->tick;
        if (std::min(tick - starts.back().tick, until - tick) >= clock.shortestDelay)
            starts.push_back({tick, film.start(i)});
    }
    starts.insert(starts.end(), next, fixed.end());
    return starts;
}

bool comeFasterThan(const std::vector<double> &jumps, double fps)
{
    return std::ranges::adjacent_find(jumps, [fps](double a, double b) { return b - a < 1 / fps - jumpSlack; })
           != jumps.end();
}

} // namespace

MovieClock MovieClock::gif()
{
    return {Text::tr("a GIF"), 100, 2};
}

MovieClock MovieClock::milliseconds()
{
    return {Text::tr("an animated image"), 1000, 11};
}

Movie::Movie(ExportJob job, MovieClock clock) : m_job(std::move(job)), m_clock(std::move(clock))
{
    m_job.warnings.clear();
    std::optional<double> &fps = m_job.options.fps;
    const bool hasChosenRate = fps.has_value();
    if (fps > m_clock.fastestRate()) {
        m_job.warnings << Text::tr("Browsers play at most %1 pictures of %2 a second, so it has that rate.")
                              .arg(m_clock.fastestRate())
                              .arg(m_clock.name);
    }
    fps = std::min<double>(fps.value_or(m_job.project.stage.fps), m_clock.fastestRate());
    makeFilms();

    const Progress timing = m_job.progress.part(0, 2);
    for (std::size_t i = 0; i < m_films.size(); ++i)
        addShots(i, hasChosenRate, timing.part(i, m_films.size()));
    addEnding();
    m_area = m_job.options.crop ? drawnArea(m_job.progress.part(1, 2)) : QRect({}, m_films.front().size());
}

void Movie::makeFilms()
{
    auto &animations = m_job.project.animations;
    std::vector row{m_job.options.animation};
    if (!row.front() && !animations.empty())
        row.front() = animations.front().name;
    for (const std::string &name : m_job.options.followedBy) {
        if (!findByName(animations, name))
            refuse(m_job, Text::tr("there is no animation \"%1\"").arg(qString(name)));
        // The user has said what follows, so there is no need to warn that its own `next` is left out.
        for (Animation &animation : animations) {
            if (animation.name == row.back())
                animation.next = {};
        }
        row.emplace_back(name);
    }
    const CompiledProject scene = Film::sceneOf(m_job);
    for (const auto &name : row) {
        m_job.warnings << m_films.emplace_back(m_job, scene, name)
                              .omissions(row.size() > 1 ? Carries::Animations : Carries::OneAnimation);
    }
}

void Movie::addShots(std::size_t index, bool hasChosenRate, const Progress &progress)
{
    Film &film = m_films[index];
    Jumps jumps = findJumps(film, progress);
    const double shortest = static_cast<double>(m_clock.shortestDelay) / m_clock.ticksPerSecond;
    if (jumps.shortestStay < shortest - jumpSlack) {
        m_job.warnings << Text::tr("In “%1”, the frame “%2” lasts %3 ms, but browsers need %4 ms for a picture of %5. "
                                   "Frames that short are held longer or left out.")
                              .arg(qString(film.name()), qString(jumps.shortestFrame),
                                   QString::number(jumps.shortestStay * 1000, 'g', 3), QString::number(shortest * 1000),
                                   m_clock.name);
    }
    // Whoever asks for fewer pictures than there are jumps wants a small file, and gets the steady rate alone.
    if (hasChosenRate && comeFasterThan(jumps.times, film.fps()))
        jumps.times.clear();

    const int end = std::max(qRound(film.length() * m_clock.ticksPerSecond), m_clock.shortestDelay);
    const auto starts = withSteadyStarts(startsAtJumps(jumps.times, m_clock, end), film, m_clock, end);
    for (std::size_t i = 0; i < starts.size(); ++i)
        m_shots.push_back({index, starts[i].time, (i + 1 < starts.size() ? starts[i + 1].tick : end) - starts[i].tick});
    if (m_shots.size() > limits::frames) {
        refuse(m_job,
               Text::tr("it would take more than %1 pictures; lower the frame rate or shorten it").arg(limits::frames));
    }
}

void Movie::addEnding()
{
    const Film &last = m_films.back();
    const ExportOptions &options = m_job.options;
    m_loops = last.repeats() || options.loop || options.pause > 0;
    const int pause = qRound(options.pause * m_clock.ticksPerSecond);
    // An animation that stops must be seen in its final pose: through the pause, or else as its last picture.
    if (!last.repeats() && pause >= m_clock.shortestDelay) {
        m_shots.push_back({m_films.size() - 1, last.length(), pause});
        return;
    }
    m_shots.back().delay += pause;
    if (!last.repeats() && m_shots.back().time > 0)
        m_shots.back().time = last.length();
}

QRect Movie::drawnArea(const Progress &progress)
{
    ExportJob bare = m_job;
    bare.options.transparent = true;
    const CompiledProject scene = Film::sceneOf(bare);
    std::vector<Film> films;
    films.reserve(m_films.size());
    for (const Film &film : m_films)
        films.emplace_back(m_job, scene, bare.project.animations.empty() ? std::nullopt : std::optional(film.name()));

    std::vector<Still> stills;
    stills.reserve(m_shots.size());
    for (const Shot &shot : m_shots)
        stills.push_back({&films[shot.film], shot.time});
    const QRect area = areaDrawnOn(stills, m_job.threads, progress);
    return area.isNull() ? QRect({}, films.front().size()) : area;
}

QImage Movie::pictureOf(const Shot &shot) const
{
    return m_films[shot.film].pictureAt(shot.time, m_area);
}

void Movie::forEachPicture(const Progress &progress, const std::function<void(QImage, int)> &take) const
{
    std::size_t done = 0;
    OrderedWork<QImage> work(
        threads(),
        [&](QImage picture) {
            progress.report(done, m_shots.size());
            take(std::move(picture), m_shots[done++].delay);
        },
        Stages::Two);
    for (const Shot &shot : m_shots)
        work.add([this, &shot] { return pictureOf(shot); });
    work.finish();
}

int Movie::threads() const
{
    return m_films.front().threadsToDraw(m_job.threads, 2); // Encoding a frame holds it and the one before.
}

QStringList Movie::names() const
{
    QStringList all;
    for (const Film &film : m_films)
        all << qString(film.name());
    return all;
}

void writeMovie(ExportJob &job, const MovieClock &clock,
                const std::function<void(Movie &, QIODevice &, const Progress &)> &encode)
{
    ExportJob planning = job;
    planning.progress = job.progress.part(0, 2);
    Movie movie(std::move(planning), clock);
    job.warnings << movie.warnings();

    const QFileInfo output(job.output);
    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    batch.addStreamed(output.fileName(), [&](QIODevice &file) { encode(movie, file, job.progress.part(1, 2)); });
    deliver(job, batch);
}

} // namespace fliptween
