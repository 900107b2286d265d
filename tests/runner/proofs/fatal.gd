extends "res://runner/test_case.gd"
## Cases that spoil the whole process. The runner suite gives each one a process of its own.

signal never


class Link:
	var next


func test_leaks_objects():
	var link := Link.new()
	link.next = link
	check(true)


func test_leaks_a_rid():
	check(PhysicsServer3D.box_shape_create().is_valid())


func test_leaks_a_resource():
	var resource := Resource.new()
	resource.resource_path = "res://leaked.tres"
	resource.set_meta("itself", resource)
	check(true)


func test_waits_for_ever():
	time_limit = 0.05
	check(true)
	await never


func test_blocks_the_engine():
	check(true)
	while true:
		OS.delay_msec(100)


func test_crashes():
	check(true)
	OS.kill(OS.get_process_id())


func test_quits_early():
	check(true)
	get_tree().quit(0)
	await frames(10)
