#include "app/export/export_memory.h"

#include "authoring/files/text.h"
#include "runtime/model/names.h"

#include <QCryptographicHash>
#include <QSettings>

namespace fliptween {
namespace {

constexpr auto lastFormatKey = "last";
constexpr auto liveFormatsKey = "live";
/// The names of an engine and a format: among a project's values, and in the settings for all projects.
constexpr auto routeKey = "route";
constexpr auto lastRouteKey = "exports/route";

/// A value from the settings, which anything may have changed.
template<class Number>
Number numberWithin(const QVariant &value, std::pair<Number, Number> range)
{
    return std::min(range.second, std::max(range.first, value.value<Number>()));
}

} // namespace

QString ExportMemory::settingsKey() const
{
    // A path cannot be a key, as its slashes would make groups.
    return "exports/" + QCryptographicHash::hash(m_projectFile.toUtf8(), QCryptographicHash::Sha1).toHex();
}

void ExportMemory::follow(const QString &projectFile)
{
    if (projectFile == m_projectFile)
        return;
    const bool wasUntitled = std::exchange(m_projectFile, projectFile).isEmpty();
    if (wasUntitled && !m_values.isEmpty())
        QSettings().setValue(settingsKey(), m_values);
    else
        m_values = QSettings().value(settingsKey()).toMap();
}

void ExportMemory::remember(const ExportChoice &choice)
{
    const ExportOptions &options = choice.options;
    QVariantMap values{
        {"output", choice.output},
        {"scale", options.scale},
        {"tolerance", options.tolerance},
        {"transparent", options.transparent},
        {"trim", options.atlas.trim},
        {"merge", options.atlas.mergeDuplicates},
        {"padding", options.atlas.padding},
        {"extrusion", options.atlas.extrusion},
        {"maxSize", options.atlas.maxSize},
        {"fitted", options.isFitted},
        {"autoplay", options.autoplays},
        {"crop", options.crop},
        {"loop", options.loop},
        {"pause", options.pause},
    };
    QStringList followedBy;
    for (const std::string &name : options.followedBy)
        followedBy << qString(name);
    values["followedBy"] = followedBy;
    QStringList skins;
    for (const std::string &name : options.skins)
        skins << qString(name);
    values["skins"] = skins;
    if (options.background)
        values["background"] = qString(colorText(*options.background));
    if (options.animation)
        values["animation"] = qString(*options.animation);
    if (options.fps)
        values["fps"] = *options.fps;
    m_values[choice.format->name] = values;
    m_values[lastFormatKey] = choice.format->name;
    store();
}

void ExportMemory::store() const
{
    if (!m_projectFile.isEmpty())
        QSettings().setValue(settingsKey(), m_values);
}

void ExportMemory::rememberRoute(const Engine &engine, const ExportRoute &route)
{
    m_values[routeKey] = QStringList{engine.name, route.format->name};
    QSettings().setValue(lastRouteKey, m_values[routeKey]);
    store();
}

std::pair<const Engine *, const ExportRoute *> ExportMemory::route() const
{
    std::vector wishes{m_values[routeKey].toStringList()};
    // An earlier release remembered only the format, and its `json` was for C++.
    const QString format = m_values[lastFormatKey].toString();
    wishes.push_back({"cpp", format});
    for (const Engine &engine : engines())
        wishes.push_back({engine.name, format});
    wishes.push_back(QSettings().value(lastRouteKey).toStringList());
    for (const QStringList &wish : wishes) {
        const Engine *engine = findEngine(wish.value(0).toStdString());
        if (!engine)
            continue;
        const auto route =
            std::ranges::find(engine->routes, findExportFormat(wish.value(1).toStdString()), &ExportRoute::format);
        if (route != engine->routes.end())
            return {engine, &*route};
    }
    const Engine *usual = findEngine("cpp");
    return {usual, &usual->routes.front()};
}

std::vector<ExportChoice> ExportMemory::live() const
{
    const QStringList names = m_values[liveFormatsKey].toStringList();
    std::vector<ExportChoice> choices;
    for (const ExportFormat &format : exportFormats()) {
        if (const auto choice = names.contains(format.name) ? recall(format) : std::nullopt)
            choices.push_back(*choice);
    }
    return choices;
}

void ExportMemory::setLive(const ExportFormat &format, bool isLive)
{
    QStringList names = m_values[liveFormatsKey].toStringList();
    names.removeAll(format.name);
    if (isLive)
        names << format.name;
    m_values[liveFormatsKey] = names;
    store();
}

std::optional<ExportChoice> ExportMemory::recall(const ExportFormat &format) const
{
    const QVariantMap values = m_values[format.name].toMap();
    if (values.isEmpty())
        return std::nullopt;
    ExportOptions options;
    if (values.contains("animation"))
        options.animation = values["animation"].toString().toStdString();
    if (values.contains("fps"))
        options.fps = numberWithin(values["fps"], exportRange::fps);
    options.scale = numberWithin(values["scale"], exportRange::scale);
    options.tolerance = numberWithin(values["tolerance"], exportRange::tolerance);
    options.transparent = values["transparent"].toBool();
    options.background = parseColor(values["background"].toString().toStdString());
    for (const QString &name : values["followedBy"].toStringList())
        options.followedBy.push_back(name.toStdString());
    for (const QString &name : values["skins"].toStringList())
        options.skins.push_back(name.toStdString());
    options.isFitted = values["fitted"].toBool();
    options.autoplays = values.value("autoplay", true).toBool();
    options.crop = values["crop"].toBool();
    options.loop = values["loop"].toBool();
    options.pause = numberWithin(values["pause"], exportRange::pause);
    options.atlas = {values["trim"].toBool(), values["merge"].toBool(),
                     numberWithin(values["padding"], exportRange::padding),
                     numberWithin(values["extrusion"], exportRange::extrusion),
                     numberWithin(values["maxSize"], exportRange::maxSize)};
    return ExportChoice{&format, values["output"].toString(), options};
}

std::optional<ExportChoice> ExportMemory::last() const
{
    const ExportFormat *format = findExportFormat(m_values[lastFormatKey].toString().toStdString());
    return format ? recall(*format) : std::nullopt;
}

} // namespace fliptween
