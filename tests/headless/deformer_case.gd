extends "navigation_case.gd"
## What the deformer's tests share.


func ball(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func add_deformer(shape: Shape3D, at: Vector3, parent: Node = self) -> TerrainDeformer:
	var deformer := TerrainDeformer.new()
	deformer.shape = shape
	deformer.position = at
	parent.add_child(deformer)
	return deformer


func add_shape(body: Node, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = at
	body.add_child(collision)
	return collision


func hash_of(terrain: TileTerrain) -> int:
	return terrain.data.get_content_hash()


func all_heights(terrain: TileTerrain) -> PackedFloat32Array:
	return terrain.data.get_height_block(Rect2i(Vector2i.ZERO, terrain.data.get_size()))
