extends "studio.gd"
## The main scene of an exported game without the addon. It takes the folder for its pictures.


func _ready():
	run_options = {"screenshots": OS.get_cmdline_user_args()[0]}
	for title in ["valley.scn", "fort.tscn"]:
		var scene := add_scene(title)
		await shoot(title.get_basename() + "+exported")
		scene.free()
	get_tree().quit()
