#include "authoring/export/web/css.h"

#include "authoring/export/flat_rig.h"
#include "authoring/export/omissions.h"
#include "authoring/export/web/css_art.h"
#include "authoring/export/web/css_motion.h"
#include "authoring/export/web/css_page.h"
#include "authoring/export/writers.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween {
namespace {

using namespace web;

/// The one that the job names, or all of them, or else `noIndex` for the rest pose.
std::vector<std::size_t> chosenAnimations(const ExportJob &job, const CompiledProject &scene)
{
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < scene.animations().size(); ++i) {
        if (!job.options.animation || *job.options.animation == scene.project().animations[i].name)
            chosen.push_back(i);
    }
    return chosen.empty() ? std::vector{noIndex} : chosen;
}

/// How many animations are written in full: with a class for every node, and a stage on the preview page. Each
/// costs as much as the whole scene, so their number is capped to keep the files proportional to the project.
std::size_t countInFull(const Project &project, const std::vector<std::size_t> &animations)
{
    constexpr std::size_t classesPerPart = 10;
    std::size_t parts = project.nodes.size();
    for (const std::size_t animation : animations)
        parts += 1 + (animation == noIndex ? 0 : project.animations[animation].tracks.size());
    return std::min(animations.size(), classesPerPart * parts / std::max<std::size_t>(project.nodes.size(), 1));
}

/// Whether the animation has a track on the node, or moves it as a rider.
bool affects(const Play &play, std::size_t animation, std::size_t node)
{
    return play.scene->animations()[animation].tracksOf(node) || moves(play, node);
}

struct CssFiles {
    std::string styleSheet;
    std::string page;
};

CssFiles cssFilesOf(ExportJob &job, const QFileInfo &output)
{
    const CompiledProject scene(
        withFlatRig(job.project, job.options.tolerance, job.threads, job.progress.part(0, 100), job.warnings));
    std::vector<std::size_t> animations = chosenAnimations(job, scene);
    const std::size_t inFull = countInFull(scene.project(), animations);
    const bool isAbridged = inFull < animations.size();
    if (isAbridged)
        animations.push_back(noIndex); // The rest pose has the classes that the later animations lack.
    const std::size_t steps = animations.size() + 2;
    baking::Context context{job.options.tolerance, {}};
    std::vector<Play> plays;
    for (const std::size_t animation : animations) {
        context.progress = job.progress.part(plays.size(), steps);
        plays.push_back(planPlay(scene, animation, Dialect::Css, context));
        job.warnings << omissionsOf(scene, animation, Carries::Animations);
    }
    job.warnings << context.warnings;

    // Animations are named first, so that no node's class takes the name that one would expect.
    CssNames names;
    const std::string prefix = names.take(output.completeBaseName().toStdString());
    std::vector<std::string> playClasses;
    playClasses.reserve(plays.size());
    for (const Play &play : plays)
        playClasses.push_back(names.take(prefix + '-' + play.name));
    CssClasses classes{names.take(prefix + "-art"), {}};
    for (const std::string &playClass : playClasses) {
        std::vector<std::string> &ofNodes = classes.ofNodes.emplace_back();
        for (const Node &node : scene.project().nodes)
            ofNodes.push_back(names.take(playClass + '-' + node.name));
    }

    if (isAbridged) {
        job.warnings << Text::tr("To keep the files small, “%1” and the animations after it are not on the preview "
                                 "page, and have classes only for the nodes that they change. Draw the other nodes "
                                 "with the classes %2-NODE, or export one animation at a time.")
                            .arg(qString(plays[inFull].name), qString(playClasses.back()));
    }

    CssArt art(plays);
    std::string css = "@charset \"utf-8\";\n/* Made by Fliptween. Each class below moves an element. Add ."
                      + classes.art + " to draw the node's picture in it too. */\n." + classes.art
                      + " { position: relative; }\n." + classes.art + "::before { content: \"\"; position: absolute;"
                      + (scene.project().stage.pixelArt ? " image-rendering: pixelated; }\n" : " }\n");
    for (std::size_t i = 0; i < plays.size(); ++i) {
        const std::size_t lead = leadNode(plays[i], animations[i]);
        for (std::size_t node = 0; node < scene.nodes().size(); ++node) {
            job.progress.report(0, 0);
            if (i >= inFull && animations[i] != noIndex && node != lead && !affects(plays[i], animations[i], node))
                continue;
            const std::string &name = classes.ofNodes[i][node];
            const std::string selector = node == lead ? ":is(." + playClasses[i] + ", ." + name + ')' : '.' + name;
            css += '\n' + motionRules(plays[i], node, selector, name, names);
            if (plays[i].draws(node))
                css += art.rulesFor(plays[i], node, selector + '.' + classes.art, name, names);
        }
    }
    std::string page =
        cssPage(std::span(plays).first(inFull), classes, output.fileName(), job.progress.part(steps - 2, steps));
    return {css + '\n' + art.pictureRules(job.images, job.progress.part(steps - 1, steps)), std::move(page)};
}

} // namespace

void writeCss(ExportJob &job)
{
    const QFileInfo output(job.output);
    const CssFiles files = namingProject(job, [&] { return cssFilesOf(job, output); });
    OutputBatch batch(output.path(), protectedFiles(job));
    batch.add(output.fileName(), QByteArray::fromStdString(files.styleSheet));
    batch.add(output.completeBaseName() + ".preview.html", QByteArray::fromStdString(files.page));
    deliver(job, batch);
}

CssSnippet cssSnippet(const Project &project, AnimationId animation, NodeId node, const QString &prefix,
                      const Progress &progress)
{
    QStringList leftOut; // A snippet moves one element, and makes no claim about the rest.
    const CompiledProject scene(withFlatRig(project, ExportOptions().tolerance, 1, progress, leftOut));
    baking::Context context{ExportOptions().tolerance, progress};
    const Play play = planPlay(scene, scene.indexOf(animation), Dialect::Css, context);
    std::size_t index = scene.indexOf(node);
    if (index == noIndex || !moves(play, index))
        index = leadNode(play, scene.indexOf(animation));
    if (index == noIndex || !moves(play, index))
        fail(Text::tr("Nothing moves in “%1”. For its frames, export it as CSS.").arg(qString(play.name)));

    CssNames names;
    const std::string name = names.take(prefix.toStdString() + '-' + play.name);
    const Lanes &lanes = play.nodes[index];
    return {qString(motionRules(play, index, '.' + name, name, names)), qString(name),
            qString(scene.project().nodes[index].name),
            lanes[Channel::Frame].varies() || lanes[Channel::Tint].varies()};
}

} // namespace fliptween
