@tool
extends RefCounted
## The brush's outline on the ground, and a sentence by the pointer. It is drawn over the 3D view,
## so that its width is the same at any distance and no hill hides it.

const EditorView := preload("editor_view.gd")
const Widgets := preload("widgets.gd")

const SHADOW := Color(0.0, 0.0, 0.0, 0.4)
const PLATE := Color(0.08, 0.08, 0.1, 0.85)
const AXIS := Color(1.0, 0.55, 0.95, 0.85)
const COPY_OPACITY := 0.65
const STENCIL_OPACITY := 0.45
const MESSAGE_WIDTH := 260.0
const MESSAGE_OFFSET := Vector2(20.0, 24.0)
const STATUS_INSET := 10.0

var color := Color.WHITE
var message := ""
## These go in the view's corner, where they hide no cell that is being painted.
var status := ""
var legend := ""
## Each is pairs of global points. The first figure is drawn boldest.
var figures: Array[PackedVector3Array] = []
var copies: Array[PackedVector3Array] = []
var axes := PackedVector3Array()
## An image brush's picture.
var stencil: Texture2D
## The 3D view that has the pointer, and the pointer's place in it.
var view: Control
var pointer: Vector2

## The middle of the picture, and then its rim.
var _stencil_points := PackedVector3Array()


## A closed loop as pairs of points.
static func loop(points: PackedVector3Array) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for index in points.size():
		lines.append(points[index - 1])
		lines.append(points[index])
	return lines


func add_lines(lines: PackedVector3Array) -> void:
	if lines:
		figures.append(lines)


func add_copy(lines: PackedVector3Array) -> void:
	if lines:
		copies.append(lines)


## Shows `stencil` inside an image brush's outline.
func fill(middle: Vector3, rim: PackedVector3Array) -> void:
	_stencil_points = PackedVector3Array([middle]) + rim


## Equal for two cursors that look the same from the same place.
func picture() -> Array:
	var place := pointer if message else Vector2.ZERO
	return [color, message, status, legend, figures, copies, axes, stencil, place]


func draw(overlay: Control) -> void:
	var camera := EditorView.camera_of(overlay)
	if not camera:
		return
	_draw_lines(overlay, camera, axes, AXIS, 1.5)
	if stencil and _stencil_points:
		_draw_stencil(overlay, camera)
	for copy in copies:
		_draw_lines(overlay, camera, copy, Color(color, COPY_OPACITY), 1.5)
	for index in figures.size():
		_draw_lines(overlay, camera, figures[index], color, 2.0 if index == 0 else 1.0)
	var corner := (legend + "\n" + (status if overlay == view else "")).strip_edges()
	if corner:
		var inset := Widgets.scaled(STATUS_INSET)
		var text := _paragraph(overlay, corner, overlay.size.x - 4 * inset)
		_draw_text(overlay, text, Vector2(0.0, INF), inset, Color.WHITE_SMOKE)
	if message and overlay == view:
		var text := _paragraph(overlay, message, Widgets.scaled(MESSAGE_WIDTH))
		var place := pointer + MESSAGE_OFFSET * EditorInterface.get_editor_scale()
		_draw_text(overlay, text, place, 0, color.lerp(Color.WHITE, 0.6))


func _draw_lines(
	overlay: Control, camera: Camera3D, lines: PackedVector3Array, tint: Color, width: float
) -> void:
	var segments := PackedVector2Array()
	var scale := EditorView.pixel_size(camera)
	for index in range(0, lines.size(), 2):
		var from := lines[index]
		var to := lines[index + 1]
		if not camera.is_position_behind(from) and not camera.is_position_behind(to):
			segments.append(camera.unproject_position(from) * scale)
			segments.append(camera.unproject_position(to) * scale)
	if segments:
		var unit := EditorInterface.get_editor_scale()
		overlay.draw_multiline(
			segments, Color(SHADOW, SHADOW.a * tint.a), (width + 2.0) * unit, true
		)
		overlay.draw_multiline(segments, tint, width * unit, true)


## The rim starts at the picture's top right corner, and has as many points on each side.
func _draw_stencil(overlay: Control, camera: Camera3D) -> void:
	var points := PackedVector2Array()
	for point in _stencil_points:
		if camera.is_position_behind(point):
			return
		points.append(camera.unproject_position(point) * EditorView.pixel_size(camera))
	var corners: Array[Vector2] = [Vector2.RIGHT, Vector2.ONE, Vector2.DOWN, Vector2.ZERO]
	var places := PackedVector2Array([Vector2.ONE / 2.0])
	var indices := PackedInt32Array()
	var count := points.size() - 1
	for index in count:
		var along := 4.0 * index / count
		places.append(corners[int(along)].lerp(corners[(int(along) + 1) % 4], fmod(along, 1.0)))
		indices.append_array([0, index + 1, (index + 1) % count + 1])
	var tint := PackedColorArray([Color(color, STENCIL_OPACITY)])
	RenderingServer.canvas_item_add_triangle_array(
		overlay.get_canvas_item(), indices, points, tint, places, [], [], stencil.get_rid()
	)


func _paragraph(overlay: Control, words: String, width: float) -> TextParagraph:
	var text := TextParagraph.new()
	text.width = width
	var font := overlay.get_theme_font("font", "Label")
	text.add_string(words, font, overlay.get_theme_font_size("font_size", "Label"))
	return text


## As near to `place` as it fits, `inset` pixels inside the view.
func _draw_text(
	overlay: Control, text: TextParagraph, place: Vector2, inset: int, tint: Color
) -> void:
	var margin := Vector2.ONE * Widgets.scaled(5.0)
	var size := text.get_size() + 2.0 * margin
	var corner := place.min(overlay.size - size - Vector2.ONE * inset).maxf(inset).round()
	overlay.draw_rect(Rect2(corner, size), PLATE)
	text.draw(overlay.get_canvas_item(), corner + margin, tint)
