#include "authoring/export/writers.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"

namespace fliptween {

std::span<const ExportFormat> exportFormats()
{
    static const std::array formats{
        ExportFormat{"json", Text::tr("JSON for a game"),
                     Text::tr("The whole motion, for a game that links the Fliptween runtime. Its frames are packed "
                              "into a PNG beside it."),
                     ".json", writeGameJson},
        ExportFormat{"frames", Text::tr("Separate frames"),
                     Text::tr("A folder with one PNG for each sprite frame, upright and untrimmed."), "", writeFrames},
    };
    return formats;
}

QStringList protectedFiles(const ExportRequest &request)
{
    return inputFiles(request.project) << request.projectFile;
}

void exportProject(const ExportFormat &format, const ExportRequest &request, ImageStore &images)
{
    if (auto problems = images.problems(request.project); !problems.empty())
        throw ProjectError(std::move(problems), request.projectFile.toStdString());
    format.write(request, images);
}

} // namespace fliptween
