extends Control
## Draws a bar over each piece that is hurt or selected, unless the fog hides it.

const HEIGHT := 4.0

@export var battle: Battle
@export var camera: Camera3D


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for piece in battle.pieces:
		var share := piece.health / piece.kind.health
		var above := piece.position + Vector3.UP * (1.8 + piece.kind.radius)
		var is_seen := battle.fog.is_in_vision(piece.position, battle.fog.view_team)
		if is_seen and (share < 1.0 or piece.is_selected) and camera.is_position_in_frustum(above):
			var width := 12.0 + 14.0 * piece.kind.radius
			var bar := Rect2(camera.unproject_position(above), Vector2(width, HEIGHT))
			bar.position.x -= width / 2.0
			draw_rect(bar.grow(1.0), Color(0, 0, 0, 0.75))
			bar.size.x *= share
			draw_rect(bar, Color.from_hsv(share / 3.0, 0.75, 0.95))
