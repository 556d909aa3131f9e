#include "authoring/export/web/svg.h"

#include "authoring/export/flat_rig.h"
#include "authoring/export/omissions.h"
#include "authoring/export/pictures/film.h"
#include "authoring/export/web/svg_art.h"
#include "authoring/export/web/svg_motion.h"
#include "authoring/export/web/web_text.h"
#include "authoring/export/writers.h"
#include "runtime/model/names.h"

namespace fliptween {
namespace {

using namespace web;

/// Each copy of a node repeats its keys, so a small project can ask for an absurd file.
constexpr qsizetype mostSvgBytes = 256 << 20;

void openStage(SvgMarkup &svg, const Play &play, int scale)
{
    const StageInfo &stage = play.scene->project().stage;
    const Vec2 corner = stage.origin * -1;
    const Vec2 size = PixelPair{stage.width, stage.height}.toVec2();
    svg.open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                     {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                     {"width", decimal(size.x * scale)},
                     {"height", decimal(size.y * scale)},
                     {"viewBox", pairText(corner) + ' ' + pairText(size)}});
    if (stage.pixelArt) {
        svg.set("image-rendering", "optimizeSpeed");
        svg.set("style", "image-rendering: pixelated");
    }
    svg.addTitle(play.name);
    const auto addStageRect = [&](const std::string &fill) {
        svg.open("rect", {{"x", decimal(corner.x)},
                          {"y", decimal(corner.y)},
                          {"width", decimal(size.x)},
                          {"height", decimal(size.y)},
                          {"fill", fill}});
        svg.close();
    };
    // Or a window of another shape would show what lies beside the stage.
    svg.open("clipPath", {{"id", "stage"}});
    addStageRect("none");
    svg.close();
    svg.open("g", {{"clip-path", "url(#stage)"}});
    if (stage.background)
        addStageRect(colorText(*stage.background));
}

QByteArray documentOf(const Play &play, ExportJob &job, const Progress &progress)
{
    const std::vector<Element> elements = elementsOf(play);
    SvgMarkup svg(play);
    SvgArt art(play, svg);
    openStage(svg, play, job.options.scale);
    art.writeImages(job.images, progress.part(0, 2));
    const Progress drawing = progress.part(1, 2);
    // For each open element, how many tags are open outside it.
    std::vector<std::size_t> outside;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        drawing.report(i, elements.size());
        const auto &[instance, depth, draws] = elements[i];
        if (depth < outside.size())
            svg.closeDownTo(outside[depth]);
        outside.resize(depth);
        outside.push_back(svg.depth());
        openNodeGroups(svg, play, *instance);
        if (draws)
            art.write(instance->node, instance->lag);
        if (svg.size() > mostSvgBytes)
            fail(Text::tr("The SVG would be over %1 MB: use fewer copies, or raise the tolerance.")
                     .arg(mostSvgBytes >> 20));
    }
    return svg.finish();
}

QByteArray svgOf(ExportJob &job)
{
    const CompiledProject scene(namingProject(job, [&] {
        return withFlatRig(Film::projectOf(job), job.options.tolerance, job.threads, job.progress.part(0, 100),
                           job.warnings);
    }));
    const std::optional<std::string> &named = job.options.animation;
    const std::size_t first = scene.animations().empty() ? noIndex : 0;
    const std::size_t animation = named ? static_cast<std::size_t>(scene.scene().animationIndex(*named)) : first;

    baking::Context context{job.options.tolerance, job.progress.part(0, 2)};
    const Play play = planPlay(scene, animation, Dialect::Smil, context);
    if (!named && scene.animations().size() > 1)
        job.warnings << Text::tr("An SVG plays one animation, and this is the first: “%1”.").arg(qString(play.name));
    job.warnings << omissionsOf(scene, animation, Carries::OneAnimation) << context.warnings;
    return documentOf(play, job, job.progress.part(1, 2));
}

} // namespace

void writeSvg(ExportJob &job)
{
    const QByteArray svg = namingProject(job, [&] { return svgOf(job); });
    const QFileInfo output(job.output);
    OutputBatch batch(output.path(), protectedFiles(job));
    batch.add(output.fileName(), svg);
    deliver(job, batch);
}

} // namespace fliptween
