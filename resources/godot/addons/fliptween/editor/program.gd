@tool
## Finds and runs the Fliptween program.

## `fliptween addon` writes the program's path here. Git leaves that folder out, as each teammate's path differs.
const NOTE := "res://.godot/fliptween_program"


## Empty if this computer has none.
static func find() -> String:
	var places := PackedStringArray([OS.get_environment("FLIPTWEEN")])
	if not places[0].is_empty() and not FileAccess.file_exists(places[0]):
		push_warning("Fliptween: the variable FLIPTWEEN names %s, which is not a file" % places[0])
	if FileAccess.file_exists(NOTE):
		places.append(FileAccess.get_file_as_string(NOTE).strip_edges())
	var is_windows := OS.get_name() == "Windows"
	for folder: String in OS.get_environment("PATH").split(";" if is_windows else ":", false):
		places.append(folder.path_join("fliptween.exe" if is_windows else "fliptween"))
	for place: String in places:
		if place.is_absolute_path() and FileAccess.file_exists(place):
			return place
	return ""


## Bakes the project, and passes on its warnings. Returns why it failed, or else nothing.
static func bake(program: String, project: String, baked_file: String) -> String:
	var arguments := PackedStringArray(["export", ProjectSettings.globalize_path(project), "--format", "baked"])
	arguments.append_array(["--fitted", "--output", ProjectSettings.globalize_path(baked_file)])
	# OS.execute would hand the paths to a shell.
	var process := OS.execute_with_pipe(program, arguments)
	if process.is_empty():
		return program + " could not be started"
	var errors: FileAccess = process.stderr
	var said := PackedByteArray()
	var piece := errors.get_buffer(4096)
	while not piece.is_empty():
		said.append_array(piece)
		piece = errors.get_buffer(4096)
	while OS.is_process_running(process.pid):
		OS.delay_msec(2)
	# A slow export also prints its progress.
	var text := RegEx.create_from_string(r"(?m)^\d+%\r?\n").sub(said.get_string_from_utf8(), "", true).strip_edges()
	var status := OS.get_process_exit_code(process.pid)
	if status != 0:
		return text if not text.is_empty() else "%s ended with the status %d" % [program, status]
	if not text.is_empty():
		push_warning("Fliptween: %s: %s" % [project, text])
	return ""
