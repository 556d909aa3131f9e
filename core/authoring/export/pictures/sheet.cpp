#include "authoring/export/pages.h"
#include "authoring/export/pictures/atlas_files.h"
#include "authoring/export/pictures/film.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/files/ordered_work.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "authoring/render/pixels.h"
#include "runtime/model/limits.h"

#include <QPolygonF>

namespace fliptween {
namespace {

/// One picture of one film.
struct Shot {
    Film *film;
    int index;

    double time() const { return film->timeShown(index, index == film->count() - 1); }
};

/// Equal cells in reading order, so that an engine can also cut a page without the JSON.
class CellGrid {
public:
    CellGrid(QSize cell, int count, const AtlasOptions &options)
        : m_count(count), m_options(options), m_pitch(cell + QSize(1, 1) * (2 * options.extrusion + options.padding))
    {
        const int mostColumns = (options.maxSize + options.padding) / m_pitch.width();
        const int mostRows = (options.maxSize + options.padding) / m_pitch.height();
        const auto square = static_cast<int>(std::ceil(std::sqrt(1.0 * count * m_pitch.height() / m_pitch.width())));
        m_columns = std::min({std::max(square, (count + mostRows - 1) / mostRows), mostColumns, count});
        m_perPage = m_columns * mostRows;
    }

    std::size_t pageOf(int cell) const { return static_cast<std::size_t>(cell / m_perPage); }
    QPoint cornerOf(int cell) const
    {
        return QPoint(cell % m_columns * m_pitch.width(), cell % m_perPage / m_columns * m_pitch.height())
               + QPoint(1, 1) * m_options.extrusion;
    }

    std::vector<QSize> pages() const
    {
        std::vector<QSize> sizes;
        for (int left = m_count; left > 0; left -= m_perPage) {
            const int rows = (std::min(left, m_perPage) + m_columns - 1) / m_columns;
            sizes.push_back(QSize(m_columns * m_pitch.width(), rows * m_pitch.height())
                            - QSize(1, 1) * m_options.padding);
        }
        return sizes;
    }

private:
    int m_count;
    AtlasOptions m_options;
    QSize m_pitch;
    int m_columns = 1;
    int m_perPage = 1;
};

std::vector<Film> filmsOf(ExportJob &job)
{
    const CompiledProject scene = Film::sceneOf(job);
    std::vector<Film> films;
    if (job.options.animation || scene.animations().empty()) {
        films.emplace_back(job, scene, job.options.animation);
    } else {
        for (const std::string &animation : scene.scene().animations())
            films.emplace_back(job, scene, animation);
    }
    return films;
}

std::vector<Shot> shotsOf(const ExportJob &job, std::vector<Film> &films)
{
    std::vector<Shot> shots;
    for (Film &film : films) {
        for (int i = 0; i < film.count(); ++i)
            shots.push_back({&film, i});
        if (shots.size() > limits::frames)
            refuse(job, Text::tr("the sheet would have more than %1 frames; lower the frame rate").arg(limits::frames));
    }
    return shots;
}

/// The part of the stage that any picture uses.
QRect usedArea(const std::vector<Shot> &shots, int threads, const Progress &progress)
{
    std::vector<Still> stills;
    stills.reserve(shots.size());
    for (const Shot &shot : shots)
        stills.push_back({shot.film, shot.time()});
    const QRect area = areaDrawnOn(stills, threads, progress);
    return area.isNull() ? QRect(0, 0, 1, 1) : area;
}

/// The points and boxes of every node's first copy, as "node/name".
void addMarks(Frame &frame, const Pose &pose, int scale)
{
    const Vec2 origin = frame.pivotOrCentre();
    const auto place = [&](Vec2 point) {
        const Vec2 at = origin + point * scale;
        return QPointF(std::round(at.x * 1000) / 1000, std::round(at.y * 1000) / 1000);
    };
    const auto nameOfMark = [](const auto &mark) { return std::string(mark.node) + '/' + std::string(mark.name); };
    DrawList list;
    list.build(pose);
    for (const PlacedPoint &point : list.points()) {
        if (point.copy == 0)
            frame.points.push_back({nameOfMark(point), toVec2(place(point.position))});
    }
    for (const PlacedBox &box : list.boxes()) {
        QPolygonF corners;
        for (const Vec2 corner : box.corners)
            corners << place(corner);
        const QRectF bounds = corners.boundingRect();
        if (box.copy == 0)
            frame.boxes.push_back({nameOfMark(box), toVec2(bounds.topLeft()), {bounds.width(), bounds.height()}});
    }
}

/// Those that happen while the picture shows. The last also has those at the very end.
std::vector<std::string> eventsDuring(const Shot &shot)
{
    const std::span<const Cue> cues = shot.film->cues();
    const auto from = [&](int index) {
        return index == shot.film->count()
                   ? cues.end()
                   : std::ranges::lower_bound(cues, shot.film->start(index) - instant, {}, &Cue::time);
    };
    std::vector<std::string> names;
    for (const Cue &cue : std::span(from(shot.index), from(shot.index + 1)))
        names.push_back(cue.name);
    return names;
}

} // namespace

void writeSheet(ExportJob &job)
{
    const AtlasOptions &options = job.options.atlas;
    std::vector<Film> films = filmsOf(job);
    for (const Film &film : films)
        job.warnings << film.omissions(Carries::AnimationsWithData);
    const std::vector<Shot> shots = shotsOf(job, films);
    const QRect area =
        options.trim ? usedArea(shots, job.threads, job.progress.part(0, 2)) : QRect({}, films.front().size());
    checkFitsPage(job, Text::tr("each picture"), area.size());
    const CellGrid grid(area.size(), static_cast<int>(shots.size()), options);

    Atlas atlas{grid.pages(), {}, {}};
    for (const Shot &shot : shots) {
        Film &film = *shot.film;
        if (shot.index == 0)
            atlas.tags.push_back({film.name(), atlas.entries.size(), 0, film.repeats() ? 0 : 1});
        const auto cell = static_cast<int>(atlas.entries.size());
        Frame frame;
        frame.rect = {grid.cornerOf(cell).x(), grid.cornerOf(cell).y(), area.width(), area.height()};
        frame.pivot = job.project.stage.origin * job.options.scale - toVec2(area.topLeft());
        addMarks(frame, film.poseAt(shot.time()), job.options.scale);
        const double duration = film.start(shot.index + 1) - film.start(shot.index);
        atlas.addStep({grid.pageOf(cell), std::move(frame), duration, {}, eventsDuring(shot)});
    }

    writeAtlasFiles(job, atlas, job.progress.part(1, 2), [&](std::size_t page, const Progress &drawing) {
        QImage image = clearPage(atlas.pages[page]);
        const auto cells = std::ranges::equal_range(atlas.entries, page, {}, &Atlas::Entry::page);
        const auto first = static_cast<std::size_t>(cells.begin() - atlas.entries.begin());
        auto cell = static_cast<int>(first);
        OrderedWork<QImage> work(films.front().threadsToDraw(job.threads), [&](const QImage &picture) {
            stamp(image, picture, grid.cornerOf(cell++), options.extrusion);
        });
        for (std::size_t i = 0; i < cells.size(); ++i) {
            drawing.report(i, cells.size());
            work.add([shot = shots[first + i], area] { return shot.film->pictureAt(shot.time(), area); });
        }
        work.finish();
        return image;
    });
}

} // namespace fliptween
