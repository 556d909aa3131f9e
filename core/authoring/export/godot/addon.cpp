#include "authoring/export/godot/addon.h"

#include "authoring/files/enclosing_folder.h"
#include "authoring/files/output_batch.h"
#include "authoring/files/project_file.h"
#include "authoring/files/read_file.h"
#include "authoring/files/text.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace fliptween::godot {
namespace {

constexpr auto addonFolder = "addons/fliptween";
constexpr auto settingsFile = "project.godot";
/// That folder is never shared with teammates, whose programs lie elsewhere.
constexpr auto localFolder = ".godot";
constexpr auto programFile = "fliptween_program";

/// The project's settings, with the add-on among its enabled plug-ins, and all else as it was.
QString withAddonEnabled(QString settings)
{
    const QString entry = QString(R"("res://%1/plugin.cfg")").arg(addonFolder);
    const QString newLine = settings.contains("\r\n") ? "\r\n" : "\n";
    static const QRegularExpression section(R"(^\[editor_plugins\]\s*?$)", QRegularExpression::MultilineOption);
    static const QRegularExpression list(R"(^(?:(\[)|enabled\s*=\s*(?:PackedStringArray\(|\[)(\s*[)\]])?))",
                                         QRegularExpression::MultilineOption);
    const QString line = newLine + newLine + "enabled=PackedStringArray(" + entry + ')';
    const QRegularExpressionMatch heading = section.match(settings);
    if (!heading.hasMatch())
        return settings + newLine + "[editor_plugins]" + line + newLine;
    if (settings.contains(entry))
        return settings;
    // The list, or else the next section's heading.
    const QRegularExpressionMatch found = list.match(settings, heading.capturedEnd());
    if (!found.hasMatch() || found.hasCaptured(1))
        return settings.insert(heading.capturedEnd(), line);
    return found.hasCaptured(2) ? settings.insert(found.capturedStart(2), entry)
                                : settings.insert(found.capturedEnd(), entry + ", ");
}

} // namespace

std::optional<QString> projectAround(const QString &file)
{
    return enclosingFolder(file, settingsFile);
}

QStringList addonFiles()
{
    return {QString(addonFolder) + '/', settingsFile, QString(localFolder) + '/' + programFile};
}

void installAddon(const QString &place, const QString &program)
{
    const QFileInfo given(place);
    const QDir project(given.isDir() ? given.absoluteFilePath() : given.absolutePath());
    if (!project.exists(settingsFile) || (!given.isDir() && given.fileName() != settingsFile))
        fail(place, Text::tr("is neither a Godot project's folder, nor its %1").arg(settingsFile));
    const QString settings = QString::fromUtf8(readFile(project.filePath(settingsFile)));
    if (settings.contains(
            QRegularExpression(R"(^config_version\s*=\s*[0-4]\s*$)", QRegularExpression::MultilineOption)))
        fail(project.filePath(settingsFile),
             Text::tr("is of Godot 3, and the add-on needs Godot 4. The godot3 export needs no add-on"));

    const QDir embedded(":/godot");
    std::map<QString, OutputBatch> scripts;
    for (QDirIterator files(embedded.filePath(addonFolder), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        const QString folder = project.filePath(embedded.relativeFilePath(file.path()));
        scripts.try_emplace(folder, folder, QStringList())
            .first->second.add(file.fileName(), readFile(file.filePath()));
    }
    OutputBatch local(project.filePath(localFolder), {});
    local.add(programFile, program.toUtf8());
    OutputBatch top(project.path(), {});
    top.add(settingsFile, withAddonEnabled(settings).toUtf8());
    for (auto &[folder, batch] : scripts)
        batch.commit();
    local.commit();
    top.commit();
}

std::optional<QString> prepareAddonExport(const QString &projectFile)
{
    if (projectFile.isEmpty())
        return std::nullopt;
    if (const auto project = projectAround(projectFile); !project || !QDir(*project).exists(addonFolder))
        return std::nullopt;
    const QString name = projectName(projectFile);
    const QString folder = QFileInfo(projectFile).absoluteDir().filePath(name + ".fliptween");
    OutputBatch batch(folder, {});
    batch.add(".gdignore", {});
    batch.commit();
    return folder + '/' + name + ".json";
}

} // namespace fliptween::godot
