@tool
extends VBoxContainer
## A picture of what a job will give, a few facts under it, and its report or its error.

const Widgets := preload("../widgets.gd")

const SIDE := 320

var _picture := TextureRect.new()
var _blank := Widgets.note("No preview")
var _text := RichTextLabel.new()


func _init() -> void:
	var frame := PanelContainer.new()
	var backing := StyleBoxFlat.new()
	backing.bg_color = _editor_theme().get_color("dark_color_2", "Editor")
	frame.add_theme_stylebox_override("panel", backing)
	_picture.name = "Picture"
	_picture.custom_minimum_size = Vector2.ONE * Widgets.scaled(SIDE)
	_picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	_picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_blank.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_blank.autowrap_mode = TextServer.AUTOWRAP_OFF
	frame.add_child(_picture)
	frame.add_child(_blank)
	add_child(frame)
	_text.name = "Report"
	_text.size_flags_vertical = SIZE_EXPAND_FILL
	_text.selection_enabled = true
	_text.add_theme_stylebox_override("normal", StyleBoxEmpty.new())
	_text.add_theme_constant_override("paragraph_separation", Widgets.scaled(4.0))
	add_child(_text)


## A map from above, north up. `terrain` need not be in the tree.
static func picture_of(terrain: Node3D) -> Image:
	var minimap := TerrainMinimap.new()
	minimap.resolution = SIDE
	minimap.terrain = terrain
	var image := minimap.get_image()
	minimap.free()
	return image


func show_picture(image: Image) -> void:
	_picture.texture = ImageTexture.create_from_image(image) if image else null
	_blank.visible = image == null


## `notes` are what the user should know of, and `error` is why nothing can be done.
func show_text(facts: Array, notes: Array = [], error: String = "") -> void:
	_text.clear()
	if error:
		_add_line(error, "error_color")
	for fact: String in facts:
		_add_line(fact, "font_color")
	for note: String in notes:
		_add_line(note, "warning_color")


func _add_line(text: String, color: String) -> void:
	_text.push_color(_editor_theme().get_color(color, "Editor"))
	_text.add_text(text + ("\n" if text.ends_with(".") else ".\n"))
	_text.pop()


static func _editor_theme() -> Theme:
	return EditorInterface.get_editor_theme()
