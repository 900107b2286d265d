@tool
## The pieces that the dock's parts share, so that they line up and look alike.

const ICONS := "res://addons/highground/icons"
const ICON_SIZE := 20.0
const SMALL_ICON_SIZE := 16.0
const LABEL_WIDTH := 80.0
const CAPTION_SIZE := 11.0
## What the icons' colours become in a light theme.
const ON_LIGHT: Dictionary[String, String] = {"#e0e0e0": "#5a5a5a", "#5fb2ff": "#0079f0"}


static func scaled(pixels: float) -> int:
	return roundi(pixels * EditorInterface.get_editor_scale())


## "Height Raise" is height_raise.svg. It is drawn from its source, because an imported icon keeps
## the last theme's colours until the editor is restarted.
static func icon(title: String) -> Texture2D:
	var source := FileAccess.get_file_as_string(ICONS.path_join(title.to_snake_case() + ".svg"))
	for color: String in ON_LIGHT if is_light() else {}:
		source = source.replace(color, ON_LIGHT[color])
	var image := Image.new()
	image.load_svg_from_string(source, scaled(ICON_SIZE) / SMALL_ICON_SIZE)
	return ImageTexture.create_from_image(image)


static func editor_icon(icon_name: String) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(icon_name, "EditorIcons")


static func base_color() -> Color:
	return EditorInterface.get_editor_theme().get_color("base_color", "Editor")


static func is_light() -> bool:
	return base_color().get_luminance() > 0.5


## Puts `control` after a label, in a row of their own.
static func row(text: String, control: Control, tip: String = "") -> HBoxContainer:
	var label := Label.new()
	label.text = text
	label.tooltip_text = tip
	label.mouse_filter = Control.MOUSE_FILTER_PASS
	label.custom_minimum_size.x = scaled(LABEL_WIDTH)
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	control.tooltip_text = tip
	var line := HBoxContainer.new()
	line.add_child(label)
	line.add_child(control)
	return line


static func button(text: String, tip: String, on_pressed: Callable) -> Button:
	var made := Button.new()
	made.name = text
	made.text = text
	made.tooltip_text = tip
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.pressed.connect(on_pressed)
	return made


## One of a group of buttons that show only the icon for `title`.
static func toggle(title: String, tip: String, group: ButtonGroup) -> Button:
	var made := small_toggle(title, icon(title), tip)
	made.name = title
	made.add_theme_constant_override("icon_max_width", scaled(ICON_SIZE))
	made.button_group = group
	return made


## For the end of a setting's row.
static func small_toggle(title: String, picture: Texture2D, tip: String) -> Button:
	var made := Button.new()
	made.name = title + " button"
	made.icon = picture
	made.add_theme_constant_override("icon_max_width", scaled(SMALL_ICON_SIZE))
	made.tooltip_text = tip
	made.accessibility_name = title
	made.theme_type_variation = &"FlatButton"
	made.toggle_mode = true
	return made


## Writes `text` under a toggle's icon.
static func add_caption(made: Button, text: String) -> void:
	made.text = text
	made.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	made.vertical_icon_alignment = VERTICAL_ALIGNMENT_TOP
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.add_theme_font_size_override("font_size", scaled(CAPTION_SIZE))
	narrow(made)


## One of a group of text buttons. The one that is chosen is underlined in `color`.
static func tab(text: String, tip: String, color: Color, group: ButtonGroup) -> Button:
	var made := Button.new()
	made.name = text + " tab"
	made.text = text
	made.tooltip_text = tip
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.toggle_mode = true
	made.button_group = group
	narrow(made)
	for state: String in ["pressed", "hover_pressed"]:
		var box := made.get_theme_stylebox(state) as StyleBoxFlat
		if box:
			box.set_border_width_all(0)
			box.border_width_bottom = scaled(2.0)
			box.border_color = color.darkened(0.4) if is_light() else color
	return made


## Makes a button a "+" for adding to the list beside it.
static func make_plus(made: Button, title: String, tip: String) -> void:
	made.name = title
	made.accessibility_name = title
	made.icon = editor_icon("Add")
	made.tooltip_text = tip
	made.flat = false
	made.theme_type_variation = &"FlatButton"


## `properties` are those of EditorSpinSlider.
static func number(properties: Dictionary) -> EditorSpinSlider:
	var slider := EditorSpinSlider.new()
	for property: String in properties:
		slider.set(property, properties[property])
	return slider


## With no more digits than it needs.
static func decimal(value: float) -> String:
	return String.num(value, 3).trim_suffix(".0")


static func heading(text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = &"HeaderSmall"
	return label


## Faint text that wraps.
static func note(text: String = "") -> Label:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.self_modulate.a = 0.7
	return label


## The theme's side margins would let only three buttons into a row.
static func narrow(made: Button, margin: float = 2.0) -> void:
	var theme := EditorInterface.get_editor_theme()
	made.add_theme_constant_override("align_to_largest_stylebox", 0)
	for state: String in ["normal", "hover", "pressed", "hover_pressed"]:
		var variation := made.theme_type_variation
		var type := variation if theme.has_stylebox(state, variation) else &"Button"
		if theme.has_stylebox(state, type):
			var box: StyleBox = theme.get_stylebox(state, type).duplicate()
			box.content_margin_left = scaled(margin)
			box.content_margin_right = scaled(margin)
			made.add_theme_stylebox_override(state, box)
