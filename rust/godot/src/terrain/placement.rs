//! Where the terrain stands, and the settings that its meshes and bodies share.

use godot::classes::geometry_instance_3d::GiMode;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::prelude::*;
use highground_core::grid::Frame;

use super::TileTerrain;
use crate::view::{BodySettings, InstanceSettings};
use crate::{convert, scene};

impl TileTerrain {
    /// Read afresh for every call, because the transform notification comes only at the end of a frame.
    pub fn frame(&self) -> Frame {
        convert::frame(self.world_transform())
    }

    pub(super) fn world_transform(&self) -> Transform3D {
        let base = self.base();
        if self.is_in_world { base.get_global_transform() } else { scene::transform_outside_tree(&base) }
    }

    pub(super) fn place(&mut self) {
        if let Some(has_moved) = &mut self.rebuilding {
            *has_moved = true;
            return;
        }
        let frame = self.frame();
        let transform = convert::transform(&frame);
        let world = self.is_in_world.then(|| self.base().get_world_3d()).flatten();
        let instances = InstanceSettings {
            scenario: world.as_ref().map_or(Rid::Invalid, |world| world.get_scenario()),
            transform,
            is_visible: self.base().is_visible_in_tree(),
            layers: self.render_layers as u32,
            shadows: ShadowCastingSetting::from_ord(self.cast_shadow as i32),
            gi_mode: GiMode::from_ord(self.gi_mode as i32),
        };
        // The physics server reads a negative friction as rough, and a negative bounce as absorbent.
        let signed = |value: f32, is_negative: bool| if is_negative { -value } else { value };
        let material = self.physics_material.as_ref();
        let bodies = BodySettings {
            space: world.as_ref().map_or(Rid::Invalid, |world| world.get_space()),
            transform,
            owner: self.host.map_or(self.base().instance_id(), |host| host.node),
            layer: self.collision_layer as u32,
            mask: self.collision_mask as u32,
            friction: material.map_or(1.0, |material| signed(material.get_friction(), material.is_rough())),
            bounce: material.map_or(0.0, |material| signed(material.get_bounce(), material.is_absorbent())),
        };
        self.view.place(frame, instances, bodies, self.prop_collision_layer as u32);
        self.place_navigation();
        self.place_focus();
        self.refresh_warnings();
    }
}
