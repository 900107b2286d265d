extends FogOfWarManager
## F lifts the fog, and brings it back.

var _is_lifted := false


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and not key.echo and key.keycode == KEY_F:
		_is_lifted = not _is_lifted
		if _is_lifted:
			reveal_all(view_team)
		else:
			cancel_reveal_all(view_team)
