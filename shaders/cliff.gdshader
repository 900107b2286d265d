// The rock of a CliffStyle. UV2.x is how far up the face a point is, from 0 to 1 and on to 2 across the
// rim. UV2.y is how far it juts out.
shader_type spatial;
render_mode diffuse_burley;

#include "terrain.gdshaderinc"

uniform int style_layer = -1;
uniform vec4 style_color : source_color = vec4(1.0);
uniform float style_strata : hint_range(0.0, 1.0) = 0.5;
uniform float style_uv_scale = 1.0;

varying vec3 local_position;
varying vec3 local_normal;
#ifdef HIGHGROUND_FADES
// The terrain sinks dressing to fade it, which works with any material. The rock stays put, and dissolves instead.
uniform float style_hiding_depth = 0.0;
varying flat float absence;
#endif

void vertex() {
	local_position = VERTEX;
	local_normal = NORMAL;
#ifdef HIGHGROUND_FADES
	absence = round(dot(highground_anchor_rows[2], MODEL_MATRIX[3]) * 64.0) / 64.0;
	VERTEX.y += absence * style_hiding_depth;
#endif
}

void fragment() {
	vec3 smooth_normal = normalize(local_normal);
	vec3 facet = normalize(cross(dFdx(local_position), dFdy(local_position)));
	facet *= sign(dot(facet, smooth_normal));
	vec3 normal = normalize(mix(smooth_normal, facet, 0.75));

	// One projection for each facet, so that its seams fall on creases. A level normal reads as a wall.
	vec3 side = normalize(vec3(facet.x + 1e-4, 0.0, facet.z));
	vec3 plane = facet.y > 0.7 ? vec3(0.0, 1.0, 0.0) : side;
	_HighgroundPixel scaled = _highground_pixel(local_position * style_uv_scale, plane, MODEL_MATRIX);
	scaled.anchor_metres *= style_uv_scale;
	vec3 grain = _highground_local(scaled);
	int rock_layer = style_layer < 0 ? highground_cliff_layer : style_layer;
	HighgroundSurface ground = highground_surface(local_position, rock_layer < 0 ? plane : vec3(0.0, 1.0, 0.0));
	HighgroundSurface rock = ground;
	if (rock_layer >= 0) {
		rock = _highground_layer_surface(rock_layer, scaled);
	}

	float sway = _highground_noise(grain.xz * 0.25);
	float band = _highground_noise(vec2(grain.y * 2.6 + sway * 0.9, 3.5));
	vec3 shade = 1.0 + style_strata * band * vec3(0.5, 0.44, 0.36) * step(UV2.x, 1.0);
	// Clefts and the foot get less sky, and ledges are bleached.
	shade *= mix(0.45, 1.55, clamp(UV2.y, 0.0, 1.0)) * mix(0.7, 1.15, smoothstep(0.0, 0.6, UV2.x));
	shade *= vec3(1.0, 0.92, 0.8) * (1.0 + 0.15 * normal.y);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	shade = pow(shade, vec3(1.0 / 2.2));
#endif

	// The ground grows over the back of the rim, and a little way up the foot.
	vec2 spot = grain.xz + grain.y * 0.6;
	float tufts = 0.65 * _highground_noise(spot * 1.7) + 0.35 * _highground_noise(spot * 6.0);
	float growth = smoothstep(1.55, 1.67, UV2.x + 0.7 * tufts * smoothstep(0.8, 1.2, UV2.x));
	growth = max(growth, 1.0 - smoothstep(0.02, 0.07, UV2.x + 0.12 * tufts));

	vec3 rock_normal = normal + 0.6 * (rock.normal - plane);
	ALBEDO = mix(min(rock.albedo * style_color.rgb * shade, 1.0), ground.albedo, growth);
	ROUGHNESS = mix(rock.roughness, ground.roughness, growth);
	NORMAL = highground_view_normal(mix(rock_normal, ground.normal, growth * 0.8), MODEL_MATRIX, VIEW_MATRIX);
#ifdef HIGHGROUND_FADES
	// Jorge Jimenez's interleaved gradient noise.
	if (fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715)))) < absence) {
		discard;
	}
#endif
}
