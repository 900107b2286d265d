// Highground's build grid and footprint preview.
//
// The mesh is the ground's own, in metres along the terrain's axes. UV counts build cells, and COLOR is white where
// nothing can be built.
shader_type spatial;
render_mode unshaded, depth_draw_never, shadows_disabled;

#include "drape.gdshaderinc"
#include "fog_of_war.gdshaderinc"

uniform vec4 allowed_color : source_color = vec4(0.0);
uniform vec4 refused_color : source_color = vec4(0.0);
uniform vec4 line_color : source_color = vec4(0.0);
uniform vec4 build_line_color : source_color = vec4(0.0);
uniform float subdivisions = 1.0;
// Along the inside of a rectangle of this many build cells.
uniform vec4 outline_color : source_color = vec4(0.0);
uniform vec2 outline_size = vec2(0.0);
// A circle's global X, Z and radius. With no radius nothing fades.
uniform vec3 fade = vec3(0.0);

varying vec2 from_centre;
varying vec3 seen_at;

void vertex() {
	from_centre = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz - fade.xy;
	seen_at = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	POSITION = over_the_ground(seen_at, PROJECTION_MATRIX);
}

void fragment() {
	vec2 per_pixel = max(sqrt(dFdx(UV) * dFdx(UV) + dFdy(UV) * dFdy(UV)), 1e-6);
	float line = lines(UV / subdivisions, per_pixel / subdivisions, 1.3);
	vec2 inside = min(UV, outline_size - UV) / per_pixel;

	vec4 color = over(vec4(0.0), COLOR.r > 0.5 ? refused_color : allowed_color, 1.0);
	color = over(color, build_line_color, subdivisions > 1.0 ? lines(UV, per_pixel, 1.0) * (1.0 - line) : 0.0);
	color = over(color, line_color, line);
	color = over(color, outline_color, clamp(3.0 - min(inside.x, inside.y), 0.0, 1.0));

	vec3 albedo = color.rgb / max(color.a, 1e-4);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	// These blend in linear light, where a bright colour covers more than it does in sRGB.
	color.a = pow(color.a, 1.0 + 0.45 * smoothstep(0.6, 1.0, max(albedo.r, max(albedo.g, albedo.b))));
#endif
	float alpha = color.a * (fade.z > 0.0 ? 1.0 - smoothstep(0.65 * fade.z, fade.z, length(from_centre)) : 1.0);
	fog_of_war_unshaded(fog_of_war_at(seen_at, INV_VIEW_MATRIX, CAMERA_VISIBLE_LAYERS), albedo, alpha);
	ALBEDO = albedo;
	ALPHA = alpha;
}
