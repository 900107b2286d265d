@tool
extends "res://editor_case.gd"
## F1 help, as the editor shows it.


func test_every_class_and_member_has_help_in_godots_own_terms():
	var editor := EditorInterface.get_script_editor()
	var rust := RegEx.create_from_string(
		r"Gd <|Option <|\b(GString|[iuf](32|64)|PhantomVar|Self)\b"
	)
	var count := 0
	for type in ClassDB.get_class_list():
		var is_loader := ClassDB.get_parent_class(type).begins_with("ResourceFormat")
		if ClassDB.class_get_api_type(type) != ClassDB.API_EXTENSION or is_loader:
			continue
		editor.goto_help("class_name:" + type)
		await frames(2)
		var pages := editor.find_children(type, "EditorHelp", true, false)
		var text: String = (
			pages[0].find_children("*", "RichTextLabel", false, false)[0].get_parsed_text()
		)
		check(text.length() > 200, type)
		for line in text.split("\n"):
			check("no description" not in line and not rust.search(line), "%s: %s" % [type, line])
		count += 1
	check(count > 30)
	await screenshot("editor_help")
	EditorInterface.set_main_screen_editor("3D")
