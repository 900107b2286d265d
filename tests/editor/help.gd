@tool
extends "editor_case.gd"
## F1 help, as the editor shows it. It runs in the second editor, because Godot leaves out every
## extension's help until it has cached its own.

## Opening help while Godot still reads the scripts' own, on a thread, can crash it.
const SETTLING_SECONDS := 5.0


func before_each():
	await get_tree().create_timer(SETTLING_SECONDS).timeout


func test_every_class_and_member_has_help_in_godots_own_terms():
	var editor := EditorInterface.get_script_editor()
	var wrong := RegEx.create_from_string(
		r".*\s*There is currently no description|.*(Gd <|Option <|\b(GString|[iuf]32|[iuf]64)\b).*"
	)
	var found := []
	var count := 0
	for type in ClassDB.get_class_list():
		var is_loader := ClassDB.get_parent_class(type).begins_with("ResourceFormat")
		if ClassDB.class_get_api_type(type) != ClassDB.API_EXTENSION or is_loader:
			continue
		editor.goto_help("class_name:" + type)
		await frames(1)
		var page := editor.find_children(type, "EditorHelp", true, false)[0]
		var text: String = (
			page.find_children("*", "RichTextLabel", false, false)[0].get_parsed_text()
		)
		check(text.length() > 200, type)
		for it in wrong.search_all(text):
			found.append("%s: %s" % [type, it.get_string().get_slice("\n", 0)])
		count += 1
	check(found.is_empty(), "\n".join(found))
	check(count > 30)
	await screenshot("editor_help")
	EditorInterface.set_main_screen_editor("3D")
