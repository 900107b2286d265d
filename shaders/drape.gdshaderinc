// What Highground's shaders for meshes that lie on the ground have in common.

// A vertex is moved along the line of sight, so it covers the same pixels as the ground but wins the depth test.
vec4 over_the_ground(vec3 seen_at, mat4 projection) {
	bool is_orthogonal = projection[3][3] != 0.0;
	// The last term keeps ahead of a 24-bit depth buffer's steps, which grow with the distance squared.
	float share = 0.001 + min(abs(seen_at.z) * 5e-6, 0.02);
	vec3 pulled = is_orthogonal ? seen_at + vec3(0.0, 0.0, 0.02) : seen_at * (1.0 - share);
	return projection * vec4(pulled, 1.0);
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
