extends Node3D
## Plays itself in the exported build. A failed check is an error in the log, which xtask reads.
## Given a path after "--", it also draws the ground and saves the picture there.

const Landscape := preload("landscape.gd")
const ScriptedRun := preload("lockstep/scripted_run.gd")

const SPEED := 6.0
const RADIUS := 0.4
## On these slopes a capsule's lowest point is up to 2 cm above the ground beneath it.
const FOOT_TOLERANCE := 0.05

@onready var terrain: TileTerrain = $Terrain
@onready var walker: CharacterBody3D = $Walker
@onready var camera: Camera3D = $Camera


func _ready():
	check(OS.has_feature("template") and not OS.is_debug_build(), "this is no release export")
	# Drawing every step of the walk in software would take minutes.
	get_viewport().disable_3d = true
	check_the_saved_map()
	check_the_map_files()
	await walk_to_the_cliff()
	var uncratered := terrain.snapshot()
	await fall_into_a_crater()
	check_a_save_game(uncratered)
	await visit_the_fort()
	await navigate_into_the_fort()
	await scout_the_plateau()
	await build_on_a_cliff_map()
	generate_land()
	import_texture_sets()
	export_and_import()
	await lay_a_road()
	bake_the_map()
	await stream_from_the_pack()
	check(ScriptedRun.new().play(self) == ScriptedRun.HASH, "the lockstep hash differs")
	for path in OS.get_cmdline_user_args():
		await check_the_picture(path)
	print("the game played to its end")
	get_tree().quit()


func check_the_saved_map():
	var data := terrain.data
	check(data.get_content_hash() == data.get_meta("hash_when_saved"), "the map has changed")
	var low := terrain.get_height(Vector3(6, 0, 16)) - Landscape.hills(6, 16)
	check(absf(low) < 0.001, "the hills are off by %s" % low)
	var high := terrain.get_height(Vector3(48, 0, 30)) - Landscape.hills(48, 30)
	check(absf(high - Landscape.CLIFF_LEVEL) < 0.001, "the plateau is %s high" % high)
	check(terrain.get_layer(Landscape.SAND_CENTER) == Landscape.SAND, "the sand is gone")


func check_the_map_files():
	var expected := terrain.data.get_content_hash()
	for file in ["map.terrain", "map.ron"]:
		check(load("res://" + file).get_content_hash() == expected, file + " differs in the pack")
		check(
			terrain.data.get_size() == TileTerrainData.load_file("res://" + file).get_size(), file
		)
		check(load("res://" + file).save_file("user://" + file) == OK, file + " was not saved")
		check(TileTerrainData.load_file("user://" + file).get_content_hash() == expected, file)


func walk_to_the_cliff():
	await stand(60)
	var heights := []
	var widest_gap := 0.0
	for _frame in 300:
		await step(SPEED)
		heights.append(walker.position.y)
		var gap := absf(gap_underfoot())
		if is_nan(gap) or gap > widest_gap:
			widest_gap = gap
	check(widest_gap < FOOT_TOLERANCE, "the walker left the ground by %s" % widest_gap)
	check(heights.max() - heights.min() > 2.0, "the walker crossed no hill")

	# The wall stands half a cell before the plateau's first sample.
	var short_of_wall := Landscape.CLIFF_X - 0.5 - RADIUS - walker.position.x
	check(absf(short_of_wall) < 0.05, "the walker stopped %s short of the wall" % short_of_wall)


func fall_into_a_crater():
	var spot := Vector3(31, 0, 30)
	var before := terrain.get_height(spot)
	terrain.raise(TerrainRegion.circle(spot, 2.0), -1.5, 3.0)
	check(absf(terrain.get_height(spot) - before + 1.5) < 0.001, "there is no crater")
	walker.position = Vector3(spot.x, before + 0.5, spot.z)
	await stand(90)
	check(walker.is_on_floor(), "the walker did not land")
	check(absf(gap_underfoot()) < FOOT_TOLERANCE, "the collider is off by %s" % gap_underfoot())


func check_a_save_game(base: TerrainSnapshot):
	var saved := terrain.get_changes_since(base)
	var hash_when_saved := terrain.data.get_content_hash()
	check(saved.size() < 2048, "the crater takes %d bytes" % saved.size())
	terrain.restore(base)
	check(terrain.data.get_content_hash() != hash_when_saved, "the crater is still there")
	check(terrain.apply_changes(saved) == OK, "the delta was refused")
	check(terrain.data.get_content_hash() == hash_when_saved, "the crater came back otherwise")


func visit_the_fort():
	walker.position = Vector3(4, 0.1, Landscape.RAMP.z)
	for _frame in 70:
		await step(SPEED)
	check(absf(walker.position.y - 1.0) < 0.01, "the ramp led to %s" % walker.position)

	var space := get_world_3d().direct_space_state
	var stop := func(from: Vector3):
		var hit := space.intersect_ray(
			PhysicsRayQueryParameters3D.create(from, from + Vector3(9, 0, 0))
		)
		return hit.position.x if hit else INF
	check(absf(stop.call(Vector3(0, 1, 50)) - 2.7) < 0.1, "the pine does not collide")
	check(terrain.has_prop(terrain.data.get_meta("pine")), "the pine has another id")
	var stops := range(57, 62).map(func(z): return stop.call(Vector3(4, 0.4, z + 0.5)))
	check(stops.min() < 7.45, "the kit's pieces have no colliders: %s" % [stops])
	check(absf(terrain.get_water_depth(Landscape.POND) - 0.3) < 0.001, "the pond is gone")


func navigate_into_the_fort():
	terrain.navigation_enabled = true
	await terrain.navigation_updated
	var unit := Node3D.new()
	var agent := NavigationAgent3D.new()
	unit.position = Vector3(18, 0, 57)
	unit.add_child(agent)
	add_child(unit)
	agent.target_position = Vector3(13, 1, 57)
	var has_used_ramp := false
	for _frame in 400:
		await get_tree().physics_frame
		if agent.is_navigation_finished():
			break
		unit.position = unit.position.move_toward(agent.get_next_path_position(), 0.2)
		has_used_ramp = has_used_ramp or terrain.is_ramp(unit.position)
	check(agent.is_target_reached(), "the agent stopped at %s" % unit.position)
	check(has_used_ramp, "the agent did not take the ramp")
	unit.free()


func scout_the_plateau():
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	add_child(fog)
	var scout := FogRevealer.new()
	walker.add_child(scout)
	var top := Vector3(Landscape.CLIFF_X + 2, 0, 30)
	walker.position = top - Vector3(5, -9, 0)
	await stand(20)
	check(fog.is_in_vision(walker.position) and not fog.is_explored(top), "low ground sees up")
	scout.flying = true
	fog.update()
	var saved := fog.save_explored()
	scout.free()
	fog.reset()
	fog.load_explored(saved)
	fog.update()
	check(fog.get_state(top) == FogOfWarManager.STATE_EXPLORED, "the saved fog is lost")
	fog.free()


func build_on_a_cliff_map():
	var map := CliffMap.new()
	map.grid = terrain.data.get_meta("grid")
	map.position.x = -20
	add_child(map)
	await stand(2)
	var top := map.cell_to_world(Vector2i(4, 4))
	var ray := PhysicsRayQueryParameters3D.create(top + Vector3.UP, top + Vector3.DOWN)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	check(top.y == 2.0 and hit.get("collider") == map, "the saved grid has no cliff")
	var ramp := map.check_placement(top + Vector3.LEFT, Vector2i.ONE)
	check(ramp == CliffMap.PLACEMENT_RAMP, "the saved grid has no ramp")
	check(map.occupy(top, Vector2i.ONE) and not map.is_walkable(top), "nothing was built")
	var spot := Vector3(4.5, 0, 4.5)
	map.terrain = terrain
	map.position.x = 0
	map.commit()
	check(terrain.get_cliff_level(spot) == 1, "the terrain does not see the cliff")
	map.free()


func import_texture_sets():
	var importer := TerrainImporter.new()
	var packed := importer.import_textures("res://addons/highground/default_palette")
	check(packed.layers.size() == 6 and packed.layers[0].normal_map, "the pack's textures are lost")

	DirAccess.make_dir_recursive_absolute("user://unity")
	var heights := FileAccess.open("user://unity/terrain.r16", FileAccess.WRITE)
	for sample in 33 * 33:
		heights.store_16(sample * 50)
	heights.close()
	var image := Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	image.fill(Color(1, 0, 0, 0))
	image.save_png("user://unity/SplatAlpha 0.png")
	image.save_png("user://unity/Clay_AlbedoSmoothness.png")
	importer.unity_size = Vector3(32, 65.535, 32)
	var data := importer.import_unity("user://unity")
	check(absf(data.get_height(Vector3.ZERO) - 52.8) < 0.001, "Unity's north is not north")
	check(importer.get_palette().layers[0].resource_name == "Clay", "Unity's layer is missing")
	terrain.paint_color(TerrainRegion.circle(Vector3(2, 0, 2), 1.0), Color.RED)
	check(terrain.get_color(Vector3(2, 0, 2)) == Color.RED, "the colour did not take")


func generate_land():
	var land := TileTerrain.new()
	var noise := TerrainNoise.new()
	land.data = TileTerrainData.from_noise(Vector2i(65, 65), noise)
	var spot := Vector3(32, 0, 32)
	var image := Image.create_empty(4, 4, false, Image.FORMAT_RH)
	image.fill(Color(0.5, 0, 0))
	land.stamp_heights(image, spot, Vector2(8, 8), 100.0)
	land.sculpt(spot, 2.0, TileTerrain.SCULPT_LOWER, 3.0)
	var lift := land.get_height(spot) - noise.get_height_at(32, 32)
	check(absf(lift - 47.0) < 0.001, "the stamp and the dab lifted the land by %s" % lift)
	land.paint_auto(TerrainPaintRules.new())
	check(land.get_layer(Vector3(36, 0, 32)) == 2, "the stamp's side is not rock")
	land.free()


func export_and_import():
	var exporter := TerrainExporter.new()
	var importer := TerrainImporter.new()
	check(exporter.export_heights("user://heights.png", terrain.data) == OK, "nothing was exported")
	var spot := Vector3(48, 0, 30)
	var error := (
		importer.import_file("user://heights.png").get_height(spot) - terrain.get_height(spot)
	)
	check(absf(error) < 0.001, "the heightmap is off by %s" % error)
	importer.inspect("res://addons/highground/default_palette/dirt_albedo.png")
	check("Keep File" in importer.get_error_message(), importer.get_error_message())


func lay_a_road():
	var ground := TileTerrain.new()
	ground.data = TileTerrainData.create(Vector2i(33, 33))
	ground.position.z = -200.0
	var road := TerrainRoad.new()
	road.curve = Curve3D.new()
	road.curve.add_point(Vector3(2, 1, 8))
	road.curve.add_point(Vector3(30, 1, 8))
	var house := CSGBox3D.new()
	house.position = Vector3(16, 3.5, 24)
	var plot := TerrainFoundation.new()
	plot.shape = TerrainFoundation.SHAPE_PARENT
	house.add_child(plot)
	ground.add_child(road)
	ground.add_child(house)
	add_child(ground)
	await plot.applied
	check(absf(ground.get_height(Vector3(16, 0, -192)) - 0.95) < 0.001, "the road has no bed")
	check(absf(ground.get_height(house.global_position) - 2.95) < 0.001, "the house floats")
	ground.queue_free()


func bake_the_map():
	var baker := TerrainBaker.new()
	baker.gltf_texture_size = 128
	for path in ["user://baked.scn", "user://baked.glb"]:
		check(baker.bake(terrain, path) == OK, "the bake failed: " + baker.get_error_message())
	var baked: Node = load("user://baked.scn").instantiate()
	var material: ShaderMaterial = baked.get_node("Ground").get_child(0).get_active_material(0)
	var layers: int = material.get_shader_parameter("highground_albedo").get_layers()
	check(layers > 1 and baked.has_node("Props"), "the baked scene lacks textures or props")
	baked.free()


func stream_from_the_pack():
	TileTerrainData.set_memory_budget(16)
	var land := TileTerrain.new()
	land.data = load("res://large.terrain")
	check(TileTerrainData.get_memory_used() < 1, "the large map was read whole")
	land.position = Vector3(0, 0, 1000)
	add_child(land)
	land.request_area(Rect2i(2200, 2200, 50, 50))
	await land.area_ready
	var spot := land.to_global(Vector3(2210, TerrainNoise.new().get_height_at(2210, 2220), 2220))
	var ray := PhysicsRayQueryParameters3D.create(spot + Vector3.UP, spot + Vector3.DOWN)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	check(hit and hit.position.distance_to(spot) < 0.02, "the far ground collides at %s" % hit)

	# That is more than the budget, so pages are spilled.
	land.raise(TerrainRegion.rect(Rect2(0, 1000, 2400, 2400)), 1.0)
	check(land.data.save_file("user://large.terrain") == OK, "the large map was not saved")
	land.data = TileTerrainData.load_file("user://large.terrain")
	check(absf(land.get_height(spot) - spot.y - 1.0) < 0.001, "the large map lost its edit")
	land.queue_free()


func check_the_picture(path: String):
	var renderer := RenderingServer.get_current_rendering_method()
	check(renderer == "forward_plus", "the renderer fell back to " + renderer)
	get_viewport().disable_3d = false
	for _frame in 3:
		await RenderingServer.frame_post_draw
	var picture := get_viewport().get_texture().get_image()
	check(picture.save_png(path) == OK, "the picture was not saved")

	var grass := look_at_ground(picture, Vector3(32, 0, 44))
	var sand := look_at_ground(picture, Landscape.SAND_CENTER)
	check(grass.color.g > maxf(grass.color.r, grass.color.b), "the grass is %s" % grass.color)
	check(sand.color.r > maxf(sand.color.g, grass.color.r), "the sand is %s" % sand.color)
	var pond := look_at_ground(picture, Landscape.POND)
	check(pond.color.b > pond.color.r, "the pond is %s" % pond.color)
	check(grass.grain > 0.004, "the grass has no texture: its grain is %s" % grass.grain)


## The mean colour around a point of the ground, and the mean step in brightness between
## neighbouring pixels, which smooth shading alone leaves near zero.
func look_at_ground(picture: Image, at: Vector3) -> Dictionary:
	at.y = terrain.get_height(at)
	var corner := Vector2i(camera.unproject_position(at)) - Vector2i(16, 16)
	var seen := {"color": Color(0, 0, 0, 0), "grain": 0.0}
	for index in 1024:
		var pixel := corner + Vector2i(index % 32, index >> 5)
		var color := picture.get_pixelv(pixel)
		var beside := picture.get_pixelv(pixel + Vector2i.RIGHT)
		seen.color += color / 1024.0
		seen.grain += absf(color.get_luminance() - beside.get_luminance()) / 1024.0
	return seen


func stand(frames: int):
	for _frame in frames:
		await step(0.0)


func step(speed: float):
	await get_tree().physics_frame
	var fall := walker.velocity.y - 9.8 * get_physics_process_delta_time()
	walker.velocity = Vector3(speed, 0.0 if walker.is_on_floor() else fall, 0.0)
	walker.move_and_slide()


func gap_underfoot() -> float:
	return walker.position.y - terrain.get_height(walker.position)


func check(condition: bool, problem: String):
	if not condition:
		push_error(problem)
