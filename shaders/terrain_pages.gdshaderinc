// A part of terrain.gdshaderinc: which slice of which texture holds a place on the map, and the far maps.

group_uniforms set_by_the_terrain;
// From a mesh's global origin to X and Z in anchors, which meshes are placed from, and to how much of the way it has
// sunk out of sight. Zero on a small map.
uniform vec4 highground_anchor_rows[3];
uniform float highground_cells_per_metre = 1.0;
// With levels of detail this is the core's `table` of the tiles near the cameras, and serves the coats too.
uniform sampler2D highground_paint_slots : hint_default_black, filter_nearest, repeat_disable;
uniform sampler2D highground_coat_slots : hint_default_black, filter_nearest, repeat_disable;
// Further slices hold the far maps, because Compatibility has no sampler to spare.
uniform sampler2DArray highground_coats : filter_linear, repeat_disable;
// The map's size in cells and its coarsest level of tiles. Zero without levels of detail.
uniform ivec3 highground_pyramid = ivec3(0);
// The palette's, which the far maps are made without.
uniform vec3 highground_far_tint = vec3(1.0);
group_uniforms;

const float _HIGHGROUND_ANCHOR_CELLS = 1024.0;
const float _HIGHGROUND_TILE_TEXELS = 64.0;
const int _HIGHGROUND_TABLE_SIDE = 64;

// The part of the ground under one pixel. Derivatives are undefined in branches, so they travel.
struct _HighgroundPixel {
	vec3 position; // From the anchor.
	vec3 dx;
	vec3 dy;
	vec3 normal;
	vec2 anchor; // Whole numbers.
	float anchor_metres;
};

// The far maps at a pixel. All is times `weight`, which is 1 once they have been built.
struct _HighgroundFar {
	vec4 color; // sRGB, and how much of it is the colour map's.
	vec2 normal; // X and Z.
	float weight;
	int layer; // The strongest.
	float share; // That layer's weight.
};

vec2 _highground_anchor(mat4 _model_matrix) {
	return round(vec2(dot(highground_anchor_rows[0], _model_matrix[3]), dot(highground_anchor_rows[1], _model_matrix[3])));
}

// For a point of no size.
_HighgroundPixel _highground_point(vec3 _position, mat4 _model_matrix) {
	float _metres = _HIGHGROUND_ANCHOR_CELLS / highground_cells_per_metre;
	return _HighgroundPixel(_position, vec3(0.0), vec3(0.0), vec3(0.0, 1.0, 0.0), _highground_anchor(_model_matrix), _metres);
}

// From the map's corner, and so good to only millimetres far out.
vec3 _highground_local(_HighgroundPixel _pixel) {
	return _pixel.position + vec3(_pixel.anchor.x, 0.0, _pixel.anchor.y) * _pixel.anchor_metres;
}

ivec4 _highground_table_bytes(ivec2 _bucket, int _plane) {
	return ivec4(round(texelFetch(highground_paint_slots, _bucket + ivec2(0, _plane * _HIGHGROUND_TABLE_SIDE), 0) * 255.0));
}

// A tile's place in the table. X is -1 if it is not there.
ivec2 _highground_bucket(int _level, ivec2 _tile) {
	ivec4 _key = ivec4(_tile & ivec2(255), (_tile.x >> 8) + 16 * (_tile.y >> 8), _level + 1);
	int _at = _tile.x * 1597 + _tile.y * 2531 + _level * 1013;
	ivec2 _bucket = ivec2(0);
	ivec4 _held = ivec4(-1);
	// The count keeps a wrong texture from hanging the card.
	for (int _probe = 0; _probe < 1025 && _held != _key && _held.w != 0; _probe++) {
		_bucket = ivec2(_at + _probe, (_at + _probe) >> 6) & ivec2(_HIGHGROUND_TABLE_SIDE - 1);
		_held = _highground_table_bytes(_bucket, 0);
	}
	return _held == _key ? _bucket : ivec2(-1);
}

// A tile's slices of the paint and of the coats, each -1 if it has none.
vec2 _highground_slices(ivec2 _bucket) {
	ivec4 _bytes = _bucket.x < 0 ? ivec4(0) : _highground_table_bytes(_bucket, 1);
	return vec2(_bytes.xz + 256 * _bytes.yw - 1);
}

// How much a tile shows at a place from 0 to 1. It runs out towards a neighbour that is not there.
float _highground_presence(ivec2 _bucket, vec2 _within) {
	vec4 _corners = vec4(_bucket.x < 0 ? ivec4(0) : _highground_table_bytes(_bucket, 2)) / 255.0;
	vec2 _across = _corners.xz + (_corners.yw - _corners.xz) * _within.x;
	return _across.x + (_across.y - _across.x) * _within.y;
}

// The tile of `_side` texels that holds a texel, counted from `_first`, and the texel's place in it.
vec4 _highground_tile(vec2 _texel, float _side, vec2 _first, vec2 _last) {
	vec2 _tile = clamp(floor(_texel / _side) + _first, vec2(0.0), _last);
	return vec4(_tile, clamp(_texel - (_tile - _first) * _side, 0.0, _side));
}

vec2 _highground_last_tile(int _level) {
	return vec2((highground_pyramid.xy - 1) >> ivec2(6 + _level));
}

// A texel's place in its slice of the paint or of the coats, and that slice, or -1 if it has none.
vec3 _highground_find(bool _in_coats, vec2 _texel, float _side, vec2 _first) {
	bool _is_paged = highground_pyramid.z > 0;
	ivec2 _tiles = _in_coats ? textureSize(highground_coat_slots, 0) : textureSize(highground_paint_slots, 0);
	vec4 _place = _highground_tile(_texel, _side, _first, _is_paged ? _highground_last_tile(0) : vec2(_tiles - 1));
	ivec2 _tile = ivec2(_place.xy);
	float _slice;
	if (_is_paged) {
		vec2 _slices = _highground_slices(_highground_bucket(0, _tile));
		_slice = _in_coats ? _slices.y : _slices.x;
	} else {
		vec4 _slot = _in_coats ? texelFetch(highground_coat_slots, _tile, 0) : texelFetch(highground_paint_slots, _tile, 0);
		_slice = dot(round(_slot.rg * 255.0), vec2(1.0, 256.0)) - 1.0;
	}
	return vec3(_place.zw, _slice);
}

// How much of a pixel is drawn from the paint itself, and not from the far maps.
float _highground_nearness(_HighgroundPixel _pixel) {
	vec2 _first = _pixel.anchor * (_HIGHGROUND_ANCHOR_CELLS / _HIGHGROUND_TILE_TEXELS);
	vec2 _cell = _pixel.position.xz * highground_cells_per_metre;
	vec4 _place = _highground_tile(_cell, _HIGHGROUND_TILE_TEXELS, _first, _highground_last_tile(0));
	return _highground_presence(_highground_bucket(0, ivec2(_place.xy)), _place.zw / _HIGHGROUND_TILE_TEXELS);
}

// Each level takes what the finer ones leave. The slices are laid out as in the core's `far_planes`.
_HighgroundFar _highground_far(_HighgroundPixel _pixel) {
	_HighgroundFar _far = _HighgroundFar(vec4(0.0), vec2(0.0), 0.0, 0, 0.0);
	vec2 _texel = _highground_local(_pixel).xz * highground_cells_per_metre + 0.5;
	float _size = max(length(_pixel.dx.xz), length(_pixel.dy.xz)) * highground_cells_per_metre;
	float _most = 0.0;
	for (int _level = 1; _level <= highground_pyramid.z && _far.weight < 0.999; _level++) {
		_texel *= 0.5;
		_size *= 0.5;
		// Slices have no mipmaps, so one that would shimmer gives way to the next level.
		float _weight = _level == highground_pyramid.z ? 1.0 : 1.0 - smoothstep(2.0, 4.0, _size);
		vec4 _place = _highground_tile(_texel - 0.5, _HIGHGROUND_TILE_TEXELS, vec2(0.0), _highground_last_tile(_level));
		ivec2 _bucket = _weight > 0.0 ? _highground_bucket(_level, ivec2(_place.xy)) : ivec2(-1);
		_weight *= (1.0 - _far.weight) * _highground_presence(_bucket, _place.zw / _HIGHGROUND_TILE_TEXELS);
		if (_weight > 0.0) {
			float _slice = _highground_slices(_bucket).y;
			vec3 _at = vec3((_place.zw + 0.5) / (_HIGHGROUND_TILE_TEXELS + 1.0) * vec2(1.0, 0.5), _slice);
			vec4 _second = textureLod(highground_coats, _at + vec3(0.0, 0.5, 0.0), 0.0);
			_far.color += _weight * textureLod(highground_coats, _at, 0.0);
			_far.normal += _weight * (_second.xy * 255.0 - 128.0) / 127.0;
			_far.share += _weight * _second.z;
			_far.weight += _weight;
			if (_weight > _most) {
				vec2 _nearest = _place.zw + vec2(0.5, _HIGHGROUND_TILE_TEXELS + 1.5);
				_far.layer = int(texelFetch(highground_coats, ivec3(vec3(_nearest, _slice)), 0).a * 255.0 + 0.5);
				_most = _weight;
			}
		}
	}
	return _far;
}
