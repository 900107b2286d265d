shader_type spatial;

uniform float level_height = 2.0;

void fragment() {
	ALBEDO = vec3(0.1, 0.35, 0.5);
	ALPHA = 0.7;
}
