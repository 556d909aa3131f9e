@tool
## Reads the keys of a baked curve.

const Fields := preload("fields.gd")
const Keys := preload("../motion/keys.gd")

const WAYS: Dictionary[String, Keys.Way] = {"hold": Keys.Way.HOLD, "linear": Keys.Way.LINEAR, "bezier": Keys.Way.BEZIER}
const RULES: Array[String] = ["hold", "loop", "pingpong", "offset", "linear"]
const EASES: Array[String] = ["bezier", "linear", "hold"]


## `value_of` turns a key's fields into its number. Without it, the values are numbers already.
static func read(curve: Fields, value_of: Callable = Callable()) -> Keys:
	var keys := Keys.new()
	keys.before = curve.word("before", RULES)
	keys.after = curve.word("after", RULES)
	var all := curve.objects("keys")
	if not curve.require(not all.is_empty(), "keys", "must have a key"):
		return keys
	for key: Fields in all:
		var time := key.number("time")
		key.require(keys.times.is_empty() or time >= keys.times[-1], "time", "is before that of the last key")
		var value: float = key.number("value") if value_of.is_null() else value_of.call(key)
		keys.add(time, value, WAYS[key.word("ease", EASES)])
	keys.ways[-1] = Keys.Way.HOLD
	for index: int in all.size():
		if keys.ways[index] == Keys.Way.BEZIER:
			keys.bend(index, all[index].numbers("out", 2), all[index + 1].numbers("in", 2))
	return keys
