@tool
extends RefCounted
## Works out what the 3D view shows of the brush: its outline and copies, and the words by it.

const HgCursor := preload("cursor.gd")
const SculptLimit := preload("sculpt_limit.gd")

const REFUSED := Color(1.0, 0.2, 0.15)
const FILTERED := "The slope filter leaves this ground alone: it is at %d°."
## The brush's effect fades over this many degrees outside the filter.
const FILTER_FADE := 3.0

var _brush: TerrainBrush
var _axes := PackedVector3Array()
## What the axes were found for.
var _axes_state := []


func _init(brush: TerrainBrush) -> void:
	_brush = brush


## The cell, level and height at `at`, or "" off the map.
func status(terrain: Node3D, at: Vector3) -> String:
	var cell := _brush.describe_cell(terrain, at)
	var height: float = terrain.get_height(at)
	# Adding zero turns -0.0 into 0.0.
	height = snappedf(at.y if is_nan(height) else height, 0.01) + 0.0
	return "%s, height %.2f m" % [cell, height] if cell else ""


## They cross the whole of a large map, so they are found again only when `state` differs.
func axes(terrain: Node3D, state: Array) -> PackedVector3Array:
	if state + [_brush.symmetry] != _axes_state:
		_axes_state = state + [_brush.symmetry]
		_axes = _brush.get_symmetry_lines(terrain)
	return _axes


## `problem` is why no stroke can be made there, or "".
func draw_brush(
	cursor: HgCursor, terrain: Node3D, at: Vector3, tool: Dictionary, problem: String
) -> void:
	cursor.color = REFUSED if problem else tool.color
	cursor.message = problem
	if not problem:
		cursor.add_lines(_brush.get_preview(terrain, at))
		if terrain is TileTerrain:
			cursor.message = SculptLimit.explain(_brush, terrain, at)
			cursor.message = cursor.message if cursor.message else _explain_filter(terrain, at)
	var rim := _brush.get_outline(terrain, at)
	cursor.add_lines(HgCursor.loop(rim))
	if _brush.shape == TerrainBrush.SHAPE_IMAGE:
		cursor.fill(at, rim)
	elif "hardness" in tool.settings:
		cursor.add_lines(HgCursor.loop(_brush.get_outline(terrain, at, _brush.hardness)))
	for copy in _brush.get_symmetry_points(terrain, at).slice(1):
		cursor.add_copy(HgCursor.loop(_brush.get_outline(terrain, copy)))
		if not problem:
			cursor.add_copy(_brush.get_preview(terrain, copy))


## The slope tool's line, and how steep it is.
func draw_slope(cursor: HgCursor, from: Vector3, to: Vector3) -> void:
	var way := to - from
	cursor.add_lines([from, to])
	cursor.message = "%.1f°" % rad_to_deg(atan2(absf(way.y), Vector2(way.x, way.z).length()))


func _explain_filter(terrain: TileTerrain, at: Vector3) -> String:
	var normal := terrain.get_smooth_normal(at)
	var degrees := rad_to_deg(normal.angle_to(Vector3.UP))
	var outside := maxf(_brush.min_slope - degrees, degrees - _brush.max_slope)
	# In mid-stroke the filter goes by the ground as it was.
	var is_left_alone := normal != Vector3.ZERO and outside >= FILTER_FADE
	return FILTERED % roundi(degrees) if is_left_alone and not _brush.is_stroking() else ""
