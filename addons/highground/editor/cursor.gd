@tool
extends RefCounted
## The brush's outline on the ground, and a sentence by the pointer. It is drawn over the 3D view,
## so that its width is the same at any distance and no hill hides it.

const Widgets := preload("widgets.gd")

const SHADOW := Color(0.0, 0.0, 0.0, 0.4)
const PLATE := Color(0.08, 0.08, 0.1, 0.85)
const MESSAGE_WIDTH := 260.0
const MESSAGE_OFFSET := Vector2(20.0, 24.0)
const STATUS_INSET := 10.0

var color := Color.WHITE
var message := ""
## It goes in the view's corner, where it hides no cell that is being painted.
var status := ""
## Each is pairs of points in the view. The first is drawn boldest.
var figures: Array[PackedVector2Array] = []

var _pointer: Vector2


## The editor's "Half Resolution" shrinks the camera's viewport, but not the control that shows it.
static func pixel_size(camera: Camera3D) -> float:
	var container := camera.get_viewport().get_parent() as SubViewportContainer
	return container.stretch_shrink if container else 1


## Takes a closed loop of global points.
func add_loop(camera: Camera3D, loop: PackedVector3Array) -> void:
	var lines := PackedVector3Array()
	for index in loop.size():
		lines.append(loop[index - 1])
		lines.append(loop[index])
	add_lines(camera, lines)


## Takes pairs of global points.
func add_lines(camera: Camera3D, lines: PackedVector3Array) -> void:
	var segments := PackedVector2Array()
	var scale := pixel_size(camera)
	for index in range(0, lines.size(), 2):
		var from := lines[index]
		var to := lines[index + 1]
		if not camera.is_position_behind(from) and not camera.is_position_behind(to):
			segments.append(camera.unproject_position(from) * scale)
			segments.append(camera.unproject_position(to) * scale)
	if segments:
		figures.append(segments)


func say(text: String, pointer: Vector2) -> void:
	message = text
	_pointer = pointer if text else Vector2.ZERO


## Equal for two cursors that look the same.
func picture() -> Array:
	return [color, message, status, figures, _pointer]


func draw(overlay: Control) -> void:
	for index in figures.size():
		var width := Widgets.scaled(2.0 if index == 0 else 1.0)
		overlay.draw_multiline(figures[index], SHADOW, width + Widgets.scaled(2.0), true)
		overlay.draw_multiline(figures[index], color, width, true)
	if status:
		_draw_text(overlay, status, Vector2(0.0, INF), Widgets.scaled(STATUS_INSET))
	if message:
		_draw_text(overlay, message, _pointer + MESSAGE_OFFSET * Widgets.scaled(1.0), 0)


## As near to `place` as it fits, `inset` pixels inside the view.
func _draw_text(overlay: Control, words: String, place: Vector2, inset: int) -> void:
	var text := TextParagraph.new()
	text.width = Widgets.scaled(MESSAGE_WIDTH)
	var font := overlay.get_theme_font("font", "Label")
	text.add_string(words, font, overlay.get_theme_font_size("font_size", "Label"))
	var margin := Vector2.ONE * Widgets.scaled(5.0)
	var size := text.get_size() + 2.0 * margin
	var corner := place.min(overlay.size - size - Vector2.ONE * inset).maxf(inset).round()
	overlay.draw_rect(Rect2(corner, size), PLATE)
	text.draw(overlay.get_canvas_item(), corner + margin, color.lerp(Color.WHITE, 0.6))
