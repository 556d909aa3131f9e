#include "bindings/c/boundary.h"
#include "bindings/c/objects.h"

using namespace fliptween;
using namespace fliptween::c;

namespace {

fliptween_entry entryNamed(const std::string &name)
{
    return {name.c_str(), "", 0, 0, 0, 0};
}

void addEntries(const Scene &scene, std::int32_t list, Filler<fliptween_entry> &entries)
{
    const auto addNames = [&](std::span<const std::string> names) {
        for (const std::string &name : names)
            entries.add(entryNamed(name));
    };
    static_assert(static_cast<int>(InputKind::Switch) == FLIPTWEEN_SWITCH
                  && static_cast<int>(InputKind::Trigger) == FLIPTWEEN_TRIGGER);
    switch (list) {
    case FLIPTWEEN_NODES:
        for (const std::string &name : scene.nodes())
            entries.add({name.c_str(), "", 0, static_cast<std::uint32_t>(scene.copyCount(name)), 0, 0});
        break;
    case FLIPTWEEN_ANIMATIONS:
        for (const std::string &name : scene.animations())
            entries.add({name.c_str(), "", scene.duration(name), 0, 0, 0});
        break;
    case FLIPTWEEN_CURVES: return addNames(scene.curves());
    case FLIPTWEEN_SKINS: return addNames(scene.skins());
    case FLIPTWEEN_MACHINES: return addNames(scene.machines());
    case FLIPTWEEN_INPUTS:
        for (const InputInfo &input : scene.inputs())
            entries.add({input.name.c_str(), "", 0, 0, static_cast<std::int32_t>(input.kind), 0});
        break;
    case FLIPTWEEN_IMAGES:
        for (const SheetInfo &sheet : scene.sheets())
            entries.add({sheet.name.c_str(), sheet.image.c_str(), 0, 0, 0, sheet.colorKey.has_value()});
        break;
    case FLIPTWEEN_SOUNDS:
        for (const SoundInfo &sound : scene.sounds())
            entries.add({sound.name.c_str(), sound.file.c_str(), 0, 0, 0, 0});
        break;
    default: throw Error("a scene has no list " + std::to_string(list));
    }
}

} // namespace

fliptween_status fliptween_scene_parse(const char *json, uint32_t length, fliptween_scene *scene)
{
    return guarded([&] { newHandle(SceneObject{Scene::parse({present(json, "`json`"), length})}, scene); });
}

fliptween_status fliptween_scene_list(fliptween_scene scene, int32_t list, fliptween_buffer *entries)
{
    return guarded([&] {
        const auto object = objectOf<SceneObject>(scene);
        Filler<fliptween_entry> filler(entries, "`entries`");
        addEntries(object->scene, list, filler);
        filler.finish();
    });
}

fliptween_status fliptween_scene_stage(fliptween_scene scene, fliptween_stage *stage, uint32_t size)
{
    return guarded([&] {
        const StageInfo info = objectOf<SceneObject>(scene)->scene.stage();
        const Color back = info.background.value_or(Color{0, 0, 0});
        give({info.origin.x,
              info.origin.y,
              info.fps,
              {back.red, back.green, back.blue},
              info.background.has_value(),
              info.width,
              info.height,
              info.pixelArt},
             stage, size);
    });
}
