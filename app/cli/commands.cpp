#include "app/cli/commands.h"

#include "app/cli/sample.h"
#include "app/cli/watch.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/import/add_art.h"
#include "runtime/model/validate.h"

#include <QFileInfo>

#include <iostream>

namespace fliptween {

void ImportCommand::run() const
{
    QStringList paths;
    for (const std::string &file : files)
        paths << qString(file);
    const Progress progress;
    ImportedArt imported;
    runWatched(progress, [&] { imported = importArt(paths, options, progress); });
    Project project = blankProject();
    addImportedArt(project, imported);
    if (auto problems = validate(project); !problems.empty())
        throw ProjectError(std::move(problems), files.front());
    saveProject(project, qString(output));

    for (const Sheet &sheet : imported.project.sheets) {
        const PixelPair size = sheet.frames.front().fullSize();
        std::cerr << sheet.name << ": " << sheet.frames.size() << (sheet.frames.size() == 1 ? " frame" : " frames");
        if (std::ranges::all_of(sheet.frames, [size](const Frame &frame) { return frame.fullSize() == size; }))
            std::cerr << " of " << size.x << 'x' << size.y;
        if (std::ranges::count(imported.guessedCuts, sheet.id) > 0)
            std::cerr << ", but that is a guess; --cell or --islands overrides it";
        std::cerr << '\n';
    }
    for (const QString &warning : std::as_const(imported.warnings))
        std::cerr << "warning: " << warning.toStdString() << '\n';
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
