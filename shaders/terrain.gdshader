shader_type spatial;
// As StandardMaterial3D, so that the ground is lit like the things that stand on it.
render_mode diffuse_burley;

#include "terrain.gdshaderinc"

varying vec3 local_position;
varying vec3 local_normal;

void vertex() {
	local_position = VERTEX;
	local_normal = NORMAL;
}

void fragment() {
	HighgroundSurface ground = highground_surface(local_position, local_normal);
	ALBEDO = ground.albedo;
	ROUGHNESS = ground.roughness;
	SPECULAR = ground.specular;
	NORMAL = highground_view_normal(ground.normal, MODEL_MATRIX, VIEW_MATRIX);
}
