class_name Building
extends Piece
## A piece that occupies ground. The terrain then refuses other buildings there, and paths go round.


func _ready() -> void:
	_visibility.mode = FogVisibility.MODE_KEEP_ONCE_SEEN
	_visibility.radius = kind.radius
	battle.terrain.committed.connect(_stand_on_the_ground.unbind(1))


func _physics_process(delta: float) -> void:
	battle.credits[team] += kind.income * delta


## Only for a new building: a saved game's ground is occupied and cleared already.
func claim_ground() -> void:
	var terrain := battle.terrain
	terrain.occupy(position, kind.footprint, _get_quarter_turns())
	var plot := TerrainRegion.footprint(_model)
	terrain.erase_props(plot)
	if terrain.get_layer(position) != Ground.Layer.PAVING:
		terrain.paint_layer(plot, Ground.Layer.DIRT, 1.0, 2.0)


func _die() -> void:
	battle.terrain.vacate(position, kind.footprint, _get_quarter_turns())
	super()


func _get_quarter_turns() -> int:
	return posmod(roundi(rotation.y / (PI / 2.0)), 4)


func _stand_on_the_ground() -> void:
	var height := battle.terrain.get_height(position)
	if not is_nan(height):
		position.y = height
