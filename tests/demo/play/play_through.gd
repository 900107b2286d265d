extends "player.gd"
## Plays the demo by input events alone, and checks each feature by its effect. The arguments are
## the examples that the menu must list, or "picture=FILE" to check what is drawn instead.

const Layout := preload("res://map/layout.gd")

## Ends a run that a script error has left waiting.
const MOST_FRAMES := 30000
## Thirty steps to a second of the game, which halves the time that the run takes.
const SPEED := 2.0

const FORD := Vector3(51, 0, -27)
const FOOT_OF_THE_FORT := Vector3(-1, 0, -19)
const IN_THE_FORT := Vector3(0, 0, -7)
const YARD := Vector3(-52.1, 0, -62.3)
const RAMP := Vector3(-26, 0, -48)
const MEADOW := Vector3(-17, 0, -54)
const COPSE := Vector3(-36, 0, -33)
const PLAIN := Vector3(-22, 0, -14)


func _ready() -> void:
	seed(1)
	var arguments := OS.get_cmdline_user_args()
	if arguments[0].begins_with("picture="):
		await look_at_the_picture(arguments[0].trim_prefix("picture="))
	else:
		Engine.time_scale = SPEED
		get_tree().root.size = SCREEN
		await frames(3)
		for title in arguments:
			check(find_button(title.capitalize()) != null, "the menu lists " + title)
		check(
			find_button("Probe Parts") == null, "the menu lists only scenes named as their folder"
		)
		for chapter in [steer, select, march, climb, build, shell, save, edit, win, lose]:
			await new_skirmish()
			print("playing: ", chapter.get_method())
			await chapter.call()
	print("the game played to its end")
	get_tree().quit()


func _process(_delta: float) -> void:
	if not check(Engine.get_process_frames() < MOST_FRAMES, "the play-through ends"):
		get_tree().quit(1)


func steer() -> void:
	var camera := main.camera
	await look_at_place(PLAIN)
	check(apart(ground_in_the_middle(), PLAIN) < 3.0, "a click on the minimap moves the view")
	var before := camera.position
	await press(KEY_D, 10)
	await frames(25)
	check(camera.position.x > before.x + 10.0, "D pans east")
	before = camera.position
	await point_at(Vector2(SCREEN.x / 2.0, 1))
	await frames(10)
	await point_at(SCREEN / 2.0)
	await frames(25)
	check(camera.position.z < before.z - 10.0, "the top of the screen pans north")

	before = camera.position
	for _notch in 4:
		await click(SCREEN / 2.0, MOUSE_BUTTON_WHEEL_UP)
	await frames(25)
	check(camera.position.y < before.y - 10.0, "the wheel zooms in")
	before = ground_in_the_middle()
	await press(KEY_E, 15)
	await frames(25)
	check(camera.rotation.y > 0.7, "E turns the view")
	check(apart(ground_in_the_middle(), before) < 4.0, "it turns round what it looks at")
	await drag(SCREEN / 2.0, SCREEN / 2.0 + Vector2(200, 0), MOUSE_BUTTON_MIDDLE)
	await frames(25)
	check(camera.rotation.y < 0.0, "a middle drag turns it back")


func select() -> void:
	var tanks := pieces_of(Battle.PLAYER, Kinds.TANK)
	var selected := func(): return battle.pieces.filter(func(piece): return piece.is_selected)
	await click(on_screen(tanks[0].position))
	check(selected.call() == [tanks[0]], "a click selects one unit")
	await click(on_screen(tanks[1].position), MOUSE_BUTTON_LEFT, true)
	check(selected.call() == [tanks[0], tanks[1]], "Shift adds another")
	await click(on_screen(YARD))
	check(selected.call().is_empty(), "a click on bare ground selects none")
	var middle := on_screen(tanks[2].position)
	await drag(middle - Vector2(15, 15), middle + Vector2(15, 15))
	check(selected.call() == [tanks[2]], "a small box takes only what is in it")
	await drag(middle + Vector2(300, 150), middle - Vector2(300, 200))
	check(selected.call().size() == 6, "a large box takes the six units, and no building")


func march() -> void:
	for middle in Layout.RAMPS:
		for side in [1, -1]:
			check(is_ramp_open(middle, side), "paths take the ramp at %s" % (middle * side))
	var army := battle.get_units(Battle.PLAYER)
	await press(KEY_SPACE)
	await click(await look_at_place(FORD), MOUSE_BUTTON_RIGHT)
	var heights := {}
	var ramp_levels := {}
	var has_arrived := func():
		for unit in army:
			var climb_in_a_frame := absf(unit.position.y - heights.get(unit, unit.position.y))
			check(climb_in_a_frame < 0.5, "no unit crosses a cliff")
			heights[unit] = unit.position.y
			if terrain.is_ramp(unit.position):
				ramp_levels[terrain.get_cliff_level(unit.position)] = true
		return army.all(func(unit): return unit.order == Unit.Order.NONE)
	await until(has_arrived, 60.0, "the army stops")
	check(army.all(func(unit): return apart(unit.position, FORD) < 9.0), "it has reached the ford")
	check(ramp_levels.has_all([2, 1, 0, -1]), "it went down three levels by ramps")


func climb() -> void:
	var turret := pieces_of(Battle.ENEMY, Kinds.TURRET)[-1]
	var army := battle.get_units(Battle.PLAYER)
	var enemies := battle.pieces.filter(func(piece): return piece.team == Battle.ENEMY)
	check(enemies.all(func(piece): return not piece.visible), "the fog hides every enemy")
	await press(KEY_V)
	check(enemies.all(func(piece): return piece.visible), "V lifts it")
	await press(KEY_V)

	await press(KEY_SPACE)
	await click(on_minimap(FOOT_OF_THE_FORT), MOUSE_BUTTON_RIGHT)
	var is_hurt := func(unit): return unit.health < unit.kind.health
	await until(func(): return army.any(is_hurt), 40.0, "the fort fires down at the army")
	var is_near := func(unit): return apart(unit.position, turret.position) < unit.kind.sight - 1.0
	check(army.any(is_near), "the turret is within the army's radius of sight")
	check(not turret.visible and not is_hurt.call(turret), "high ground hides and shields it")

	await click(on_minimap(IN_THE_FORT), MOUSE_BUTTON_RIGHT)
	await until(func(): return turret.visible, 15.0, "it shows from the top of the ramp")
	var garrison := enemies.slice(-3)
	await until(func(): return garrison.any(is_hurt), 10.0, "the army fires back")


func build() -> void:
	var builder := main.builder
	var site := await look_at_place(YARD)
	var way := [YARD + Vector3(-6, 4.5, 0), YARD + Vector3(6, 4.5, 0)]
	var open_length := path_length(way[0], way[1])
	await click_button("Wall")
	await press(KEY_R)
	await click(on_screen(RAMP))
	check(builder.get_placement() != TileTerrain.PLACEMENT_OK, "the preview refuses a ramp")
	check(pieces_of(Battle.PLAYER, Kinds.WALL).is_empty(), "nothing is built there")

	await point_at(site)
	await frames()
	check(builder.visible and apart(builder.position, YARD) < 1.5, "the preview follows the mouse")
	var credits := battle.credits[Battle.PLAYER]
	await click(site)
	var walls := pieces_of(Battle.PLAYER, Kinds.WALL)
	if not check(walls.size() == 1 and not builder.visible, "a click builds one wall"):
		return
	var center := walls[0].position
	check(apart(center, Vector3(-51.75, 0, -62.25)) < 0.001, "it snaps to a cell's middle")
	check(battle.credits[Battle.PLAYER] < credits - 15.0, "it is paid for")
	var is_turned := terrain.is_occupied(center + Vector3(0, 0, 1.5))
	check(is_turned and not terrain.is_occupied(center + Vector3(1.5, 0, 0)), "R turned it")
	await until(terrain.is_navigation_current, 10.0, "the paths follow")
	check(path_length(way[0], way[1]) > open_length + 1.0, "paths go round it")
	walls[0].hurt(INF)
	await frames(2)
	await until(terrain.is_navigation_current, 10.0, "the paths follow again")
	check(path_length(way[0], way[1]) < open_length + 0.3, "its ruin is open ground")

	var tank := pieces_of(Battle.PLAYER, Kinds.TANK)[0]
	await press(KEY_4)
	await click(await look_at_place(tank.position))
	check(terrain.is_occupied(tank.position), "a turret is built over a tank")
	await until(func(): return not terrain.is_occupied(tank.position), 5.0, "the tank makes way")


func shell() -> void:
	await dig_a_crater()
	var trees := TerrainRegion.circle(COPSE, 4.0)
	var count := terrain.get_props(trees).size()
	await press(KEY_F)
	await click(await look_at_place(COPSE))
	await until(func(): return terrain.get_props(trees).size() < count, 20.0, "shells fell trees")

	for aside in [-3.0, 3.0]:
		await press(KEY_F)
		await click(await look_at_place(RAMP + Vector3(3.5, 0, aside)))
		await frames(250)
	check(terrain.get_layer(RAMP + Vector3(3, 0, 3)) == Ground.Layer.SCORCH, "shells hit by a ramp")
	await until(terrain.is_navigation_current, 10.0, "the paths follow")
	check(is_ramp_open(Vector2(RAMP.x, RAMP.z), 1), "it is still open")


func save() -> void:
	var shipped := terrain.data.get_content_hash()
	await dig_a_crater()
	await press(KEY_5)
	await click(await look_at_place(YARD))
	check(pieces_of(Battle.PLAYER, Kinds.WATCHTOWER).size() == 1, "a watchtower is built")
	await press(KEY_SPACE)
	await click(on_minimap(PLAIN), MOUSE_BUTTON_RIGHT)
	await frames(250)
	battle.pieces[0].hurt(123.0)
	# The editor stops the battle, so that what is described is what is saved.
	await press(KEY_F2)
	await press(KEY_F5)
	var saved := describe_game()

	await press(KEY_ESCAPE)
	await click_button("Probe")
	check(get_tree().current_scene.name == "Probe", "the menu opens an example")
	await click_button("Back to the menu")
	check(terrain.data.get_content_hash() == shipped, "the way back leads to a fresh map")
	var fresh := describe_game()
	var loaded := {}
	main.saves.restarted.connect(func(): loaded.merge(describe_game(), true))
	await click_button("Load the saved game")
	for part in saved:
		check(fresh[part] != saved[part], "playing changed the " + part)
		check(loaded.get(part) == saved[part], "loading brings back the " + part)
	var is_there := func(unit): return apart(unit.position, PLAIN) < 9.0
	var army := battle.get_units(Battle.PLAYER)
	await until(func(): return army.any(is_there), 20.0, "the army goes on with its order")
	loaded.clear()
	await press(KEY_F6)
	check(loaded.get("pieces") == saved.pieces, "F6 loads it again")


func edit() -> void:
	await press(KEY_F2)
	var place := await look_at_place(PLAIN)
	var before := terrain.data.get_content_hash()
	var picture := minimap.get_image().get_data()
	await drag(place - Vector2(30, 0), place + Vector2(30, 0))
	var after := terrain.data.get_content_hash()
	check(terrain.get_cliff_level(PLAIN) == 1, "a drag raises a plateau")
	check(not terrain.is_same_island(PLAIN, YARD), "there is no way up it")
	check(minimap.get_image().get_data() != picture, "the minimap shows it")
	await press(KEY_3)
	await click(on_screen(PLAIN + Vector3(0, 0, 5)))
	check(terrain.is_same_island(PLAIN, YARD), "the ramp tool makes a way")

	await press(KEY_MASK_CTRL | KEY_Z)
	check(terrain.data.get_content_hash() == after, "Ctrl+Z takes back the ramp")
	await click_button("Undo")
	check(terrain.data.get_content_hash() == before, "the button takes back the plateau")
	await press(KEY_MASK_CTRL | KEY_Y)
	check(terrain.data.get_content_hash() == after, "Ctrl+Y raises it again")
	await press(KEY_MASK_CTRL | KEY_Z)
	await click_button("Water")
	await click(place)
	await press(KEY_F2)
	check(terrain.get_water_depth(PLAIN) > 0.0, "the skirmish goes on beside a new lake")
	check(find_button("Tank") != null, "its HUD is back")


func win() -> void:
	# Spares the minutes of saving up.
	battle.credits[Battle.PLAYER] = 3000.0
	for _tank in 20:
		await press(KEY_1, 3)
	check(battle.get_units(Battle.PLAYER).size() == Battle.MOST_UNITS, "1 trains tanks, to a limit")
	var goal := battle.get_headquarters(Battle.ENEMY).position
	await press(KEY_V)
	await press(KEY_SPACE)
	await click(await look_at_place(goal), MOUSE_BUTTON_RIGHT)
	await play_to_the_end("Victory")
	check(battle.get_headquarters(Battle.ENEMY) == null, "the red headquarters is gone")


func lose() -> void:
	for piece in battle.pieces.duplicate():
		if piece.team == Battle.PLAYER and piece.weapon:
			piece.hurt(INF)
	await play_to_the_end("Defeat")
	check(battle.get_units(Battle.ENEMY).size() > 8, "the enemy has trained units")


## Few frames, as the tests draw in software.
func look_at_the_picture(path: String) -> void:
	get_tree().root.size = SCREEN / 2
	get_tree().root.disable_3d = true
	await frames(3)
	await press(KEY_ENTER)
	main.camera.settle()
	battle.fog.finish_fading()
	get_tree().root.disable_3d = false
	var fogged := await take_picture()
	await press(KEY_V)
	var lifted := await take_picture()
	fogged.save_png(path)
	print("drawn by ", RenderingServer.get_current_rendering_method())

	var far_ground := on_screen(Vector3(-8, 0, -58))
	var near_ground := on_screen(YARD)
	var dimming := func(at): return pixel(fogged, at).v / pixel(lifted, at).v
	check(pixel(fogged, near_ground).g > 0.35, "the grass is lit")
	check(dimming.call(far_ground) < 0.6, "the fog darkens unseen ground")
	check(absf(dimming.call(near_ground) - 1.0) < 0.1, "it leaves the base lit")
	var has_dot := func(picture, team):
		var dot := pixel(picture, on_minimap(battle.get_headquarters(team).position))
		return absf(dot.h - Models.TEAM_COLORS[team].h) < 0.02 and dot.v > 0.8
	check(has_dot.call(fogged, Battle.PLAYER), "the minimap has a blue dot")
	check(not has_dot.call(fogged, Battle.ENEMY), "it has no dot for a hidden enemy")
	check(has_dot.call(lifted, Battle.ENEMY), "it has a red dot once the fog is lifted")


func take_picture() -> Image:
	await RenderingServer.frame_post_draw
	return get_tree().root.get_texture().get_image()


func pixel(picture: Image, point: Vector2) -> Color:
	return picture.get_pixelv(point * picture.get_width() / SCREEN.x)


func dig_a_crater() -> void:
	var height := terrain.get_height(MEADOW)
	await press(KEY_F)
	await click(await look_at_place(MEADOW))
	await until(func(): return terrain.get_height(MEADOW) < height - 0.5, 20.0, "a crater is dug")
	check(terrain.get_layer(MEADOW) == Ground.Layer.SCORCH, "it is scorched")


func play_to_the_end(headline: String) -> void:
	Engine.time_scale = 2.0 * SPEED
	await until(func(): return main.mode == Main.Mode.MENU, 300.0, "the skirmish ends")
	Engine.time_scale = SPEED
	var labels := main.find_children("*", "Label", true, false)
	var is_shown := func(label): return label.text == headline and label.is_visible_in_tree()
	check(labels.any(is_shown), "the screen says " + headline)


func path_length(from: Vector3, to: Vector3) -> float:
	var path := NavigationServer3D.map_get_path(main.get_world_3d().navigation_map, from, to, true)
	var length := 0.0
	for index in range(1, path.size()):
		length += apart(path[index - 1], path[index])
	return length


## `side` is -1 for its twin on the enemy's half.
func is_ramp_open(middle: Vector2, side: int) -> bool:
	var up := Vector3(Layout.RAMPS[middle].x, 0, Layout.RAMPS[middle].y) * 4.0
	var ends := [up, -up].map(func(end): return (Vector3(middle.x, 0, middle.y) + end) * side)
	ends = ends.map(func(end): return end + Vector3.UP * terrain.get_height(end))
	return absf(path_length(ends[0], ends[1]) - 8.0) < 1.0


func describe_game() -> Dictionary:
	var describe := func(piece): return [piece.kind.title, piece.team, piece.position, piece.health]
	return {
		"ground": terrain.data.get_content_hash(),
		"fog": battle.fog.get_explored_hash(),
		"pieces": battle.pieces.map(describe),
		"credits": battle.credits.duplicate(),
	}
