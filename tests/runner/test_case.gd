extends Node
## The base of every in-engine test file. Each `func test_*()` is a case. It may await, and runs on
## a fresh instance in the tree, which is freed afterwards with its children.

## Seconds of real time after which a case that is still waiting fails.
var time_limit := 120.0

## What the runner reads when the case has ended.
var verdict := Verdict.new()

## The runner's command-line options.
var run_options: Dictionary


class Verdict:
	var checks := 0
	var failures: Array[String] = []
	var expected_errors: Array[String] = []
	var expected_warnings: Array[String] = []
	var skip_reason := ""


## Runs before each case, and may await.
func before_each():
	pass


## Returns the condition, so that a case can stop at a failure that later checks depend on.
func check(condition: bool, message := "") -> bool:
	return _record(condition, "check failed", message)


## Values of different types are unequal, but for int with float and String with StringName.
func check_eq(actual, expected, message := "") -> bool:
	if _comparable(actual, expected) and actual == expected:
		return _record(true, "", message)
	return _record(false, "expected %s, got %s" % [_show(expected), _show(actual)], message)


## Compares numbers, vectors or colours by the distance between them. NaN is near nothing.
func check_near(actual, expected, tolerance: float, message := "") -> bool:
	if _distance(actual, expected) <= tolerance:
		return _record(true, "", message)
	var problem := "expected %s within %s, got %s" % [_show(expected), tolerance, _show(actual)]
	return _record(false, problem, message)


## Exactly one error containing `substring` must arrive for each call, by the end of the case.
## Script errors and Rust panics cannot be expected.
func expect_error(substring: String) -> void:
	verdict.checks += 1
	verdict.expected_errors.append(substring)


## Exactly one warning containing `substring` must arrive for each call, by the end of the case.
func expect_warning(substring: String) -> void:
	verdict.checks += 1
	verdict.expected_warnings.append(substring)


## Reports the case as skipped, unless it also fails. The case should return next.
func skip(reason: String) -> void:
	verdict.skip_reason = reason if reason else "no reason given"


func frames(count := 1) -> void:
	for _frame in count:
		await get_tree().process_frame


func physics_frames(count := 1) -> void:
	for _frame in count:
		await get_tree().physics_frame


## Returns the next frame drawn, and saves it as target/screenshots/RENDERER/NAME.png.
## Pictures whose name starts with "alike_" are also compared between the renderers.
func screenshot(picture_name: String) -> Image:
	if DisplayServer.get_name() == "headless":
		_record(false, "screenshot() works only in tests/rendered", picture_name)
		return null
	await get_tree().process_frame
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var path: String = run_options["screenshots"].path_join(picture_name + ".png")
	if image.save_png(path) != OK:
		_record(false, "could not save a screenshot", path)
	return image


## An absolute path in a folder that is this case's own.
func temp_path(file_name: String) -> String:
	var folder: String = run_options["temp"].path_join(str(get_instance_id()))
	DirAccess.make_dir_recursive_absolute(folder)
	return folder.path_join(file_name)


## The folder of sample files named by HIGHGROUND_SAMPLES, or "" if there is none.
func samples_dir() -> String:
	return OS.get_environment("HIGHGROUND_SAMPLES")


func _record(passed: bool, problem: String, message: String) -> bool:
	verdict.checks += 1
	if not passed:
		verdict.failures.append(_caller() + (message + ": " if message else "") + problem)
	return passed


func _caller() -> String:
	for trace in Engine.capture_script_backtraces():
		for frame in trace.get_frame_count():
			var file := trace.get_frame_file(frame).get_file()
			if file != "test_case.gd":
				return "%s:%d: " % [file, trace.get_frame_line(frame)]
	return ""


static func _comparable(a, b) -> bool:
	for family in [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]:
		if typeof(a) in family and typeof(b) in family:
			return true
	return typeof(a) == typeof(b)


static func _distance(a, b) -> float:
	if not _comparable(a, b):
		return NAN
	match typeof(a):
		TYPE_INT, TYPE_FLOAT:
			return absf(a - b)
		TYPE_VECTOR2, TYPE_VECTOR2I, TYPE_VECTOR3, TYPE_VECTOR3I, TYPE_VECTOR4, TYPE_VECTOR4I:
			return a.distance_to(b)
		TYPE_COLOR:
			return Vector4(a.r, a.g, a.b, a.a).distance_to(Vector4(b.r, b.g, b.b, b.a))
	return NAN


static func _show(value) -> String:
	var text := str(value) if value is Object else var_to_str(value)
	return text if text.length() <= 300 else text.left(300) + "..."
