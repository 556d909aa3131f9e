@tool
extends Node2D
## A part or a point, which the pose places and shows. A scene does not save those properties as a user's overrides.

const DRIVEN: Array[String] = ["position", "rotation", "scale", "skew", "visible"]


func _validate_property(property: Dictionary) -> void:
	if property.name in DRIVEN:
		property.usage = property.usage & ~PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_READ_ONLY
