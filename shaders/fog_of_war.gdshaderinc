// Highground's fog of war for transparent materials. Opaque ones need nothing. Add the material to the
// FogOfWarManager's `materials`, and end its fragment() with:
//
//   vec4 fog = fog_of_war_at(VERTEX, INV_VIEW_MATRIX, CAMERA_VISIBLE_LAYERS);
//   fog_of_war_lit(fog, ALBEDO, ALPHA, EMISSION, SPECULAR);
//
// or, if it is unshaded, with fog_of_war_unshaded(fog, ALBEDO, ALPHA). `fog` is an sRGB colour and how much
// it covers. With no manager it covers nothing.
//
// Everything else here may change. Arguments and locals start with an underscore, because Godot confuses them
// with any uniform of the same name in the shader that includes this.

// A pair for each manager that shares the material, as on a split screen.
group_uniforms set_by_the_fog_of_war;
uniform sampler2DArray fog_of_war_mask_0 : filter_linear, repeat_disable;
uniform sampler2DArray fog_of_war_mask_1 : filter_linear, repeat_disable;
uniform sampler2DArray fog_of_war_mask_2 : filter_linear, repeat_disable;
uniform sampler2DArray fog_of_war_mask_3 : filter_linear, repeat_disable;
uniform vec4 fog_of_war_settings_0[7];
uniform vec4 fog_of_war_settings_1[7];
uniform vec4 fog_of_war_settings_2[7];
uniform vec4 fog_of_war_settings_3[7];
group_uniforms;

// The rows of the settings. Lengths are in fog cells, and a sight is (visible, explored).
const int _FOG_OF_WAR_PLACE = 0; // The first cell's global X and Z; the grid's X axis, in cells per metre.
const int _FOG_OF_WAR_BOUNDS = 1; // The map's least and greatest corner.
const int _FOG_OF_WAR_PAGES = 2; // The grid's size; the stride from page to page.
const int _FOG_OF_WAR_FILTER = 3; // The least sight; the blur's radius; the pages' apron.
const int _FOG_OF_WAR_REACH = 4; // The sight beyond the edge; 1 if there is no fog there; the render layers.
const int _FOG_OF_WAR_HIDDEN = 5;
const int _FOG_OF_WAR_EXPLORED = 6;

const float _FOG_OF_WAR_EDGE_FADE = 2.0;
// Past the edge, so that no crack of light opens between two maps that touch.
const float _FOG_OF_WAR_EDGE_OVERLAP = 0.01;
// A grid of more pages than this is laid out as in the core's Sparse.
const float _FOG_OF_WAR_MOST_PAGES = 256.0;
const float _FOG_OF_WAR_OVERVIEW_SCALE = 32.0;
const float _FOG_OF_WAR_OVERVIEW_COLUMNS = 4.0;
const float _FOG_OF_WAR_OVERVIEW_BLUR = 1.5;

vec4 _fog_of_war_setting(int _slot, int _row) {
	if (_slot < 2) {
		return _slot == 0 ? fog_of_war_settings_0[_row] : fog_of_war_settings_1[_row];
	}
	return _slot == 2 ? fog_of_war_settings_2[_row] : fog_of_war_settings_3[_row];
}

vec2 _fog_of_war_tap(int _slot, vec3 _at) {
	if (_slot < 2) {
		return _slot == 0 ? textureLod(fog_of_war_mask_0, _at, 0.0).rg : textureLod(fog_of_war_mask_1, _at, 0.0).rg;
	}
	return _slot == 2 ? textureLod(fog_of_war_mask_2, _at, 0.0).rg : textureLod(fog_of_war_mask_3, _at, 0.0).rg;
}

// Where to sample between texel `_first` and the next, and the weight of the two, under a round bell.
vec2 _fog_of_war_pair(float _first, float _centre, float _radius) {
	vec2 _off = (vec2(_first, _first + 1.0) - _centre) / _radius;
	vec2 _weights = max(1.0 - _off * _off, 0.0);
	_weights *= _weights * _weights;
	float _sum = _weights.x + _weights.y;
	return vec2(_first + 0.5 + _weights.y / max(_sum, 1e-6), _sum);
}

// The blurred mask at a place on the grid. The pages are laid out as in the core's Paging.
vec2 _fog_of_war_blurred(int _slot, vec2 _cell, float _radius, float _apron) {
	vec4 _pages = _fog_of_war_setting(_slot, _FOG_OF_WAR_PAGES);
	vec2 _size = min(_pages.zw + 2.0 * _apron, _pages.xy);
	_cell = clamp(_cell, vec2(0.0), _pages.xy - 1.0);
	vec2 _page = floor((_cell + 0.5) / _pages.zw);
	vec2 _count = ceil((_pages.xy - 0.5) / _pages.zw);
	float _layer = _page.y * _count.x + _page.x;
	vec2 _corner = clamp(_page * _pages.zw - _apron, vec2(0.0), _pages.xy - _size);
	if (_count.x * _count.y > _FOG_OF_WAR_MOST_PAGES) {
		_layer = round(255.0 * _fog_of_war_tap(_slot, vec3((_page + 0.5) / _size, 0.0)).r);
		if (_layer < 0.5) {
			return vec2(0.0);
		}
		if (_layer < 1.5) {
			_page = floor(_page / _FOG_OF_WAR_OVERVIEW_SCALE);
			_layer = 1.0 + _page.y * _FOG_OF_WAR_OVERVIEW_COLUMNS + _page.x;
			_corner = _page * _pages.zw - _apron;
			_cell = (_cell + 0.5) / _FOG_OF_WAR_OVERVIEW_SCALE - 0.5;
			_radius = _FOG_OF_WAR_OVERVIEW_BLUR;
		}
	}
	_cell -= _corner;

	vec2 _first = floor(_cell - _radius) + 1.0;
	int _pairs = int(ceil(_radius));
	vec3 _sum = vec3(0.0);
	for (int _row = 0; _row < _pairs; _row++) {
		vec2 _down = _fog_of_war_pair(_first.y + float(2 * _row), _cell.y, _radius);
		for (int _column = 0; _column < _pairs; _column++) {
			vec2 _across = _fog_of_war_pair(_first.x + float(2 * _column), _cell.x, _radius);
			vec2 _sight = _fog_of_war_tap(_slot, vec3(vec2(_across.x, _down.x) / _size, _layer));
			_sum += vec3(_sight, 1.0) * _across.y * _down.y;
		}
	}
	return _sum.xy / _sum.z;
}

// One manager's fog at a global position. Its alpha is -1 where that manager leaves the world alone.
vec4 _fog_of_war_of(int _slot, vec3 _global) {
	vec4 _place = _fog_of_war_setting(_slot, _FOG_OF_WAR_PLACE);
	vec2 _metres = _global.xz - _place.xy;
	vec2 _cell = vec2(dot(_metres, _place.zw), dot(_metres, vec2(-_place.w, _place.z)));
	vec4 _bounds = _fog_of_war_setting(_slot, _FOG_OF_WAR_BOUNDS);
	float _beyond = distance(_cell, clamp(_cell, _bounds.xy, _bounds.zw));
	vec4 _reach = _fog_of_war_setting(_slot, _FOG_OF_WAR_REACH);
	if (_reach.z > 0.5 && _beyond > _FOG_OF_WAR_EDGE_OVERLAP) {
		return vec4(-1.0);
	}

	vec4 _filter = _fog_of_war_setting(_slot, _FOG_OF_WAR_FILTER);
	// Whatever the blur, light ends by the middle of the first unseen cell, and so does not creep over a cliff.
	float _darkest = 0.5 - 0.55 / _filter.z;
	vec2 _sight = smoothstep(_darkest, 0.82, _fog_of_war_blurred(_slot, _cell, _filter.z, _filter.w));
	_sight = mix(max(_sight, _filter.xy), _reach.xy, smoothstep(0.0, _FOG_OF_WAR_EDGE_FADE, _beyond));

	vec4 _hidden = _fog_of_war_setting(_slot, _FOG_OF_WAR_HIDDEN);
	vec4 _explored = _fog_of_war_setting(_slot, _FOG_OF_WAR_EXPLORED);
	_hidden.a *= 1.0 - _sight.y;
	_explored.a *= max(_sight.y - _sight.x, 0.0);
	float _cover = _hidden.a + _explored.a;
	return vec4((_hidden.rgb * _hidden.a + _explored.rgb * _explored.a) / max(_cover, 1e-5), _cover);
}

// From sRGB to light. Compatibility turns light back along a plain power curve.
vec3 _fog_of_war_light(vec3 _srgb) {
	vec3 _light = pow((_srgb + 0.055) / 1.055, vec3(2.4));
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	_light = mix(_srgb / 12.92, _light, step(0.04045, _srgb));
#endif
	return _light;
}

// The light that an ALBEDO or an EMISSION stands for. Compatibility reads them through this curve.
vec3 _fog_of_war_from_output(vec3 _color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	_color *= _color * (_color * 0.305306011 + 0.682171111) + 0.012522878;
#endif
	return max(_color, 0.0);
}

// Its inverse, by Newton's method. Plain sRGB would come out too dark near black, where fog's colours are.
vec3 _fog_of_war_to_output(vec3 _light) {
	vec3 _color = _light;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	_color = pow(_light, vec3(0.47));
	for (int _step = 0; _step < 2; _step++) {
		_color -= (_fog_of_war_from_output(_color) - _light) / (_color * (_color * 0.915918 + 1.364342) + 0.012523);
	}
#endif
	return _color;
}

// What the fog makes of a light. It is mixed in sRGB, so that the renderers agree.
vec3 _fog_of_war_over(vec4 _fog, vec3 _light) {
	vec3 _srgb = max(1.055 * pow(_light, vec3(1.0 / 2.4)) - 0.055, 0.0);
	return _fog_of_war_light(mix(_srgb, _fog.rgb, _fog.a));
}

// What is wholly covered vanishes, because haze and additive blending would show it whatever its colour.
float _fog_of_war_presence(vec4 _fog) {
	return 1.0 - smoothstep(0.7, 1.0, _fog.a);
}

// The fog over a point in view space, as this camera sees it.
vec4 fog_of_war_at(vec3 _vertex, mat4 _inv_view_matrix, uint _camera_visible_layers) {
	vec3 _global = (_inv_view_matrix * vec4(_vertex, 1.0)).xyz;
	vec4 _fog = vec4(-1.0);
	for (int _slot = 0; _slot < 4 && _fog.a < 0.0; _slot++) {
		if ((uint(_fog_of_war_setting(_slot, _FOG_OF_WAR_REACH).w) & _camera_visible_layers) != 0u) {
			_fog = _fog_of_war_of(_slot, _global);
		}
	}
	return max(_fog, 0.0);
}

void fog_of_war_unshaded(vec4 _fog, inout vec3 _albedo, inout float _alpha) {
	if (_fog.a > 0.0) {
		_albedo = _fog_of_war_to_output(_fog_of_war_over(_fog, _fog_of_war_from_output(_albedo)));
		_alpha *= _fog_of_war_presence(_fog);
	}
}

// Lighting comes later, so this is exact in the dark and in full light, and near enough between.
void fog_of_war_lit(vec4 _fog, inout vec3 _albedo, inout float _alpha, inout vec3 _emission, inout float _specular) {
	if (_fog.a > 0.0) {
		vec3 _glow = _fog_of_war_from_output(_emission);
		vec3 _in_the_dark = _fog_of_war_over(_fog, _glow);
		vec3 _in_full_light = _fog_of_war_over(_fog, _glow + _fog_of_war_from_output(_albedo));
		_albedo = _fog_of_war_to_output(max(_in_full_light - _in_the_dark, 0.0));
		_emission = _fog_of_war_to_output(_in_the_dark);
		// Reflections grow with its square, as light does with sRGB.
		_specular *= 1.0 - _fog.a;
		_alpha *= _fog_of_war_presence(_fog);
	}
}
