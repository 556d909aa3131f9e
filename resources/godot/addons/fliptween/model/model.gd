@tool
extends RefCounted
## A baked file, in the form that is quick to play. It never changes, and all players of a character share it.

enum InputKind { NUMBER, SWITCH, TRIGGER }

const Fields := preload("fields.gd")
const Frame := preload("frame.gd")
const Keys := preload("../motion/keys.gd")
const Machine := preload("machine.gd")
const Part := preload("part.gd")
const ReadKeys := preload("read_keys.gd")
const Slots := preload("slots.gd")
const Timeline := preload("timeline.gd")

const NEWEST_VERSION := 2

## Why it cannot be played. Nothing else may be read unless this is empty.
var problems: Array[String] = []
var is_pixel_art: bool
var fade: float
## The file of each sheet, and of each sound by its event.
var images := PackedStringArray()
var sounds: Dictionary[String, String] = {}
var frames: Array[Frame] = []
## For each skin, the index of the frame that stands in for each index.
var skins: Dictionary[String, Dictionary] = {}
var curves: Dictionary[String, Keys] = {}
var animations: Dictionary[String, Timeline] = {}

var parts: Array[Part] = []
var part_indexes: Dictionary[String, int] = {}
var parents_first := PackedInt32Array()
## The rest pose, laid out as in `slots.gd`.
var rest_weighted := PackedFloat64Array()
var rest_stepped := PackedFloat64Array()

var input_indexes: Dictionary[String, int] = {}
var input_kinds: Array[InputKind] = []
## A number's or switch's first value, or the seconds for which a trigger stays pending.
var input_numbers := PackedFloat64Array()
var machines: Array[Machine] = []
var machine_indexes: Dictionary[String, int] = {}
## The first that has a facing, or else 0.
var mirroring_machine := 0
## Differs between two models if their machines might choose differently.
var logic_digest: String

var _frame_indexes: Dictionary[String, int] = {}


## `json` is a parsed file. `packed_tracks` has the tracks that were taken out of it, by the animation's name.
func _init(json: Variant, packed_tracks: Dictionary = {}) -> void:
	var top := Fields.new(json, "", problems)
	if not top.require(str(top.json.get("format")) == "fliptween", "", "is not a Fliptween file"):
		return
	if not top.require(top.number("version") <= NEWEST_VERSION, "version", "is newer than this add-on; install it again"):
		return
	is_pixel_art = top.object("stage").flag("pixelArt")
	fade = top.not_negative("fade", 0.0)
	_read_art(top)
	for curve: Fields in top.objects("curves"):
		curves[curve.text("name")] = ReadKeys.read(curve)
	_read_parts(top.named_objects("nodes"))
	_read_animations(top)
	for name: String in packed_tracks:
		animations[name].unpack_tracks(packed_tracks[name])
	_read_machines(top)
	if problems.is_empty():
		_order_parts()
		_find_marks()


## The indexes of a part and of its copies, which baking names NAME#1, NAME#2 and so on.
func copies_of(index: int) -> PackedInt32Array:
	var copies := PackedInt32Array([index])
	while part_indexes.get("%s#%d" % [parts[index].name, copies.size()], -1) == index + copies.size():
		copies.append(index + copies.size())
	return copies


func _read_art(top: Fields) -> void:
	for sheet: Fields in top.objects("sheets"):
		for fields: Fields in sheet.objects("frames"):
			_frame_indexes[fields.text("name")] = frames.size()
			frames.append(Frame.new(fields, images.size()))
		images.append(sheet.text("image"))
	for skin: Fields in top.objects("skins"):
		var swaps: Dictionary[int, int] = {}
		var pairs := skin.object("frames")
		for from: String in pairs.json:
			swaps[pairs.find(from, from, _frame_indexes, 0)] = pairs.named(from, _frame_indexes, 0)
		skins[skin.text("name")] = swaps
	for sound: Fields in top.objects("sounds"):
		sounds[sound.text("name")] = sound.text("file")


func _read_parts(nodes: Array[Fields]) -> void:
	for index: int in nodes.size():
		part_indexes[nodes[index].text("name")] = index
	for node: Fields in nodes:
		parts.append(Part.new(node, part_indexes))
		for property: String in Slots.NUMBERS:
			rest_weighted.append(node.number(property, float(Slots.NUMBERS[property] in Slots.FACTORS)))
		for property: String in Slots.COLORS:
			var color := node.color(property)
			rest_weighted.append_array([color.r, color.g, color.b])
		rest_stepped.append_array([node.number("order", 0.0), node.named("frame", _frame_indexes, -1)])
		rest_stepped.append_array([int(node.flag("flipX")), int(node.flag("flipY")), int(node.flag("visible", true))])


func _read_animations(top: Fields) -> void:
	var all := top.named_objects("animations")
	for fields: Fields in all:
		animations[fields.text("name")] = Timeline.new(fields, fade, part_indexes, _frame_indexes)
	for fields: Fields in all:
		fields.named("next", animations)
	for node: Fields in top.objects("nodes"):
		for key: String in ["moving", "arrived"]:
			node.object("chase").named(key, animations)


func _read_machines(top: Fields) -> void:
	var names := Machine.Names.new()
	names.animations = animations
	names.stage = Vector2(top.object("stage").number("width", 320.0), top.object("stage").number("height", 180.0))
	for input: Fields in top.named_objects("inputs"):
		var name := input.text("name")
		input_indexes[name] = input_kinds.size()
		(names.triggers if input.has("trigger") else names.values)[name] = input_kinds.size()
		if input.has("trigger"):
			input_kinds.append(InputKind.TRIGGER)
			input_numbers.append(input.not_negative("trigger"))
		elif input.json.get("value") is bool:
			input_kinds.append(InputKind.SWITCH)
			input_numbers.append(float(input.flag("value")))
		else:
			input_kinds.append(InputKind.NUMBER)
			input_numbers.append(input.number("value", 0.0))
	for fields: Fields in top.named_objects("machines"):
		machine_indexes[fields.text("name")] = machines.size()
		machines.append(Machine.new(fields, names))
	mirroring_machine = maxi(0, machines.find_custom(func(machine: Machine) -> bool: return machine.facing_x != null))
	logic_digest = JSON.stringify([names.stage, top.list("inputs"), top.list("machines")], "", false, true).md5_text()


func _order_parts() -> void:
	var is_placed := PackedByteArray()
	is_placed.resize(parts.size())
	for first: int in parts.size():
		var chain := PackedInt32Array()
		var index := first
		while index >= 0 and not is_placed[index]:
			if chain.size() == parts.size():
				problems.append('the node "%s" is its own ancestor' % parts[index].name)
				return
			chain.append(index)
			index = parts[index].parent
		chain.reverse()
		for each: int in chain:
			is_placed[each] = 1
		parents_first.append_array(chain)


## Gives each part the points and boxes of the frames that its rest pose, its tracks and the skins can show.
func _find_marks() -> void:
	var shown: Array[Dictionary] = []
	for index: int in parts.size():
		shown.append({int(rest_stepped[index * Slots.STEPPED + Slots.FRAME]): true})
	for animation: Timeline in animations.values():
		for track: int in animation.stepped.size():
			var slot := animation.stepped_slots[track]
			if slot % Slots.STEPPED == Slots.FRAME:
				for frame: float in animation.stepped[track].values:
					shown[floori(float(slot) / Slots.STEPPED)][int(frame)] = true
	for index: int in parts.size():
		shown[index].erase(-1)
		for frame: int in shown[index].keys():
			for swaps: Dictionary in skins.values():
				shown[index][swaps.get(frame, frame)] = true
		var points := {}
		var boxes := {}
		for frame: int in shown[index]:
			points.merge(frames[frame].points)
			boxes.merge(frames[frame].boxes)
		parts[index].points = PackedStringArray(points.keys())
		parts[index].boxes = PackedStringArray(boxes.keys())
