## A block of GDScript from the manual, which is either statements or the members of a script, and
## the script that it becomes. That keeps the page's line numbers.

const PRINTED := "snippet_printed"
const FINISHED := "snippet_finished"
const MAIN := "snippet_main"
const STRING := r'"(?:[^"\\\n]|\\.)*"'
const RECORDER := """
var snippet_printed := {}
var snippet_finished := false
func snippet_print(line: int, ...values: Array) -> void:
	snippet_printed[line] = "".join(values.map(func(value): return str(value)))
"""

var is_statements: bool
## The comment after each `print`, by its line in the page.
var promised_output := {}

var _code: String
var _first_line: int
## Without comments and strings.
var _bare: String


func _init(code: String, first_line: int):
	_code = code
	_first_line = first_line
	_bare = RegEx.create_from_string(STRING + "|#.*").sub(code, "", true)
	is_statements = _find(r"(?m)^(func |static |extends |@)", _bare).is_empty()
	var lines := code.split("\n")
	for index in lines.size():
		for comment in _find(r'\bprint\((?:%s|[^"#])*#(.*)' % STRING, lines[index]):
			promised_output[first_line + index] = comment.strip_edges()


func strings() -> Array:
	return _find("(%s)" % STRING, _code).map(func(it): return it.trim_prefix('"').trim_suffix('"'))


func undeclared_words() -> Array:
	var declared := _find(r"\b(?:var|const|for|func)\s+(\w+)", _bare)
	declared += _find(r"[(,]\s*(\w+)\s*:", _bare)
	return _find(r"(?<![.\w])([a-z]\w*)", _bare).filter(func(word): return word not in declared)


func exported_variables() -> Array:
	return _find(r"(?m)^@export var (\w+): \w+ *$", _bare)


## The names of each function's parameters, in the order of the functions.
func functions() -> Dictionary:
	if is_statements:
		return {MAIN: []}
	var found := {}
	var header := RegEx.create_from_string(r"(?m)^(?:static )?func (\w+)\(([^)]*)\)")
	for function in header.search_all(_bare):
		found[function.get_string(1)] = _find(r"(?:^|,)\s*_?(\w+)", function.get_string(2))
	return found


## `assumed` has the type of each variable that the snippet uses without declaring it.
func to_script(assumed: Dictionary) -> String:
	var head := "" if _find(r"(?m)^(extends) ", _bare) else "extends Node3D\n"
	if is_statements:
		head += "func %s() -> void:\n" % MAIN
	var script := head + "\n".repeat(maxi(_first_line - 1 - head.count("\n"), 0))
	var lines := _with_casts().split("\n")
	for index in lines.size():
		var recorded := "snippet_print(%d, " % (_first_line + index)
		var line := RegEx.create_from_string(r"\bprint\(").sub(lines[index], recorded)
		script += ("\t" if is_statements else "") + line + "\n"
	if is_statements:
		script += "\t%s = true\n" % FINISHED
	for variable in assumed:
		script += "var %s: %s\n" % [variable, assumed[variable]]
	return script + RECORDER


## Godot does not narrow a type after `is`, so a cast lets it check the members that follow.
func _with_casts() -> String:
	var code := _code
	for test in RegEx.create_from_string(r"(\w+) is (?:not )?([A-Z]\w+)").search_all(_bare):
		var members := RegEx.create_from_string(r"(?<![.\w])%s\." % test.get_string(1))
		code = members.sub(code, "(%s as %s)." % [test.get_string(1), test.get_string(2)], true)
	return code


## The first group of each match.
static func _find(pattern: String, text: String) -> Array:
	var found := []
	for result in RegEx.create_from_string(pattern).search_all(text):
		found.append(result.get_string(1))
	return found
