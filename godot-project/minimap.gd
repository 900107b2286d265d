extends TerrainMinimap
## Draws a dot for each unit that can be seen. A click sends the walker there.

@export var walker: Node3D
@export var raider: Node3D


func _ready() -> void:
	pressed.connect(func(at: Vector3, _button: int) -> void: walker.global_position = at)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_draw_dot(walker, Color(1.0, 0.25, 0.2))
	_draw_dot(raider, Color(0.8, 0.5, 1.0))


func _draw_dot(unit: Node3D, color: Color) -> void:
	if unit.visible:
		var point := world_to_minimap(unit.global_position)
		draw_circle(point, 4.0, Color.BLACK, true, -1.0, true)
		draw_circle(point, 2.8, color, true, -1.0, true)
