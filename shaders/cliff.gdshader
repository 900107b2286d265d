// The rock of a CliffStyle. UV2 is how far up the face a point is, and how far it juts out.
shader_type spatial;
render_mode diffuse_burley;

#include "terrain.gdshaderinc"

uniform int layer = -1;
uniform vec4 color : source_color = vec4(1.0);
uniform float strata : hint_range(0.0, 1.0) = 0.5;
uniform float uv_scale = 1.0;

varying vec3 local_position;
varying vec3 local_normal;

void vertex() {
	local_position = VERTEX;
	local_normal = NORMAL;
}

void fragment() {
	vec3 smooth_normal = normalize(local_normal);
	vec3 facet = normalize(cross(dFdx(local_position), dFdy(local_position)));
	facet *= sign(dot(facet, smooth_normal));
	vec3 normal = normalize(mix(smooth_normal, facet, 0.75));

	// A level normal makes the ground's shader treat it as a wall.
	vec3 level = normalize(vec3(smooth_normal.x + 1e-4, 0.0, smooth_normal.z));
	vec3 grain = local_position * uv_scale;
	HighgroundSurface rock;
	if (layer < 0 && highground_cliff_layer < 0) {
		rock = highground_surface(local_position, level);
	} else {
		rock = highground_layer_surface(layer < 0 ? highground_cliff_layer : layer, grain, level);
	}

	float sway = _highground_noise(grain.xz * 0.25);
	float band = _highground_noise(vec2(grain.y * 2.6 + sway * 0.9, 3.5));
	vec3 shade = 1.0 + strata * band * vec3(0.42, 0.36, 0.28);
	// Clefts and the foot get less sky, and ledges are bleached.
	shade *= mix(0.55, 1.25, clamp(UV2.y, 0.0, 1.0)) * mix(0.72, 1.1, smoothstep(0.0, 0.55, UV2.x));
	shade *= 1.0 + 0.35 * normal.y;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	shade = pow(shade, vec3(1.0 / 2.2));
#endif

	ALBEDO = min(rock.albedo * color.rgb * shade, 1.0);
	ROUGHNESS = rock.roughness;
	NORMAL = highground_view_normal(normal + 0.6 * (rock.normal - level), MODEL_MATRIX, VIEW_MATRIX);
}
