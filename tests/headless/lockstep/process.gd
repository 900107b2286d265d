extends SceneTree
## Prints the scripted run's hash, and how many workers there were.


func _initialize():
	await process_frame
	var result: int = preload("scripted_run.gd").new().play(root)
	var workers := 0
	if DirAccess.dir_exists_absolute("/proc/self/task"):
		for task in DirAccess.get_directories_at("/proc/self/task"):
			var thread := FileAccess.open("/proc/self/task/%s/comm" % task, FileAccess.READ)
			workers += int(thread != null and thread.get_line() == "highground")
	print("%d on %d" % [result, workers])
	quit()
