use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::roads::Effect;

use super::api::stamp_api;
use super::life;
use super::recipe::{self, Recipe, Source};
use crate::link::Link;
use crate::report::Outcome;
use crate::terrain::TileTerrain;

/// Cuts out the cells of a `TileTerrain` whose centres it covers, seen from above, for a cave or a cellar.
///
/// In the editor the terrain follows it, and the map is left alone. A game writes it into the map once, in tree order with the other stamps, and the map records that.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TerrainHole {
    base: Base<Node3D>,
    state: life::State,
    terrain_link: Link<TileTerrain>,

    /// What it covers: one of the `SHAPE_` constants.
    #[export(enum = (Rectangle, Ellipse, Children, Parent))]
    #[var(set)]
    shape: i64,
    /// The width and depth of the rectangle or the ellipse, which is centred on this node.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:m")]
    #[init(val = Vector2::splat(4.0))]
    size: Vector2,
    /// The terrain to change. If empty: all that lie under it.
    #[export]
    #[var(get, set)]
    terrain: PhantomVar<Option<Gd<TileTerrain>>>,
    /// If `true`, a game calls `apply` once, at the end of the frame in which this node is ready. If that fails, or the terrain has no map yet, it is applied when a change makes that possible.
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_apply: bool,
    /// While `true`, a game shows this stamp as the editor does: the ground follows it, and the map is left alone. With `auto_apply`, it is applied when this is turned off.
    #[export]
    #[var(set)]
    preview: bool,
}

#[godot_api]
impl INode3D for TerrainHole {
    fn on_notification(&mut self, what: Node3DNotification) {
        life::notice(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.state.problem.iter().map(GString::from).collect()
    }
}

stamp_api! { TerrainHole;
    set_shape(shape: i64) => recipe::shape(shape);
    set_size(size: Vector2) => recipe::size(size);
    {
        /// A rectangle of `size`.
        #[constant]
        const SHAPE_RECTANGLE: i64 = recipe::SHAPE_RECTANGLE;
        /// An ellipse of `size`.
        #[constant]
        const SHAPE_ELLIPSE: i64 = recipe::SHAPE_ELLIPSE;
        /// The meshes below this node, or if there are none, the collision shapes.
        #[constant]
        const SHAPE_CHILDREN: i64 = recipe::SHAPE_CHILDREN;
        /// The meshes of its parent and all below that, or if there are none, the collision shapes. Other stamps are left out.
        #[constant]
        const SHAPE_PARENT: i64 = recipe::SHAPE_PARENT;
    }
}

impl TerrainHole {
    fn own_recipe(&self) -> Outcome<Recipe> {
        let (source, space) = Source::shaped(self.to_gd().upcast(), self.shape, self.size)?;
        Ok(Recipe { source, effect: Effect::Hole, space, terrain: self.terrain_link })
    }

    fn changed(&mut self) {
        self.base_mut().set_process_internal(true);
        self.base_mut().update_gizmos();
    }
}
