@tool
extends RefCounted
## What each import on this computer has read. Godot itself looks only at the project's own file, and not at its art.

const Sidecar := preload("sidecar.gd")
const Watch := preload("../scene/watch.gd")

const FOLDER := "res://.godot/fliptween"

var _watch := Watch.new()


## `scene` is the file that the import writes. `has_baked` says that it ran the program, and that this worked.
func record(project: String, scene: String, digests: Dictionary[String, String], has_baked: bool) -> void:
	var entry := {"project": project, "scene": scene, "digests": digests, "baked": has_baked}
	Sidecar.write_text(FOLDER.path_join(project.md5_text() + ".json"), JSON.stringify(entry))


func digests_of(files: PackedStringArray) -> Dictionary[String, String]:
	return _watch.digests_of(files)


## The imported scene of each project that must be imported again.
## With `checks_sidecars`, that includes those whose baked file is not the project's, as after unsaved live edits.
func outdated(checks_sidecars: bool) -> Dictionary[String, String]:
	var found: Dictionary[String, String] = {}
	for file: String in Watch.files_in(FOLDER):
		var entry := Sidecar.read_object(file)
		if not entry.has_all(["project", "scene", "digests", "baked"]) or not FileAccess.file_exists(entry.project):
			DirAccess.remove_absolute(file)
			continue
		var now := _watch.digests_of(entry.digests.keys())
		var has_changed := now.keys().any(func(read: String) -> bool: return now[read] != entry.digests[read])
		if has_changed or (checks_sidecars and entry.baked and not Sidecar.new(entry.project).changed_files().is_empty()):
			found[entry.project] = entry.scene
	return found
