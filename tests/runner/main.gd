extends SceneTree
## Runs test files and prints a line starting with "@@" for each event. `cargo xtask test` starts
## it, and judges what cannot be seen from inside: start-up, hangs, crashes and leaks at exit.
##
## Arguments after "--": the files, and filter=, renderer=, physics=, screenshots= and temp=.

const MessageLog := preload("message_log.gd")
const TestCase := preload("test_case.gd")

## A check in a loop can fail thousands of times.
const MOST_FAILURES_SHOWN := 10

var _log := MessageLog.new()
var _options := {"filter": "", "renderer": "", "physics": ""}
var _counts := {"passed": 0, "failed": 0, "skipped": 0}


func _initialize() -> void:
	OS.add_logger(_log)
	var files: Array[String] = []
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("res://"):
			files.append(argument)
		else:
			var key := argument.get_slice("=", 0)
			_options[key] = argument.trim_prefix(key + "=")
	if _options["physics"] == "Jolt":
		# Flat out, on a busy machine, Jolt's jobs outrun its worker threads and it warns.
		physics_frame.connect(OS.delay_usec.bind(100))
	await process_frame

	var fallbacks := _fallbacks()
	if fallbacks:
		_end("start-up", fallbacks)
	else:
		for file in files:
			await _run_file(file)

	OS.remove_logger(_log)
	print("@@done %d passed, %d failed, %d skipped" % _counts.values())
	quit(1 if _counts["failed"] else 0)


## The engine swaps a renderer or a physics engine that it cannot start for another, and goes on.
func _fallbacks() -> Array[String]:
	var found: Array[String] = []
	var renderer := RenderingServer.get_current_rendering_method()
	if _options["renderer"] and renderer != _options["renderer"]:
		found.append("renderer fallback: asked for %s, got %s" % [_options["renderer"], renderer])
	var space := root.world_3d.direct_space_state.get_class()
	if not space.begins_with(_options["physics"]):
		found.append("physics fallback: asked for %s, got %s" % [_options["physics"], space])
	return found


func _run_file(path: String) -> void:
	var title := path.get_file().get_basename()
	_begin(title)
	var script := load(path) as GDScript
	var problems := _unexpected_messages(TestCase.Verdict.new())
	var methods: Array[String] = []
	if script and script.can_instantiate():
		for method in script.get_script_method_list():
			if method["name"].begins_with("test_") and method["name"] not in methods:
				methods.append(method["name"])
	if methods.is_empty() and problems.is_empty():
		problems.append("the file has no cases")
	if problems:
		_end(title, problems)
		return
	for method in methods:
		var case_name := "%s::%s" % [title, method]
		if _options["filter"].is_empty() or _options["filter"] in case_name:
			await _run_case(case_name, script, method)


func _run_case(case_name: String, script: GDScript, method: String) -> void:
	_begin(case_name)
	var orphans_before := _orphan_count()
	var case: TestCase = script.new()
	var verdict := case.verdict
	case.run_options = _options
	root.add_child(case)

	var progress := {"finished": false}
	var started := Time.get_ticks_msec()
	_call_case(case, method, progress)
	while not progress["finished"]:
		if Time.get_ticks_msec() - started > case.time_limit * 1000.0:
			verdict.failures.append("timed out after %s s" % case.time_limit)
			break
		await process_frame

	# Deferred work belongs to this case, and so does whatever goes wrong when its nodes leave.
	await process_frame
	case.queue_free()
	await process_frame
	await process_frame

	var problems := verdict.failures + _unexpected_messages(verdict)
	if _orphan_count() > orphans_before:
		problems.append("leaked %d orphan nodes" % (_orphan_count() - orphans_before))
	if problems.is_empty() and verdict.checks == 0 and not verdict.skip_reason:
		problems.append("the case checks nothing")
	_end(case_name, problems, verdict.skip_reason)


func _call_case(case: TestCase, method: String, progress: Dictionary) -> void:
	await case.before_each()
	if not case.verdict.skip_reason:
		await case.call(method)
	progress["finished"] = true


## Strikes each message off against one expectation, and describes what is left of both.
func _unexpected_messages(verdict: TestCase.Verdict) -> Array[String]:
	var problems: Array[String] = []
	var awaited := {"error": verdict.expected_errors, "warning": verdict.expected_warnings}
	for message in _log.take():
		var substrings: Array = awaited.get(message["kind"], [])
		var matches := substrings.filter(func(part): return part in message["text"])
		if matches:
			# The longest, so that a general expectation does not use up a specific one's message.
			matches.sort_custom(func(a, b): return a.length() > b.length())
			substrings.erase(matches[0])
		else:
			problems.append("unexpected {kind}: {text} ({place})".format(message))
	for kind in awaited:
		for substring in awaited[kind]:
			problems.append('the expected %s "%s" never came' % [kind, substring])
	return problems


func _orphan_count() -> int:
	return int(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT))


func _begin(case_name: String) -> void:
	print("@@begin ", case_name)


func _end(case_name: String, problems: Array, skip_reason := "") -> void:
	var outcome := "failed" if problems else ("skipped" if skip_reason else "passed")
	_counts[outcome] += 1
	var reasons := problems.slice(0, MOST_FAILURES_SHOWN) if problems else [skip_reason]
	if problems.size() > MOST_FAILURES_SHOWN:
		reasons.append("and %d more" % (problems.size() - MOST_FAILURES_SHOWN))
	for reason in reasons:
		if reason:
			print("@@reason ", reason.replace("\n", " "))
	print("@@%s %s" % [outcome, case_name])
