extends Logger
## Collects every error and warning, from any thread. The engine exits 0 after all of them.

var _messages: Array[Dictionary] = []
var _mutex := Mutex.new()


## Returns what has arrived since the last call, each with a `kind`, a `text` and a `place`.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _messages
	_messages = []
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := (code + " " + rationale).strip_edges()
	_add(_kind(error_type, text), text, "%s:%d" % [file, line])


func _log_message(message: String, error: bool) -> void:
	if error:
		_add("error", message.strip_edges(), "stderr")


func _add(kind: String, text: String, place: String) -> void:
	_mutex.lock()
	_messages.append({"kind": kind, "text": text, "place": place})
	_mutex.unlock()


static func _kind(error_type: int, text: String) -> String:
	if "[panic" in text or "function panicked" in text:
		return "Rust panic"
	match error_type:
		ERROR_TYPE_WARNING:
			return "warning"
		ERROR_TYPE_SCRIPT:
			return "script error"
		ERROR_TYPE_SHADER:
			return "shader error"
	return "error"
