// What Highground's brush shows of the cells.
//
// The mesh is the ground's own, and UV counts cells. COLOR's red is 1 on a blocked cell, its green 1 on one with a
// ramp flag, and its blue counts quarters: 0 for no ramp, then up to the north, east, south and west.
// Its alpha counts 255ths, as an index into SHADES.
shader_type spatial;
render_mode unshaded, depth_draw_never, shadows_disabled, fog_disabled;

#include "drape.gdshaderinc"

const vec4 LINE = vec4(1.0, 1.0, 1.0, 0.35);
const vec4 BRUSHED = vec4(1.0, 1.0, 1.0, 0.3);
const vec4 BLOCKED = vec4(0.9, 0.04, 0.03, 0.33);
const vec4 RAMP = vec4(0.03, 0.35, 1.0, 0.55);
const vec4 IDLE = vec4(1.0, 0.45, 0.0, 0.95);
// None, allowed, forbidden, cut off, a barrier, and then the levels from 0.
const vec4 SHADES[13] = {
	vec4(0.0),
	vec4(0.05, 0.8, 0.25, 0.22),
	vec4(0.95, 0.04, 0.03, 0.55),
	vec4(1.0, 0.03, 0.75, 0.55),
	vec4(0.0, 0.0, 0.0, 0.55),
	vec4(0.1, 0.75, 0.15, 0.45),
	vec4(1.0, 0.85, 0.05, 0.45),
	vec4(1.0, 0.3, 0.02, 0.45),
	vec4(0.9, 0.03, 0.2, 0.45),
	vec4(0.95, 0.5, 0.9, 0.45),
	vec4(0.35, 0.08, 0.9, 0.45),
	vec4(0.02, 0.15, 1.0, 0.45),
	vec4(0.02, 0.75, 0.9, 0.45)
};

// The cell that the brush is on.
uniform vec2 pointer = vec2(0.0);
// These are in cells. Below 0 nothing is shown.
uniform float line_reach = -1.0;
uniform float radius = -1.0;
// A circle, a square or a diamond.
uniform int shape = 0;
uniform bool has_grid = false;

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
	vec4 color = over(vec4(0.0), SHADES[clamp(int(round(COLOR.a * 255.0)), 0, 12)], 1.0);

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
	float out_from_brush = shape == 0 ? length(away) : shape == 1 ? max(away.x, away.y) : away.x + away.y;
	color = over(color, BRUSHED, float(out_from_brush <= radius));
	float nearness = 1.0 - smoothstep(0.65, 1.0, distance(UV, pointer + 0.5) / max(line_reach, 1e-3));
	color = over(color, LINE, lines(UV, per_pixel, 1.2) * max(nearness, float(has_grid)));

	ALBEDO = color.rgb / max(color.a, 1e-4);
	ALPHA = color.a;
}
