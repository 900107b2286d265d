extends "res://runner/test_case.gd"
## Pictures for the comparison between renderers: one that they agree on, and one that they do not.


func test_draws():
	var patch := ColorRect.new()
	patch.size = Vector2(64, 64)
	patch.color = Color.RED
	add_child(patch)
	var image := await screenshot("alike_same")
	check_near(image.get_pixel(10, 10), Color.RED, 0.01)

	if RenderingServer.get_current_rendering_method() == "mobile":
		patch.color = Color.BLUE
	await screenshot("alike_different")
