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

// A layer with less than this part of the strongest one's weight is not sampled.
const float _HIGHGROUND_LEAST_WEIGHT = 0.08;

bool _highground_is_wall(vec3 normal) {
	return normal.y < 0.002;
}

// Column p holds the weights of layers 4p to 4p + 3.
mat4 _highground_weights(vec3 position) {
	float side = highground_paint_tile_texels;
	vec2 texel = position.xz * highground_texels_per_metre;
	vec2 last_tile = vec2(textureSize(highground_paint_slots, 0) - 1);
	vec2 tile = clamp(floor(texel / side), vec2(0.0), last_tile);
	vec2 slot = round(texelFetch(highground_paint_slots, ivec2(tile), 0).rg * 255.0);
	float slice = slot.x + 256.0 * slot.y - 1.0;

	mat4 weights = mat4(0.0);
	if (slice >= 0.0 && highground_paint_planes > 0) {
		vec3 next = vec3(0.0, 1.0 / float(highground_paint_planes), 0.0);
		vec2 uv = (clamp(texel - tile * side, 0.0, side) + 0.5) / (side + 1.0);
		vec3 first = vec3(uv.x, uv.y * next.y, slice);
		weights[0] = textureLod(highground_paint, first, 0.0);
		if (highground_paint_planes > 1) {
			weights[1] = textureLod(highground_paint, first + next, 0.0);
		}
		if (highground_paint_planes > 2) {
			weights[2] = textureLod(highground_paint, first + 2.0 * next, 0.0);
		}
		if (highground_paint_planes > 3) {
			weights[3] = textureLod(highground_paint, first + 3.0 * next, 0.0);
		}
	}
	weights[0].x += max(1.0 - dot(weights[0] + weights[1] + weights[2] + weights[3], vec4(1.0)), 0.0);
	return weights;
}

// A rank is a weight and its layer in one whole number, so that max() finds both.
mat4 _highground_ranks(mat4 weights) {
	vec4 layers = vec4(0.0, 1.0, 2.0, 3.0);
	return mat4(
			floor(weights[0] * 4096.0) * 16.0 + layers,
			floor(weights[1] * 4096.0) * 16.0 + (layers + 4.0),
			floor(weights[2] * 4096.0) * 16.0 + (layers + 8.0),
			floor(weights[3] * 4096.0) * 16.0 + (layers + 12.0));
}

float _highground_rank_below(mat4 ranks, float limit) {
	vec4 best = max(
			max(ranks[0] * step(ranks[0], vec4(limit - 1.0)), ranks[1] * step(ranks[1], vec4(limit - 1.0))),
			max(ranks[2] * step(ranks[2], vec4(limit - 1.0)), ranks[3] * step(ranks[3], vec4(limit - 1.0))));
	return max(max(best.x, best.y), max(best.z, best.w));
}

// Each axis's share of a triplanar layer. Most pixels get one axis, and so one sample.
vec3 _highground_axis_shares(vec3 normal) {
	vec3 facing = abs(normal);
	vec3 shares = max(facing - 0.75 * max(facing.x, max(facing.y, facing.z)), 0.0);
	return shares / (shares.x + shares.y + shares.z);
}

// Adds a share of a layer's image, laid along two axes.
void _highground_project(
		int layer, _HighgroundPixel pixel, vec3 right, vec3 down, float share, inout _HighgroundSample sum) {
	vec4 settings = highground_layer_settings[layer];
	vec2 uv = vec2(dot(pixel.position, right), dot(pixel.position, down)) * settings.x;
	vec2 dx = vec2(dot(pixel.dx, right), dot(pixel.dx, down)) * settings.x;
	vec2 dy = vec2(dot(pixel.dy, right), dot(pixel.dy, down)) * settings.x;
	vec3 place = vec3(uv, highground_layer_colors[layer].a);
	sum.color += share * textureGrad(highground_albedo, place, dx, dy);
	if (settings.z != 0.0) {
		vec2 lean = (textureGrad(highground_normals, place, dx, dy).rg * 255.0 - 128.0) / 127.0;
		lean *= inversesqrt(max(1.0 - dot(lean, lean), 0.04));
		sum.tilt += share * settings.z * (lean.x * right - lean.y * down);
	}
}

// From above, the image's top is north. From a side, it is upright and not mirrored.
_HighgroundSample _highground_sample_layer(int layer, _HighgroundPixel pixel) {
	bool sideways = highground_layer_settings[layer].w > 0.5 || _highground_is_wall(pixel.normal);
	vec3 shares = sideways ? _highground_axis_shares(pixel.normal) : vec3(0.0, 1.0, 0.0);
	_HighgroundSample sum = _HighgroundSample(vec4(0.0), vec3(0.0));
	if (shares.y > 0.0) {
		_highground_project(layer, pixel, vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), shares.y, sum);
	}
	if (shares.x > 0.0) {
		vec3 right = vec3(0.0, 0.0, -sign(pixel.normal.x));
		_highground_project(layer, pixel, right, vec3(0.0, -1.0, 0.0), shares.x, sum);
	}
	if (shares.z > 0.0) {
		vec3 right = vec3(sign(pixel.normal.z), 0.0, 0.0);
		_highground_project(layer, pixel, right, vec3(0.0, -1.0, 0.0), shares.z, sum);
	}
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
	return exp2(clamp(excess * 32.0, -3.0, 3.0));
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
	mat4 ranks = _highground_ranks(_highground_weights(position));
	float strongest = _highground_rank_below(ranks, 1e6);
	float least = strongest * _HIGHGROUND_LEAST_WEIGHT;
	if (highground_cliff_layer >= 0 && _highground_is_wall(pixel.normal)) {
		ranks = mat4(0.0);
		strongest = 65536.0 + float(highground_cliff_layer);
	}

	_HighgroundSample blend = _HighgroundSample(vec4(0.0), vec3(0.0));
	float total = 0.0;
	float rank = strongest;
	// Not do-while: Mesa's software Vulkan driver then leaves black specks.
	while (rank > least) {
		int layer = int(rank) & 15;
		_HighgroundSample one = _highground_sample_layer(layer, pixel);
		float lead = (rank - least) / strongest;
		float share = lead * lead * lead;
		rank = _highground_rank_below(ranks, rank);
		if (rank > least || total > 0.0) {
			share *= _highground_prominence(layer, one.color.rgb);
		}
		blend.color += share * one.color * _highground_layer_factors(layer);
		blend.tilt += share * one.tilt;
		total += share;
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
	return _highground_weights(position)[layer / 4][layer % 4];
}

// Takes a local normal into view space, where NORMAL is.
vec3 highground_view_normal(vec3 normal, mat4 model_matrix, mat4 view_matrix) {
	return normalize((view_matrix * (model_matrix * vec4(normal, 0.0))).xyz);
}
