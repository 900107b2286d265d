extends "res://runner/test_case.gd"
## Real panics, from the library in rust/xtask/panic-fixture.


func test_calm():
	check_eq(ClassDB.instantiate("PanicFixture").pick(1), 20)


func test_panic():
	expect_error("out of bounds")
	ClassDB.instantiate("PanicFixture").pick(7)


func test_panic_on_a_worker():
	check(not ClassDB.instantiate("PanicFixture").can_pick_on_a_worker(7))
