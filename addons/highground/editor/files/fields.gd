@tool
extends VBoxContainer
## A dialog's options, built from a table.
##
## An entry has a `label`, a `tip`, perhaps a first `value`, and at most one of: `choices` (texts),
## `number` (an EditorSpinSlider's properties; with `axes`, a Vector2i or a Vector3), `hint` (of a
## line of text) and `path`. With none it is a check box.

signal changed(key: String)

const HgPathField := preload("path_field.gd")
const Widgets := preload("../widgets.gd")

const LABEL_WIDTH := 116.0

var _entries: Dictionary[String, Dictionary]
var _controls: Dictionary[String, Control] = {}


func build(entries: Dictionary[String, Dictionary]) -> void:
	_entries = entries
	for key in entries:
		var entry := entries[key]
		var made := _make(entry, changed.emit.bind(key))
		made.name = entry.label
		_controls[key] = made
		var row := Widgets.row("" if made is CheckBox else entry.label, made, entry.tip)
		row.get_child(0).custom_minimum_size.x = Widgets.scaled(LABEL_WIDTH)
		add_child(row)
		if "value" in entry:
			set_value(key, entry.value)


func control(key: String) -> Control:
	return _controls[key]


func value(key: String) -> Variant:
	var made := _controls[key]
	if "axes" in _entries[key]:
		var parts := made.get_children().map(func(part: Range) -> float: return part.value)
		if parts.size() == 3:
			return Vector3(parts[0], parts[1], parts[2])
		return Vector2i(roundi(parts[0]), roundi(parts[1]))
	if made is Range and made.step == 1.0:
		return roundi(made.value)
	return made.get(_property(made))


## It does not count as a change.
func set_value(key: String, to: Variant) -> void:
	var made := _controls[key]
	set_block_signals(true)
	if "axes" in _entries[key]:
		for axis in made.get_child_count():
			made.get_child(axis).value = to[axis]
	else:
		made.set(_property(made), to)
	set_block_signals(false)


## Keeps what was chosen, if it is still there.
func set_choices(key: String, texts: Array) -> void:
	var button: OptionButton = _controls[key]
	var chosen := button.selected
	button.clear()
	for text: String in texts:
		button.add_item(text)
	button.select(mini(maxi(chosen, 0), texts.size() - 1))


func show_only(keys: Array) -> void:
	for key in _controls:
		_controls[key].get_parent().visible = key in keys


## Those that are hidden do not apply.
func shown_values() -> Dictionary:
	var values := {}
	for key in _controls:
		if _controls[key].get_parent().visible:
			values[key] = value(key)
	return values


## Sets those of `values` that are properties of `job`.
static func apply(values: Dictionary, job: Object) -> void:
	for key: String in values:
		if key in job:
			job.set(key, values[key])


## Names the options in a message as the dialog does, not as a script would.
func reworded(message: String) -> String:
	for key in _entries:
		var pattern := "`%s`|\\b%s\\b(?![./])" % [key, key] if "_" in key else "`%s`" % key
		message = RegEx.create_from_string(pattern).sub(message, '"%s"' % _entries[key].label, true)
	return message


static func _property(made: Control) -> String:
	if made is OptionButton:
		return "selected"
	if made is CheckBox:
		return "button_pressed"
	if made is HgPathField:
		return "path"
	return "text" if made is LineEdit else "value"


static func _make(entry: Dictionary, on_change: Callable) -> Control:
	var made: Control
	if "choices" in entry:
		made = OptionButton.new()
		made.fit_to_longest_item = false
		made.clip_text = true
		for text: String in entry.choices:
			made.add_item(text)
		made.item_selected.connect(on_change.unbind(1))
	elif "axes" in entry:
		made = HBoxContainer.new()
		for axis: String in entry.axes:
			var part := _make({"number": entry.number.merged({"label": axis})}, on_change)
			part.size_flags_horizontal = SIZE_EXPAND_FILL
			part.tooltip_text = entry.tip
			made.add_child(part)
	elif "number" in entry:
		made = Widgets.number(entry.number.merged({"hide_slider": true}))
		made.value_changed.connect(on_change.unbind(1))
	elif "hint" in entry:
		made = LineEdit.new()
		made.placeholder_text = entry.hint
		made.text_changed.connect(on_change.unbind(1))
	elif "path" in entry:
		made = HgPathField.new()
		made.changed.connect(on_change)
	else:
		made = CheckBox.new()
		made.text = entry.label
		made.toggled.connect(on_change.unbind(1))
	return made
