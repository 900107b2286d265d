extends SceneTree
## What the in-engine benchmarks share.


## The median microseconds of each job, which is given each round's number once. The jobs take
## turns, so that a busy moment of the machine falls on all alike. Each starts from another number,
## because doing just what the job before did is a fifth faster.
func medians(jobs: Array, rounds := 201) -> Array:
	var times := jobs.map(func(_job): return [])
	for turn in rounds:
		for index in jobs.size():
			var start := Time.get_ticks_usec()
			jobs[index].call((turn + floori(float(index) * rounds / jobs.size())) % rounds)
			times[index].append(Time.get_ticks_usec() - start)
	for series in times:
		series.sort()
	return times.map(func(series): return series[rounds >> 1])


func rank(values: Array, share: float):
	values.sort()
	return values[roundi(share * (values.size() - 1))]


func compare(title: String, names: Array, times: Array):
	print(title)
	for index in names.size():
		var ratio: float = float(times[index]) / maxf(times[0], 1)
		print("  %-44s %7d us  %5.2fx" % [names[index], times[index], ratio])


## What the process holds, on Linux; elsewhere, only what Godot has allocated.
func resident_megabytes() -> float:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	if not status:
		return OS.get_static_memory_usage() / 1e6
	return int(status.get_line().get_slice(" ", 1)) * 4096 / 1e6


## The most that the process has held, on Linux.
func peak_megabytes() -> float:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := status.get_line()
	while not line.begins_with("VmHWM"):
		line = status.get_line()
	return line.to_int() * 1024 / 1e6


## Runs this script again in a process of its own, and returns what that gives to `report`.
func run_alone(arguments: Array) -> Array:
	var project := ProjectSettings.globalize_path("res://")
	var command := ["--headless", "--path", project, "-s", get_script().resource_path, "--"]
	var output := []
	OS.execute(
		OS.get_executable_path(), command + [JSON.stringify(arguments).uri_encode()], output, true
	)
	if "ERROR" in output[0]:
		push_error(output[0])
	return JSON.parse_string(output[0].get_slice("figures ", 1).get_slice("\n", 0))


## What `run_alone` was given, or nothing in the first process.
func given_arguments() -> Array:
	var words := OS.get_cmdline_user_args()
	return JSON.parse_string(words[0].uri_decode()) if words else []


func report(figures: Array):
	print("figures ", JSON.stringify(figures))


func empty_folder(folder: String):
	for title in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(title))
