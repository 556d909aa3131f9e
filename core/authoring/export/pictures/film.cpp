#include "authoring/export/pictures/film.h"

#include "authoring/export/pictures/formats.h"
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

Film::Film(ExportJob &job) : Film(job, sceneOf(job), job.options.animation) {}

Film::Film(ExportJob &job, const CompiledProject &scene, std::optional<std::string> animation)
    : m_job(job), m_animation(std::move(animation)), m_scene(scene), m_pose(scene.scene()),
      m_fps(job.options.fps.value_or(scene.project().stage.fps)), m_length(1 / m_fps),
      m_size(scene.project().stage.width, scene.project().stage.height)
{
    checkPictureSize(job, Text::tr("the picture"), m_size, job.options.scale);
    m_size *= job.options.scale;
    for (const std::string &skin : job.options.skins)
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

QImage Film::pictureAt(double time)
{
    return renderStage(poseAt(time), m_scene.project(), m_job.images, m_job.options.scale)
        .convertToFormat(QImage::Format_ARGB32);
}

} // namespace fliptween
