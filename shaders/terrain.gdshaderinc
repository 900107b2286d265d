// Highground's ground paint, for the terrain's own shader and for yours: see terrain.gdshader.
// Call these from fragment(), with the VERTEX and NORMAL that vertex() received:
//
//   HighgroundSurface highground_surface(position, normal)               the ground as painted
//   HighgroundSurface highground_layer_surface(layer, position, normal)  one layer, wherever it is
//   float highground_layer_weight(layer, position)                       0 to 1, as painted
//   vec3 highground_local_position(position)                             from the map's corner
//   vec3 highground_view_normal(normal, MODEL_MATRIX, VIEW_MATRIX)       for NORMAL
//
// All but the last are macros that read MODEL_MATRIX, because a large map's meshes each have their own origin.
// So write each call on one line. In a function of your own, add `_in` to the name and pass MODEL_MATRIX last.
//
// Names that start with an underscore may change. Arguments and locals have one too, because Godot
// confuses them with any uniform of the same name in the shader that includes this.

/** Broad light and dark patches that hide a texture's repeats. 0 turns them off. */
uniform float highground_variation : hint_range(0.0, 2.0) = 1.0;

// The terrain sets the rest.
#include "terrain_pages.gdshaderinc"

group_uniforms set_by_the_terrain;
// Not source_color: only some renderers would decode it, and they would blend differently.
uniform sampler2DArray highground_albedo : filter_linear_mipmap_anisotropic, repeat_enable;
// Blue, if it is there, is how much of the specular a layer's map takes away.
uniform sampler2DArray highground_normals : filter_linear_mipmap, repeat_enable;
// Repeats per metre, roughness factor, normal strength, 1 if triplanar.
uniform vec4 highground_layer_settings[16];
// An sRGB multiplier, and the layer's slice in the two arrays.
uniform vec4 highground_layer_colors[16];
uniform float highground_layer_speculars[16];
uniform int highground_cliff_layer = -1;
uniform sampler2DArray highground_paint : filter_linear, repeat_disable;
uniform int highground_paint_planes = 0;
// 1 if a plane of the colour map follows those, and 1 if a plane of the normal map does.
uniform ivec2 highground_base_planes = ivec2(0);
uniform float highground_color_map_tint = 0.0;
uniform float highground_paint_tile_texels = 64.0;
uniform float highground_texels_per_metre = 1.0;
// Ground tiles, as in Coats: a byte for each of a cell's coats, with its layer above its mask of corners.
uniform int highground_coat_planes = 0;
uniform float highground_coat_tile_cells = 64.0;
// The sheets' pieces, premultiplied, and each layer's first piece and number of them.
uniform sampler2DArray highground_pieces : filter_linear_mipmap_anisotropic, repeat_disable;
uniform vec2 highground_layer_pieces[16];
group_uniforms;

struct HighgroundSurface {
	vec3 albedo; // Ready for ALBEDO in the renderer in use.
	float roughness;
	float specular;
	vec3 normal; // Unit length, in the terrain's local space.
};

struct _HighgroundSample {
	vec4 color; // sRGB and roughness.
	vec4 tilt; // What the normal maps add to the normal, and what the specular is above 0.5.
};

struct _HighgroundBlend {
	vec4 color;
	vec4 tilt;
	vec3 normal; // The ground's, with the normal map.
	float colored; // How much of the colour is the colour map's, which needs no patches.
};

struct _HighgroundCover {
	mat4 weights; // Column p holds those of layers 4p to 4p + 3.
	vec4 sheets; // sRGB and roughness, times the sheets' weight.
	float sheet_weight;
	float bare; // The part of layer 0's weight that is neither paint nor a tile.
};

struct _HighgroundBase {
	vec4 color; // sRGB times coverage, and coverage.
	vec2 lean; // What it adds to the normal's X and Z, over its Y.
};

const int _HIGHGROUND_FULL = 15;
// A layer with less than this part of the strongest one's weight is not sampled.
const float _HIGHGROUND_LEAST_WEIGHT = 0.08;

bool _highground_is_wall(vec3 _normal) {
	return _normal.y < 0.002;
}

// 16 bits for each corner of a cell. They are in integers so that every GPU agrees.
ivec4 _highground_hashes(vec2 _cell) {
	uvec2 _corner = uvec2(ivec2(_cell) + 65536);
	uvec4 _hash = (_corner.x + uvec4(0u, 1u, 0u, 1u)) * 374761393u + (_corner.y + uvec4(0u, 0u, 1u, 1u)) * 668265263u;
	return ivec4(((_hash ^ (_hash >> uvec4(13u))) * 1274126177u) >> uvec4(16u));
}

// Value noise from -1 to 1.
float _highground_noise(vec2 _at) {
	vec2 _cell = floor(_at);
	vec2 _t = smoothstep(0.0, 1.0, _at - _cell);
	vec4 _values = vec4(_highground_hashes(_cell)) / 32768.0 - 1.0;
	vec2 _across = mix(_values.xz, _values.yw, _t.x);
	return mix(_across.x, _across.y, _t.y);
}

// Plane 0 is a cell's coats, and plane 1 its chosen variation plus 1.
ivec4 _highground_cell_bytes(vec2 _cell, int _plane) {
	ivec4 _bytes = ivec4(0);
	if (_plane < highground_coat_planes) {
		ivec3 _place = ivec3(_highground_find(true, _cell, highground_coat_tile_cells, vec2(0.0)));
		_place.y += _plane * (int(highground_coat_tile_cells) + 1);
		if (_place.z >= 0) {
			_bytes = ivec4(round(texelFetch(highground_coats, _place, 0) * 255.0));
		}
	}
	return _bytes;
}

bool _highground_has_sheet(int _layer) {
	return highground_layer_pieces[_layer].y > 0.0;
}

// The slice of the piece that a cell shows.
float _highground_piece(int _layer, int _mask, vec2 _cell) {
	vec2 _pieces = highground_layer_pieces[_layer];
	int _piece = _mask;
	if (_mask == _HIGHGROUND_FULL) {
		int _chosen = _highground_cell_bytes(_cell, 1).x;
		int _chance = _highground_hashes(_cell).x >> 8;
		int _variation = _chosen > 0 ? _chosen - 1 : (_chance * _chance) >> 12;
		_piece = _pieces.y > 16.0 ? 16 + _variation : _HIGHGROUND_FULL * (_variation & 1);
	}
	return _pieces.x + float(_piece);
}

vec4 _highground_layer_factors(int _layer) {
	return vec4(highground_layer_colors[_layer].rgb, highground_layer_settings[_layer].y);
}

vec3 _highground_mean(int _layer) {
	vec3 _mean = textureLod(highground_albedo, vec3(0.5, 0.5, highground_layer_colors[_layer].a), 16.0).rgb;
	if (_highground_has_sheet(_layer)) {
		vec4 _piece = textureLod(highground_pieces, vec3(0.5, 0.5, highground_layer_pieces[_layer].x), 16.0);
		_mean = _piece.rgb / max(_piece.a, 0.004);
	}
	return _mean;
}

// A layer's light and dark against its mean, for the colour map to keep. It fades with distance, where it would
// show only as a pattern of repeats.
float _highground_grain(int _layer, vec3 _color, _HighgroundPixel _pixel) {
	const vec3 _LUMA = vec3(0.3, 0.59, 0.11);
	float _grain = (dot(_color, _LUMA) + 0.04) / (dot(_highground_mean(_layer), _LUMA) + 0.04);
	float _repeats = min(length(_pixel.dx), length(_pixel.dy)) * highground_layer_settings[_layer].x;
	return _highground_has_sheet(_layer) ? _grain : mix(_grain, 1.0, smoothstep(0.01, 0.06, _repeats));
}

// The shares of a cell's corners between which a coat fades in. As a pixel's size in cells grows, the
// fade widens and the noise dies down, so that distant edges do not shimmer.
vec2 _highground_edge(vec2 _at, float _size) {
	vec3 _noise = vec3(
			_highground_noise(mat2(vec2(0.9, 0.5), vec2(-0.5, 0.9)) * _at),
			_highground_noise(mat2(vec2(1.3, -2.4), vec2(2.4, 1.3)) * _at),
			_highground_noise(mat2(vec2(6.1, 3.7), vec2(-3.7, 6.1)) * _at));
	vec3 _kept = 1.0 - smoothstep(0.3, 1.0, _size * vec3(1.0, 2.7, 7.1));
	float _edge = 0.45 + dot(_noise * _kept, vec3(0.14, 0.11, 0.05));
	float _fade = max(0.14, 2.0 * _size);
	return clamp(vec2(_edge - _fade, _edge + _fade), 0.0, 1.0);
}

// The ground tiles over layer 0. Without sheets, and for a pixel of no size, this is Coats::weights.
// `_tint` is what the sheets take of the colour map.
_HighgroundCover _highground_tiles(_HighgroundPixel _pixel, bool _with_sheets, vec4 _tint) {
	_HighgroundCover _tiles = _HighgroundCover(mat4(0.0), vec4(0.0), 0.0, 0.0);
	vec2 _first = _pixel.anchor * _HIGHGROUND_ANCHOR_CELLS;
	vec2 _at = max(_pixel.position.xz * highground_cells_per_metre, -_first);
	vec2 _cell = _first + floor(_at);
	ivec4 _coats = _highground_cell_bytes(_cell, 0);
	float _uncovered = 1.0;
	if (_coats.x != 0) {
		vec2 _within = fract(_at);
		vec2 _dx = _pixel.dx.xz * highground_cells_per_metre;
		vec2 _dy = _pixel.dy.xz * highground_cells_per_metre;
		vec4 _shares = vec2(1.0 - _within.x, _within.x).xyxy * vec2(1.0 - _within.y, _within.y).xxyy;
		vec2 _edge = vec2(0.0, 1.0);
		if ((_coats.x & 15) != _HIGHGROUND_FULL) {
			_edge = _highground_edge(_first + _at, max(length(_dx), length(_dy)));
		}
		while (_coats.x != 0 && _uncovered > 0.0) {
			int _layer = _coats.x >> 4;
			int _mask = _coats.x & 15;
			_coats = ivec4(_coats.yzw, 0);
			vec4 _held = vec4((ivec4(_mask) >> ivec4(3, 2, 1, 0)) & ivec4(1));
			float _share = dot(_shares, _held) / max(dot(_shares, vec4(1.0)), 1e-6);
			_shares *= 1.0 - _held;
			float _cover = _mask == _HIGHGROUND_FULL ? 1.0 : smoothstep(_edge.x, _edge.y, _share);
			if (_with_sheets && _highground_has_sheet(_layer)) {
				vec3 _place = vec3(_within, _highground_piece(_layer, _mask, _cell));
				vec4 _piece = textureGrad(highground_pieces, _place, _dx, _dy);
				_cover = _piece.a;
				vec4 _shown = _piece * _highground_layer_factors(_layer);
				if (_tint.a > 0.0) {
					float _grain = _highground_grain(_layer, _piece.rgb / max(_cover, 0.004), _pixel);
					_shown.rgb = _shown.rgb * (1.0 - _tint.a) + _tint.rgb * _grain * _cover;
				}
				_tiles.sheets += _uncovered * _shown;
				_tiles.sheet_weight += _uncovered * _cover;
			} else {
				vec4 _row = vec4(equal(ivec4(_layer & 3), ivec4(0, 1, 2, 3)));
				vec4 _column = vec4(equal(ivec4(_layer >> 2), ivec4(0, 1, 2, 3)));
				_tiles.weights += outerProduct(_row * _uncovered * _cover, _column);
			}
			_uncovered *= 1.0 - _cover;
		}
	}
	_tiles.weights[0].x += _uncovered;
	_tiles.bare = _uncovered;
	return _tiles;
}

// From one plane of a slice of the paint to the next.
vec3 _highground_plane_step() {
	return vec3(0.0, 1.0 / float(max(highground_paint_planes + highground_base_planes.x + highground_base_planes.y, 1)), 0.0);
}

// A point's place in the paint's first plane. Its slice is -1 if it has none.
vec3 _highground_paint_place(vec3 _position, _HighgroundPixel _pixel) {
	float _side = highground_paint_tile_texels;
	vec2 _first = _pixel.anchor * round(_pixel.anchor_metres * highground_texels_per_metre / _side);
	vec3 _place = _highground_find(false, _position.xz * highground_texels_per_metre, _side, _first);
	return vec3((_place.xy + 0.5) / (_side + 1.0) * vec2(1.0, _highground_plane_step().y), _place.z);
}

// The colour map and the normal map. Slices have no mipmaps, so a pixel that spans several texels takes four reads.
_HighgroundBase _highground_base(_HighgroundPixel _pixel) {
	float _texels = max(length(_pixel.dx.xz), length(_pixel.dy.xz)) * highground_texels_per_metre;
	float _spread = smoothstep(1.0, 2.0, _texels);
	int _reads = _spread > 0.0 ? 4 : 1;
	vec2 _offset = vec2(0.125, 0.375) * _spread;
	vec3 _next = _highground_plane_step();
	vec4 _color = vec4(0.0);
	vec4 _signed = vec4(0.0);
	for (int _read = 0; _read < _reads; _read++) {
		vec3 _place = _highground_paint_place(_pixel.position + _offset.x * _pixel.dx + _offset.y * _pixel.dy, _pixel);
		_place += _next * float(highground_paint_planes);
		if (_place.z >= 0.0 && highground_base_planes.x > 0) {
			_color += textureLod(highground_paint, _place, 0.0);
		}
		if (_place.z >= 0.0 && highground_base_planes.y > 0) {
			_signed += textureLod(highground_paint, _place + _next * float(highground_base_planes.x), 0.0);
		}
		_offset = vec2(-_offset.y, _offset.x);
	}
	vec2 _lean = (_signed.xz - _signed.yw) / float(_reads);
	return _HighgroundBase(_color / float(_reads), _lean * inversesqrt(max(1.0 - dot(_lean, _lean), 0.01)));
}

mat4 _highground_soft_paint(_HighgroundPixel _pixel) {
	vec3 _first = _highground_paint_place(_pixel.position, _pixel);
	mat4 _weights = mat4(0.0);
	if (_first.z >= 0.0 && highground_paint_planes > 0) {
		vec3 _next = _highground_plane_step();
		_weights[0] = textureLod(highground_paint, _first, 0.0);
		if (highground_paint_planes > 1) {
			_weights[1] = textureLod(highground_paint, _first + _next, 0.0);
		}
		if (highground_paint_planes > 2) {
			_weights[2] = textureLod(highground_paint, _first + 2.0 * _next, 0.0);
		}
		if (highground_paint_planes > 3) {
			_weights[3] = textureLod(highground_paint, _first + 3.0 * _next, 0.0);
		}
	}
	return _weights;
}

float _highground_total(mat4 _weights) {
	return dot(_weights[0] + _weights[1] + _weights[2] + _weights[3], vec4(1.0));
}

// Soft paint over the tiles. The weights add up to 1, and lie under the sheets.
_HighgroundCover _highground_cover(_HighgroundPixel _pixel, bool _with_sheets, vec4 _tint) {
	_HighgroundCover _cover = _HighgroundCover(_highground_soft_paint(_pixel), vec4(0.0), 0.0, 0.0);
	float _bare = max(1.0 - _highground_total(_cover.weights), 0.0);
	if (highground_coat_planes == 0) {
		_cover.weights[0].x += _bare;
		_cover.bare = _bare;
	} else {
		_HighgroundCover _tiles = _highground_tiles(_pixel, _with_sheets, _tint);
		_cover.weights += _tiles.weights * _bare;
		_cover.bare = _tiles.bare * _bare;
		if (_tiles.sheet_weight > 0.0) {
			// Paint ends as sharply on a sheet as on another layer.
			float _shown = smoothstep(0.2, 0.8, _bare);
			_cover.weights[0].x += 1e-4;
			float _scale = 1.0 / _highground_total(_cover.weights);
			_cover.weights *= _scale;
			_cover.bare *= _scale;
			_cover.sheets = _tiles.sheets * _shown;
			_cover.sheet_weight = _tiles.sheet_weight * _shown;
		}
	}
	return _cover;
}

// A rank is a weight and its layer in one whole number, so that max() finds both.
mat4 _highground_ranks(mat4 _weights) {
	vec4 _layers = vec4(0.0, 1.0, 2.0, 3.0);
	return mat4(
			floor(_weights[0] * 4096.0) * 16.0 + _layers,
			floor(_weights[1] * 4096.0) * 16.0 + (_layers + 4.0),
			floor(_weights[2] * 4096.0) * 16.0 + (_layers + 8.0),
			floor(_weights[3] * 4096.0) * 16.0 + (_layers + 12.0));
}

float _highground_rank_below(mat4 _ranks, float _limit) {
	vec4 _best = max(
			max(_ranks[0] * step(_ranks[0], vec4(_limit - 1.0)), _ranks[1] * step(_ranks[1], vec4(_limit - 1.0))),
			max(_ranks[2] * step(_ranks[2], vec4(_limit - 1.0)), _ranks[3] * step(_ranks[3], vec4(_limit - 1.0))));
	return max(max(_best.x, _best.y), max(_best.z, _best.w));
}

// Each axis's share of a triplanar layer. Most pixels get one axis, and so one sample.
vec3 _highground_axis_shares(vec3 _normal) {
	vec3 _facing = abs(_normal);
	vec3 _shares = max(_facing - 0.75 * max(_facing.x, max(_facing.y, _facing.z)), 0.0);
	return _shares / (_shares.x + _shares.y + _shares.z);
}

// Adds a share of a layer's image, laid along two axes.
void _highground_project(
		int _layer, _HighgroundPixel _pixel, vec3 _right, vec3 _down, float _share, inout _HighgroundSample _sum) {
	vec4 _settings = highground_layer_settings[_layer];
	bool _has_sheet = _highground_has_sheet(_layer);
	float _scale = _has_sheet ? highground_cells_per_metre : _settings.x;
	vec2 _uv = vec2(dot(_pixel.position, _right), dot(_pixel.position, _down)) * _scale;
	vec2 _dx = vec2(dot(_pixel.dx, _right), dot(_pixel.dx, _down)) * _scale;
	vec2 _dy = vec2(dot(_pixel.dy, _right), dot(_pixel.dy, _down)) * _scale;
	vec2 _anchor = vec2(dot(_pixel.anchor, _right.xz), dot(_pixel.anchor, _down.xz));
	if (_has_sheet) {
		vec2 _cell = floor(_uv) + _anchor * _HIGHGROUND_ANCHOR_CELLS;
		vec3 _place = vec3(fract(_uv), _highground_piece(_layer, _HIGHGROUND_FULL, _cell));
		vec4 _piece = textureGrad(highground_pieces, _place, _dx, _dy);
		// Nothing lies beneath, so gaps take the piece's mean colour.
		vec4 _mean = textureLod(highground_pieces, _place, 16.0);
		_sum.color += _share * vec4(_piece.rgb + (1.0 - _piece.a) * _mean.rgb / max(_mean.a, 0.004), 1.0);
	} else {
		// Whole repeats are left out, so that the texture is as sharp far from the origin as near it.
		_uv += fract(_anchor * fract(_pixel.anchor_metres * _scale));
		vec3 _place = vec3(_uv, highground_layer_colors[_layer].a);
		_sum.color += _share * textureGrad(highground_albedo, _place, _dx, _dy);
		if (_settings.z != 0.0) {
			vec3 _relief = textureGrad(highground_normals, _place, _dx, _dy).rgb;
			vec2 _lean = (_relief.rg * 255.0 - 128.0) / 127.0;
			_lean *= inversesqrt(max(1.0 - dot(_lean, _lean), 0.04));
			_sum.tilt += _share * vec4(_settings.z * (_lean.x * _right - _lean.y * _down), _relief.b);
		}
	}
}

// From above, the image's top is north. From a side, it is upright and not mirrored.
_HighgroundSample _highground_sample_layer(int _layer, _HighgroundPixel _pixel) {
	bool _sideways = highground_layer_settings[_layer].w > 0.5 || _highground_is_wall(_pixel.normal);
	vec3 _shares = _sideways ? _highground_axis_shares(_pixel.normal) : vec3(0.0, 1.0, 0.0);
	_HighgroundSample _sum = _HighgroundSample(vec4(0.0), vec4(0.0));
	if (_shares.y > 0.0) {
		_highground_project(_layer, _pixel, vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), _shares.y, _sum);
	}
	if (_shares.x > 0.0) {
		vec3 _right = vec3(0.0, 0.0, -sign(_pixel.normal.x));
		_highground_project(_layer, _pixel, _right, vec3(0.0, -1.0, 0.0), _shares.x, _sum);
	}
	if (_shares.z > 0.0) {
		vec3 _right = vec3(sign(_pixel.normal.z), 0.0, 0.0);
		_highground_project(_layer, _pixel, _right, vec3(0.0, -1.0, 0.0), _shares.z, _sum);
	}
	_sum.tilt.w = highground_layer_speculars[_layer] * (1.0 - _sum.tilt.w) - 0.5;
	return _sum;
}

// Brightness stands in for height: stones and tufts reach over a border before joints and shadows.
// It is taken against the texture's mean, so that no layer gains on the whole.
float _highground_prominence(int _layer, vec3 _color) {
	vec3 _mean = _highground_mean(_layer);
	float _excess = dot(_color - _mean, vec3(1.0)) / (dot(_mean, vec3(1.0)) + 0.1);
	return exp2(clamp(_excess * 32.0, -3.0, 3.0));
}

vec3 _highground_patches(vec3 _position) {
	// Turned off the axes, so that the noise's grid does not line up with the repeats.
	vec2 _at = _position.xz + _position.y * 0.7;
	float _broad = _highground_noise(mat2(vec2(0.031, 0.017), vec2(-0.017, 0.031)) * _at);
	float _fine = _highground_noise(mat2(vec2(0.08, -0.13), vec2(0.13, 0.08)) * _at + _broad);
	return 1.0 + highground_variation * (_broad * vec3(0.075, 0.045, 0.025) + _fine * vec3(0.05, 0.04, 0.03));
}

HighgroundSurface _highground_finish(_HighgroundBlend _blend, _HighgroundPixel _pixel) {
	vec3 _patches = mix(_highground_patches(_highground_local(_pixel)), vec3(1.0), _blend.colored);
	vec3 _albedo = min(_blend.color.rgb * _patches, 1.0);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	// Compatibility takes ALBEDO as sRGB and applies this same curve itself.
	_albedo *= _albedo * (_albedo * 0.305306011 + 0.682171111) + 0.012522878;
#endif
	vec3 _tilt = _blend.tilt.xyz - _blend.normal * dot(_blend.tilt.xyz, _blend.normal);
	return HighgroundSurface(_albedo, min(_blend.color.a, 1.0), 0.5 + _blend.tilt.w, normalize(_blend.normal + _tilt));
}

_HighgroundBlend _highground_near_blend(_HighgroundPixel _pixel) {
	bool _is_wall = _highground_is_wall(_pixel.normal);
	_HighgroundBase _base = _HighgroundBase(vec4(0.0), vec2(0.0));
	if (highground_base_planes != ivec2(0) && !(_is_wall && highground_cliff_layer >= 0)) {
		_base = _highground_base(_pixel);
	}
	// A sheet's edges would be streaks on a wall.
	_HighgroundCover _cover = _highground_cover(_pixel, !_is_wall, _base.color * highground_color_map_tint);
	mat4 _ranks = _highground_ranks(_cover.weights);
	float _strongest = _highground_rank_below(_ranks, 1e6);
	float _least = _strongest * _HIGHGROUND_LEAST_WEIGHT;
	if (highground_cliff_layer >= 0 && _is_wall) {
		_ranks = mat4(0.0);
		_strongest = 65536.0 + float(highground_cliff_layer);
	}

	_HighgroundSample _blend = _HighgroundSample(vec4(0.0), vec4(0.0));
	float _total = 0.0;
	float _colored = 0.0;
	float _rank = _cover.sheet_weight < 1.0 ? _strongest : 0.0;
	// Not do-while: Mesa's software Vulkan driver then leaves black specks.
	while (_rank > _least) {
		int _layer = int(_rank) & 15;
		_HighgroundSample _one = _highground_sample_layer(_layer, _pixel);
		float _lead = (_rank - _least) / _strongest;
		float _share = _lead * _lead * _lead;
		_rank = _highground_rank_below(_ranks, _rank);
		if (_rank > _least || _total > 0.0) {
			_share *= _highground_prominence(_layer, _one.color.rgb);
		}
		vec4 _shown = _one.color * _highground_layer_factors(_layer);
		if (_base.color.a > 0.0) {
			float _bare = _layer == 0 ? min(_cover.bare / max(_cover.weights[0].x, 1e-4), 1.0) : 0.0;
			vec4 _taken = _base.color * mix(highground_color_map_tint, 1.0, _bare);
			_shown.rgb = _shown.rgb * (1.0 - _taken.a) + _taken.rgb * _highground_grain(_layer, _one.color.rgb, _pixel);
			_colored += _share * _taken.a;
		}
		_blend.color += _share * _shown;
		_blend.tilt += _share * _one.tilt;
		_total += _share;
	}
	float _scale = _total > 0.0 ? (1.0 - _cover.sheet_weight) / _total : 0.0;
	if (highground_base_planes.y > 0) {
		_pixel.normal = normalize(_pixel.normal + vec3(_base.lean.x, 0.0, _base.lean.y) * max(_pixel.normal.y, 0.0));
	}
	return _HighgroundBlend(_blend.color * _scale + _cover.sheets, _blend.tilt * _scale, _pixel.normal, _colored * _scale);
}

// The far maps' colour, with the grain and the roughness of the strongest layer.
_HighgroundBlend _highground_far_blend(_HighgroundFar _far, _HighgroundPixel _pixel) {
	_HighgroundSample _one = _highground_sample_layer(_far.layer, _pixel);
	vec4 _color = _far.color / _far.weight;
	float _share = _far.share / _far.weight;
	vec3 _grain = (_one.color.rgb + 0.04) / (_highground_mean(_far.layer) + 0.04);
	_color.rgb *= mix(vec3(1.0), _grain, _share * (1.0 - _color.a)) * mix(highground_far_tint, vec3(1.0), _color.a);
	vec2 _lean = _far.normal / _far.weight;
	vec3 _normal = vec3(_lean.x, sqrt(max(1.0 - dot(_lean, _lean), 0.0)), _lean.y);
	float _roughness = _one.color.a * _highground_layer_factors(_far.layer).a;
	return _HighgroundBlend(
			vec4(_color.rgb, _roughness), _one.tilt * _share, _highground_is_wall(_pixel.normal) ? _pixel.normal : _normal, _color.a);
}

_HighgroundPixel _highground_pixel(vec3 _position, vec3 _normal, mat4 _model_matrix) {
	_HighgroundPixel _pixel = _highground_point(_position, _model_matrix);
	_pixel.dx = dFdx(_position);
	_pixel.dy = dFdy(_position);
	_pixel.normal = normalize(_normal);
	return _pixel;
}

// The painted ground, or its wall, at a point.
HighgroundSurface _highground_surface(_HighgroundPixel _pixel) {
	_HighgroundBlend _blend = _HighgroundBlend(vec4(0.0), vec4(0.0), vec3(0.0), 0.0);
	float _nearness = 1.0;
	if (highground_pyramid.z > 0 && !(_highground_is_wall(_pixel.normal) && highground_cliff_layer >= 0)) {
		_nearness = _highground_nearness(_pixel);
		if (_nearness < 1.0) {
			_HighgroundFar _far = _highground_far(_pixel);
			if (_far.weight > 0.0) {
				_blend = _highground_far_blend(_far, _pixel);
			} else {
				_nearness = 1.0;
			}
		}
	}
	if (_nearness > 0.0) {
		_HighgroundBlend _near = _highground_near_blend(_pixel);
		_blend = _HighgroundBlend(
				mix(_blend.color, _near.color, _nearness),
				mix(_blend.tilt, _near.tilt, _nearness),
				normalize(mix(_blend.normal, _near.normal, _nearness)),
				mix(_blend.colored, _near.colored, _nearness));
	}
	return _highground_finish(_blend, _pixel);
}

// One layer of the palette at a point, whatever is painted there.
HighgroundSurface _highground_layer_surface(int _layer, _HighgroundPixel _pixel) {
	_HighgroundSample _one = _highground_sample_layer(_layer, _pixel);
	vec4 _color = _one.color * _highground_layer_factors(_layer);
	return _highground_finish(_HighgroundBlend(_color, _one.tilt, _pixel.normal, 0.0), _pixel);
}

// A layer's weight at a point, as TileTerrain.get_layer_weights gives it. The far maps know only the strongest.
float _highground_layer_weight(int _layer, _HighgroundPixel _point) {
	mat4 _weights = _highground_cover(_point, false, vec4(0.0)).weights;
	float _weight = _weights[_layer / 4][_layer % 4];
	float _nearness = highground_pyramid.z > 0 ? _highground_nearness(_point) : 1.0;
	if (_nearness < 1.0) {
		_HighgroundFar _far = _highground_far(_point);
		if (_far.weight > 0.0) {
			_weight = mix(_far.layer == _layer ? _far.share / _far.weight : 0.0, _weight, _nearness);
		}
	}
	return _weight;
}

HighgroundSurface highground_surface_in(vec3 _position, vec3 _normal, mat4 _model_matrix) {
	return _highground_surface(_highground_pixel(_position, _normal, _model_matrix));
}

HighgroundSurface highground_layer_surface_in(int _layer, vec3 _position, vec3 _normal, mat4 _model_matrix) {
	return _highground_layer_surface(_layer, _highground_pixel(_position, _normal, _model_matrix));
}

float highground_layer_weight_in(int _layer, vec3 _position, mat4 _model_matrix) {
	return _highground_layer_weight(_layer, _highground_point(_position, _model_matrix));
}

vec3 highground_local_position_in(vec3 _position, mat4 _model_matrix) {
	return _highground_local(_highground_point(_position, _model_matrix));
}

#define highground_surface(_hg_at, _hg_up) highground_surface_in(_hg_at, _hg_up, MODEL_MATRIX)
#define highground_layer_surface(_hg_layer, _hg_at, _hg_up) highground_layer_surface_in(_hg_layer, _hg_at, _hg_up, MODEL_MATRIX)
#define highground_layer_weight(_hg_layer, _hg_at) highground_layer_weight_in(_hg_layer, _hg_at, MODEL_MATRIX)
#define highground_local_position(_hg_at) highground_local_position_in(_hg_at, MODEL_MATRIX)

// Takes a local normal into view space, where NORMAL is.
vec3 highground_view_normal(vec3 _normal, mat4 _model_matrix, mat4 _view_matrix) {
	return normalize((_view_matrix * (_model_matrix * vec4(_normal, 0.0))).xyz);
}
