#include "authoring/export/export_cache.h"
#include "authoring/export/lost_properties.h"
#include "authoring/export/writers.h"
#include "authoring/files/file_name.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/sound/recording.h"

namespace fliptween {
namespace {

/// Each thread holds pictures of its own, so an export that has too little memory for all of them starts again on one.
void writeWithinMemory(const ExportFormat &format, ExportJob &job)
{
    ExportJob alone = job;
    alone.threads = 1;
    try {
        format.write(job);
    } catch (const std::bad_alloc &) {
        if (job.threads <= 1)
            throw;
        job = std::move(alone);
        format.write(job);
    }
}

/// For a format that holds only art: writes it unless the same art has gone to the same place before.
void writeArtIfChanged(const ExportFormat &format, ExportJob &job)
{
    ExportCache::Art art{job.project.sheets, job.project.clips, {}, job.project.stage.pixelArt, job.options};
    for (const Sheet &sheet : job.project.sheets)
        art.readings.push_back(job.images.get(sheet).exact.cacheKey());
    auto &[written, warnings] = job.cache->artOutputs[job.output];
    if (art != written || !QFileInfo::exists(job.output)) {
        writeWithinMemory(format, job);
        written = std::move(art);
        warnings = job.warnings;
    }
    job.warnings = warnings;
}

} // namespace

std::span<const ExportFormat> exportFormats()
{
    static const std::vector<ExportFormat> formats = [] {
        std::vector<ExportFormat> all;
        for (const auto group : {gameFormats, pictureFormats, webFormats, godotFormats})
            std::ranges::copy(group(), std::back_inserter(all));
        return all;
    }();
    return formats;
}

const ExportFormat *findExportFormat(std::string_view name)
{
    const auto found = std::ranges::find(exportFormats(), name, &ExportFormat::name);
    return found == exportFormats().end() ? nullptr : &*found;
}

void refuse(const ExportJob &job, const QString &cause)
{
    fail(job.projectFile.isEmpty() ? cause : job.projectFile + ": " + cause);
}

QStringList protectedFiles(const ExportJob &job)
{
    return inputFiles(job.project) << job.projectFile;
}

void deliver(const ExportJob &job, OutputBatch &batch)
{
    job.progress.report(1, 1);
    batch.commit();
}

QStringList exportProject(const ExportFormat &format, ExportJob job)
{
    // As it was typed: the writers make it absolute, and Windows then drops a last dot or space.
    requireLegalPath(job.output);
    if (const auto &name = job.options.animation;
        name && format.options.testFlag(ExportOption::Animation) && !findByName(job.project.animations, *name))
        refuse(job, Text::tr("there is no animation \"%1\"").arg(qString(*name)));
    for (const std::string &skin : job.options.skins) {
        if (format.options.testFlag(ExportOption::Skins) && !findByName(job.project.skins, skin))
            refuse(job, Text::tr("there is no skin \"%1\"").arg(qString(skin)));
    }
    std::vector<Problem> problems = job.images.problems(job.project);
    if (format.hasSounds)
        std::ranges::move(soundProblems(job.project), std::back_inserter(problems));
    if (!problems.empty())
        throw ProjectError(std::move(problems), job.projectFile.toStdString());
    const QStringList lost = lostPropertyWarnings(format, job.project) + lostSkinWarnings(format, job.project)
                             + lostEffectWarnings(format, job.project);
    job.warnings << leftToAddonWarnings(format, job.project);
    if (!format.hasStates)
        job.project.dropMachines();
    if (format.leavesStatesToAddon) {
        for (Node &node : job.project.nodes)
            node.chase.reset();
    }
    if (job.cache && format.carriedProperties().none())
        writeArtIfChanged(format, job);
    else
        writeWithinMemory(format, job);
    job.warnings << lost;
    job.warnings.removeDuplicates();
    return job.warnings;
}

} // namespace fliptween
