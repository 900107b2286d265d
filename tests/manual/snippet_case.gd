extends "res://runner/test_case.gd"
## Runs a block of code from the manual. `cargo xtask test` writes a case for each.

const Fixture := preload("fixture.gd")
const Snippet := preload("snippet.gd")

const WARNINGS := "debug/gdscript/warnings/"
const WARN := 1
const ERROR := 2
## With these, a wrong name is found in a branch that does not run, too.
const ALSO_REFUSED := ["unsafe_method_access", "unsafe_property_access"]
## A snippet may end on the value that it is about.
const TOLERATED := ["unused_variable"]
const CALLED_BY_THE_ENGINE := ["_init", "_enter_tree", "_ready", "_draw", "_exit_tree"]

var fixture := Fixture.new()


func before_each():
	time_limit = 60.0
	add_child(fixture)


func run_snippet(language: String, code: String, page: String, line: int):
	match language:
		"gdscript":
			await run_gdscript(Snippet.new(code, line), page)
		"gdshader":
			await run_shader(code)
		"ron":
			check(TileTerrainData.load_file(write("map.ron", code)) != null)
		_:
			check(false, "there is no way to run a block of '%s'" % language)


func run_shader(code: String):
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	check(material.shader.get_rid().is_valid())
	fixture.take("terrain").material = material
	await frames(2)


func run_gdscript(snippet: Snippet, page: String):
	var assumed := {}
	for word in snippet.undeclared_words().filter(fixture.has):
		assumed[word] = fixture.type_of(word)
	var kept_files := snippet.strings().map(fixture.files.prepare)
	var script := compile(write(page.get_file() + ".gd", snippet.to_script(assumed)))
	if not check(script != null and script.can_instantiate(), "it does not compile"):
		return

	var instance: Object = script.new()
	for variable in assumed.keys() + snippet.exported_variables():
		instance.set(variable, supply(variable, fixture.take))
	if "verdict" in instance:
		instance.verdict = verdict
	if instance is Node:
		fixture.place(instance)
	var functions := snippet.functions()
	for function in functions.keys().filter(func(it): return it not in CALLED_BY_THE_ENGINE):
		await instance.callv(function, functions[function].map(supply.bind(fixture.make)))
	check_printed(snippet, instance.get(Snippet.PRINTED))
	if snippet.is_statements:
		check(instance.get(Snippet.FINISHED), "it stopped before its last line")
	await physics_frames(3)
	kept_files.clear()


func supply(variable: String, source: Callable):
	var is_known := fixture.has(variable)
	check(is_known, "tests/manual/fixture.gd needs a make_%s" % variable)
	return source.call(variable) if is_known else null


func check_printed(snippet: Snippet, printed: Dictionary):
	for line in snippet.promised_output:
		var promise: String = snippet.promised_output[line]
		check_eq(printed.get(line, "nothing"), promise, "line %d prints another value" % line)


## Godot reports a script's warnings only to a debugger, so they are made errors.
func compile(path: String) -> GDScript:
	var usual := {}
	for property in ProjectSettings.get_property_list():
		var warning: String = property["name"].trim_prefix(WARNINGS)
		if warning == property["name"] or property["type"] != TYPE_INT or warning in TOLERATED:
			continue
		var level: int = ProjectSettings.get_setting(property["name"])
		if level == WARN or warning in ALSO_REFUSED:
			usual[property["name"]] = level
	for setting in usual:
		ProjectSettings.set_setting(setting, ERROR)
	ProjectSettings.settings_changed.emit()
	var script: GDScript = load(path)
	for setting in usual:
		ProjectSettings.set_setting(setting, usual[setting])
	ProjectSettings.settings_changed.emit()
	return script


func write(file_name: String, text: String) -> String:
	var path := temp_path(file_name)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path
