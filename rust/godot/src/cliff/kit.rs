use glam::Vec3;
use godot::classes::{MeshLibrary, Shape3D};
use godot::prelude::*;
use highground_core::dress::{Kit, Shape};
use highground_core::error::within;

use super::Pieces;
use crate::report::warn;
use crate::scene::{self, Model};
use crate::setters::setters;

type Scenes = Vec<Option<Gd<PackedScene>>>;

/// Modelled cliff pieces for a `CliffStyle`.
///
/// For a `TileTerrain`, a piece dresses one tile. Its name holds four digits: the levels of the tile's corners above the lowest, clockwise from the north-west, as in `wall_1100`. It is turned to fit, so 17 pieces cover every tile; several of one shape are variations. Its origin is the tile's centre, on the lowest level.
///
/// For a `CliffMap`, a piece is one cell wide and one level high, and its name holds `cell_wall`, `ramp_rising` or `ramp_falling`. Its origin is the middle of its foot, and it faces +Z; a rising ramp's side climbs towards +X. Pieces are stacked for height and mitred at corners.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CliffKit {
    base: Base<Resource>,
    /// With the scenes that it was read from, because `scenes.append()` gives no notice.
    read: Option<(Scenes, Kit, Pieces)>,

    /// Each node whose name holds a pattern, or the name of a wall piece, is a piece, wherever it stands. A scene with no such node is one piece, named by its file.
    #[export]
    #[var(set)]
    scenes: Array<Option<Gd<PackedScene>>>,
    /// Each item whose name holds a pattern, or the name of a wall piece, is a piece.
    #[export]
    #[var(set)]
    mesh_library: Option<Gd<MeshLibrary>>,
    /// How wide a tile is in the models. They are scaled to the map's cell size.
    #[export(range = (0.1, 16.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 2.0)]
    tile_size: f32,
    /// How high a level is in the models.
    #[export(range = (0.1, 16.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 2.0)]
    level_height: f32,
    /// The size that the pieces for a `CliffMap` were modelled at: X and Z are scaled to its cell size, and Y to its level height.
    #[export]
    #[var(set)]
    #[init(val = Vector3::ONE)]
    piece_size: Vector3,
    /// If `true`, the pieces' own collision shapes are added to the terrain's.
    #[export]
    #[var(set)]
    #[init(val = true)]
    keep_colliders: bool,
}

#[godot_api]
impl IResource for CliffKit {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        crate::convert::set_array("CliffKit.scenes", &property, &value, |items| self.set_scenes(items))
    }
}

setters! { CliffKit;
    set_scenes(scenes: Array<Option<Gd<PackedScene>>>) => Ok(scenes);
    set_mesh_library(mesh_library: Option<Gd<MeshLibrary>>) => Ok(mesh_library);
    set_tile_size(tile_size: f32) => within("tile_size", tile_size, 0.001..=10_000.0);
    set_level_height(level_height: f32) => within("level_height", level_height, 0.001..=10_000.0);
    set_piece_size(piece_size: Vector3) => checked_size(piece_size);
    set_keep_colliders(keep_colliders: bool) => Ok(keep_colliders);
}

#[godot_api(secondary)]
impl CliffKit {
    /// Returns one rotation of each shape that has no piece, and so falls back to rock.
    #[func]
    fn get_missing_patterns(&mut self) -> PackedStringArray {
        self.pieces().0.missing().map(|pattern| GString::from(&pattern.to_string())).collect()
    }

    /// Returns those of `"cell_wall"`, `"ramp_rising"` and `"ramp_falling"` that have no piece. A `CliffMap`'s wall that needs one falls back to rock.
    #[func]
    fn get_missing_wall_pieces(&mut self) -> PackedStringArray {
        self.pieces().0.missing_for_walls().map(|piece| GString::from(piece.name())).collect()
    }
}

impl CliffKit {
    pub fn pieces(&mut self) -> (Kit, Pieces) {
        let scenes: Scenes = self.scenes.iter_shared().collect();
        let read = self.read.take().filter(|read| read.0 == scenes).unwrap_or_else(|| self.read(scenes));
        let (_, kit, pieces) = self.read.insert(read);
        (kit.clone(), pieces.clone())
    }

    fn changed(&mut self) {
        self.read = None;
        self.base_mut().emit_changed();
    }

    fn read(&self, scenes: Scenes) -> (Scenes, Kit, Pieces) {
        let sources = scenes.iter().flatten().map(|scene| (scene.get_path(), in_scene(scene)));
        let library = self.mesh_library.iter().map(|library| (library.get_path(), in_library(library)));
        let (mut kit, mut pieces) = (Kit::default(), Pieces::default());
        for (path, found) in sources.chain(library) {
            if found.is_empty() {
                warn(&format!(
                    "CliffKit: no piece was found in \"{path}\". Put four corner levels into each name, as in wall_1100, or one of cell_wall, ramp_rising and ramp_falling."
                ));
            }
            if found.iter().any(|(_, model)| model.needs_nodes) {
                warn(&format!(
                    "CliffKit: only the meshes and collision shapes of the pieces in \"{path}\" are used. Place lights, particles and scripted scenes as props."
                ));
            }
            for (shape, mut model) in found {
                model.shapes.retain(|_| self.keep_colliders);
                let size = match shape {
                    Shape::Tile(_) => Vec3::new(self.tile_size, self.level_height, self.tile_size),
                    Shape::Wall(_) => crate::convert::vec3(self.piece_size),
                };
                kit.add(shape, pieces.convert(&model, size));
            }
        }
        (scenes, kit, pieces)
    }
}

fn checked_size(size: Vector3) -> highground_core::Result<Vector3> {
    size.to_array()
        .into_iter()
        .try_for_each(|it| within("each part of piece_size", it, 0.001..=10_000.0).map(drop))?;
    Ok(size)
}

fn in_scene(scene: &Gd<PackedScene>) -> Vec<(Shape, Model)> {
    let found = scene::inspect(scene, |root| {
        let mut found = Vec::new();
        named_nodes(root, Basis::IDENTITY, &mut found);
        let by_file = Shape::in_name(&scene.get_path().get_file().to_string()).filter(|_| found.is_empty());
        found.extend(by_file.map(|shape| (shape, Model::of_node(root, scene::local_transform(root)))));
        found
    });
    found.unwrap_or_default()
}

/// Pieces may be laid out side by side, so only their rotation and scale count.
fn named_nodes(node: &Gd<Node>, above: Basis, found: &mut Vec<(Shape, Model)>) {
    let basis = above * scene::local_transform(node).basis;
    match Shape::in_name(&node.get_name().to_string()) {
        Some(shape) => found.push((shape, Model::of_node(node, Transform3D::new(basis, Vector3::ZERO)))),
        None => node.get_children().iter_shared().for_each(|child| named_nodes(&child, basis, found)),
    }
}

fn in_library(library: &Gd<MeshLibrary>) -> Vec<(Shape, Model)> {
    let piece = |item: i32| {
        let fits = Shape::in_name(&library.get_item_name(item).to_string())?;
        let mut model = Model::of_mesh(library.get_item_mesh(item)?, library.get_item_mesh_transform(item));
        let shapes: Vec<Variant> = library.get_item_shapes(item).iter_shared().collect();
        let shape = |pair: &[Variant]| pair[0].try_to::<Gd<Shape3D>>().ok().zip(pair[1].try_to().ok());
        model.shapes.extend(shapes.chunks_exact(2).filter_map(shape));
        Some((fits, model))
    };
    library.get_item_list().to_vec().into_iter().filter_map(piece).collect()
}
