@tool
extends RefCounted
## The digests of files, which are read again only when they may have changed.

## Seconds. A file's time has no fractions, so one this young may change again and keep its time.
const YOUNG := 2.0

## By the file: its time when last read, or -1 if it was young then; and its digest.
var _times: Dictionary[String, int] = {}
var _digests: Dictionary[String, String] = {}


## Empty if there is no such file. Line ends do not count in JSON, as Git may change them.
static func digest_of(file: String) -> String:
	if not FileAccess.file_exists(file):
		return ""
	if file.get_extension().to_lower() == "json":
		return FileAccess.get_file_as_string(file).replace("\r", "").md5_text()
	return FileAccess.get_md5(file)


static func files_in(folder: String) -> PackedStringArray:
	var files := PackedStringArray()
	if DirAccess.dir_exists_absolute(folder):
		for name: String in DirAccess.get_files_at(folder):
			files.append(folder.path_join(name))
	return files


func digests_of(files: PackedStringArray) -> Dictionary[String, String]:
	var all: Dictionary[String, String] = {}
	for file: String in files:
		var time := FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0
		if _times.get(file, -1) != time:
			_times[file] = -1 if absf(Time.get_unix_time_from_system() - time) < YOUNG else time
			_digests[file] = digest_of(file)
		all[file] = _digests[file]
	return all
