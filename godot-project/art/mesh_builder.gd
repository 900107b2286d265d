class_name MeshBuilder
extends RefCounted
## Joins coloured blocks and drums into one flat-shaded mesh.

## Applies to the parts that are added from now on.
var frame := Transform3D.IDENTITY

var _surface := SurfaceTool.new()


func _init() -> void:
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	_surface.set_smooth_group(-1)


## A box that stands on `foot`. Its top is `taper` times as wide and deep as its bottom.
func add_block(foot: Vector3, size: Vector3, color: Color, taper: float = 1.0) -> void:
	_add_prism(4, foot, size * Vector3(sqrt(0.5), 1, sqrt(0.5)), color, taper)


func add_drum(
	foot: Vector3, radius: float, height: float, color: Color, taper: float = 1.0
) -> void:
	_add_prism(8, foot, Vector3(radius, height, radius), color, taper)


## A drum from one point to another.
func add_rod(from: Vector3, to: Vector3, radius: float, color: Color) -> void:
	var outer := frame
	frame *= Transform3D(Quaternion(Vector3.UP, from.direction_to(to)), from)
	add_drum(Vector3.ZERO, radius, from.distance_to(to), color)
	frame = outer


func finish() -> ArrayMesh:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.roughness = 0.7
	_surface.set_material(material)
	_surface.generate_normals()
	return _surface.commit()


func _add_prism(sides: int, foot: Vector3, size: Vector3, color: Color, taper: float) -> void:
	var bottom := PackedVector3Array()
	var top := PackedVector3Array()
	for side in sides:
		var angle := TAU * (side + 0.5) / sides
		var out := Vector3(cos(angle), 0, sin(angle)) * size
		bottom.append(foot + out)
		top.append(foot + out * taper + Vector3.UP * size.y)
	_surface.set_color(color)
	for side in sides:
		_add_face([bottom[side - 1], bottom[side], top[side], top[side - 1]])
	_add_face(top)
	bottom.reverse()
	_add_face(bottom)


func _add_face(corners: PackedVector3Array) -> void:
	for index in range(2, corners.size()):
		for corner: int in [0, index - 1, index]:
			_surface.add_vertex(frame * corners[corner])
