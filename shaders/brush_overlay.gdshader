// What Highground's brush shows of the cells.
//
// The mesh is the ground's own, and UV counts cells. COLOR's red is 1 on a blocked cell, its green 1 on one with a
// ramp flag, and its blue counts quarters: 0 for no ramp, then up to the north, east, south and west.
shader_type spatial;
render_mode unshaded, depth_draw_never, shadows_disabled, fog_disabled;

#include "drape.gdshaderinc"

const vec4 LINE = vec4(1.0, 1.0, 1.0, 0.35);
const vec4 BRUSHED = vec4(1.0, 1.0, 1.0, 0.3);
const vec4 BLOCKED = vec4(0.9, 0.04, 0.03, 0.33);
const vec4 RAMP = vec4(0.03, 0.35, 1.0, 0.55);
const vec4 IDLE = vec4(1.0, 0.45, 0.0, 0.95);

// The cell that the brush is on.
uniform vec2 pointer = vec2(0.0);
// These are in cells. Below 0 nothing is shown.
uniform float line_reach = -1.0;
uniform float radius = -1.0;
uniform bool is_square = false;

void vertex() {
	POSITION = over_the_ground((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, PROJECTION_MATRIX);
}

// How much of a pixel a stroke covers, `away` from its middle.
float stroke(float away, float half_width, float pixel) {
	return clamp((half_width - abs(away)) / pixel + 0.5, 0.0, 1.0);
}

void fragment() {
	vec2 per_pixel = max(sqrt(dFdx(UV) * dFdx(UV) + dFdy(UV) * dFdy(UV)), 1e-6);
	float pixel = max(per_pixel.x, per_pixel.y);
	vec2 within = fract(UV) - 0.5;
	vec2 away = abs(floor(UV) - pointer);
	vec4 color = vec4(0.0);

	float quarters = round(COLOR.b * 4.0);
	if (quarters > 0.5) {
		float turn = (quarters - 1.0) * PI / 2.0;
		vec2 uphill = vec2(sin(turn), -cos(turn));
		float along = dot(within, uphill);
		float across = abs(dot(within, vec2(-uphill.y, uphill.x)));
		float arrow = stroke(along + across - 0.17, 0.11, pixel) * stroke(across, 0.32, pixel);
		color = over(over(color, RAMP, 1.0), vec4(1.0), arrow);
	} else if (COLOR.g > 0.5) {
		color = over(color, IDLE, stroke(length(within) - 0.25, 0.07, pixel));
	}
	if (COLOR.r > 0.5) {
		// The stripes tell it from red ground.
		color = over(color, BLOCKED, 1.0);
		color = over(color, BLOCKED, stroke(fract(2.0 * (UV.x + UV.y)) - 0.5, 0.2, 3.0 * pixel));
	}
	color = over(color, BRUSHED, float((is_square ? max(away.x, away.y) : length(away)) <= radius));
	float nearness = 1.0 - smoothstep(0.65, 1.0, distance(UV, pointer + 0.5) / max(line_reach, 1e-3));
	color = over(color, LINE, lines(UV, per_pixel, 1.2) * nearness);

	ALBEDO = color.rgb / max(color.a, 1e-4);
	ALPHA = color.a;
}
