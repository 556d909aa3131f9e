# Builds the AnimationTrees that a game would: each `Tree` of mixes.js.
extends RefCounted


static func add(scene: Node2D, wanted: Dictionary) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.tree_root = states(wanted) if wanted.has("states") else pair(wanted)
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	tree.anim_player = ^"../AnimationPlayer"
	scene.add_child(tree)
	return tree


static func playing(animation: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = animation
	return node


# Any state leads to any other, and the first starts.
static func states(wanted: Dictionary) -> AnimationNodeStateMachine:
	var machine := AnimationNodeStateMachine.new()
	for state in wanted.states:
		machine.add_node(state, playing(state))
	for from in wanted.states:
		for to in wanted.states:
			if from != to:
				var transition := AnimationNodeStateMachineTransition.new()
				transition.xfade_time = wanted.fade
				machine.add_transition(from, to, transition)
	var start := AnimationNodeStateMachineTransition.new()
	start.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	machine.add_transition("Start", wanted.states[0], start)
	return machine


# One node called `mix`, with an animation at each of its inputs.
static func pair(wanted: Dictionary) -> AnimationNodeBlendTree:
	var blend := AnimationNodeBlendTree.new()
	var mix: AnimationNode = ClassDB.instantiate("AnimationNode" + wanted.mix)
	for property in wanted.get("settings", {}):
		mix.set(property, wanted.settings[property])
	for path in wanted.get("filter", []):
		mix.filter_enabled = true
		mix.set_filter_path(path, true)
	blend.add_node("mix", mix)
	blend.connect_node("output", 0, "mix")
	for input in wanted.inputs.size():
		blend.add_node("input %d" % input, playing(wanted.inputs[input]))
		blend.connect_node("mix", input, "input %d" % input)
	return blend
