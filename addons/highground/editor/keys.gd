@tool
## The dock's keys. From Godot 4.6 on they can be changed under Editor Settings > Shortcuts.

const Tools := preload("tools.gd")

const SECTION := "highground/"
const TOOL_ACTION := "tool_"
const TOOLS_PER_TAB := 6
## The keys besides those of tabs and tools, and their names in Editor Settings.
const BRUSH_KEYS: Dictionary[String, Array] = {
	"smaller": [KEY_BRACKETLEFT, "Smaller Brush"],
	"larger": [KEY_BRACKETRIGHT, "Larger Brush"],
	"weaker": [KEY_MINUS, "Weaker Brush"],
	"stronger": [KEY_EQUAL, "Stronger Brush"],
	"pick": [KEY_I, "Pick from the Ground"],
}
## Godot spells these out.
const SIGNS: Dictionary[String, String] = {
	"BracketLeft": "[", "BracketRight": "]", "Minus": "-", "Equal": "="
}

## By action.
static var _shortcuts: Dictionary[String, Shortcut] = {}


static func shortcuts() -> Dictionary[String, Shortcut]:
	if _shortcuts.is_empty():
		for group in Tools.GROUPS:
			_register(tab_action(group), group.key, "%s Tab" % group.name)
		for index in TOOLS_PER_TAB:
			_register(tool_action(index), KEY_1 + index, "Tool %d of the Tab" % (index + 1))
		for action in BRUSH_KEYS:
			_register(action, BRUSH_KEYS[action][0], BRUSH_KEYS[action][1])
	return _shortcuts


static func tab_action(group: Dictionary) -> String:
	return group.name.to_lower() + "_tab"


static func tool_action(index: int) -> String:
	return TOOL_ACTION + str(index + 1)


## The action that `event` presses, or "".
static func action_of(event: InputEvent) -> String:
	if event is InputEventKey and event.is_pressed():
		for action in shortcuts():
			if _shortcuts[action].matches_event(event):
				return action
	return ""


## `text`, followed by the keys of `actions` in brackets if they all have one.
static func annotate(text: String, actions: Array, separator: String = ", ") -> String:
	var keys := PackedStringArray()
	for action: String in actions:
		if not shortcuts()[action].has_valid_event():
			return text
		var key := _shortcuts[action].get_as_text()
		keys.append(SIGNS.get(key, key))
	return "%s (%s)" % [text, separator.join(keys)] if keys else text


static func _register(action: String, keycode: int, title: String) -> void:
	var key := InputEventKey.new()
	key.keycode = keycode as Key
	var shortcut := Shortcut.new()
	shortcut.resource_name = title
	shortcut.events = [key]
	var settings := EditorInterface.get_editor_settings()
	if settings.has_method(&"add_shortcut"):
		settings.call(&"add_shortcut", SECTION + action, shortcut)
		shortcut = settings.call(&"get_shortcut", SECTION + action)
	_shortcuts[action] = shortcut
