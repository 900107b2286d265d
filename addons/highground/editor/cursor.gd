@tool
extends RefCounted
## The brush's outline on the ground. It is drawn over the 3D view, so that its width is the same at
## any distance and no hill hides it.

const Widgets := preload("widgets.gd")

const SHADOW := Color(0.0, 0.0, 0.0, 0.4)

var _color: Color
## Each is pairs of points in the view. The first is the rim.
var _rings: Array[PackedVector2Array] = []


## The editor's "Half Resolution" shrinks the camera's viewport, but not the control that shows it.
static func pixel_size(camera: Camera3D) -> float:
	var container := camera.get_viewport().get_parent() as SubViewportContainer
	return container.stretch_shrink if container else 1


## Takes closed loops of global points. Returns whether the picture changed.
func place(camera: Camera3D, loops: Array[PackedVector3Array], color: Color) -> bool:
	var rings: Array[PackedVector2Array] = []
	for loop in loops:
		rings.append(_project(camera, loop))
	var has_changed := rings != _rings or color != _color
	_rings = rings
	_color = color
	return has_changed


func draw(overlay: Control) -> void:
	for index in _rings.size():
		if not _rings[index].is_empty():
			var width := Widgets.scaled(2.0 if index == 0 else 1.0)
			overlay.draw_multiline(_rings[index], SHADOW, width + Widgets.scaled(2.0), true)
			overlay.draw_multiline(_rings[index], _color, width, true)


static func _project(camera: Camera3D, loop: PackedVector3Array) -> PackedVector2Array:
	var segments := PackedVector2Array()
	var scale := pixel_size(camera)
	for index in loop.size():
		var from := loop[index - 1]
		var to := loop[index]
		if not camera.is_position_behind(from) and not camera.is_position_behind(to):
			segments.append(camera.unproject_position(from) * scale)
			segments.append(camera.unproject_position(to) * scale)
	return segments
