extends Node3D
## A CliffMap with no terrain builds its own ground, walls, colliders and navigation.

const CellRows := preload("../shared/cell_rows.gd")

const ROWS: Array[String] = [
	"000000000000000000",
	"022222211000011110",
	"023332211000112210",
	"02333c211111112210",
	"022222211111111b10",
	"012222b11000111110",
	"011111011000011110",
	"001111011000000a00",
	"0000000aa000000000",
	"000000000000100000",
	"001100000001110000",
	"000000000000000000",
]
## The pawn walks from one of these cells to the other, and back.
const POSTS: Array[Vector2i] = [Vector2i(6, 10), Vector2i(3, 2)]
const PAWN_SPEED := 4.0

var _next_post := 0

@onready var map: CliffMap = $CliffMap
@onready var pawn: Node3D = $Pawn
@onready var agent: NavigationAgent3D = $Pawn/Agent
@onready var trees: Node3D = $Trees


func _ready() -> void:
	map.grid = CliffGrid.create(Vector2i(ROWS[0].length(), ROWS.size()), 5)
	CellRows.load_centered(map.grid, ROWS)
	for tree: Node3D in trees.get_children():
		map.grid.set_blocked(map.world_to_cell(tree.position), true)
	map.committed.connect(_stand_trees_on_ground)
	pawn.position = map.cell_to_world(POSTS[0])


func _physics_process(delta: float) -> void:
	if not map.is_navigation_current():
		return
	if agent.is_navigation_finished():
		_next_post = (_next_post + 1) % POSTS.size()
		agent.target_position = map.cell_to_world(POSTS[_next_post])
	pawn.position = pawn.position.move_toward(agent.get_next_path_position(), PAWN_SPEED * delta)
	pawn.position.y = map.get_height(pawn.position)


func _stand_trees_on_ground(_area: AABB) -> void:
	for tree: Node3D in trees.get_children():
		tree.position.y = map.get_height(tree.position)
