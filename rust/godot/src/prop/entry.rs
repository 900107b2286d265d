use godot::classes::{CylinderShape3D, Mesh};
use godot::prelude::*;
use highground_core::error::within;
use highground_core::props::{Blocking, Kind};

use crate::scene::{self, Model};
use crate::setters::setters;

/// One kind of prop in a `TerrainPropPalette`, such as a pine or a house.
///
/// Changing it changes every prop of that kind. The dock shows its `resource_name`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TerrainProp {
    base: Base<Resource>,

    /// What it is, with its origin on the ground. It takes the place of `mesh`.
    #[export]
    #[var(set)]
    scene: Option<Gd<PackedScene>>,
    /// What it is, if there is no `scene`.
    #[export]
    #[var(set)]
    mesh: Option<Gd<Mesh>>,
    /// How far it leans with the slope, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    lean: f32,

    /// The footprint is the cell that it stands in, and those whose centres are within this, times its scale.
    #[export_group(name = "Footprint")]
    #[export(range = (0.0, 16.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.5)]
    radius: f64,
    /// What it blocks in its footprint, as a sum of the `BLOCKS_` constants.
    #[export(flags = (Walking, Building, Sight))]
    #[var(set)]
    blocks: i64,
    /// If `true`, the ground under its footprint is made flat, and from then on moves as one piece.
    #[export]
    #[var(set)]
    levels_ground: bool,
    /// If `true`, it collides with the shapes in its scene, or else as a cylinder of `radius`. A scene that is instanced always has its own bodies instead.
    #[export]
    #[var(set)]
    collision_enabled: bool,

    /// Whether each prop gets nodes of its own, as one of the `INSTANCING_` constants.
    #[export_group(name = "Rendering")]
    #[export(enum = (Automatic, MultiMesh, Nodes))]
    #[var(set)]
    instancing: i64,
    /// A chunk of these props is hidden when its centre is further than this from the camera. 0 is no limit.
    #[export(range = (0.0, 2000.0, 1.0, or_greater, suffix = "m"))]
    #[var(set)]
    view_distance: f32,
    /// If `false`, it casts no shadow.
    #[export]
    #[var(set)]
    #[init(val = true)]
    cast_shadow: bool,
}

/// How the props of one kind are shown.
#[derive(Clone, Default)]
pub struct Drawing {
    /// If there is one, each prop is an instance of it and the model is empty.
    pub scene: Option<Gd<PackedScene>>,
    pub model: Model,
    /// The metres along the longest side of its meshes.
    pub size: f32,
    pub view_distance: f32,
    pub casts_shadow: bool,
}

setters! { TerrainProp;
    set_scene(scene: Option<Gd<PackedScene>>) => Ok(scene);
    set_mesh(mesh: Option<Gd<Mesh>>) => Ok(mesh);
    set_lean(lean: f32) => within("lean", lean, 0.0..=1.0);
    set_radius(radius: f64) => within("radius", radius, 0.0..=10_000.0);
    set_blocks(blocks: i64) => within("blocks", blocks, 0..=7);
    set_levels_ground(levels_ground: bool) => Ok(levels_ground);
    set_collision_enabled(collision_enabled: bool) => Ok(collision_enabled);
    set_instancing(instancing: i64) => within("instancing", instancing, 0..=2);
    set_view_distance(view_distance: f32) => within("view_distance", view_distance, 0.0..=1e9);
    set_cast_shadow(cast_shadow: bool) => Ok(cast_shadow);
}

#[godot_api(secondary)]
impl TerrainProp {
    /// Its footprint is not walkable.
    #[constant]
    const BLOCKS_WALKING: i64 = Blocking::WALKING.0 as i64;
    /// Nothing should be built in its footprint.
    #[constant]
    const BLOCKS_BUILDING: i64 = Blocking::BUILDING.0 as i64;
    /// Its footprint hides what is behind it.
    #[constant]
    const BLOCKS_SIGHT: i64 = Blocking::SIGHT.0 as i64;
    /// A scene is instanced if it has a script, or any node but meshes, static bodies and their shapes.
    #[constant]
    const INSTANCING_AUTOMATIC: i64 = 0;
    /// Only the scene's meshes and shapes are used.
    #[constant]
    const INSTANCING_MULTIMESH: i64 = 1;
    /// The scene is always instanced.
    #[constant]
    const INSTANCING_NODES: i64 = 2;
}

impl TerrainProp {
    pub fn kind(&self) -> Kind {
        let blocking = Blocking(self.blocks as u8);
        Kind { radius: self.radius, blocking, levels_ground: self.levels_ground, lean: self.lean }
    }

    pub fn is_blank(&self) -> bool {
        self.scene.is_none() && self.mesh.is_none()
    }

    pub fn drawing(&self) -> Drawing {
        let mut model = match (&self.scene, &self.mesh) {
            (Some(scene), _) => {
                scene::inspect(scene, |root| Model::of_node(root, scene::local_transform(root)))
            }
            (None, mesh) => mesh.clone().map(|mesh| Model::of_mesh(mesh, Transform3D::IDENTITY)),
        }
        .unwrap_or_default();
        let is_instanced = match self.instancing {
            Self::INSTANCING_AUTOMATIC => model.needs_nodes,
            other => other == Self::INSTANCING_NODES,
        };
        let size = model.bounds().longest_axis_size();
        let scene = self.scene.clone().filter(|_| is_instanced);
        if scene.is_some() {
            model = Model::default();
        } else if !self.collision_enabled {
            model.shapes.clear();
        } else if model.shapes.is_empty() {
            let mut cylinder = CylinderShape3D::new_gd();
            cylinder.set_radius((self.radius as f32).max(0.01));
            cylinder.set_height(model.bounds().end().y.max(0.01));
            let centre = Transform3D::IDENTITY.translated(Vector3::UP * cylinder.get_height() / 2.0);
            model.shapes.push((cylinder.upcast(), centre));
        }
        Drawing { scene, model, size, view_distance: self.view_distance, casts_shadow: self.cast_shadow }
    }

    fn changed(&mut self) {
        self.base_mut().emit_changed();
    }
}
