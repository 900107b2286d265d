extends "res://rendered/stage.gd"
## A grey map of 32 m under a fog whose colours are easy to tell apart.

const HIDDEN = Color(0.1, 0.15, 0.3)
const VEIL = Color(0.3, 0.1, 0.1, 0.5)
## With `light_bands`, the middle of each state's band.
const IN_SIGHT = Vector3(5, 0, 16)
const REMEMBERED = Vector3(16, 0, 16)
const UNSEEN = Vector3(27, 0, 16)

var terrain: TileTerrain
var fog: FogOfWarManager


func before_each():
	super()
	terrain = add_even_terrain([GREY], 33)
	fog = add_fog(terrain)


func add_fog(over: TileTerrain) -> FogOfWarManager:
	var manager := FogOfWarManager.new()
	manager.terrain = over
	manager.hidden_color = HIDDEN
	manager.explored_color = VEIL
	manager.rise_rate = INF
	manager.fall_rate = INF
	viewport.add_child(manager)
	return manager


func add_revealer(at: Vector3, radius: float, team := 0) -> FogRevealer:
	var revealer := FogRevealer.new()
	revealer.position = at
	revealer.radius = radius
	revealer.team = team
	viewport.add_child(revealer)
	return revealer


## Makes the map's west visible and its middle explored, before the terrain is moved.
func light_bands():
	var scouted := fog.reveal(area(-1, -1, 22.5, 34), INF)
	fog.update()
	fog.cancel_reveal(scouted)
	fog.reveal(area(-1, -1, 11.5, 34), INF)
	fog.update()


func add_mesh(mesh: Mesh, at: Vector3, material: Material) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = at
	instance.material_override = material
	viewport.add_child(instance)
	return instance


func matte(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	return material


func veiled(color: Color) -> Color:
	return color.blend(VEIL)


## Checks the three bands of something that is `color` in sight, `offset` from their middles.
func check_bands(color: Color, message := "", offset := Vector3.ZERO, tolerance := EXACT):
	var expected := {IN_SIGHT: color, REMEMBERED: veiled(color), UNSEEN: HIDDEN}
	for at in expected:
		var found := color_at(terrain.to_global(at + offset))
		check_near(found, expected[at], tolerance, "%s at %s" % [message, at])


func save_picture(picture_name: String):
	check_eq(picture.save_png(run_options["screenshots"].path_join(picture_name + ".png")), OK)
