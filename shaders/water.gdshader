// Highground's water. To tune it, put it in a ShaderMaterial as the terrain's water_material.
//
// The mesh has a quad for each cell. UV is the terrain's local metres, and UV2 runs from 0 to 1 across the
// cell. COLOR is the depth at its north-west, north-east, south-west and south-east corners: 1 is two
// levels, and only a dry corner has 0.
shader_type spatial;
render_mode diffuse_burley;

#include "fog_of_war.gdshaderinc"

group_uniforms colors;
/** Over a shallow bed. Its alpha is how much of the bed it hides. */
uniform vec4 shallow_color : source_color = vec4(0.1, 0.53, 0.56, 0.68);
/** Over a deep bed. */
uniform vec4 deep_color : source_color = vec4(0.07, 0.26, 0.42, 0.97);
uniform float roughness : hint_range(0.0, 1.0) = 0.12;

group_uniforms foam;
/** With an alpha of 0 there is no foam. */
uniform vec4 foam_color : source_color = vec4(0.88, 0.94, 0.95, 0.9);
/** How far the foam reaches from the shore. At 1 that is half a cell from a wall. */
uniform float foam_reach : hint_range(0.0, 1.0) = 1.0;

group_uniforms ripples;
/** The metres from one large ripple to the next. */
uniform float ripple_size : hint_range(0.1, 16.0) = 1.3;
/** At 0 the ripples and the foam stand still. */
uniform float ripple_speed : hint_range(0.0, 4.0) = 1.0;
uniform float ripple_strength : hint_range(0.0, 2.0) = 1.0;
/** Sparkles on the crests, which show wherever the sun is. */
uniform float glints : hint_range(0.0, 1.0) = 0.7;

group_uniforms set_by_the_terrain;
uniform float level_height = 2.0;
group_uniforms;

uniform sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;

// In levels.
const float SHALLOW = 0.3;
const float DEEP = 1.3;

// Colours are mixed in sRGB, so that the renderers agree. Compatibility has them so, and takes ALBEDO so.
vec4 to_srgb(vec4 color) {
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	color.rgb = max(1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055, 0.0);
#endif
	return color;
}

vec3 to_albedo(vec3 color) {
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	color *= color * (color * 0.305306011 + 0.682171111) + 0.012522878;
#endif
	return color;
}

// Gradient noise of about -1 to 1 in z, and its slope in x and y.
vec3 noise(vec2 at) {
	vec2 cell = floor(at);
	uvec2 corner = uvec2(ivec2(cell) + 65536);
	uvec4 hash = (corner.x + uvec4(0u, 1u, 0u, 1u)) * 374761393u + (corner.y + uvec4(0u, 0u, 1u, 1u)) * 668265263u;
	hash = (hash ^ (hash >> uvec4(13u))) * 1274126177u;
	vec4 lean_x = vec4(ivec4(hash >> uvec4(24u))) / 64.0 - 2.0;
	vec4 lean_y = vec4(ivec4(hash >> uvec4(16u)) & ivec4(255)) / 64.0 - 2.0;
	vec2 t = at - cell;
	vec4 values = lean_x * (t.x - vec4(0.0, 1.0, 0.0, 1.0)) + lean_y * (t.y - vec4(0.0, 0.0, 1.0, 1.0));
	vec2 ease = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
	vec2 ease_slope = 30.0 * t * t * (t - 1.0) * (t - 1.0);
	vec4 across = vec2(1.0 - ease.x, ease.x).xyxy;
	vec4 down = vec2(1.0 - ease.y, ease.y).xxyy;
	vec2 slope = vec2(dot(values * down, vec4(-1.0, 1.0, -1.0, 1.0)), dot(values * across, vec4(-1.0, -1.0, 1.0, 1.0)));
	vec4 shares = across * down;
	return vec3(slope * ease_slope + vec2(dot(lean_x, shares), dot(lean_y, shares)), dot(values, shares));
}

// Noise with crests that lie across `way`, and run along it. It dies down before it is as fine as a pixel.
vec3 wave(vec2 at, vec2 way, float travelled, float pixel) {
	vec2 crest = 0.55 * vec2(-way.y, way.x);
	vec3 value = noise(vec2(dot(at, way) - travelled, dot(at, crest)));
	float kept = 1.0 - smoothstep(0.2, 0.6, pixel * length(way));
	return kept * vec3((value.x * way + value.y * crest) / length(way), value.z);
}

float between_corners(vec4 corners, vec2 within) {
	vec2 rows = mix(corners.xz, corners.yw, within.x);
	return mix(rows.x, rows.y, within.y);
}

void fragment() {
	float time = TIME * ripple_speed;
	vec2 at = UV / ripple_size;
	float pixel = max(length(dFdx(at)), length(dFdy(at)));
	vec3 swell = wave(at, vec2(0.1, 0.3), 0.09 * time, pixel);
	vec3 large = wave(at + 0.25 * swell.xy, vec2(0.45, 0.9), 0.24 * time, pixel);
	vec3 small = wave(at + 0.08 * large.xy, vec2(-1.1, 1.8), 0.4 * time, pixel);
	vec3 fine = wave(at + 0.04 * small.xy, vec2(2.6, 4.1), -0.5 * time, pixel);
	vec3 specks = wave(at + 0.03 * fine.xy, vec2(-1.5, 7.5), 0.9 * time, 0.6 * pixel);
	vec2 slope = ripple_strength * (0.02 * swell.xy + 0.045 * large.xy + 0.04 * small.xy + 0.025 * fine.xy);

	// How many levels under the surface the thing behind this pixel is: the bed, a beach or a wading unit.
	float behind = textureLod(scene_depth, SCREEN_UV, 0.0).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	behind = behind * 2.0 - 1.0;
#endif
	vec4 seen = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, behind, 1.0);
	float sunk = abs(dot(VERTEX - seen.xyz / seen.w, NORMAL)) / level_height;

	// The colour follows the mesh's depth instead, which fades from shallow to deep where the bed has a step.
	vec2 within = clamp(UV2, 0.0, 1.0);
	float depth = 2.0 * between_corners(COLOR, within);
	float deepness = smoothstep(0.0, DEEP, depth * (1.0 + 0.1 * large.z));
	vec4 water = mix(to_srgb(shallow_color), to_srgb(deep_color), deepness);
	water.a *= mix(0.35, 1.0, smoothstep(0.0, SHALLOW, sunk));
	// What hides the step in the bed must be nearly opaque half way down it.
	water.a = mix(water.a, deep_color.a, smoothstep(SHALLOW, DEEP - 0.5, min(depth, 4.0 * sunk)) * 0.8);
	float facing = abs(dot(NORMAL, VIEW));
	water.a = mix(water.a, 1.0, pow(max(1.0 - facing, 0.0), 4.0));
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	// These blend in linear light, where the same alpha would let more of a bright bed through.
	water.a = 1.0 - pow(max(1.0 - water.a, 0.0), 1.6);
#endif

	// The sun's highlight shows only from one side, so the ripples are in the colour too.
	float crests = large.z + 0.6 * small.z;
	float lines = 1.0 - smoothstep(0.0, 0.16, abs(crests + 0.15 * fine.z - 0.3));
	water.rgb *= 1.0 + 1.1 * slope.y + ripple_strength * 0.05 * swell.z;
	water.rgb += ripple_strength * lines * vec3(0.06, 0.075, 0.075) * (1.0 - 0.4 * deepness) * (0.7 + swell.z);
	float glint = glints * smoothstep(0.45, 0.7, specks.z) * smoothstep(0.15, 0.6, crests + 0.3 * fine.z);

	// 0 at the shore, and 1 in open water. A wall stands half way to a dry corner, and its rock further out.
	float wetness = between_corners(step(0.001, COLOR), within);
	float open = min((wetness - 0.72) / 0.28, sunk / (0.6 * SHALLOW)) / max(foam_reach, 0.001);
	float ragged = 0.1 * small.z + 0.12 * fine.z + 0.1 * specks.z;
	float soft = 0.14 + pixel;
	float rim = 1.0 - smoothstep(-soft, soft, open - 0.48 + ragged - 0.07 * sin(1.3 * time + 4.0 * swell.z));
	float surf = smoothstep(0.55 - soft, 0.95, sin(9.0 * (open + ragged) + 1.3 * time + 4.0 * swell.z));
	float foam = max(rim * (0.85 + 0.2 * specks.z), 0.6 * surf * smoothstep(-0.5, 0.2, large.z + specks.z)) * (1.0 - smoothstep(0.7, 1.0, open));
	foam = max(min(foam, 1.0) * foam_color.a * step(0.001, foam_reach), glint);

	ALPHA = mix(water.a, 1.0, foam);
	ALBEDO = to_albedo(mix(max(water.rgb, 0.0), to_srgb(foam_color).rgb, foam / max(ALPHA, 0.001)));
	ROUGHNESS = mix(roughness, 0.8, foam);
	SPECULAR = 0.2;
	NORMAL = normalize((VIEW_MATRIX * (MODEL_MATRIX * vec4(-slope.x, 1.0, -slope.y, 0.0))).xyz);
	fog_of_war_lit(fog_of_war_at(VERTEX, INV_VIEW_MATRIX, CAMERA_VISIBLE_LAYERS), ALBEDO, ALPHA, EMISSION, SPECULAR);
}
