#include "authoring/export/writers.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"

namespace fliptween {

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

QStringList protectedFiles(const ExportJob &job)
{
    return inputFiles(job.project) << job.projectFile;
}

QStringList exportProject(const ExportFormat &format, ExportJob job)
{
    if (auto problems = job.images.problems(job.project); !problems.empty())
        throw ProjectError(std::move(problems), job.projectFile.toStdString());
    format.write(job);
    job.warnings.removeDuplicates();
    return job.warnings;
}

} // namespace fliptween
