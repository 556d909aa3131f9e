#include "authoring/export/pictures/film.h"

#include "authoring/export/pictures/formats.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/model/limits.h"
#include "runtime/playback/compile.h"
#include "runtime/playback/scene_data.h"

namespace fliptween {
namespace {

/// In all the pictures of a film: nine minutes of 1920 × 1080 at 60 a second.
constexpr double mostFilmPixels = 0x1p36;

} // namespace

Scene Film::sceneOf(const ExportJob &job)
{
    Project project = job.project;
    if (job.options.transparent)
        project.stage.background.reset();
    return compile(std::move(project));
}

Film::Film(ExportJob &job) : Film(job, sceneOf(job), job.options.animation) {}

Film::Film(ExportJob &job, const Scene &scene, std::optional<std::string> animation)
    : m_job(job), m_animation(std::move(animation)), m_pose(scene), m_fps(job.options.fps.value_or(scene.stage().fps)),
      m_length(1 / m_fps), m_size(scene.stage().width, scene.stage().height)
{
    checkPictureSize(job, Text::tr("the picture"), m_size, job.options.scale);
    m_size *= job.options.scale;
    if (!m_animation && !scene.animations().empty())
        m_animation = scene.animations().front();
    if (!m_animation)
        return;

    const detail::SceneData &data = detail::Access::data(scene);
    m_timing = &data.animations[data.animationNames.indexOf(*m_animation, "animation")];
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
    const detail::SceneData &data = detail::Access::data(m_pose.scene());
    return omissionsOf(data, m_animation ? data.animationNames.indexOf(*m_animation, "animation") : noIndex, carries);
}

const Pose &Film::poseAt(double time)
{
    if (m_animation)
        m_pose.sample(*m_animation, time);
    return m_pose;
}

QImage Film::pictureAt(double time)
{
    return renderStage(poseAt(time), m_job.images, m_job.options.scale).convertToFormat(QImage::Format_ARGB32);
}

} // namespace fliptween
