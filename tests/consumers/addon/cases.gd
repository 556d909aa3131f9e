extends "probe.gd"
## Plays scripted cases, and reads each row from the character's nodes and signals.

var _character: FliptweenCharacter
var _events: Array[Dictionary] = []
var _plays: Dictionary[String, int] = {}


func _probe() -> void:
	for scripted: Dictionary in job.cases:
		_character = spawn(scripted.scene)
		_character.plays_sounds = false
		_listen()
		var original := _character.data.baked_file
		var rows: Array[Dictionary] = []
		for order: Dictionary in scripted.calls:
			if order.do == "step":
				_events = []
				_character.advance(order.seconds)
				rows.append(_row())
			else:
				_perform(order)
		found[scripted.name] = rows
		if _character.data.baked_file != original:
			_character.data.load_baked(original)
		_character.free()


func _listen() -> void:
	var note := func(kind: String, name: String, node: String, animation: String) -> void:
		_events.append({"kind": kind, "name": name, "node": node, "animation": animation})
	var note_state := func(machine: String, state: String, kind: String) -> void:
		_events.append({"kind": kind, "machine": machine, "name": state})
	_character.animation_event.connect(
		func(event: String, node: String) -> void: note.call("named", event, node, _character.current_event.animation)
	)
	_character.animation_finished.connect(func(name: String, _id: int) -> void: note.call("finished", "", "", name))
	_character.animation_interrupted.connect(func(name: String, _id: int) -> void: note.call("interrupted", "", "", name))
	_character.arrived.connect(func(node: String) -> void: note.call("arrived", "", node, ""))
	_character.state_entered.connect(note_state.bind("entered"))
	_character.state_left.connect(note_state.bind("left"))


func _perform(order: Dictionary) -> void:
	match order.do:
		"play", "blend", "layer":
			var options := [order.get("fade", -1), order.get("weight", 1), order.get("speed", 1), order.get("start", NAN)]
			_plays[order.get("as", "")] = _character.callv(order.do, [order.animation] + options)
		"stop":
			_character.stop(_plays[order.play], order.get("fade", 0))
		"weight":
			_character.set_weight(_plays[order.play], order.weight, order.get("fade", 0))
		"speed":
			_character.speed = order.speed
		"input":
			_character.set_input(order.name, order.value)
		"fire":
			_character.fire(order.name)
		"skin":
			_character.set_skin(order.name, order.on)
		"moveTo":
			_character.move_to(order.node, Vector2(order.x, order.y))
		"stopMachines":
			_character.player.stop_machines()
		"startMachines":
			_character.player.start_machines()
		"reload":
			var problem := _character.data.load_baked(order.file)
			if not problem.is_empty():
				push_error(problem)
		_:
			push_error("unknown call: " + order.do)


func _row() -> Dictionary:
	var model := _character.data.model()
	var row := {"events": _events, "states": {}, "nodes": {}, "drawn": [], "boxes": [], "points": []}
	row.mirrored = _character.is_mirrored()
	for machine: String in model.machine_indexes:
		row.states[machine] = _character.state(machine)
	var names: Array[String] = model.part_indexes.keys()
	names.sort_custom(
		func(a: String, b: String) -> bool: return _character.get_part(a).get_index() < _character.get_part(b).get_index()
	)
	for name: String in names:
		var part := model.parts[model.part_indexes[name]]
		var node := _character.get_part(name)
		var art := node.get_node("Art")
		var world := node.global_transform
		row.nodes[name] = {"world": pair(world.x) + pair(world.y) + pair(world.origin)}
		row.nodes[name].frame = art.frame.name if art.frame else ""
		if art.is_visible_in_tree() and node.modulate.a > 0.0 and (art.frame or not part.outline.is_empty()):
			var tint := [art.tint.r, art.tint.g, art.tint.b]
			row.drawn.append({"node": name, "alpha": node.modulate.a, "tint": tint, "flash": minf(art.flash.a, 1.0)})
		for point: String in part.points:
			var marker := _character.get_point(name, point)
			if marker.is_visible_in_tree():
				row.points.append({"node": name, "name": point, "position": pair(marker.global_position)})
		for box: String in part.boxes:
			var area := _character.get_box(name, box)
			var shapes := area.get_shape_owners()[0]
			if not area.is_shape_owner_disabled(shapes):
				var corners: PackedVector2Array = area.global_transform * area.shape_owner_get_shape(shapes, 0).points
				row.boxes.append({"node": name, "name": box, "corners": Array(corners).map(pair)})
	return row
