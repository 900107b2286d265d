//! Clicks and drags, as places on the ground.

use godot::classes::{InputEvent, InputEventMouse, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;

use super::TerrainMinimap;

/// The wheel is left out.
const BUTTONS: [MouseButton; 5] = [
    MouseButton::LEFT,
    MouseButton::RIGHT,
    MouseButton::MIDDLE,
    MouseButton::XBUTTON1,
    MouseButton::XBUTTON2,
];

impl TerrainMinimap {
    pub(super) fn point(&mut self, event: Gd<InputEvent>) {
        let Ok(mouse) = event.try_cast::<InputEventMouse>() else { return };
        // A release may have gone elsewhere, so the event's own list of held buttons decides.
        let mask = mouse.get_button_mask().ord();
        self.held.retain(|button| mask >> (button.ord() - 1) & 1 == 1);
        let Ok(position) = self.ground_at(mouse.get_position()) else { return };
        let Ok(click) = mouse.try_cast::<InputEventMouseButton>() else {
            for button in self.held.clone() {
                self.signals().dragged().emit(position, i64::from(button.ord()));
            }
            return;
        };
        let button = click.get_button_index();
        self.held.retain(|&held| held != button);
        if click.is_pressed()
            && BUTTONS.contains(&button)
            && self.get_map_rect().contains_point(click.get_position())
        {
            self.held.push(button);
            self.signals().pressed().emit(position, i64::from(button.ord()));
        }
    }
}
