// Highground's ground paint, for the terrain's own shader and for yours: see terrain.gdshader.
// Call these from fragment(), with the VERTEX and NORMAL that vertex() received:
//
//   HighgroundSurface highground_surface(position, normal)               the ground as painted
//   HighgroundSurface highground_layer_surface(layer, position, normal)  one layer, wherever it is
//   float highground_layer_weight(layer, position)                       0 to 1, as painted
//   vec3 highground_view_normal(normal, MODEL_MATRIX, VIEW_MATRIX)       for NORMAL
//
// Names that start with an underscore may change.

/** Broad light and dark patches that hide a texture's repeats. 0 turns them off. */
uniform float highground_variation : hint_range(0.0, 2.0) = 1.0;

// The terrain sets the rest.
group_uniforms set_by_the_terrain;
// Not source_color: only some renderers would decode it, and they would blend differently.
uniform sampler2DArray highground_albedo : filter_linear_mipmap_anisotropic, repeat_enable;
uniform sampler2DArray highground_normals : filter_linear_mipmap, repeat_enable;
// Repeats per metre, roughness factor, normal strength, 1 if triplanar.
uniform vec4 highground_layer_settings[16];
// An sRGB multiplier, and the layer's slice in the two arrays.
uniform vec4 highground_layer_colors[16];
uniform int highground_cliff_layer = -1;
uniform sampler2D highground_paint_slots : hint_default_black, filter_nearest, repeat_disable;
uniform sampler2DArray highground_paint : filter_linear, repeat_disable;
uniform int highground_paint_planes = 0;
uniform float highground_paint_tile_texels = 64.0;
uniform float highground_texels_per_metre = 1.0;
group_uniforms;

struct HighgroundSurface {
	vec3 albedo; // Ready for ALBEDO in the renderer in use.
	float roughness;
	vec3 normal; // Unit length, in the terrain's local space.
};

// The part of the ground under one pixel. Derivatives are undefined in branches, so they travel.
struct _HighgroundPixel {
	vec3 position;
	vec3 dx;
	vec3 dy;
	vec3 normal;
};

struct _HighgroundSample {
	vec4 color; // sRGB and roughness.
	vec3 tilt; // What the normal maps add to the normal.
};

// A layer with less weight than this is not sampled.
const float _HIGHGROUND_LEAST_WEIGHT = 0.05;

bool _highground_is_wall(vec3 normal) {
	return normal.y < 0.002;
}

// Where the first plane of weights is in highground_paint. The slice is negative if unpainted.
vec3 _highground_paint_place(vec3 position) {
	float side = highground_paint_tile_texels;
	vec2 texel = position.xz * highground_texels_per_metre;
	vec2 tile = clamp(floor(texel / side), vec2(0.0), vec2(textureSize(highground_paint_slots, 0) - 1));
	vec2 slot = round(texelFetch(highground_paint_slots, ivec2(tile), 0).rg * 255.0);
	vec2 uv = (clamp(texel - tile * side, 0.0, side) + 0.5) / (side + 1.0);
	return vec3(uv, slot.x + 256.0 * slot.y - 1.0);
}

vec4 _highground_plane_weights(vec3 place, int plane) {
	float v = (place.y + float(plane)) / float(highground_paint_planes);
	return textureLod(highground_paint, vec3(place.x, v, place.z), 0.0);
}

// Each axis's share of a triplanar layer. Most pixels get one axis, and so one sample.
vec3 _highground_axis_shares(vec3 normal) {
	vec3 facing = abs(normal);
	vec3 shares = max(facing - 0.75 * max(facing.x, max(facing.y, facing.z)), 0.0);
	return shares / (shares.x + shares.y + shares.z);
}

_HighgroundSample _highground_sample_layer(int layer, _HighgroundPixel pixel) {
	vec4 settings = highground_layer_settings[layer];
	float slice = highground_layer_colors[layer].a;
	bool sideways = settings.w > 0.5 || _highground_is_wall(pixel.normal);
	vec3 shares = sideways ? _highground_axis_shares(pixel.normal) : vec3(0.0, 1.0, 0.0);
	vec2 sides = step(0.0, pixel.normal.xz) * 2.0 - 1.0;
	_HighgroundSample sum = _HighgroundSample(vec4(0.0), vec3(0.0));
	do {
		vec3 axis = shares.y > 0.0 ? vec3(0.0, 1.0, 0.0) : (shares.x > 0.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0));
		float share = dot(shares, axis);
		shares *= 1.0 - axis;
		// The image is upright and unmirrored from outside; from above, its top is north.
		vec3 right = vec3(axis.y + axis.z * sides.y, 0.0, -axis.x * sides.x);
		vec3 down = vec3(0.0, axis.y - 1.0, axis.y);
		vec3 uv = vec3(vec2(dot(pixel.position, right), dot(pixel.position, down)) * settings.x, slice);
		vec2 dx = vec2(dot(pixel.dx, right), dot(pixel.dx, down)) * settings.x;
		vec2 dy = vec2(dot(pixel.dy, right), dot(pixel.dy, down)) * settings.x;
		sum.color += share * textureGrad(highground_albedo, uv, dx, dy);
		if (settings.z != 0.0) {
			vec2 lean = (textureGrad(highground_normals, uv, dx, dy).rg * 255.0 - 128.0) / 127.0;
			lean *= inversesqrt(max(1.0 - dot(lean, lean), 0.04));
			sum.tilt += share * settings.z * (lean.x * right - lean.y * down);
		}
	} while (shares.x + shares.z > 0.0);
	return sum;
}

vec4 _highground_layer_factors(int layer) {
	return vec4(highground_layer_colors[layer].rgb, highground_layer_settings[layer].y);
}

// Brightness stands in for height: stones and tufts reach over a border before joints and shadows.
// It is taken against the texture's mean, so that no layer gains on the whole.
float _highground_prominence(int layer, vec3 color) {
	vec3 mean = textureLod(highground_albedo, vec3(0.5, 0.5, highground_layer_colors[layer].a), 16.0).rgb;
	float excess = dot(color - mean, vec3(1.0)) / (dot(mean, vec3(1.0)) + 0.1);
	return exp2(clamp(excess * 24.0, -3.0, 3.0));
}

// Value noise from -1 to 1. The hash is in integers so that every GPU agrees.
float _highground_noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 t = smoothstep(0.0, 1.0, at - cell);
	uvec2 corner = uvec2(ivec2(cell) + 65536);
	uvec4 hash = (corner.x + uvec4(0u, 1u, 0u, 1u)) * 374761393u + (corner.y + uvec4(0u, 0u, 1u, 1u)) * 668265263u;
	hash = (hash ^ (hash >> uvec4(13u))) * 1274126177u;
	vec4 values = vec4(ivec4(hash >> uvec4(16u))) / 32768.0 - 1.0;
	vec2 across = mix(values.xz, values.yw, t.x);
	return mix(across.x, across.y, t.y);
}

vec3 _highground_patches(vec3 position) {
	// Turned off the axes, so that the noise's grid does not line up with the repeats.
	vec2 at = position.xz + position.y * 0.7;
	float broad = _highground_noise(mat2(vec2(0.031, 0.017), vec2(-0.017, 0.031)) * at);
	float fine = _highground_noise(mat2(vec2(0.08, -0.13), vec2(0.13, 0.08)) * at + broad);
	return 1.0 + highground_variation * (broad * vec3(0.075, 0.045, 0.025) + fine * vec3(0.05, 0.04, 0.03));
}

HighgroundSurface _highground_finish(_HighgroundSample blend, _HighgroundPixel pixel) {
	vec3 albedo = min(blend.color.rgb * _highground_patches(pixel.position), 1.0);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	// Compatibility takes ALBEDO as sRGB and applies this same curve itself.
	albedo *= albedo * (albedo * 0.305306011 + 0.682171111) + 0.012522878;
#endif
	vec3 tilt = blend.tilt - pixel.normal * dot(blend.tilt, pixel.normal);
	return HighgroundSurface(albedo, min(blend.color.a, 1.0), normalize(pixel.normal + tilt));
}

// The painted ground, or its wall, at a point.
HighgroundSurface highground_surface(vec3 position, vec3 normal) {
	_HighgroundPixel pixel = _HighgroundPixel(position, dFdx(position), dFdy(position), normalize(normal));
	vec3 place = _highground_paint_place(position);
	bool cliff = highground_cliff_layer >= 0 && _highground_is_wall(pixel.normal);
	bool painted = !cliff && highground_paint_planes > 0 && place.z >= 0.0;

	_HighgroundSample blend = _HighgroundSample(vec4(0.0), vec3(0.0));
	float total = 0.0;
	float unpainted = 1.0;
	// Backwards, because layer 0 takes what the others leave.
	for (int plane = painted ? highground_paint_planes - 1 : 0; plane >= 0; plane--) {
		vec4 weights = vec4(0.0);
		if (painted) {
			weights = _highground_plane_weights(place, plane);
		}
		unpainted -= dot(weights, vec4(1.0));
		weights.x += plane == 0 ? unpainted : 0.0;
		weights = max(weights - _HIGHGROUND_LEAST_WEIGHT, 0.0);
		while (dot(weights, vec4(1.0)) > 0.0) {
			int channel = weights.x > 0.0 ? 0 : (weights.y > 0.0 ? 1 : (weights.z > 0.0 ? 2 : 3));
			vec4 chosen = vec4(equal(ivec4(channel), ivec4(0, 1, 2, 3)));
			float weight = dot(weights, chosen);
			weights *= 1.0 - chosen;

			int layer = cliff ? highground_cliff_layer : plane * 4 + channel;
			_HighgroundSample one = _highground_sample_layer(layer, pixel);
			float share = weight * weight * weight;
			// Above this weight a layer is alone.
			if (weight < 1.0 - 2.0 * _HIGHGROUND_LEAST_WEIGHT) {
				share *= _highground_prominence(layer, one.color.rgb);
			}
			blend.color += share * one.color * _highground_layer_factors(layer);
			blend.tilt += share * one.tilt;
			total += share;
		}
	}
	return _highground_finish(_HighgroundSample(blend.color / total, blend.tilt / total), pixel);
}

// One layer of the palette at a point, whatever is painted there.
HighgroundSurface highground_layer_surface(int layer, vec3 position, vec3 normal) {
	_HighgroundPixel pixel = _HighgroundPixel(position, dFdx(position), dFdy(position), normalize(normal));
	_HighgroundSample one = _highground_sample_layer(layer, pixel);
	one.color *= _highground_layer_factors(layer);
	return _highground_finish(one, pixel);
}

// A layer's weight at a point, as TileTerrain.get_layer_weights gives it.
float highground_layer_weight(int layer, vec3 position) {
	vec3 place = _highground_paint_place(position);
	float weight = layer == 0 ? 1.0 : 0.0;
	for (int plane = 0; plane < highground_paint_planes && place.z >= 0.0; plane++) {
		vec4 weights = _highground_plane_weights(place, plane);
		weight += dot(weights, vec4(equal(ivec4(layer - plane * 4), ivec4(0, 1, 2, 3))));
		weight -= layer == 0 ? dot(weights, vec4(1.0)) : 0.0;
	}
	return max(weight, 0.0);
}

// Takes a local normal into view space, where NORMAL is.
vec3 highground_view_normal(vec3 normal, mat4 model_matrix, mat4 view_matrix) {
	return normalize((view_matrix * (model_matrix * vec4(normal, 0.0))).xyz);
}
