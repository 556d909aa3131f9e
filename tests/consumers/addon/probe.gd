extends SceneTree
## The base of the scripts that tests run. It reads a job, and writes what `_probe` finds.

var job: Dictionary
var found := {}


func _initialize() -> void:
	_main.call_deferred()


func _main() -> void:
	var files := OS.get_cmdline_user_args()
	job = JSON.parse_string(FileAccess.get_file_as_string(files[0]))
	await _probe()
	# Godot leaves some control characters as they are, which JSON forbids.
	var text := JSON.stringify(found, "", false, true).replace("\\v", char(11))
	for code: int in range(1, 32):
		text = text.replace(char(code), "\\u%04x" % code)
	FileAccess.open(files[1], FileAccess.WRITE).store_string(text)
	for child: Node in root.get_children():
		child.free()
	# The mixer's thread must let go of the sounds, or they are reported as leaks.
	await wait(0.2)
	quit()


func _probe() -> void:
	await process_frame


## A character that only `advance` moves.
func spawn(path: String, parent: Node = root) -> FliptweenCharacter:
	var character: FliptweenCharacter = load(path).instantiate()
	character.callback = FliptweenCharacter.Callback.MANUAL
	character.autoplay = ""
	parent.add_child(character)
	return character


func physics_frames(count: int) -> void:
	for _frame: int in count:
		await physics_frame


## Real seconds, or until `is_done` gives true.
func wait(seconds: float, is_done: Callable = func() -> bool: return false) -> void:
	var end := Time.get_ticks_msec() + 1000.0 * seconds
	while Time.get_ticks_msec() < end and not is_done.call():
		OS.delay_msec(10)
		await process_frame


func pair(vector: Vector2) -> Array[float]:
	return [vector.x, vector.y]


func write(file: String, text: String) -> void:
	FileAccess.open(file, FileAccess.WRITE).store_string(text)


## Changes a project's text, and bakes that to its sidecar as Live does. The project's own file stays as it is.
func edit_live(project: String, from: String, to: String) -> void:
	var stem := ProjectSettings.globalize_path(project).trim_suffix(".flip.json")
	write(stem + ".unsaved", FileAccess.get_file_as_string(project).replace(from, to))
	var baked := "%s.fliptween/%s.json" % [stem, stem.get_file()]
	if OS.execute(job.program, ["export", stem + ".unsaved", "--format", "baked", "--fitted", "-o", baked]) != 0:
		push_error("the export failed")
