extends "res://runner/test_case.gd"
## The exported game checks the same hash with the optimised library.

const ScriptedRun := preload("lockstep/scripted_run.gd")
const THREADS := "RAYON_NUM_THREADS"


func test_a_scripted_run_gives_the_frozen_hash():
	check_eq(ScriptedRun.new().play(self), ScriptedRun.HASH)


func test_any_number_of_threads_gives_the_same_hash():
	var project := ProjectSettings.globalize_path("res://")
	var script := "res://headless/lockstep/process.gd"
	var arguments := ["--headless", "--no-header", "--path", project, "--script", script]
	for count in [1, 3, 16]:
		var output := []
		OS.set_environment(THREADS, str(count))
		OS.execute(OS.get_executable_path(), arguments, output, true)
		OS.unset_environment(THREADS)
		var counted: int = count if OS.get_name() == "Linux" else 0
		check_eq(output[0].strip_edges(), "%d on %d" % [ScriptedRun.HASH, counted])
