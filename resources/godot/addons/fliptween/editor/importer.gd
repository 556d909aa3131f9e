@tool
extends EditorImportPlugin
## Imports a Fliptween project as a scene: baked by the program, or without one, from the committed sidecar.

const Layout := preload("../scene/layout.gd")
const Ledger := preload("ledger.gd")
const Program := preload("program.gd")
const SceneBuilder := preload("scene_builder.gd")
const Sidecar := preload("sidecar.gd")
const Watch := preload("../scene/watch.gd")

var ledger := Ledger.new()


func _get_importer_name() -> String:
	return "fliptween.character"


func _get_visible_name() -> String:
	return "Fliptween Character"


func _get_recognized_extensions() -> PackedStringArray:
	return [Sidecar.EXTENSION]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


## Raise it whenever the scene's layout changes, so that Godot imports each character again.
func _get_format_version() -> int:
	return 1


func _get_priority() -> float:
	return 1.0


func _get_import_order() -> int:
	return IMPORT_ORDER_DEFAULT


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [
		{"name": "boxes/collision_layer", "default_value": 2, "property_hint": PROPERTY_HINT_LAYERS_2D_PHYSICS},
		{"name": "boxes/collision_mask", "default_value": 1, "property_hint": PROPERTY_HINT_LAYERS_2D_PHYSICS},
		{"name": "playback/autoplay", "default_value": true},
		{"name": "playback/animation", "default_value": ""},
		{"name": "curves/save_as_files", "default_value": false},
	]


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _import(
	project: String, save_path: String, options: Dictionary, _variants: Array[String], made_files: Array[String]
) -> Error:
	var sidecar := Sidecar.new(project)
	var program := _program_for(sidecar)
	var scene_file := save_path + "." + _get_save_extension()
	var read := PackedStringArray(sidecar.sources().values())
	if program.is_empty():
		read.append(sidecar.baked_file)
		read.append_array(Watch.files_in(sidecar.folder))
	# Taken first, so that a change during the import brings another.
	var digests := ledger.digests_of(read)
	var data := FliptweenData.new()
	var problem := _check_sidecar(sidecar) if program.is_empty() else _bake(sidecar, program)
	if problem.is_empty():
		problem = data.load_baked(sidecar.baked_file)
	ledger.record(project, scene_file, digests, problem.is_empty() and not program.is_empty())
	if not problem.is_empty():
		push_error("Fliptween: %s cannot be imported. %s" % [project, problem])
		return ERR_PARSE_ERROR

	var layer: int = options["boxes/collision_layer"]
	var character := SceneBuilder.build(sidecar.name, data, layer, options["boxes/collision_mask"])
	if options["playback/autoplay"]:
		character.autoplay = _autoplay(project, data, options["playback/animation"])
	var kept := SceneBuilder.keep_used(character, sidecar.stamped_paths())
	for path: String in kept:
		push_warning("Fliptween: %s no longer has %s. It stays, hidden, as %s uses it" % [project, path, kept[path]])
	if not program.is_empty():
		sidecar.stamp(SceneBuilder.paths_in(character))
	if options["curves/save_as_files"]:
		made_files.append_array(_save_curves(data, project.get_base_dir().path_join(sidecar.name + ".curves")))
	return ResourceSaver.save(SceneBuilder.pack(character), scene_file, ResourceSaver.FLAG_COMPRESS)


## Empty if the committed folder must do.
func _program_for(sidecar: Sidecar) -> String:
	var program := Program.find()
	var absent := sidecar.absent_outside()
	if program.is_empty() or absent.is_empty() or not FileAccess.file_exists(sidecar.baked_file):
		return program
	var words := [sidecar.project, ", ".join(absent)]
	push_warning("Fliptween: %s is not baked again, as it needs files from outside the Godot project: %s" % words)
	return ""


## This and the next return why nothing can be imported, or else nothing.
func _bake(sidecar: Sidecar, program: String) -> String:
	sidecar.prepare()
	return Program.bake(program, sidecar.project, sidecar.baked_file)


func _check_sidecar(sidecar: Sidecar) -> String:
	var remedy := "Install Fliptween, or have a teammate who has it open the game and commit " + sidecar.folder
	if not FileAccess.file_exists(sidecar.baked_file):
		return "It has not been baked, and Fliptween was not found. " + remedy
	var changed := sidecar.changed_files()
	if not changed.is_empty():
		var words := [sidecar.project, ", ".join(changed), remedy]
		push_warning("Fliptween: %s may show as it was before, since these changed after it was baked: %s. %s" % words)
	return ""


## Without a name: the first animation, unless machines choose.
func _autoplay(project: String, data: FliptweenData, wanted: String) -> String:
	var animations := data.model().animations
	if wanted in animations:
		return wanted
	if not wanted.is_empty():
		push_warning('Fliptween: %s has no animation named "%s" to autoplay' % [project, wanted])
	return animations.keys()[0] if data.model().machines.is_empty() and not animations.is_empty() else ""


func _save_curves(data: FliptweenData, folder: String) -> Array[String]:
	var files: Array[String] = []
	for name: String in data.model().curves:
		DirAccess.make_dir_recursive_absolute(folder)
		var file := folder.path_join(Layout.node_name(name).validate_filename() + ".tres")
		if ResourceSaver.save(data.curve(name), file) == OK:
			files.append(file)
	return files
