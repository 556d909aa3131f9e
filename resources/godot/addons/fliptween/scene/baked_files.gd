@tool
extends RefCounted
## A baked file with its images and sounds, read from the disk and checked.

const Model := preload("../model/model.gd")
const Watch := preload("watch.gd")

const PNG_START := "89504e470d0a1a0a"
const PNG_END := "49454e44ae426082"
## Of a WAV file: whole numbers, and floats.
const PLAIN_WAV_FORMATS: Array[int] = [1, 3]

## Why it cannot be used. Each names its file.
var problems := PackedStringArray()
var warnings := PackedStringArray()
## What makes the model again, as in `Model.new`.
var json: Dictionary
var packed_tracks := {}
## Of all that each animation's packed tracks were made from, by its name.
var track_digests := {}
var model: Model
## PNG files, and the digests of those that they were made from.
var pages: Array[PackedByteArray] = []
var page_digests := PackedStringArray()
var sounds: Dictionary[String, AudioStream] = {}


## `known` has earlier pages and packed tracks by their digests, so that a live edit costs only what it changed.
func _init(file: String, known: Dictionary) -> void:
	if not _exists(file):
		return
	var parser := JSON.new()
	if parser.parse(FileAccess.get_file_as_string(file)) != OK:
		problems.append("%s: is not JSON: %s" % [file, parser.get_error_message()])
		return
	_take_known_tracks(parser.data, known)
	model = Model.new(parser.data, packed_tracks)
	for problem: String in model.problems.slice(0, 10):
		problems.append("%s: %s" % [file, problem])
	if not problems.is_empty():
		return
	json = parser.data
	for animation: Dictionary in json.get("animations", []):
		animation.erase("tracks")
		packed_tracks[animation.name] = model.animations[animation.name].pack_tracks()
	for name: String in model.images:
		var image := file.get_base_dir().path_join(name.get_file())
		if _exists(image):
			var digest := "%s %s" % [Watch.digest_of(image), model.is_pixel_art]
			page_digests.append(digest)
			pages.append(known[digest] if digest in known else _read_page(image))
	for event: String in model.sounds:
		var sound := file.get_base_dir().path_join(model.sounds[event].get_file())
		if not _exists(sound):
			continue
		var stream := _decode_sound(FileAccess.get_file_as_bytes(sound), sound.get_extension().to_lower())
		if stream:
			sounds[event] = stream
		else:
			warnings.append("%s is left out: Godot plays only plain WAV, Ogg Vorbis and MP3" % sound)


func _take_known_tracks(top: Variant, known: Dictionary) -> void:
	# Tracks hold the indexes of nodes and frames.
	var names := _objects(top, "nodes").map(func(node: Dictionary) -> Variant: return node.get("name"))
	for sheet: Dictionary in _objects(top, "sheets"):
		names.append(_objects(sheet, "frames").map(func(frame: Dictionary) -> Variant: return frame.get("name")))
	for animation: Dictionary in _objects(top, "animations"):
		var digest := "%d %d" % [names.hash(), hash(animation.get("tracks"))]
		track_digests[animation.get("name")] = digest
		if digest in known and animation.get("name") is String:
			packed_tracks[animation.name] = known[digest]
			animation.erase("tracks")


## Those in a list of a file that has not been checked yet.
static func _objects(holder: Variant, key: String) -> Array:
	var list: Variant = holder.get(key) if holder is Dictionary else null
	return list.filter(func(entry: Variant) -> bool: return entry is Dictionary) if list is Array else []


func _exists(file: String) -> bool:
	if not FileAccess.file_exists(file):
		problems.append(file + " is missing")
		return false
	return true


func _read_page(file: String) -> PackedByteArray:
	var bytes := FileAccess.get_file_as_bytes(file)
	var image := Image.new()
	var is_whole := bytes.slice(0, 8).hex_encode() == PNG_START and bytes.slice(-8).hex_encode() == PNG_END
	if not is_whole or image.load_png_from_buffer(bytes) != OK:
		problems.append(file + " is not a whole PNG image")
	elif not model.is_pixel_art:
		# Smoothing would pull the black of clear pixels into the edges.
		image.convert(Image.FORMAT_RGBA8)
		image.fix_alpha_edges()
		return image.save_png_to_buffer()
	return bytes


## Null for a kind that Godot cannot play.
static func _decode_sound(bytes: PackedByteArray, extension: String) -> AudioStream:
	var start := bytes.slice(0, 4).get_string_from_ascii()
	if start == "OggS" and bytes.slice(29, 35).get_string_from_ascii() == "vorbis":
		return AudioStreamOggVorbis.load_from_buffer(bytes)
	if start == "RIFF":
		var chunk := 12
		while chunk + 10 <= bytes.size() and bytes.slice(chunk, chunk + 4).get_string_from_ascii() != "fmt ":
			chunk += 8 + snappedi(bytes.decode_u32(chunk + 4), 2)
		var is_plain := chunk + 24 <= bytes.size() and bytes.decode_u16(chunk + 8) in PLAIN_WAV_FORMATS
		return AudioStreamWAV.load_from_buffer(bytes) if is_plain and bytes.decode_u16(chunk + 10) <= 2 else null
	return AudioStreamMP3.load_from_buffer(bytes) if extension == "mp3" else null
