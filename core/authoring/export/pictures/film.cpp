#include "authoring/export/pictures/film.h"

#include "authoring/export/pictures/formats.h"
#include "authoring/files/ordered_work.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/model/limits.h"

namespace fliptween {
namespace {

/// In all the pictures of a film: nine minutes of 1920 × 1080 at 60 a second.
constexpr double mostFilmPixels = 0x1p36;

} // namespace

Project Film::projectOf(const ExportJob &job)
{
    Project project = job.project;
    if (job.options.transparent)
        project.stage.background.reset();
    else if (job.options.background)
        project.stage.background = job.options.background;
    return project;
}

Film::Film(const ExportJob &job) : Film(job, sceneOf(job), job.options.animation) {}

Film::Film(const ExportJob &job, const CompiledProject &scene, std::optional<std::string> animation)
    : m_skins(job.options.skins), m_scale(job.options.scale), m_animation(std::move(animation)), m_scene(scene),
      m_pose(scene.scene()), m_fps(job.options.fps.value_or(scene.project().stage.fps)), m_length(1 / m_fps),
      m_size(scene.project().stage.width, scene.project().stage.height)
{
    checkPictureSize(job, Text::tr("the picture"), m_size, job.options.scale);
    m_size *= job.options.scale;
    job.images.readAll(scene.project());
    m_images = job.images;
    for (const std::string &skin : m_skins)
        m_pose.setSkin(skin);
    if (!m_animation && !scene.animations().empty())
        m_animation = scene.scene().animations().front();
    if (!m_animation)
        return;

    m_index = static_cast<std::size_t>(scene.scene().animationIndex(*m_animation));
    m_timing = &scene.animations()[m_index];
    if (m_timing->period() > instant)
        m_length = m_timing->period();
    const double count = std::max(1.0, std::ceil((m_length - instant) * m_fps));
    const double most = std::min<double>(limits::frames, std::floor(mostFilmPixels / m_size.width() / m_size.height()));
    if (count > most) {
        refuse(
            job,
            Text::tr(
                "\"%3\" would take %1 pictures, and at this size the limit is %2; lower the frame rate or shorten it")
                .arg(count, 0, 'f', 0)
                .arg(most)
                .arg(qString(name())));
    }
    m_count = static_cast<int>(count);
}

QStringList Film::omissions(Carries carries) const
{
    return omissionsOf(m_scene, m_index, carries);
}

const Pose &Film::poseAt(double time)
{
    if (m_animation)
        m_pose.sample(*m_animation, time);
    return m_pose;
}

Pose Film::newPoseAt(double time) const
{
    Pose pose(m_scene.scene());
    for (const std::string &skin : m_skins)
        pose.setSkin(skin);
    if (m_animation)
        pose.sample(*m_animation, time);
    return pose;
}

int Film::threadsToDraw(int threads, int keptPictures) const
{
    // Each picture has a pose and a draw list of its own.
    constexpr qint64 bytesOfInstance = sizeof(PosedInstance) + sizeof(NodeDetails) + sizeof(DrawItem);
    return threadsForPictures(threads, m_size,
                              bytesOfInstance * std::ssize(m_scene.instances())
                                  + 4 * qint64(keptPictures) * m_size.width() * m_size.height());
}

QImage Film::pictureAt(double time) const
{
    return pictureAt(time, {{}, m_size});
}

QImage Film::pictureAt(double time, QRect area) const
{
    QImage picture = renderStage(newPoseAt(time), m_scene.project(), ImageStore(m_images), m_scale);
    if (area != picture.rect())
        picture = picture.copy(area);
    picture.convertTo(QImage::Format_ARGB32);
    return picture;
}

QRect Film::areaAt(double time, QRect known) const
{
    return drawnBounds(newPoseAt(time), m_scene.project(), ImageStore(m_images), m_scale, known);
}

QRect areaDrawnOn(const std::vector<Still> &stills, int threads, const Progress &progress)
{
    const QRect stage({}, stills.front().film->size());
    QRect area;
    OrderedWork<QRect> work(stills.front().film->threadsToDraw(threads), [&](QRect found) { area |= found; });
    for (std::size_t i = 0; i < stills.size() && area != stage; ++i) {
        progress.report(i, stills.size());
        work.add([still = stills[i], area] { return still.film->areaAt(still.time, area); });
    }
    work.finish();
    return area;
}

} // namespace fliptween
