#include "authoring/export/godot/skin_script.h"

#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/export/godot/naming.h"
#include "authoring/files/text.h"

namespace fliptween::godot {

namespace {

/// Built in, so that it cannot replace a script of the user's. Each skin's textures are in the root's metadata, as
/// pairs of the plain one and the one that stands in.
constexpr const char *skinScript = R"(extends Node2D

## The names of the skins that are on. The later wins.
@export var skins := PackedStringArray():
	set(names):
		skins = names
		for sprite in _plain:
			_dress(sprite)

var _plain := {}
var _stand_ins := {}
var _is_dressing := false

func _ready() -> void:
	var all: Dictionary = get_meta("skins")
	for skin in all:
		_stand_ins[skin] = {}
		for pair in all[skin]:
			_stand_ins[skin][pair[0]] = pair[1]
	for sprite in find_children("*", "Sprite2D"):
		sprite.texture_changed.connect(_follow.bind(sprite))
		_follow(sprite)

func _follow(sprite: Sprite2D) -> void:
	if not _is_dressing:
		_plain[sprite] = sprite.texture
		_dress(sprite)

func _dress(sprite: Sprite2D) -> void:
	var shown: Texture2D = _plain[sprite]
	for skin in skins:
		shown = _stand_ins.get(skin, {}).get(_plain[sprite], shown)
	_is_dressing = true
	sprite.texture = shown
	_is_dressing = false
)";

bool hasSameMarks(Frame frame, const Frame &other)
{
    edit::shiftMarks(frame, other.pivotOrCentre() - frame.pivotOrCentre());
    return std::ranges::is_permutation(frame.points, other.points)
           && std::ranges::is_permutation(frame.boxes, other.boxes);
}

} // namespace

Fields skinFields(const std::vector<Skin> &skins, const SpritePages &pages, Textures &textures, ResourceFile &file,
                  QStringList &warnings)
{
    const std::vector<std::string> names = allowedNames(namesOf(skins), NameKind::Text, warnings);
    std::vector<std::string> withOwnMarks;
    Fields tables;
    for (const Skin &skin : skins) {
        std::vector<std::string> pairs;
        for (const auto &[from, to] : skin.frames) {
            pairs.push_back(array({textures.of(from), textures.of(to)}));
            if (!hasSameMarks(*pages.entries.at(from).frame, *pages.entries.at(to).frame))
                withOwnMarks.push_back(skin.name);
        }
        tables.emplace_back(names[tables.size()], array(pairs));
    }
    edit::addLoss(warnings,
                  Text::tr("In Godot a skin changes pictures only, so the points and boxes of these are left out: %1."),
                  withOwnMarks);
    return {{"script", file.addInternal("GDScript", {{"script/source", text(skinScript)}})},
            {"metadata/skins", dictionary(tables)}};
}

} // namespace fliptween::godot
