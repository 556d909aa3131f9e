#include "authoring/export/game/bake.h"
#include "authoring/export/game/game_json.h"
#include "authoring/export/writers.h"
#include "authoring/files/text.h"
#include "runtime/json/project_json.h"

namespace fliptween {
namespace {

void writeForGame(Project project, ExportJob &job)
{
    const QFileInfo output(job.output);
    OutputBatch batch(output.absolutePath(), protectedFiles(job));
    const Project game = packForGame(std::move(project), job,
                                     [&](const QString &name, const QImage &page) { batch.addPng(name, page); });
    batch.add(output.fileName(), QByteArray::fromStdString(writeProject(game)));
    batch.commit();
}

Project bakedProject(ExportJob &job)
{
    return bake(job.project, job.options.tolerance, job.progress, &job.warnings);
}

} // namespace

std::vector<ExportFormat> gameFormats()
{
    return {{"json",
             Text::tr("JSON for a game"),
             Text::tr("The whole motion, for a game that links the Fliptween runtime. Its frames are packed into a PNG "
                      "beside it."),
             ".json",
             {},
             [](ExportJob &job) { writeForGame(job.project, job); }},
            {"baked", Text::tr("Baked JSON for any engine"),
             Text::tr("Springs, paths and eases as a few straight keys, which any engine plays with a lerp. Its frames "
                      "are packed into a PNG beside it."),
             ".json", ExportOption::Tolerance, [](ExportJob &job) { writeForGame(bakedProject(job), job); }}};
}

} // namespace fliptween
