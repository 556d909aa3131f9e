#include "authoring/export/game/html.h"

#include "authoring/edit/states/machines.h"
#include "authoring/export/game/game_json.h"
#include "authoring/export/game/player_files.h"
#include "authoring/export/sound_files.h"
#include "authoring/export/writers.h"
#include "authoring/files/png.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/playground/body.h"
#include "runtime/json/object_writer.h"
#include "runtime/json/project_json.h"

#include <QRegularExpression>

namespace fliptween {
namespace {

/// The body that the keys move, what it sets each input to, and the range of each number's slider.
/// Null for a project without machines.
std::string playgroundJson(const Project &project)
{
    if (project.machines.empty())
        return "null";
    const Playground settings = playgroundOf(project);
    ObjectWriter fed, ranges;
    for (const Input &input : project.inputs) {
        fed.addUnless(input.name, bodyValueOf(input));
        if (input.kind == InputKind::Number) {
            const Interval range = edit::usefulRangeOf(project, input);
            ranges.add(input.name, Vec2{range.low, range.high});
        }
    }
    ObjectWriter out;
    out.add("body", settings.body).add("speed", settings.speed).add("jump", settings.jump);
    out.add("ground", project.ground.value_or(0));
    return out.raw("fed", fed.finish()).raw("ranges", ranges.finish()).finish();
}

/// The scene, the playground, and the animation that a page without one opens on.
QByteArray pageData(ExportJob &job)
{
    const std::vector<Animation> &animations = job.project.animations;
    std::string first = "null";
    if (!animations.empty() && job.project.machines.empty())
        first = jsonString(job.options.animation.value_or(animations.front().name));

    const std::string playground = playgroundJson(job.project);
    std::vector<std::string> images;
    Project baked =
        bakeForGame(job, {.keepsSharedCurves = false, .player = BakedFor::WebPlayer}, job.progress.part(0, 2));
    Project game = packForGame(std::move(baked), job, job.progress.part(1, 2),
                               [&](const QString &, const QByteArray &page) { images.push_back(pngAddress(page)); });
    for (std::size_t i = 0; i < images.size(); ++i)
        game.sheets[i].image = std::move(images[i]);
    game.clips.clear();
    game.sounds = embedSounds(std::move(game.sounds));

    ObjectWriter data;
    data.raw("animation", first).raw("scene", compactJson(writeProject(game))).raw("playground", playground);
    // In JSON it can only be inside a string, from where it could end the element.
    return QByteArray::fromStdString(data.finish()).replace('<', "\\u003c");
}

} // namespace

void writeHtmlPlayer(ExportJob &job)
{
    const QFileInfo output(job.output);
    const QString title = job.projectFile.isEmpty() ? output.completeBaseName() : projectName(job.projectFile);
    QByteArray script = playerFile("fliptween.js") + inlinedModule("fliptween-canvas.js");
    for (const char *part : {"elements", "body", "controls", "playground", "viewer", "page"})
        script += inlinedModule(QString("page/%1.js").arg(part));
    const QHash<QString, QByteArray> fields{{"title", title.toHtmlEscaped().toUtf8()},
                                            {"style", playerFile("page/page.css")},
                                            {"data", pageData(job)},
                                            {"script", script}};

    // In one pass, so that a field's name in the user's text stays text.
    const QStringList pieces = QString::fromUtf8(playerFile("page/page.html")).split(QRegularExpression("{{|}}"));
    QByteArray page;
    for (qsizetype i = 0; i < pieces.size(); ++i)
        page += i % 2 == 0 ? pieces[i].toUtf8() : fields[pieces[i]];

    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    batch.add(output.fileName(), page);
    deliver(job, batch);
}

} // namespace fliptween
