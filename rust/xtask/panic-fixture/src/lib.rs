//! An extension that panics, to prove that the test runner notices. It is never shipped.

use godot::prelude::*;

struct Fixture;

#[gdextension]
unsafe impl ExtensionLibrary for Fixture {}

#[derive(GodotClass)]
#[class(init)]
struct PanicFixture;

#[godot_api]
impl PanicFixture {
    #[func]
    fn pick(index: u32) -> i64 {
        [10, 20][index as usize]
    }

    #[func]
    fn can_pick_on_a_worker(index: u32) -> bool {
        std::thread::spawn(move || Self::pick(index)).join().is_ok()
    }
}
