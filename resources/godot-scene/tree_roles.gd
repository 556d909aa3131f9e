extends RefCounted
## What an AnimationTree's nodes say of its animations: which are layers, which are leaving, and what is filtered.

## The nodes that have a filter.
var filters: Array[AnimationNode] = []

var _tree: AnimationTree
# For each animation's name, its places in the tree. Each lists the tests, any of which says that it is leaving there.
var _places := {}
var _layers := {}


func _init(tree: AnimationTree) -> void:
	_tree = tree
	_visit(tree.tree_root, "parameters/", [], false)


func is_layer(animation: StringName) -> bool:
	return _layers.has(animation)


## Whether it is fading out in one place, and playing in no other.
func is_leaving(animation: StringName) -> bool:
	var leaves := false
	for tests in _places.get(animation, []):
		var roles: Array = tests.map(_role)
		if roles.all(func(role: String) -> bool: return role == "playing"):
			return false
		leaves = leaves or not roles.has("absent")
	return leaves


# A test is a node's class, the path of its parameters, and the state or the input that leads to the animation.
func _role(test: Array) -> String:
	var path: String = test[1]
	var plays := false
	var leaves := false
	match test[0]:
		"AnimationNodeStateMachine":
			var playback: AnimationNodeStateMachinePlayback = _tree.get(path + "playback")
			plays = playback.get_current_node() == test[2]
			leaves = playback.get_fading_from_node() == test[2]
		"AnimationNodeTransition":
			plays = _tree.get(path + "current_index") == test[2]
			leaves = not plays
		"AnimationNodeOneShot":
			plays = _tree.get(path + "active")
	return "playing" if plays else "leaving" if leaves else "absent"


func _visit(node: AnimationNode, path: String, tests: Array, is_added: bool) -> void:
	if node is AnimationNodeAnimation:
		_places[node.animation] = _places.get(node.animation, []) + [tests]
		if is_added:
			_layers[node.animation] = true
	elif node is AnimationNodeBlendTree:
		_visit_inputs(node, &"output", path, tests, is_added)
	elif node is AnimationNodeStateMachine:
		for property in node.get_property_list():
			if property.name.match("states/*/node"):
				var state: String = property.name.get_slice("/", 1)
				# A grouped machine plays through its parent's playback.
				var test := [] if node.get("state_machine_type") == 2 else [[node.get_class(), path, state]]
				_visit(node.get_node(state), path + state + "/", tests + test, is_added)
	elif node is AnimationNodeBlendSpace1D or node is AnimationNodeBlendSpace2D:
		for point in node.get_blend_point_count():
			_visit(node.get_blend_point_node(point), "%s%d/" % [path, point], tests, is_added)


func _visit_inputs(blend: AnimationNodeBlendTree, target: StringName, path: String, tests: Array, added: bool) -> void:
	var node := blend.get_node(target)
	var own := "%s%s/" % [path, target]
	if node.filter_enabled:
		filters.append(node)
	_visit(node, own, tests, added)
	# Three entries for each: the node, its input, and the node that feeds that.
	var links: Array = blend.get("node_connections")
	for link in range(0, links.size(), 3):
		if links[link] == target:
			var input: int = links[link + 1]
			var chooses := node is AnimationNodeTransition or (node is AnimationNodeOneShot and input == 1)
			var test := [[node.get_class(), own, input]] if chooses else []
			_visit_inputs(blend, links[link + 2], path, tests + test, added or _adds(node, input))


func _adds(node: AnimationNode, input: int) -> bool:
	if node is AnimationNodeOneShot:
		return input == 1 and node.mix_mode == AnimationNodeOneShot.MIX_MODE_ADD
	return (node is AnimationNodeAdd2 and input == 1) or (node is AnimationNodeAdd3 and input != 1)
