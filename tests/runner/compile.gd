extends SceneTree
## Compiles the scripts named after "--", so that the engine prints what is wrong with them.


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	for path in paths:
		load(path)
	print("compiled %d scripts" % paths.size())
	quit()
