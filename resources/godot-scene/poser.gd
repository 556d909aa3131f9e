extends RefCounted
## Sets the properties of one instance that Godot's mix leaves out or gets wrong.

## The parts of smooth properties that jump, and the property that each is a part of. A flip's sign multiplies a scale,
## and the point that a node rides adds to its position.
const PARTS := {
	"metadata/sign_x": "scale:x",
	"metadata/sign_y": "scale:y",
	"metadata/carry_x": "position:x",
	"metadata/carry_y": "position:y",
}

var _tracks: Tracks
# For each property: its node, and its path in that.
var _targets := []
# For the `visible` of art with several places: the properties that must all be true for it to show.
var _conditions := {}
# For a box's `disabled`: the `visible` properties of the nodes above it.
var _hiders := {}
# For a smooth property with a part that jumps: that part, and whether it multiplies.
var _parts := {}
# The properties that jump, by the gauge that weighs them.
var _groups := [[]]


func _init(tracks: Tracks, scene: Node) -> void:
	_tracks = tracks
	# For each node, its properties that jump, by name.
	var jumping := {}
	for property in tracks.paths.size():
		var path := tracks.paths[property]
		var node := scene.get_node_or_null(NodePath(path.get_concatenated_names()))
		_targets.append([node, NodePath(":" + path.get_concatenated_subnames())])
		if node and tracks.jumps[property]:
			_groups[0].append(property)
			jumping[node] = jumping.get(node, {})
			jumping[node][String(path.get_subname(0))] = property
			_link_part(property)
	for node in jumping:
		_link(node, jumping)


## Shows an AnimationPlayer's plays. Unless Godot's mix `is_whole`, with one animation at full weight, it is replaced.
func show_fades(fades: Fades, is_whole: bool) -> void:
	var heaviest := fades.heaviest()
	var values := {}
	for group in _groups:
		for property in group:
			values[property] = _value_in(heaviest, property)
	if fades.plays.size() > 1 or not is_whole:
		for property in _tracks.paths.size():
			if not _tracks.jumps[property]:
				values[property] = _mixed(fades.plays, property, values)
	_show(values)


## Shows what jumps in a tree's mix, from each gauge's reading. `roles` is null if the tree is unknown.
func show_mix(readings: Array[PackedFloat64Array], roles: TreeRoles) -> void:
	var values := {}
	for gauge in _groups.size():
		var plays := _plays_in(readings[gauge if gauge < readings.size() else 0], roles)
		for property in _groups[gauge]:
			values[property] = _heaviest_value(plays, property)
		for property in _parts:
			if plays.size() > 1 and _groups[gauge].has(_parts[property][0]):
				values[property] = _mixed(plays, property, values)
	_show(values)


## Groups the properties by the filters that list them, and puts a gauge through the same filters as each group.
func follow_filters(filters: Array[AnimationNode]) -> void:
	var groups := {[]: []}
	for group in _groups:
		for property in group:
			var path := _tracks.paths[property]
			# Parts and conditions go wherever a filter takes the property that they make up.
			if path.get_subname(0).begins_with("metadata/"):
				path = NodePath(path.get_concatenated_names() + ":" + PARTS.get(String(path.get_subname(0)), "visible"))
			var listing := []
			listing.assign(filters.filter(func(node: AnimationNode) -> bool: return node.is_path_filtered(path)))
			groups[listing] = groups.get(listing, []) + [property]
	_groups = groups.values()
	_tracks.need_gauges(_groups.size())
	for gauge in _groups.size():
		for node in filters:
			node.set_filter_path(_tracks.gauge_path(gauge), groups.keys()[gauge].has(node))


func _link(node: Node, jumping: Dictionary) -> void:
	var own: Dictionary = jumping[node]
	if own.has("visible") and own.has("metadata/is_in_place"):
		var in_place: int = own["metadata/is_in_place"]
		_conditions[own.visible] = [in_place, own.get("metadata/has_art", in_place)]
	if own.has("disabled"):
		_hiders[own.disabled] = []
		# The box's own sprite also hides while its art shows in another place.
		var above := node.get_node("../../..")
		while above:
			if jumping.get(above, {}).has("visible"):
				_hiders[own.disabled].append(jumping[above].visible)
			above = above.get_parent()


func _link_part(part: int) -> void:
	var path := _tracks.paths[part]
	var whole: String = PARTS.get(String(path.get_subname(0)), "")
	var property := _tracks.paths.find(NodePath(path.get_concatenated_names() + ":" + whole)) if whole else -1
	if property >= 0:
		_parts[property] = [part, whole.begins_with("scale")]


# A part that jumps is taken out of each play's value, and the one in `jumped` is put into their mix.
func _mixed(plays: Array, property: int, jumped: Dictionary) -> Variant:
	var rest: Variant = _tracks.rests[property]
	if not _parts.has(property):
		var sum: Variant = rest
		for play in plays:
			sum += (_value_in(play, property) - rest) * play.weight
		return sum
	var part: int = _parts[property][0]
	var multiplies: bool = _parts[property][1]
	rest = rest * _tracks.rests[part] if multiplies else rest - _tracks.rests[part]
	var smooth: float = rest
	for play in plays:
		var value: float = _value_in(play, property)
		smooth += ((value * _value_in(play, part) if multiplies else value - _value_in(play, part)) - rest) * play.weight
	return smooth * jumped[part] if multiplies else smooth + jumped[part]


func _value_in(play: Dictionary, property: int) -> Variant:
	var track: int = _tracks.drives[play.index].get(property, -1)
	return _tracks.value_of(_tracks.copies[play.index], track, play.time) if track >= 0 else _tracks.rests[property]


# Layers come last, so that they win ties.
func _plays_in(reading: PackedFloat64Array, roles: TreeRoles) -> Array:
	var bases := []
	var layers := []
	for index in reading.size() >> 1:
		var weight := reading[2 * index]
		if weight > Fades.FAINT:
			var adds := roles != null and roles.is_layer(_tracks.names[index])
			var play := {"index": index, "weight": weight, "time": reading[2 * index + 1] / weight, "adds": adds}
			(layers if adds else bases).append(play)
	return bases + layers


# A layer has a say only in what it drives.
func _heaviest_value(plays: Array, property: int) -> Variant:
	var heaviest := {"weight": 0.0}
	for play in plays:
		if play.weight >= heaviest.weight - 0.0001 and (not play.adds or _tracks.drives[play.index].has(property)):
			heaviest = play
	return _value_in(heaviest, property) if heaviest.has("index") else _tracks.rests[property]


func _show(values: Dictionary) -> void:
	for visible in _conditions:
		values[visible] = values[_conditions[visible][0]] and values[_conditions[visible][1]]
	for box in _hiders:
		for hider in _hiders[box]:
			values[box] = values[box] or not values[hider]
	for property in values:
		if is_instance_valid(_targets[property][0]):
			_targets[property][0].set_indexed(_targets[property][1], values[property])
