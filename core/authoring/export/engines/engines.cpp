#include "authoring/export/engines/engines.h"

#include "authoring/export/engines/loadings.h"
#include "authoring/files/text.h"

#include <algorithm>

namespace fliptween {
namespace {

/// By which Godot's add-on and Bevy know a file of Fliptween's.
constexpr auto ownSuffix = ".flip.json";

ExportRoute addonRoute()
{
    return {.format = findExportFormat("json"),
            .title = Text::tr("With the add-on"),
            .description = Text::tr("Whole characters, with states and skins. It installs the add-on, and copies the "
                                    "project into your Godot project unless it is there already."),
            .suffix = ownSuffix,
            .loading = loading::inGodotAddon(),
            .installsAddon = true};
}

ExportRoute sceneRoute(const char *format, Loading loading)
{
    return {.format = findExportFormat(format), .title = Text::tr("Plain scene"), .loading = std::move(loading)};
}

ExportRoute webRoute(Loading loading)
{
    return {.format = findExportFormat("javascript"),
            .title = Text::tr("JSON and a player"),
            .loading = std::move(loading),
            .options = {.isFitted = true}};
}

ExportRoute runtimeRoute(Loading loading, const QString &suffix = ".json")
{
    return {.format = findExportFormat("json"), .suffix = suffix, .loading = std::move(loading)};
}

std::vector<Engine> makeEngines()
{
    std::vector<Engine> all{
        {"godot4", "Godot 4", {addonRoute(), sceneRoute("godot", loading::inGodot4())}},
        {"godot3", "Godot 3", {sceneRoute("godot3", loading::inGodot3())}},
        {"phaser", "Phaser", {webRoute(loading::inPhaser())}},
        {"pixi", "PixiJS", {webRoute(loading::inPixi())}},
        {"canvas", Text::tr("A canvas"), {webRoute(loading::inCanvas())}},
        {"love", "LÖVE", {runtimeRoute(loading::inLove())}},
        {"bevy", "Bevy", {runtimeRoute(loading::inBevy(), ownSuffix)}},
        {"cpp", "C++", {runtimeRoute(loading::inCpp())}},
        {"c", "C", {runtimeRoute(loading::inC())}},
        {"other", Text::tr("Another engine"), {}},
    };
    for (const char *format : {"sheet", "atlas", "baked", "png", "frames"})
        all.back().routes.push_back({findExportFormat(format)});

    Engine none{"none", Text::tr("None: a picture or a page"), {}};
    for (const char *format : {"gif", "apng", "webp"})
        none.routes.push_back({findExportFormat(format)});
    all.push_back(std::move(none));
    for (const ExportFormat &format : exportFormats()) {
        const auto offers = [&](const Engine &engine) {
            return std::ranges::count(engine.routes, &format, &ExportRoute::format) > 0;
        };
        if (std::ranges::none_of(all, offers))
            all.back().routes.push_back({&format});
    }
    return all;
}

} // namespace

std::span<const Engine> engines()
{
    static const std::vector<Engine> all = makeEngines();
    return all;
}

const Engine *findEngine(std::string_view name)
{
    const auto found = std::ranges::find(engines(), name, &Engine::name);
    return found == engines().end() ? nullptr : &*found;
}

} // namespace fliptween
