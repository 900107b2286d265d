shader_type spatial;
render_mode diffuse_burley;

#include "cliff.gdshaderinc"

varying vec3 local_position;
varying vec3 local_normal;
#ifdef HIGHGROUND_FADES
// The terrain sinks dressing to fade it, which works with any material. The rock stays put, and dissolves instead.
group_uniforms set_by_the_terrain;
uniform float highground_style_hiding_depth = 0.0;
group_uniforms;
varying flat float absence;
#endif

void vertex() {
	local_position = VERTEX;
	local_normal = NORMAL;
#ifdef HIGHGROUND_FADES
	absence = round(dot(highground_anchor_rows[2], MODEL_MATRIX[3]) * 64.0) / 64.0;
	VERTEX.y += absence * highground_style_hiding_depth;
#endif
}

void fragment() {
	HighgroundSurface rock = highground_rock_surface(local_position, local_normal, UV2);
	ALBEDO = rock.albedo;
	ROUGHNESS = rock.roughness;
	SPECULAR = rock.specular;
	NORMAL = highground_view_normal(rock.normal, MODEL_MATRIX, VIEW_MATRIX);
#ifdef HIGHGROUND_FADES
	// Jorge Jimenez's interleaved gradient noise.
	if (fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715)))) < absence) {
		discard;
	}
#endif
}
