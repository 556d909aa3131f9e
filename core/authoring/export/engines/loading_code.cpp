#include "authoring/export/engines/loading_code.h"

#include "authoring/export/godot/addon.h"
#include "authoring/files/enclosing_folder.h"
#include "authoring/files/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace fliptween {
namespace {

/// Outside any game, the file is taken to be moved to the top of one.
QString pathWithin(const std::optional<QString> &game, const QString &output)
{
    return game ? QDir(*game).relativeFilePath(output) : QFileInfo(output).fileName();
}

QString bevyPathOf(const QString &output)
{
    const auto crate = enclosingFolder(output, "Cargo.toml");
    if (const QString inCrate = pathWithin(crate, output); inCrate.startsWith("assets/"))
        return inCrate.section('/', 1);
    const qsizetype assets = output.lastIndexOf("/assets/");
    return assets < 0 ? QFileInfo(output).fileName() : output.sliced(assets).section('/', 2);
}

QString addressOf(FileAddress address, const QString &output)
{
    static const QRegularExpression meaningfulInUrl(R"([%#?:\\\x00-\x20])");
    QString name = QFileInfo(output).fileName();
    switch (address) {
    case FileAddress::Name: break;
    case FileAddress::Url: return name.contains(meaningfulInUrl) ? QUrl::toPercentEncoding(name) : name;
    case FileAddress::GodotResource: return "res://" + pathWithin(godot::projectAround(output), output);
    case FileAddress::LoveFile: return pathWithin(enclosingFolder(output, "main.lua"), output);
    case FileAddress::BevyAsset: return bevyPathOf(output);
    }
    return name;
}

/// By the name that the game knows. Absent if the game plays none itself.
std::optional<QString> animationToPlay(const ExportRoute &route, const Project &project, const std::string &wanted)
{
    if (project.animations.empty() || (route.format->hasStates && !project.machines.empty()))
        return std::nullopt;
    const Animation *found = findByName(project.animations, wanted);
    const auto index = found ? static_cast<std::size_t>(found - &project.animations.front()) : 0;
    const auto &renamed = route.loading->animationNames;
    return qString(renamed ? renamed(project)[index] : project.animations[index].name);
}

QString withStage(QString text, const StageInfo &stage)
{
    return text.replace("$WIDTH", QString::number(stage.width))
        .replace("$HEIGHT", QString::number(stage.height))
        .replace("$ORIGIN", QString("%1, %2").arg(stage.origin.x).arg(stage.origin.y))
        .replace("$PIXEL_ART", stage.pixelArt ? "true" : "false");
}

} // namespace

std::vector<CodeSample> loadingCode(const ExportRoute &route, const Project &project, const QString &output,
                                    const std::string &animation)
{
    if (!route.loading)
        return {};
    const Loading &loading = *route.loading;
    const std::optional<QString> played = animationToPlay(route, project, animation);
    std::vector<CodeSample> samples = loading.samples;
    for (CodeSample &sample : samples) {
        QStringList lines;
        // A line has at most one of them, so no name is searched for the other.
        for (QString line : withStage(sample.text, project.stage).split('\n')) {
            if (!line.contains("$ANIMATION"))
                lines << line.replace("$FILE", quotedIn(loading.language, addressOf(loading.address, output)));
            else if (played)
                lines << line.replace("$ANIMATION", quotedIn(loading.language, *played));
        }
        sample.text = lines.join('\n');
    }
    return samples;
}

QString loadingProblem(const ExportRoute &route, const QString &output)
{
    if (route.installsAddon && !godot::projectAround(output))
        return Text::tr("Choose a place inside a Godot 4 project, which is a folder with a project.godot.");
    if (route.loading && route.loading->address == FileAddress::BevyAsset && bevyPathOf(output).contains('#'))
        return Text::tr("Bevy takes a # in a path for the start of a label. Choose another name.");
    return {};
}

} // namespace fliptween
