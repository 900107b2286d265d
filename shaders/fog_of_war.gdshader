// The FogOfWarManager's pass: one triangle over the whole screen, which fogs whatever is in the depth buffer.
shader_type spatial;
// It lies on the far plane and is drawn only where something is in front, which spares the sky, sample by sample.
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_never, depth_test_inverted;

#include "fog_of_war.gdshaderinc"

uniform sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;

const float MID_GREY = 0.45;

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

void fragment() {
	vec2 pixel = 1.0 / VIEWPORT_SIZE;
	vec2 uv = SCREEN_UV;
	float depth = depth_at(uv);

	// With MSAA, a pixel on an outline may have the sky's depth, or a mean that lies in thin air.
	// Either would draw a dotted line round what is hidden, so it takes the fog of the nearest thing beside it.
	bool is_on_outline = depth == 0.0;
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	float worst = max(misfit(uv, depth, vec2(pixel.x, 0.0)), misfit(uv, depth, vec2(0.0, pixel.y)));
	float metres = to_view(uv, depth + worst, INV_PROJECTION_MATRIX).z - to_view(uv, depth, INV_PROJECTION_MATRIX).z;
	is_on_outline = is_on_outline || metres > 0.2;
#endif
	if (is_on_outline) {
		for (int tap = 0; tap < 9; tap++) {
			vec2 beside = SCREEN_UV + vec2(ivec2(tap % 3, tap / 3) - 1) * pixel;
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
	ALPHA = 1.0 - through;
	ALBEDO = max(over_grey - through * grey, 0.0) / max(ALPHA, 1e-3);
#endif
}
