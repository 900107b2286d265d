@tool
extends Logger
## Hears why `TileTerrainData.save_file` failed, which it only logs.

const PREFIX := "TileTerrainData.save_file: "

var message := ""


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	text: String,
	_rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if text.begins_with(PREFIX):
		message = text.trim_prefix(PREFIX)
