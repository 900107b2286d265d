extends TerrainMinimap
## Adds dots and clicks. The ground, the fog and the camera's outline are drawn by the class.

@export var battle: Battle
@export var orders: Orders


func _ready() -> void:
	pressed.connect(_on_pressed)
	dragged.connect(_look_at)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for piece in battle.pieces:
		# Its FogVisibility has hidden an enemy that the player cannot see.
		if piece.visible:
			var color := Color.WHITE if piece.is_selected else Models.TEAM_COLORS[piece.team]
			var dot := Rect2(world_to_minimap(piece.position), Vector2.ZERO)
			dot = dot.grow(1.0 + piece.kind.radius)
			draw_rect(dot.grow(1.0), Color.BLACK)
			draw_rect(dot, color)


func _on_pressed(at: Vector3, button: int) -> void:
	_look_at(at, button)
	if button == MOUSE_BUTTON_RIGHT and orders.can_process():
		orders.move_to(at)


func _look_at(at: Vector3, button: int) -> void:
	if button == MOUSE_BUTTON_LEFT:
		(camera as StrategyCamera).focus = at
