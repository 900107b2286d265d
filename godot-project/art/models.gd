class_name Models
## The meshes of units and buildings. Each faces -Z and stands on its origin.

enum Shape { TANK, ARTILLERY, WALL, TURRET, WATCHTOWER, REFINERY, HEADQUARTERS }

const TEAM_COLORS: Array[Color] = [Color(0.16, 0.45, 0.95), Color(0.9, 0.2, 0.14)]
const DARK := Color(0.15, 0.16, 0.19)
const STEEL := Color(0.45, 0.48, 0.53)
const CONCRETE := Color(0.6, 0.59, 0.56)
const WHITE := Color(0.8, 0.79, 0.75)
const GLASS := Color(0.1, 0.2, 0.28)
const AMBER := Color(1.0, 0.75, 0.2)
const SIDES: Array[float] = [-1.0, 1.0]


static func make_body(shape: Shape, team: int) -> ArrayMesh:
	var mesh := MeshBuilder.new()
	var paint := TEAM_COLORS[team]
	match shape:
		Shape.TANK:
			_add_hull(mesh, paint, 2.5)
		Shape.ARTILLERY:
			_add_hull(mesh, paint, 3.0)
		Shape.WALL:
			_add_wall(mesh, paint)
		Shape.TURRET:
			_add_plinth(mesh, 2.8, 2.8)
			mesh.add_drum(Vector3(0, 0.2, 0), 1.35, 1.0, WHITE, 0.75)
			mesh.add_drum(Vector3(0, 1.2, 0), 0.8, 0.3, DARK)
		Shape.WATCHTOWER:
			_add_watchtower(mesh, paint)
		Shape.REFINERY:
			_add_refinery(mesh, paint)
		Shape.HEADQUARTERS:
			_add_headquarters(mesh, paint)
	return mesh.finish()


## The part that turns to aim, for the shapes that are armed.
static func make_gun(shape: Shape, team: int) -> ArrayMesh:
	var mesh := MeshBuilder.new()
	var paint := TEAM_COLORS[team].lightened(0.15)
	var muzzle := get_muzzle(shape)
	match shape:
		Shape.TANK:
			mesh.add_drum(Vector3(0, 0, 0.1), 0.75, 0.5, paint, 0.75)
			mesh.add_drum(Vector3(0.1, 0.5, 0.2), 0.26, 0.1, WHITE)
			_add_barrel(mesh, Vector3(0, muzzle.y, 0), muzzle, 0.11)
		Shape.ARTILLERY:
			mesh.add_block(Vector3(0, 0, 0.55), Vector3(1.1, 0.5, 1.4), DARK)
			for side in SIDES:
				mesh.add_block(Vector3(side * 0.5, 0, 0.45), Vector3(0.4, 1.0, 1.6), paint, 0.6)
			mesh.add_rod(Vector3(0, 0.4, 0.9), Vector3(0, 0.4, 0.9).lerp(muzzle, 0.45), 0.3, WHITE)
			_add_barrel(mesh, Vector3(0, 0.4, 0.9), muzzle, 0.17)
		Shape.TURRET:
			mesh.add_block(Vector3(0, 0, 0.1), Vector3(1.5, 0.8, 1.7), paint, 0.7)
			for side in SIDES:
				var aside := Vector3.RIGHT * side * 0.27
				_add_barrel(mesh, aside + Vector3.UP * muzzle.y, aside + muzzle, 0.1)
	return mesh.finish()


## Where shells leave the gun.
static func get_muzzle(shape: Shape) -> Vector3:
	return Vector3(0, 2.3, -1.8) if shape == Shape.ARTILLERY else Vector3(0, 0.3, -1.9)


static func _add_barrel(mesh: MeshBuilder, from: Vector3, to: Vector3, radius: float) -> void:
	mesh.add_rod(from, to, radius, STEEL)
	mesh.add_rod(to.move_toward(from, 0.3), to.move_toward(from, -0.02), radius * 1.5, DARK)


static func _add_hull(mesh: MeshBuilder, paint: Color, length: float) -> void:
	mesh.add_block(Vector3(0, 0.25, 0), Vector3(1.3, 0.35, length - 0.2), DARK)
	mesh.add_block(Vector3(0, 0.6, 0), Vector3(1.6, 0.45, length), paint, 0.76)
	for side in SIDES:
		var x := side * 0.78
		mesh.add_block(Vector3(x, 0, 0), Vector3(0.42, 0.6, length - 0.6), DARK, 1.25)
		mesh.add_block(Vector3(x, 0.6, 0), Vector3(0.52, 0.1, length - 0.6), paint.darkened(0.3))
		mesh.add_block(Vector3(side * 0.42, 0.65, 0.12 - length / 2), Vector3.ONE * 0.2, AMBER)
		for wheel in 4:
			var hub := Vector3(x, 0.3, (wheel - 1.5) * length / 5.0)
			mesh.add_rod(hub, hub + Vector3.RIGHT * side * 0.28, 0.2, STEEL)


## It reaches well below the ground, so that slopes and craters leave no gap.
static func _add_plinth(mesh: MeshBuilder, width: float, depth: float) -> void:
	mesh.add_block(Vector3(0, -1.2, 0), Vector3(width, 1.45, depth), CONCRETE)


static func _add_wall(mesh: MeshBuilder, paint: Color) -> void:
	_add_plinth(mesh, 4.5, 1.4)
	mesh.add_block(Vector3(0, 0.2, 0), Vector3(4.5, 1.3, 0.7), WHITE)
	for post: float in [-1.5, 0.0, 1.5]:
		mesh.add_block(Vector3(post, 0.2, 0), Vector3(0.8, 1.5, 1.3), CONCRETE, 0.7)
		mesh.add_block(Vector3(post, 1.7, 0), Vector3(0.65, 0.2, 1.0), paint)


static func _add_watchtower(mesh: MeshBuilder, paint: Color) -> void:
	_add_plinth(mesh, 2.8, 2.8)
	for corner in 4:
		mesh.frame = Transform3D(Basis(Vector3.UP, corner * PI / 2.0))
		mesh.add_rod(Vector3(1.1, 0.2, 1.1), Vector3(0.65, 4.6, 0.65), 0.13, STEEL)
		mesh.add_rod(Vector3(1.05, 0.5, 1.05), Vector3(-0.87, 2.5, 0.87), 0.07, DARK)
		mesh.add_rod(Vector3(-0.87, 2.5, 0.87), Vector3(0.67, 4.4, 0.67), 0.07, DARK)
	mesh.add_block(Vector3(0, 4.5, 0), Vector3(1.8, 0.8, 1.8), WHITE, 1.2)
	mesh.add_block(Vector3(0, 5.3, 0), Vector3(1.8, 0.6, 1.8), GLASS)
	mesh.add_block(Vector3(0, 5.9, 0), Vector3(2.5, 0.8, 2.5), paint, 0.15)


static func _add_refinery(mesh: MeshBuilder, paint: Color) -> void:
	_add_plinth(mesh, 5.8, 4.3)
	mesh.add_block(Vector3(1.3, 0.2, 0.3), Vector3(2.6, 1.7, 3.0), WHITE)
	mesh.add_block(Vector3(1.3, 1.0, 0.3), Vector3(2.66, 0.45, 2.2), GLASS)
	mesh.add_block(Vector3(1.3, 1.9, 0.3), Vector3(2.9, 0.6, 3.3), paint, 0.7)
	mesh.add_drum(Vector3(2.0, 0.2, -1.5), 0.45, 4.2, STEEL, 0.7)
	mesh.add_drum(Vector3(2.0, 4.0, -1.5), 0.4, 0.45, DARK)
	for side in SIDES:
		var foot := Vector3(-1.6, 0.2, side * 1.05)
		mesh.add_drum(foot, 1.0, 2.2, WHITE)
		mesh.add_drum(foot + Vector3.UP * 1.3, 1.04, 0.45, paint)
		mesh.add_drum(foot + Vector3.UP * 2.2, 1.0, 0.4, STEEL, 0.3)
		mesh.add_rod(foot + Vector3.UP * 0.7, foot + Vector3(2, 0.7, 0), 0.16, AMBER)


static func _add_headquarters(mesh: MeshBuilder, paint: Color) -> void:
	_add_plinth(mesh, 7.3, 7.3)
	mesh.add_block(Vector3(0, 0.2, 0), Vector3(6.0, 2.0, 6.0), WHITE, 0.88)
	mesh.add_block(Vector3(0, 2.2, 0), Vector3(5.6, 0.35, 5.6), paint, 0.94)
	mesh.add_block(Vector3(0, 2.55, 0), Vector3(4.5, 0.06, 4.5), STEEL)
	mesh.add_drum(Vector3(0, 2.55, 0), 1.8, 1.1, WHITE, 0.9)
	mesh.add_drum(Vector3(0, 3.65, 0), 1.5, 0.7, GLASS, 1.2)
	mesh.add_drum(Vector3(0, 4.35, 0), 2.0, 0.6, paint, 0.45)
	mesh.add_rod(Vector3(0, 4.9, 0), Vector3(0, 7.6, 0), 0.07, DARK)
	mesh.add_block(Vector3(0.8, 6.6, 0), Vector3(1.5, 0.9, 0.06), paint)
	for corner in 4:
		mesh.frame = Transform3D(Basis(Vector3.UP, corner * PI / 2.0))
		mesh.add_drum(Vector3(2.7, 0.2, 2.7), 0.9, 2.6, CONCRETE, 0.8)
		mesh.add_drum(Vector3(2.7, 2.8, 2.7), 0.85, 0.4, paint, 0.6)
		mesh.add_block(Vector3(0, 0.2, 2.8), Vector3(2.2, 1.4, 0.6), DARK)
		mesh.add_block(Vector3(0, 1.6, 2.85), Vector3(2.6, 0.2, 0.8), AMBER)
