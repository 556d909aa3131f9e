@tool
extends RefCounted
## The folder NAME.fliptween beside NAME.flip.json. It holds the baked character, and a stamp that says what that was
## baked from. It is committed, so that a teammate without Fliptween can import from it.

const Watch := preload("../scene/watch.gd")

const EXTENSION := "flip.json"

var project: String
var name: String
var folder: String
var baked_file: String

var _stamp_file: String


func _init(project_file: String) -> void:
	project = project_file
	name = project.get_file().left(-EXTENSION.length() - 1)
	folder = project.get_base_dir().path_join(name + ".fliptween")
	baked_file = folder.path_join(name + ".json")
	_stamp_file = folder.path_join(name + ".stamp")


## An empty one if the file is missing, or holds none.
static func read_object(file: String) -> Dictionary:
	var parser := JSON.new()
	var is_json := FileAccess.file_exists(file) and parser.parse(FileAccess.get_file_as_string(file)) == OK
	return parser.data if is_json and parser.data is Dictionary else {}


## Leaves the file alone if it has this text already.
static func write_text(file: String, text: String) -> void:
	if FileAccess.file_exists(file) and FileAccess.get_file_as_string(file).replace("\r", "") == text:
		return
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	var out := FileAccess.open(file, FileAccess.WRITE)
	if out == null or not out.store_string(text):
		push_error("Fliptween: %s cannot be written: %s" % [file, error_string(FileAccess.get_open_error())])


## Makes the folder, and has Godot pass over it.
func prepare() -> void:
	write_text(folder.path_join(".gdignore"), "")


## The project, and the images and sounds that it names. Each is there twice: as it is named, and as a whole path.
func sources() -> Dictionary[String, String]:
	var all: Dictionary[String, String] = {project.get_file(): project}
	var json := read_object(project)
	var base := ProjectSettings.globalize_path(project.get_base_dir())
	for keys: Array in [["sheets", "image"], ["sounds", "file"]]:
		for entry: Variant in json[keys[0]] if json.get(keys[0]) is Array else []:
			if entry is Dictionary and entry.get(keys[1]) is String:
				var file: String = entry[keys[1]].replace("\\", "/")
				all[file] = file if file.is_absolute_path() else base.path_join(file).simplify_path()
	return all


## The art that lies outside the Godot project, and that this computer lacks.
func absent_outside() -> PackedStringArray:
	var absent := PackedStringArray()
	var files := sources()
	for file: String in files:
		if not FileAccess.file_exists(files[file]) and not ProjectSettings.localize_path(files[file]).begins_with("res://"):
			absent.append(file)
	return absent


## The files that differ from those of the last bake. Art that this computer lacks does not count.
func changed_files() -> PackedStringArray:
	var stamped: Variant = read_object(_stamp_file).get("digests")
	var changed := PackedStringArray()
	var digests := _digests()
	for file: String in digests:
		if not digests[file].is_empty() and (stamped is not Dictionary or str(stamped.get(file)) != digests[file]):
			changed.append(file)
	return changed


## The nodes of the scene that was last imported with the program.
func stamped_paths() -> PackedStringArray:
	var paths: Variant = read_object(_stamp_file).get("nodes")
	return PackedStringArray(paths) if paths is Array else PackedStringArray()


func stamp(paths: PackedStringArray) -> void:
	write_text(_stamp_file, JSON.stringify({"digests": _digests(), "nodes": paths}, "\t") + "\n")


func _digests() -> Dictionary[String, String]:
	var files := sources()
	files[folder.get_file().path_join(baked_file.get_file())] = baked_file
	for file: String in files:
		files[file] = Watch.digest_of(files[file])
	return files
