// The FogOfWarManager's pass: one triangle over the whole screen, which fogs whatever is in the depth buffer.
shader_type spatial;
// It lies on the far plane and is drawn only where something is in front, which spares the sky, sample by sample.
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never, depth_test_inverted;

#include "fog_of_war.gdshaderinc"

uniform sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;

const float MID_GREY = 0.45;
const float OUTLINE_METRES = 0.2;

void vertex() {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	POSITION = vec4(VERTEX.xy, -1.0, 1.0);
#else
	POSITION = vec4(VERTEX.xy, 0.0, 1.0);
#endif
}

float depth_at(vec2 uv) {
	return textureLod(scene_depth, uv, 0.0).r;
}

vec3 to_view(vec2 uv, float depth, mat4 inv_projection) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = depth * 2.0 - 1.0;
#endif
	vec4 view = inv_projection * vec4(uv * 2.0 - 1.0, depth, 1.0);
	return view.xyz / view.w;
}

// How far a pixel's depth is from carrying on the surface on either side of it.
float misfit(vec2 uv, float depth, vec2 stride) {
	float before = depth - 2.0 * depth_at(uv - stride) + depth_at(uv - 2.0 * stride);
	float after = depth - 2.0 * depth_at(uv + stride) + depth_at(uv + 2.0 * stride);
	return min(abs(before), abs(after));
}

// With MSAA, a pixel on an outline may have the sky's depth, or a mean that lies in thin air.
bool is_on_outline(vec2 uv, float depth, vec2 pixel, mat4 inv_projection) {
	if (depth == 0.0) {
		return true;
	}
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return false;
#else
	float worst = max(misfit(uv, depth, vec2(pixel.x, 0.0)), misfit(uv, depth, vec2(0.0, pixel.y)));
	return to_view(uv, depth + worst, inv_projection).z - to_view(uv, depth, inv_projection).z > OUTLINE_METRES;
#endif
}

void fragment() {
	vec2 pixel = 1.0 / VIEWPORT_SIZE;
	vec2 uv = SCREEN_UV;
	float depth = depth_at(uv);

	// Such pixels would be a dotted line round what is hidden, so they take the fog of the nearest thing beside
	// them. Where two outlines cross, that takes a second move.
	for (int move = 0; move < 2 && is_on_outline(uv, depth, pixel, INV_PROJECTION_MATRIX); move++) {
		vec2 centre = uv;
		for (int tap = 0; tap < 9; tap++) {
			vec2 beside = centre + vec2(ivec2(tap % 3, tap / 3) - 1) * pixel;
			float other = depth_at(beside);
			uv = other > depth ? beside : uv;
			depth = max(depth, other);
		}
	}

	vec3 seen = (INV_VIEW_MATRIX * vec4(to_view(uv, depth, INV_PROJECTION_MATRIX), 1.0)).xyz;
	vec4 fog = max(_fog_of_war_of(0, seen), 0.0);

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALBEDO = _fog_of_war_to_output(_fog_of_war_light(fog.rgb));
	ALPHA = fog.a;
#else
	// These blend in linear light. This is the blend that is nearest to one in sRGB, and the same over a mid grey.
	vec3 over_grey = _fog_of_war_light(mix(vec3(MID_GREY), fog.rgb, fog.a));
	vec3 over_black = _fog_of_war_light(fog.rgb * fog.a);
	float grey = _fog_of_war_light(vec3(MID_GREY)).r;
	float through = clamp(dot(over_grey - over_black, vec3(0.3, 0.5, 0.2)) / grey, 0.0, 1.0);
	// A blend can add light to a channel, but cannot take it away.
	through = min(through, min(over_grey.r, min(over_grey.g, over_grey.b)) / grey);
	ALPHA = 1.0 - through;
	ALBEDO = max(over_grey - through * grey, 0.0) / max(ALPHA, 1e-3);
#endif
}
