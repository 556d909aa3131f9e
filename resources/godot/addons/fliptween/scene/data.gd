@tool
class_name FliptweenData
extends Resource
## All that the instances of one character share: its baked motion, its images and its sounds.

const BakedFiles := preload("baked_files.gd")
const Model := preload("../model/model.gd")
const Watch := preload("watch.gd")

## Between two looks for a live edit.
const LIVE_MILLISECONDS := 200

## The baked file that it was read from, which a debug run follows.
@export_storage var baked_file := ""
## The baked file, but for its tracks.
@export_storage var json := {}:
	set(value):
		json = value
		# After an import, Godot's editor puts the new values into the resource that it has loaded already.
		_model = null
## Both by the animation's name.
@export_storage var packed_tracks := {}
@export_storage var track_digests := {}
## PNG files.
@export_storage var pages: Array[PackedByteArray] = []
@export_storage var page_digests := PackedStringArray()
## By the event's name.
@export_storage var sounds: Dictionary[String, AudioStream] = {}

var _model: Model
## By the page's digest.
var _textures: Dictionary[String, Texture2D] = {}
var _watch: Watch
var _seen: Dictionary[String, String] = {}
var _next_look := 0.0


func model() -> Model:
	if _model == null:
		_model = Model.new(json, packed_tracks)
	return _model


func texture(page: int) -> Texture2D:
	if page_digests[page] not in _textures:
		var image := Image.new()
		image.load_png_from_buffer(pages[page])
		_textures[page_digests[page]] = ImageTexture.create_from_image(image)
	return _textures[page_digests[page]]


## A player that has no nodes.
func new_player() -> FliptweenPlayer:
	return FliptweenPlayer.new(model())


## A shared curve's value at any time, in seconds.
func sample(name: String, time: float) -> float:
	return model().curves[name].sample(time) if _has_curve(name) else 0.0


## A shared curve from its first key to its last. Its domain is in seconds.
func curve(name: String) -> Curve:
	return model().curves[name].to_curve() if _has_curve(name) else null


## For [method PropertyTweener.set_custom_interpolator]: a shared curve from its first key to its last.
## Where the curve is 0 the tween is at its start, and where it is 1, at its goal.
func interpolator(name: String) -> Callable:
	if not _has_curve(name):
		return func(u: float) -> float: return u
	var keys := model().curves[name]
	return func(u: float) -> float: return keys.at(lerpf(keys.times[0], keys.times[-1], u))


## The spring on which a node chases its targets.
func spring(node: String) -> FliptweenSpring:
	var index: int = model().part_indexes.get(node, -1)
	if index < 0 or model().parts[index].chase.spring == null:
		push_error('Fliptween: there is no node named "%s" that chases on a spring' % node)
		return null
	return model().parts[index].chase.spring


## Reads a baked file in place of the present one, and emits [signal Resource.changed].
## If the file cannot be used, nothing changes, and the result says why. Otherwise that is empty.
func load_baked(file: String) -> String:
	var known := {}
	for animation: String in packed_tracks:
		known[track_digests[animation]] = packed_tracks[animation]
	for page: int in pages.size():
		known[page_digests[page]] = pages[page]
	var files := BakedFiles.new(file, known)
	if not files.problems.is_empty():
		return "\n".join(files.problems)
	for warning: String in files.warnings:
		push_warning("Fliptween: " + warning)
	baked_file = file
	json = files.json
	packed_tracks = files.packed_tracks
	track_digests = files.track_digests
	pages = files.pages
	page_digests = files.page_digests
	sounds = files.sounds
	_model = files.model
	for digest: String in _textures.keys():
		if digest not in page_digests:
			_textures.erase(digest)
	emit_changed()
	return ""


## Loads the baked file again if it, or a file beside it, has changed since the first call. Cheap to call often.
func follow_live_edits() -> void:
	if Time.get_ticks_msec() < _next_look:
		return
	_next_look = Time.get_ticks_msec() + LIVE_MILLISECONDS
	var is_first := _watch == null
	if is_first:
		_watch = Watch.new()
	var files := Array(Watch.files_in(baked_file.get_base_dir()))
	var digests := _watch.digests_of(files.filter(func(file: String) -> bool: return not file.ends_with(".stamp")))
	if is_first and digests.is_empty():
		_next_look = INF  # An exported game has no such folder.
	var has_changed := not is_first and digests != _seen
	_seen = digests
	var problem := load_baked(baked_file) if has_changed else ""
	if not problem.is_empty():
		push_warning("Fliptween: the character stays as it was. " + problem)


func _has_curve(name: String) -> bool:
	if name not in model().curves:
		push_error('Fliptween: there is no shared curve named "%s"' % name)
	return name in model().curves
