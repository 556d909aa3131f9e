@tool
extends Node2D
## Holds an AudioStreamPlayer2D for each of a character's sounds.

const Layout := preload("layout.gd")

var _speakers: Dictionary[String, AudioStreamPlayer2D] = {}
var _streams: Array[AudioStream] = []


## Finds or makes the speakers. One with a stream of the user's own keeps it.
func bind(sounds: Dictionary[String, AudioStream]) -> void:
	_speakers = {}
	for event: String in sounds:
		var speaker: AudioStreamPlayer2D = Layout.ensure(get_parent(), Layout.sound_path(event))
		if speaker.stream == null or speaker.stream in _streams:
			speaker.stream = sounds[event]
		_speakers[event] = speaker
	_streams.append_array(sounds.values())
	var used := _speakers.values().map(func(speaker: AudioStreamPlayer2D) -> AudioStream: return speaker.stream)
	_streams = _streams.filter(func(stream: AudioStream) -> bool: return stream in used)


func play(event: String) -> void:
	if event in _speakers and is_inside_tree():
		_speakers[event].play()
