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
// Ground tiles, as in Coats: a byte for each of a cell's coats, with its layer above its mask of corners.
uniform sampler2D highground_coat_slots : hint_default_black, filter_nearest, repeat_disable;
uniform sampler2DArray highground_coats : filter_nearest, repeat_disable;
uniform int highground_coat_planes = 0;
uniform float highground_coat_tile_cells = 64.0;
uniform float highground_cells_per_metre = 1.0;
// The sheets' pieces, premultiplied, and each layer's first piece and number of them.
uniform sampler2DArray highground_pieces : filter_linear_mipmap_anisotropic, repeat_disable;
uniform vec2 highground_layer_pieces[16];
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

struct _HighgroundCover {
	mat4 weights; // Column p holds those of layers 4p to 4p + 3.
	vec4 sheets; // sRGB and roughness, times the sheets' weight.
	float sheet_weight;
};

const int _HIGHGROUND_FULL = 15;
// A layer with less than this part of the strongest one's weight is not sampled.
const float _HIGHGROUND_LEAST_WEIGHT = 0.08;

bool _highground_is_wall(vec3 normal) {
	return normal.y < 0.002;
}

// 16 bits for each corner of a cell. They are in integers so that every GPU agrees.
ivec4 _highground_hashes(vec2 cell) {
	uvec2 corner = uvec2(ivec2(cell) + 65536);
	uvec4 hash = (corner.x + uvec4(0u, 1u, 0u, 1u)) * 374761393u + (corner.y + uvec4(0u, 0u, 1u, 1u)) * 668265263u;
	return ivec4(((hash ^ (hash >> uvec4(13u))) * 1274126177u) >> uvec4(16u));
}

// Value noise from -1 to 1.
float _highground_noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 t = smoothstep(0.0, 1.0, at - cell);
	vec4 values = vec4(_highground_hashes(cell)) / 32768.0 - 1.0;
	vec2 across = mix(values.xz, values.yw, t.x);
	return mix(across.x, across.y, t.y);
}

// A texel's place in its slice of a paged texture, and that slice, or -1 if it has none.
vec3 _highground_find(sampler2D slots, vec2 texel, float side) {
	vec2 tile = clamp(floor(texel / side), vec2(0.0), vec2(textureSize(slots, 0) - 1));
	vec2 slot = round(texelFetch(slots, ivec2(tile), 0).rg * 255.0);
	return vec3(clamp(texel - tile * side, 0.0, side), slot.x + 256.0 * slot.y - 1.0);
}

// Plane 0 is a cell's coats, and plane 1 its chosen variation plus 1.
ivec4 _highground_cell_bytes(vec2 cell, int plane) {
	ivec4 bytes = ivec4(0);
	if (plane < highground_coat_planes) {
		ivec3 place = ivec3(_highground_find(highground_coat_slots, cell, highground_coat_tile_cells));
		place.y += plane * (int(highground_coat_tile_cells) + 1);
		if (place.z >= 0) {
			bytes = ivec4(round(texelFetch(highground_coats, place, 0) * 255.0));
		}
	}
	return bytes;
}

bool _highground_has_sheet(int layer) {
	return highground_layer_pieces[layer].y > 0.0;
}

// The slice of the piece that a cell shows.
float _highground_piece(int layer, int mask, vec2 cell) {
	vec2 pieces = highground_layer_pieces[layer];
	int piece = mask;
	if (mask == _HIGHGROUND_FULL) {
		int chosen = _highground_cell_bytes(cell, 1).x;
		int chance = _highground_hashes(cell).x >> 8;
		int variation = chosen > 0 ? chosen - 1 : (chance * chance) >> 12;
		piece = pieces.y > 16.0 ? 16 + variation : _HIGHGROUND_FULL * (variation & 1);
	}
	return pieces.x + float(piece);
}

vec4 _highground_layer_factors(int layer) {
	return vec4(highground_layer_colors[layer].rgb, highground_layer_settings[layer].y);
}

// The shares of a cell's corners between which a coat fades in. As a pixel's `size` in cells grows, the
// fade widens and the noise dies down, so that distant edges do not shimmer.
vec2 _highground_edge(vec2 at, float size) {
	vec3 noise = vec3(
			_highground_noise(mat2(vec2(0.9, 0.5), vec2(-0.5, 0.9)) * at),
			_highground_noise(mat2(vec2(1.3, -2.4), vec2(2.4, 1.3)) * at),
			_highground_noise(mat2(vec2(6.1, 3.7), vec2(-3.7, 6.1)) * at));
	vec3 kept = 1.0 - smoothstep(0.3, 1.0, size * vec3(1.0, 2.7, 7.1));
	float edge = 0.45 + dot(noise * kept, vec3(0.19, 0.1, 0.06));
	float fade = max(0.09, 2.0 * size);
	return clamp(vec2(edge - fade, edge + fade), 0.0, 1.0);
}

// The ground tiles over layer 0. Without sheets, and for a pixel of no size, this is Coats::weights.
_HighgroundCover _highground_tiles(_HighgroundPixel pixel, bool with_sheets) {
	_HighgroundCover tiles = _HighgroundCover(mat4(0.0), vec4(0.0), 0.0);
	vec2 at = max(pixel.position.xz * highground_cells_per_metre, 0.0);
	vec2 cell = floor(at);
	ivec4 coats = _highground_cell_bytes(cell, 0);
	float uncovered = 1.0;
	if (coats.x != 0) {
		vec2 within = at - cell;
		vec2 dx = pixel.dx.xz * highground_cells_per_metre;
		vec2 dy = pixel.dy.xz * highground_cells_per_metre;
		vec4 shares = vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy;
		vec2 edge = vec2(0.0, 1.0);
		if ((coats.x & 15) != _HIGHGROUND_FULL) {
			edge = _highground_edge(at, max(length(dx), length(dy)));
		}
		while (coats.x != 0 && uncovered > 0.0) {
			int layer = coats.x >> 4;
			int mask = coats.x & 15;
			coats = ivec4(coats.yzw, 0);
			vec4 held = vec4((ivec4(mask) >> ivec4(3, 2, 1, 0)) & ivec4(1));
			float share = dot(shares, held) / max(dot(shares, vec4(1.0)), 1e-6);
			shares *= 1.0 - held;
			float cover = mask == _HIGHGROUND_FULL ? 1.0 : smoothstep(edge.x, edge.y, share);
			if (with_sheets && _highground_has_sheet(layer)) {
				vec4 piece = textureGrad(highground_pieces, vec3(within, _highground_piece(layer, mask, cell)), dx, dy);
				cover = piece.a;
				tiles.sheets += uncovered * piece * _highground_layer_factors(layer);
				tiles.sheet_weight += uncovered * cover;
			} else {
				vec4 row = vec4(equal(ivec4(layer & 3), ivec4(0, 1, 2, 3)));
				vec4 column = vec4(equal(ivec4(layer >> 2), ivec4(0, 1, 2, 3)));
				tiles.weights += outerProduct(row * uncovered * cover, column);
			}
			uncovered *= 1.0 - cover;
		}
	}
	tiles.weights[0].x += uncovered;
	return tiles;
}

mat4 _highground_soft_paint(vec3 position) {
	float side = highground_paint_tile_texels;
	vec3 place = _highground_find(highground_paint_slots, position.xz * highground_texels_per_metre, side);
	mat4 weights = mat4(0.0);
	if (place.z >= 0.0 && highground_paint_planes > 0) {
		vec3 next = vec3(0.0, 1.0 / float(highground_paint_planes), 0.0);
		vec2 uv = (place.xy + 0.5) / (side + 1.0);
		vec3 first = vec3(uv.x, uv.y * next.y, place.z);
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
	return weights;
}

float _highground_total(mat4 weights) {
	return dot(weights[0] + weights[1] + weights[2] + weights[3], vec4(1.0));
}

// Soft paint over the tiles. The weights add up to 1, and lie under the sheets.
_HighgroundCover _highground_cover(_HighgroundPixel pixel, bool with_sheets) {
	_HighgroundCover cover = _HighgroundCover(_highground_soft_paint(pixel.position), vec4(0.0), 0.0);
	float bare = max(1.0 - _highground_total(cover.weights), 0.0);
	if (highground_coat_planes == 0) {
		cover.weights[0].x += bare;
	} else {
		_HighgroundCover tiles = _highground_tiles(pixel, with_sheets);
		cover.weights += tiles.weights * bare;
		if (tiles.sheet_weight > 0.0) {
			// Paint ends as sharply on a sheet as on another layer.
			float shown = smoothstep(0.2, 0.8, bare);
			cover.weights[0].x += 1e-4;
			cover.weights *= 1.0 / _highground_total(cover.weights);
			cover.sheets = tiles.sheets * shown;
			cover.sheet_weight = tiles.sheet_weight * shown;
		}
	}
	return cover;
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
	bool has_sheet = _highground_has_sheet(layer);
	float scale = has_sheet ? highground_cells_per_metre : settings.x;
	vec2 uv = vec2(dot(pixel.position, right), dot(pixel.position, down)) * scale;
	vec2 dx = vec2(dot(pixel.dx, right), dot(pixel.dx, down)) * scale;
	vec2 dy = vec2(dot(pixel.dy, right), dot(pixel.dy, down)) * scale;
	if (has_sheet) {
		vec3 place = vec3(fract(uv), _highground_piece(layer, _HIGHGROUND_FULL, floor(uv)));
		vec4 piece = textureGrad(highground_pieces, place, dx, dy);
		// Nothing lies beneath, so gaps take the piece's mean colour.
		vec4 mean = textureLod(highground_pieces, place, 16.0);
		sum.color += share * vec4(piece.rgb + (1.0 - piece.a) * mean.rgb / max(mean.a, 0.004), 1.0);
	} else {
		vec3 place = vec3(uv, highground_layer_colors[layer].a);
		sum.color += share * textureGrad(highground_albedo, place, dx, dy);
		if (settings.z != 0.0) {
			vec2 lean = (textureGrad(highground_normals, place, dx, dy).rg * 255.0 - 128.0) / 127.0;
			lean *= inversesqrt(max(1.0 - dot(lean, lean), 0.04));
			sum.tilt += share * settings.z * (lean.x * right - lean.y * down);
		}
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

// Brightness stands in for height: stones and tufts reach over a border before joints and shadows.
// It is taken against the texture's mean, so that no layer gains on the whole.
float _highground_prominence(int layer, vec3 color) {
	vec3 mean = textureLod(highground_albedo, vec3(0.5, 0.5, highground_layer_colors[layer].a), 16.0).rgb;
	if (_highground_has_sheet(layer)) {
		vec4 piece = textureLod(highground_pieces, vec3(0.5, 0.5, highground_layer_pieces[layer].x), 16.0);
		mean = piece.rgb / max(piece.a, 0.004);
	}
	float excess = dot(color - mean, vec3(1.0)) / (dot(mean, vec3(1.0)) + 0.1);
	return exp2(clamp(excess * 32.0, -3.0, 3.0));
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
	// A sheet's edges would be streaks on a wall.
	_HighgroundCover cover = _highground_cover(pixel, !_highground_is_wall(pixel.normal));
	mat4 ranks = _highground_ranks(cover.weights);
	float strongest = _highground_rank_below(ranks, 1e6);
	float least = strongest * _HIGHGROUND_LEAST_WEIGHT;
	if (highground_cliff_layer >= 0 && _highground_is_wall(pixel.normal)) {
		ranks = mat4(0.0);
		strongest = 65536.0 + float(highground_cliff_layer);
	}

	_HighgroundSample blend = _HighgroundSample(vec4(0.0), vec3(0.0));
	float total = 0.0;
	float rank = cover.sheet_weight < 1.0 ? strongest : 0.0;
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
	float scale = total > 0.0 ? (1.0 - cover.sheet_weight) / total : 0.0;
	return _highground_finish(_HighgroundSample(blend.color * scale + cover.sheets, blend.tilt * scale), pixel);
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
	_HighgroundPixel point = _HighgroundPixel(position, vec3(0.0), vec3(0.0), vec3(0.0, 1.0, 0.0));
	mat4 weights = _highground_cover(point, false).weights;
	return weights[layer / 4][layer % 4];
}

// Takes a local normal into view space, where NORMAL is.
vec3 highground_view_normal(vec3 normal, mat4 model_matrix, mat4 view_matrix) {
	return normalize((view_matrix * (model_matrix * vec4(normal, 0.0))).xyz);
}
