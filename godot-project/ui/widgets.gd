class_name Widgets
## The few controls that the HUD and the menu are made of. Their look is in theme.tres.

const SCREEN_MARGIN := 12


## A panel that keeps to a corner or a side of `parent`. Returns `content`, which it holds.
static func add_panel(parent: Control, place: Control.LayoutPreset, content: Control) -> Control:
	var panel := PanelContainer.new()
	panel.add_child(content)
	parent.add_child(panel)
	pin(panel, place)
	return content


## Keeps a control at a corner or a side of its parent, however its size changes.
static func pin(control: Control, place: Control.LayoutPreset) -> void:
	control.set_anchors_and_offsets_preset(place, Control.PRESET_MODE_MINSIZE, SCREEN_MARGIN)
	var by_anchor: Array[Control.GrowDirection] = [
		Control.GROW_DIRECTION_END, Control.GROW_DIRECTION_BOTH, Control.GROW_DIRECTION_BEGIN
	]
	control.grow_horizontal = by_anchor[roundi(2.0 * control.anchor_left)]
	control.grow_vertical = by_anchor[roundi(2.0 * control.anchor_top)]


static func add_label(parent: Control, text: String, style: StringName = &"") -> Label:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = style
	parent.add_child(label)
	return label


## While the button shows, `key` presses it. That may include KEY_MASK_CTRL.
static func add_button(parent: Control, text: String, action: Callable, key: int = 0) -> Button:
	var button := Button.new()
	button.name = text
	button.text = text
	button.focus_mode = Control.FOCUS_NONE
	button.pressed.connect(action)
	if key:
		var press := InputEventKey.new()
		press.keycode = (key & KEY_CODE_MASK) as Key
		press.ctrl_pressed = key & KEY_MASK_CTRL != 0
		button.shortcut = Shortcut.new()
		button.shortcut.events = [press]
		button.shortcut_in_tooltip = false
		button.text += " [%s]" % press.as_text_keycode().replace("Escape", "Esc")
	parent.add_child(button)
	return button


## A table of inputs, and what each does.
static func add_controls(parent: Control, controls: Dictionary[String, String]) -> void:
	var table := GridContainer.new()
	table.columns = 2
	table.add_theme_constant_override("v_separation", 1)
	for input in controls:
		add_label(table, input, &"KeyName")
		add_label(table, controls[input], &"Hint")
	add_panel(parent, Control.PRESET_BOTTOM_RIGHT, table)


## An empty layer as large as `parent`, which lets the mouse through.
static func add_page(parent: Node, page: Control) -> void:
	page.set_anchors_preset(Control.PRESET_FULL_RECT)
	page.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(page)
