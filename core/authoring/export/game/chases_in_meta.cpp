#include "authoring/export/game/chases_in_meta.h"

#include "runtime/json/json_value.h"
#include "runtime/json/project_json.h"
#include "runtime/model/format_version.h"

#include <algorithm>

namespace fliptween {

void moveChasesToMeta(Project &game)
{
    constexpr std::string_view key = "fliptweenChase";
    if (neededVersion(game).version > 1)
        return;
    for (Node &node : game.nodes) {
        if (!node.chase)
            continue;
        const auto own = std::ranges::find(node.extras, "meta", &Extra::key);
        JsonValue meta = JsonValue::parse(own == node.extras.end() ? "{}" : own->json);
        if (meta.type != JsonValue::Type::Object)
            continue;
        std::erase_if(meta.items, [&](const JsonValue &item) { return item.key == key; });
        meta.items.emplace_back(JsonValue::parse(writeChase(*node.chase, game))).key = key;
        std::vector<Extra> &extras = node.extras.edit();
        std::erase_if(extras, [](const Extra &extra) { return extra.key == "meta"; });
        extras.push_back({"meta", meta.toJson()});
        node.chase.reset();
    }
}

} // namespace fliptween
