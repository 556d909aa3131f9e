@tool
extends RefCounted
## One object of a baked file. Each getter checks its value, and notes a problem and gives a harmless one if it is bad.

const Basics := preload("../motion/basics.gd")
const Fields := preload("fields.gd")

var json: Dictionary
## As in "nodes[2].shape".
var place: String
## Shared by all objects of the file.
var problems: Array[String]


func _init(value: Variant, own_place: String, all_problems: Array[String]) -> void:
	place = own_place
	problems = all_problems
	if require(value is Dictionary, "", "must be an object"):
		json = value


func require(holds: bool, key: String, cause: String) -> bool:
	if not holds:
		problems.append(("%s %s" % [_place_of(key), cause]).strip_edges())
	return holds


func has(key: String) -> bool:
	return json.get(key) != null


## Without a default, the key is required.
func number(key: String, default: Variant = null) -> float:
	var value: Variant = json.get(key, default)
	return value if require(_is_number(value), key, "must be a number from -1e15 to 1e15") else 0.0


func positive(key: String, default: Variant = null) -> float:
	var value := number(key, default)
	return value if require(value >= 1.0 / Basics.MAGNITUDE, key, "must be at least 1e-15") else 1.0


func not_negative(key: String, default: Variant = null) -> float:
	var value := number(key, default)
	return value if require(value >= 0.0, key, "must not be negative") else 0.0


func text(key: String, default: Variant = null) -> String:
	var value: Variant = json.get(key, default)
	return value if require(value is String, key, "must be text") else ""


## One of `words`, of which the first is the default.
func word(key: String, words: Array[String]) -> String:
	var value := text(key, words[0])
	return value if value in words or require(false, key, "must be one of " + ", ".join(words)) else words[0]


func flag(key: String, default: Variant = false) -> bool:
	var value: Variant = json.get(key, default)
	return value if require(value is bool, key, "must be true or false") else false


func color(key: String) -> Color:
	var value := text(key, "#ffffff")
	return Color.html(value) if require(Color.html_is_valid(value), key, "must be a colour") else Color.WHITE


## At least `count` numbers.
func numbers(key: String, count: int) -> PackedFloat64Array:
	var values := list(key)
	var are_numbers := values.size() >= count
	for value: Variant in values:
		are_numbers = are_numbers and _is_number(value)
	if not are_numbers:
		require(false, key, "must be a list of %d numbers" % count)
		values = range(count)
	return PackedFloat64Array(values)


func vector(key: String, default: Vector2) -> Vector2:
	if not has(key):
		return default
	var pair := numbers(key, 2)
	return Vector2(pair[0], pair[1])


func rect(key: String) -> Rect2:
	var four := numbers(key, 4)
	return Rect2(four[0], four[1], four[2], four[3])


func list(key: String) -> Array:
	var value: Variant = json.get(key, [])
	return value if require(value is Array, key, "must be a list") else []


## An empty one if it is absent.
func object(key: String) -> Fields:
	return Fields.new(json.get(key, {}), _place_of(key), problems)


func objects(key: String) -> Array[Fields]:
	var all: Array[Fields] = []
	var start := _place_of(key) + "["
	for value: Variant in list(key):
		all.append(Fields.new(value, start + str(all.size()) + "]", problems))
	return all


## For parts that others refer to by name, so that no two may share one.
func named_objects(key: String) -> Array[Fields]:
	var all := objects(key)
	var seen := {}
	for each: Fields in all:
		var name := each.text("name")
		each.require(name not in seen, "name", "is that of an earlier one")
		seen[name] = true
	return all


## The entry of `table` that the text at `key` names. `absent` if there is no such key.
func named(key: String, table: Dictionary, absent: Variant = null) -> Variant:
	return find(key, text(key), table, absent) if has(key) else absent


## The entry of `table` for a name that was found at `key`.
func find(key: String, name: Variant, table: Dictionary, absent: Variant = null) -> Variant:
	if name is String and name in table:
		return table[name]
	require(false, key, 'names "%s", which does not exist' % [name])
	return absent


static func _is_number(value: Variant) -> bool:
	return value is float and absf(value) <= Basics.MAGNITUDE


func _place_of(key: String) -> String:
	return place + key if place.is_empty() or key.is_empty() else place + "." + key
