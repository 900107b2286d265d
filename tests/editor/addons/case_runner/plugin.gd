@tool
extends EditorPlugin
## Runs test files inside the editor, and reports as runner/main.gd does, which cannot be the
## editor's main loop. Arguments after "--": the files, and filter= and screenshots=.
##
## Reloading the library also reloads scripts, which ends every `await`. So `_process` drives the
## run, and a case can name a method to go on in.

const MessageLog := preload("res://runner/message_log.gd")

## Set by a case that ends the editor in its own way, once the results are out.
var way_to_quit: Callable

var _log := MessageLog.new()
var _options := {"filter": ""}
var _counts := {"passed": 0, "failed": 0, "skipped": 0}
## Each is a title, a script and a method.
var _queue := []
var _title: String
var _case: Node


func _ready():
	var files := []
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("res://"):
			files.append(argument)
		else:
			var key := argument.get_slice("=", 0)
			_options[key] = argument.trim_prefix(key + "=")
	set_process(false)
	# An import or an export names no files.
	if files:
		_start(files)


func _process(_delta):
	if _case:
		var continuation: String = _case.take_continuation()
		if continuation:
			_run(continuation)
	elif _queue:
		_begin.callv(_queue.pop_front())
	else:
		set_process(false)
		OS.remove_logger(_log)
		# The editor saves them after a delay, which a short run does not wait for.
		ProjectSettings.save()
		print("@@done %d passed, %d failed, %d skipped" % _counts.values())
		if way_to_quit and not _counts.failed:
			way_to_quit.call()
		else:
			get_tree().quit(1 if _counts.failed else 0)


func _start(files: Array):
	# Drawing in software would take most of the time, so only screenshots are drawn.
	RenderingServer.render_loop_enabled = false
	while not _is_editor_ready():
		await get_tree().process_frame
	for file in files:
		var script: GDScript = load(file)
		for method in script.get_script_method_list():
			var title := "%s::%s" % [file.get_file().get_basename(), method.name]
			var is_wanted: bool = _options.filter.is_empty() or _options.filter in title
			if method.name.begins_with("test_") and is_wanted:
				_queue.append([title, script, method.name])
	var quits := func(entry): return entry[2].begins_with("test_quitting")
	_queue = _queue.filter(func(entry): return not quits.call(entry)) + _queue.filter(quits)
	OS.add_logger(_log)
	set_process(true)


## The editor ends its start-up by opening the scene named on its command line.
func _is_editor_ready() -> bool:
	var scene := EditorInterface.get_edited_scene_root()
	var is_scanning := EditorInterface.get_resource_filesystem().is_scanning()
	return scene and scene.scene_file_path == "res://empty.tscn" and not is_scanning


func _begin(title: String, script: GDScript, method: String):
	print("@@begin ", title)
	_title = title
	_case = script.new()
	_case.run_options = _options
	_case.plugin = self
	add_child(_case)
	await _case.before_each()
	_run(method)


func _run(method: String):
	await _case.call(method)
	if not _case.continuation:
		await _case.after_each()
		_report(_case.verdict)
		_case.queue_free()
		_case = null


func _report(verdict):
	var reasons: Array = verdict.failures.duplicate()
	for message in _log.take():
		reasons.append("unexpected {kind}: {text} ({place})".format(message))
	if reasons.is_empty() and verdict.checks == 0 and not verdict.skip_reason:
		reasons.append("the case checks nothing")
	var outcome := "failed" if reasons else ("skipped" if verdict.skip_reason else "passed")
	_counts[outcome] += 1
	for reason in reasons.slice(0, 10) if outcome != "skipped" else [verdict.skip_reason]:
		print("@@reason ", reason.replace("\n", " "))
	print("@@%s %s" % [outcome, _title])
