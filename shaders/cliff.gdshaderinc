// The rock of a CliffStyle, for the built-in shader and for yours in its `wall_material`: see cliff.gdshader.
// It brings terrain.gdshaderinc with it. Call this from fragment(), with the VERTEX and NORMAL that vertex() received:
//
//   HighgroundSurface highground_rock_surface(position, normal, uv2)
//
// `uv2.x` is how far up the face a point is, from 0 to 1 and on to 2 across the rim. `uv2.y` is how far it juts out.
// The call is a macro that reads MODEL_MATRIX. In a function of your own, add `_in` and pass MODEL_MATRIX last.

#include "terrain.gdshaderinc"

group_uniforms set_by_the_terrain;
uniform int highground_style_layer = -1;
uniform vec4 highground_style_color : source_color = vec4(1.0);
uniform float highground_style_strata = 0.5;
uniform float highground_style_uv_scale = 1.0;
group_uniforms;

HighgroundSurface highground_rock_surface_in(vec3 _position, vec3 _face_normal, vec2 _uv2, mat4 _model_matrix) {
	vec3 _smooth_normal = normalize(_face_normal);
	vec3 _facet = normalize(cross(dFdx(_position), dFdy(_position)));
	_facet *= sign(dot(_facet, _smooth_normal));
	vec3 _normal = normalize(mix(_smooth_normal, _facet, 0.75));

	// One projection for each facet, so that its seams fall on creases. A level normal reads as a wall.
	vec3 _side = normalize(vec3(_facet.x + 1e-4, 0.0, _facet.z));
	vec3 _plane = _facet.y > 0.7 ? vec3(0.0, 1.0, 0.0) : _side;
	_HighgroundPixel _scaled = _highground_pixel(_position * highground_style_uv_scale, _plane, _model_matrix);
	_scaled.anchor_metres *= highground_style_uv_scale;
	vec3 _grain = _highground_local(_scaled);
	int _rock_layer = highground_style_layer < 0 ? highground_cliff_layer : highground_style_layer;
	HighgroundSurface _ground = highground_surface_in(_position, _rock_layer < 0 ? _plane : vec3(0.0, 1.0, 0.0), _model_matrix);
	HighgroundSurface _rock = _ground;
	if (_rock_layer >= 0) {
		_rock = _highground_layer_surface(_rock_layer, _scaled);
	}

	float _sway = _highground_noise(_grain.xz * 0.25);
	float _band = _highground_noise(vec2(_grain.y * 2.6 + _sway * 0.9, 3.5));
	vec3 _shade = 1.0 + highground_style_strata * _band * vec3(0.5, 0.44, 0.36) * step(_uv2.x, 1.0);
	// Clefts and the foot get less sky, and ledges are bleached.
	_shade *= mix(0.45, 1.55, clamp(_uv2.y, 0.0, 1.0)) * mix(0.7, 1.15, smoothstep(0.0, 0.6, _uv2.x));
	_shade *= vec3(1.0, 0.92, 0.8) * (1.0 + 0.15 * _normal.y);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	_shade = pow(_shade, vec3(1.0 / 2.2));
#endif

	// The ground grows over the back of the rim, and a little way up the foot.
	vec2 _spot = _grain.xz + _grain.y * 0.6;
	float _tufts = 0.65 * _highground_noise(_spot * 1.7) + 0.35 * _highground_noise(_spot * 6.0);
	float _growth = smoothstep(1.55, 1.67, _uv2.x + 0.7 * _tufts * smoothstep(0.8, 1.2, _uv2.x));
	_growth = max(_growth, 1.0 - smoothstep(0.02, 0.07, _uv2.x + 0.12 * _tufts));

	vec3 _rock_normal = _normal + 0.6 * (_rock.normal - _plane);
	return HighgroundSurface(
			mix(min(_rock.albedo * highground_style_color.rgb * _shade, 1.0), _ground.albedo, _growth),
			mix(_rock.roughness, _ground.roughness, _growth),
			mix(_rock.specular, _ground.specular, _growth),
			normalize(mix(_rock_normal, _ground.normal, _growth * 0.8)));
}

#define highground_rock_surface(_hg_at, _hg_up, _hg_uv) highground_rock_surface_in(_hg_at, _hg_up, _hg_uv, MODEL_MATRIX)
