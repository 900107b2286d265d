## Everything that a game can be written against, a line for each.

const SHADERS := "res://addons/highground/shaders"
const PUBLIC_SHADERS := [
	"cliff.gdshader",
	"cliff.gdshaderinc",
	"fog_of_war.gdshaderinc",
	"terrain.gdshader",
	"terrain.gdshaderinc",
	"water.gdshader"
]


## With `has_short_calls`, a method also has a line for each number of optional arguments.
static func lines(has_short_calls := false) -> PackedStringArray:
	var found := PackedStringArray()
	for type in classes():
		found.append("%s extends %s" % [type, ClassDB.get_parent_class(type)])
		var members := properties(type) + methods(type, has_short_calls)
		for it in ClassDB.class_get_signal_list(type, true):
			members.append("signal %s(%s)" % [it.name, ", ".join(parameters(it))])
		for it in ClassDB.class_get_integer_constant_list(type, true):
			members.append("const %s = %d" % [it, ClassDB.class_get_integer_constant(type, it)])
		members.sort()
		found.append_array(members.map(func(member): return "%s: %s" % [type, member]))
	return found + shaders()


static func classes() -> Array:
	var found := Array(ClassDB.get_class_list()).filter(
		func(type):
			return (
				ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
				and not ClassDB.get_parent_class(type).begins_with("ResourceFormat")
			)
	)
	found.sort()
	return found


## Those that start with an underscore count only if they are stored.
static func properties(type: String) -> Array:
	var found := []
	var is_made := ClassDB.can_instantiate(type)
	var made = ClassDB.instantiate(type) if is_made else null
	for it in ClassDB.class_get_property_list(type, true):
		var is_stored: bool = it.usage & PROPERTY_USAGE_STORAGE
		if it.type == TYPE_NIL or (it.name.begins_with("_") and not is_stored):
			continue
		var line := "%s %s: %s" % ["stored" if is_stored else "var", it.name, type_of(it)]
		if not it.name.begins_with("_") and is_made and it.type != TYPE_OBJECT:
			line += " = " + text_of(made.get(it.name))
		found.append(line)
	if made is Node:
		made.free()
	return found


static func methods(type: String, has_short_calls: bool) -> Array:
	var found := []
	for it in ClassDB.class_get_method_list(type, true):
		if it.name.begins_with("_") and not it.flags & METHOD_FLAG_VIRTUAL:
			continue
		var all := parameters(it)
		var kind := "static func" if it.flags & METHOD_FLAG_STATIC else "func"
		for left_out in it.default_args.size() + 1 if has_short_calls else 1:
			var given := ", ".join(all.slice(0, all.size() - left_out))
			found.append("%s %s(%s) -> %s" % [kind, it.name, given, type_of(it["return"])])
	return found


static func parameters(method: Dictionary) -> Array:
	var found: Array = method.args.map(func(it): return "%s: %s" % [it.name, type_of(it)])
	for index in method.default_args.size():
		found[-1 - index] += " = " + text_of(method.default_args[-1 - index])
	return found


static func type_of(info: Dictionary) -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % info.hint_string.rsplit(":")[-1]
	return String(info["class_name"]) if info["class_name"] else type_string(info.type)


static func text_of(value) -> String:
	if value is float:
		return str(snappedf(value, 0.0001)) if is_finite(value) else str(value)
	return var_to_str(value) if value is String else str(value)


## The files, and each include's public functions, macros, structures and tunable uniforms.
static func shaders() -> PackedStringArray:
	var public := RegEx.create_from_string(
		(
			r"(?m)^(?:\w+ (?:highground|fog_of_war)\w+\([^)]*\)|#define [a-z]\w+\([^)]*\)"
			+ r"|struct [A-Z]\w+ \{[^}]*\}|uniform (?!sampler)\w+ \w+)"
		)
	)
	var internal := RegEx.create_from_string(
		r"(?s)group_uniforms set_by.*?group_uniforms;|//[^\n]*"
	)
	var space := RegEx.create_from_string(r"\s+")
	var found := PackedStringArray()
	for file in DirAccess.get_files_at(SHADERS):
		if file not in PUBLIC_SHADERS:
			continue
		found.append(file)
		var code := internal.sub(FileAccess.get_file_as_string(SHADERS.path_join(file)), "", true)
		for it in public.search_all(code):
			found.append("%s: %s" % [file, space.sub(it.get_string(), " ", true)])
	return found
