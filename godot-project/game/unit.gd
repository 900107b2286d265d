class_name Unit
extends Piece
## A piece that drives. A stock NavigationAgent3D finds its way: the terrain needs no bake.

enum Order { NONE, MOVE, ATTACK, BOMBARD }

const TURN_RATE := 7.0
const SHOVE_RATE := 9.0
## Within this many metres of a place that others have taken, it settles for where it is.
const NEAR_ENOUGH := 4.0
const PATIENCE := 1.5

var order := Order.NONE
var destination: Vector3

var _agent := NavigationAgent3D.new()
var _seconds_near := 0.0


func _ready() -> void:
	_agent.path_desired_distance = 1.3
	_agent.path_max_distance = 3.0
	# No limit: a search across the woods of a whole map can pass Godot's default.
	_agent.path_search_max_polygons = 0
	add_child(_agent)


func _physics_process(delta: float) -> void:
	var velocity := _get_shove()
	if order == Order.MOVE or (order != Order.NONE and not weapon.is_engaged):
		velocity += _steer(delta) * kind.speed
	_drive(velocity * delta, kind.speed * delta)
	_follow_the_ground(delta)


## With ATTACK it halts for any enemy in reach, and with BOMBARD once the place itself is.
func give_order(new_order: Order, at: Vector3, target: Piece = null) -> void:
	order = new_order
	destination = at
	_seconds_near = 0.0
	_agent.target_position = at
	weapon.preferred_target = target
	weapon.bombarded = at if order == Order.BOMBARD else Vector3.INF


func save_state() -> Dictionary:
	return super().merged({"order": order, "destination": destination})


func load_state(state: Dictionary) -> void:
	super(state)
	give_order(state.order, state.destination)


func _steer(delta: float) -> Vector3:
	if NavigationServer3D.map_get_iteration_id(_agent.get_navigation_map()) == 0:
		return Vector3.ZERO
	if position.distance_to(_agent.get_final_position()) < NEAR_ENOUGH:
		_seconds_near += delta
	if _agent.is_navigation_finished() or _seconds_near > PATIENCE:
		order = Order.NONE
		weapon.bombarded = Vector3.INF
		return Vector3.ZERO
	var heading := (_agent.get_next_path_position() - position).slide(Vector3.UP).normalized()
	if heading:
		rotation.y = lerp_angle(rotation.y, atan2(-heading.x, -heading.z), TURN_RATE * delta)
	return heading


## Units that overlap push each other apart, and a little sideways so that they can pass.
func _get_shove() -> Vector3:
	var shove := Vector3.ZERO
	for other in battle.units:
		var away := position - other.position
		var overlap := kind.radius + other.kind.radius - away.length()
		if overlap > 0.0 and other != self:
			shove += Vector3(away.x + 0.3 * away.z, 0, away.z - 0.3 * away.x).normalized() * overlap
	return (shove * SHOVE_RATE).limit_length(kind.speed)


## A shove, a new building or an edit of the map can leave it with no ground to stand on.
func _drive(step: Vector3, longest_step: float) -> void:
	var next := position + step.limit_length(longest_step)
	if battle.terrain.is_walkable(next):
		position = next
	elif battle.terrain.is_navigation_current():
		var safe := NavigationServer3D.map_get_closest_point(_agent.get_navigation_map(), next)
		position = position.move_toward(safe, longest_step)


func _follow_the_ground(delta: float) -> void:
	var terrain := battle.terrain
	var height := terrain.get_height(position)
	if is_nan(height):
		return
	position.y = height
	var tilt := Quaternion(Vector3.UP, terrain.get_smooth_normal(position) * basis)
	_model.quaternion = _model.quaternion.slerp(tilt, minf(12.0 * delta, 1.0))
	# A ford lies a level down, from where it would not see the shore.
	_revealer.eye_levels = kind.eye_levels + int(terrain.get_water_depth(position) > 0.0)
