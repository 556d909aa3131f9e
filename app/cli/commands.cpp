#include "app/cli/commands.h"

#include "app/cli/sample.h"
#include "app/cli/watch.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"

#include <QFileInfo>

#include <iostream>

namespace fliptween {

void ImportCommand::run() const
{
    QStringList paths;
    for (const std::string &file : files)
        paths << qString(file);
    Project project = blankProject();
    ImageStore images;
    importArt(project, paths, images, options);
    saveProject(project, qString(output));
    for (const Sheet &sheet : project.sheets) {
        const PixelPair size = sheet.frames.front().fullSize();
        std::cerr << sheet.name << ": " << sheet.frames.size()
                  << (sheet.frames.size() == 1 ? " frame of " : " frames of ") << size.x << 'x' << size.y << '\n';
    }
}

void CheckCommand::run() const
{
    if (auto problems = ImageStore().problems(loadProject(qString(project))); !problems.empty())
        throw ProjectError(std::move(problems), project);
    std::cerr << project << ": no problems\n";
}

void SampleCommand::run() const
{
    const Scene scene = Scene::load(QFileInfo(qString(project)).filesystemFilePath());
    try {
        (mode == Mode::At ? printSamples : printSteps)(std::cout, scene, animation, times);
    } catch (const Error &error) {
        throw Error(project + ": " + error.what());
    }
    if (!std::cout.flush())
        throw Error("standard output cannot be written");
}

void ExportCommand::run() const
{
    ExportJob job{loadProject(qString(project)), qString(project), qString(output), options};
    QStringList warnings;
    runWatched(job.progress, [&] { warnings = exportProject(*findExportFormat(format), job); });
    for (const QString &warning : std::as_const(warnings))
        std::cerr << "warning: " << warning.toStdString() << '\n';
}

} // namespace fliptween
