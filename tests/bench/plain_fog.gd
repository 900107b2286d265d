extends RefCounted
## What a project gets with no addon: a walk to each cell that is not yet seen.

const SIDE := 256
const RADIUS := 12

## Plateaus on four levels.
var levels := PackedByteArray()

var _visible := PackedByteArray()
var _explored := PackedByteArray()
var _texture := ImageTexture.create_from_image(
	Image.create_empty(SIDE, SIDE, false, Image.FORMAT_R8)
)


func _init() -> void:
	var noise := FastNoiseLite.new()
	noise.seed = 1
	noise.frequency = 0.02
	noise.fractal_octaves = 2
	_visible.resize(SIDE * SIDE)
	_explored.resize(SIDE * SIDE)
	for y in SIDE:
		for x in SIDE:
			levels.append(clampi(int(2.0 + 2.5 * noise.get_noise_2d(x, y)), 0, 3))


func update(viewers: PackedVector3Array) -> void:
	_visible.fill(0)
	for at in viewers:
		_reveal(Vector2i(roundi(at.x), roundi(at.z)))
	_texture.update(Image.create_from_data(SIDE, SIDE, false, Image.FORMAT_R8, _visible))


func _reveal(from: Vector2i) -> void:
	var level := levels[from.y * SIDE + from.x]
	for y in range(maxi(0, from.y - RADIUS), mini(SIDE, from.y + RADIUS + 1)):
		for x in range(maxi(0, from.x - RADIUS), mini(SIDE, from.x + RADIUS + 1)):
			var dx := x - from.x
			var dy := y - from.y
			if dx * dx + dy * dy > RADIUS * RADIUS:
				continue
			var index := y * SIDE + x
			if _visible[index] == 0 and _is_clear(from, dx, dy, level):
				_visible[index] = 255
				_explored[index] = 255


func _is_clear(from: Vector2i, dx: int, dy: int, level: int) -> bool:
	var steps := maxi(absi(dx), absi(dy))
	if steps == 0:
		return true
	var step_x := dx / float(steps)
	var step_y := dy / float(steps)
	var x := from.x + 0.5
	var y := from.y + 0.5
	for _step in steps:
		x += step_x
		y += step_y
		if levels[int(y) * SIDE + int(x)] > level:
			return false
	return true
