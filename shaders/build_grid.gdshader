// Highground's build grid and footprint preview.
//
// The mesh is the ground's own, in the terrain's local metres. UV counts build cells, and COLOR is white where
// nothing can be built.
shader_type spatial;
render_mode unshaded, depth_draw_never, shadows_disabled;

#include "fog_of_war.gdshaderinc"

uniform vec4 allowed_color : source_color = vec4(0.0);
uniform vec4 refused_color : source_color = vec4(0.0);
uniform vec4 line_color : source_color = vec4(0.0);
uniform vec4 build_line_color : source_color = vec4(0.0);
uniform float subdivisions = 1.0;
// Along the inside of a rectangle of this many build cells.
uniform vec4 outline_color : source_color = vec4(0.0);
uniform vec2 outline_size = vec2(0.0);
// A circle's local X, Z and radius. With no radius nothing fades.
uniform vec3 fade = vec3(0.0);

varying vec2 from_centre;
varying vec3 seen_at;

void vertex() {
	from_centre = VERTEX.xz - fade.xy;
	seen_at = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	// It is moved along the line of sight, so it covers the same pixels as the ground but wins the depth test.
	// The last term keeps ahead of a 24-bit depth buffer's steps, which grow with the distance squared.
	bool is_orthogonal = PROJECTION_MATRIX[3][3] != 0.0;
	float depth = abs(seen_at.z);
	float share = 0.001 + min(depth * 5e-6, 0.02);
	vec3 pulled = is_orthogonal ? seen_at + vec3(0.0, 0.0, 0.02) : seen_at * (1.0 - share);
	POSITION = PROJECTION_MATRIX * vec4(pulled, 1.0);
}

// How much of a pixel the lines at whole numbers cover. They fade out before they are dense enough to shimmer.
float lines(vec2 at, vec2 per_pixel, float pixels) {
	vec2 away = abs(fract(at + 0.5) - 0.5) / per_pixel;
	vec2 cover = clamp(0.5 * pixels + 0.5 - away, 0.0, 1.0) * (1.0 - smoothstep(0.12, 0.4, per_pixel));
	return max(cover.x, cover.y);
}

// `below` is premultiplied, as the result is.
vec4 over(vec4 below, vec4 color, float cover) {
	return mix(below, vec4(color.rgb, 1.0), color.a * cover);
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
	float alpha = color.a * (fade.z > 0.0 ? 1.0 - smoothstep(0.65 * fade.z, fade.z, length(from_centre)) : 1.0);
	fog_of_war_unshaded(fog_of_war_at(seen_at, INV_VIEW_MATRIX, CAMERA_VISIBLE_LAYERS), albedo, alpha);
	ALBEDO = albedo;
	ALPHA = alpha;
}
