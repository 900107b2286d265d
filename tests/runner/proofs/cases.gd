extends "res://runner/test_case.gd"
## Cases that prove the runner. The runner suite knows how each must end, and for what reason.

var _prepared := false


func before_each():
	await frames(1)
	_prepared = true


func test_passes():
	check(_prepared and is_inside_tree())
	check_eq(1, 1.0)
	check_eq(&"a", "a")
	check_near(Vector3.ONE, Vector3(1, 1, 1.05), 0.1)
	add_child(Node.new())
	await physics_frames(2)
	check(FileAccess.open(temp_path("file"), FileAccess.WRITE) != null)
	_prepared = false


func test_gets_a_fresh_instance():
	check_eq(get_child_count(), 0)
	check_eq(get_parent().get_child_count(), 1)


func test_expected_messages():
	expect_error("bad")
	expect_error("bad width")
	expect_warning("odd")
	push_error("bad width")
	push_error("bad height")
	push_warning("odd size")


func test_skips():
	skip("no samples")


func test_skip_hides_no_failure():
	check(false, "before the skip")
	skip("too late")


func test_checks_nothing():
	await frames(1)


func test_false_check():
	await frames(2)
	check(false, "after waiting")


func test_unequal():
	check_eq(1, 2)


func test_unequal_types():
	check_eq("1", 1)


func test_far():
	check_near(Vector2.ZERO, Vector2(0, 1), 0.5)


func test_nan():
	check_near(NAN, 0.0, INF)


func test_pushed_error():
	check(true)
	push_error("pushed")


func test_warning():
	check(true)
	push_warning("careful")


func test_engine_error():
	check(true)
	get_child(3)


func test_error_on_a_thread():
	check(true)
	var thread := Thread.new()
	thread.start(func(): push_error("threaded"))
	thread.wait_to_finish()


func test_deferred_error():
	check(true)
	(func(): push_error("deferred")).call_deferred()


func test_error_on_leaving_the_tree():
	check(true)
	tree_exiting.connect(func(): push_error("leaving"))


func test_missing_error():
	expect_error("absent")


func test_repeated_error():
	expect_error("twice")
	push_error("twice")
	push_error("twice")


func test_warning_is_no_error():
	expect_error("mild")
	push_warning("mild")


func test_script_error():
	expect_error("")
	await frames(1)
	var nothing = null
	nothing.explode()


func test_assertion():
	check(true)
	assert(not _prepared, "asserted")


func test_parse_error():
	check(true)
	var script := GDScript.new()
	script.source_code = "func broken(:"
	script.reload()


func test_shader_error():
	check(true)
	var shader := Shader.new()
	shader.code = "shader_type spatial; void fragment() { ALBEDO = missing; }"
	shader.get_rid()


func test_orphan():
	var orphan := Node.new()
	check(true)
	get_tree().root.tree_exiting.connect(orphan.free)


func test_headless_screenshot():
	await screenshot("nothing")
