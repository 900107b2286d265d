class_name PieceKind
extends Resource
## One kind of unit or building. The files in kinds/ hold the numbers.

@export var title: String
@export var about: String
@export var shape: Models.Shape
@export var cost: int
@export var health: float
## Metres from its centre to its sides.
@export var radius: float

@export_group("Sight")
@export var sight: float
## How many cliff levels above its own it can see.
@export var eye_levels: int

@export_group("Unit")
@export var speed: float

@export_group("Building")
## In cells of the WorldGrid. A unit has none.
@export var footprint: Vector2i
## Credits a second.
@export var income: float

@export_group("Weapon")
## At 0 it is unarmed.
@export var reach: float
@export var damage: float
@export var reload_time: float
## Above 0, its shells are lobbed and leave craters.
@export var blast_radius: float
@export var turret_height: float


func is_building() -> bool:
	return footprint != Vector2i.ZERO


## A new model, with a child named Gun if it is armed.
func make_model(team: int) -> MeshInstance3D:
	var body := MeshInstance3D.new()
	body.mesh = Models.make_body(shape, team)
	if reach > 0.0:
		var gun := MeshInstance3D.new()
		gun.name = "Gun"
		gun.mesh = Models.make_gun(shape, team)
		gun.position.y = turret_height
		body.add_child(gun)
	return body
