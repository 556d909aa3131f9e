#include "app/cli/commands.h"

#include "app/cli/sample.h"
#include "authoring/edit/states/state_warnings.h"
#include "authoring/export/godot/addon.h"
#include "authoring/files/file_name.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/sound/recording.h"
#include "runtime/model/validate.h"

#include <QFileInfo>

#include <iostream>

namespace fliptween {

void CheckCommand::run() const
{
    QStringList warnings;
    const Project loaded = loadProject(qString(project), nullptr, &warnings);
    std::vector<Problem> problems = ImageStore().problems(loaded);
    std::ranges::move(soundProblems(loaded), std::back_inserter(problems));
    if (!problems.empty())
        throw ProjectError(std::move(problems), project);
    warnings << portabilityWarnings(loaded, qString(project));
    warnings.removeDuplicates();
    for (const edit::StateWarning &warning : edit::stateWarnings(CompiledProject(loaded)))
        warnings << warning.sentence;
    for (const QString &warning : std::as_const(warnings))
        std::cerr << "warning: " << warning.toStdString() << '\n';
    std::cerr << project << (warnings.empty() ? ": no problems\n" : ": no other problems\n");
}

void AddonCommand::run() const
{
    godot::installAddon(qString(godotProject), QCoreApplication::applicationFilePath());
    std::cerr << godotProject << ": the add-on is installed and turned on\n";
}

void SampleCommand::run() const
{
    requireLegalPath(qString(project));
    const Scene scene = Scene::load(QFileInfo(qString(project)).filesystemFilePath());
    try {
        (mode == Mode::At ? printSamples : printSteps)(std::cout, scene, choice, times);
    } catch (const Error &error) {
        throw Error(project + ": " + error.what());
    }
    if (!std::cout.flush())
        throw Error("standard output cannot be written");
}

} // namespace fliptween
