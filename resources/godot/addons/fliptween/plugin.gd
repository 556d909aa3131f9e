@tool
extends EditorPlugin
## Adds the importer, and has it import a project again when its art changes.

const Importer := preload("editor/importer.gd")

## Between two looks at the art.
const SECONDS := 1.0

var _importer: Importer
var _timer: Timer
## Godot keeps timers running while it imports, but takes no second import then.
var _is_importing := false


func _enter_tree() -> void:
	_importer = Importer.new()
	add_import_plugin(_importer)
	# Godot's first scan imports whatever lacks its scene. That comes before an export from the command line.
	for scene: String in _importer.ledger.outdated(true).values():
		if FileAccess.file_exists(scene):
			DirAccess.remove_absolute(scene)
	var files := EditorInterface.get_resource_filesystem()
	files.resources_reimporting.connect(_note_import.bind(true))
	files.resources_reimported.connect(_note_import.bind(false))
	files.sources_changed.connect(_import_outdated.unbind(1))
	_timer = Timer.new()
	_timer.timeout.connect(_import_outdated)
	add_child(_timer)
	_timer.start(SECONDS)


func _exit_tree() -> void:
	var files := EditorInterface.get_resource_filesystem()
	files.resources_reimporting.disconnect(_note_import)
	files.resources_reimported.disconnect(_note_import)
	files.sources_changed.disconnect(_import_outdated.unbind(1))
	_timer.queue_free()
	remove_import_plugin(_importer)
	_importer = null


## Godot calls this before it runs the game.
func _build() -> bool:
	_import_outdated()
	return true


func _note_import(_files: PackedStringArray, has_begun: bool) -> void:
	_is_importing = has_begun


func _import_outdated() -> void:
	var files := EditorInterface.get_resource_filesystem()
	if files.is_scanning() or _is_importing:
		return
	var projects := PackedStringArray(_importer.ledger.outdated(false).keys())
	if not projects.is_empty():
		files.reimport_files(projects)
