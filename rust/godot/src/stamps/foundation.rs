use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::error::distance;
use highground_core::map;
use highground_core::roads::Effect;

use super::api::stamp_api;
use super::life;
use super::recipe::{self, Recipe, Source};
use crate::link::Link;
use crate::report::Outcome;
use crate::terrain::{TileTerrain, fit};

/// Brings the ground of a `TileTerrain` to the underside of a building, or to a plot at this node's height.
///
/// In the editor the terrain follows it, and the map is left alone. A game writes it into the map once, in tree order with the other stamps, and the map records that.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TerrainFoundation {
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
    #[init(val = Vector2::splat(8.0))]
    size: Vector2,
    /// How far below it the ground stays.
    #[export(range = (0.0, 1.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.05)]
    offset: f64,
    /// How far out from its edge the ground returns to what it was.
    #[export(range = (0.0, 32.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 4.0)]
    falloff: f64,
    /// Whether the ground is lowered, raised or both: one of the `CONFORM_` constants of `TileTerrain`.
    #[export(enum = (Both, Cut, Fill))]
    #[var(set)]
    mode: i64,
    /// The palette layer to paint under it, or -1 for none.
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = -1)]
    paint_layer: i64,
    /// How far out from its edge the paint fades.
    #[export(range = (0.0, 8.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.5)]
    paint_falloff: f64,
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
impl INode3D for TerrainFoundation {
    fn on_notification(&mut self, what: Node3DNotification) {
        life::notice(self, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.state.problem.iter().map(GString::from).collect()
    }
}

stamp_api! { TerrainFoundation;
    set_offset(offset: f64) => map::height("offset", offset);
    set_falloff(falloff: f64) => distance("falloff", falloff);
    set_mode(mode: i64) => fit(0.0, 0.0, mode).map(|_| mode);
    set_paint_layer(paint_layer: i64) => recipe::coat(paint_layer, 0.0).map(|_| paint_layer);
    set_paint_falloff(paint_falloff: f64) => distance("paint_falloff", paint_falloff);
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

impl TerrainFoundation {
    fn own_recipe(&self) -> Outcome<Recipe> {
        let (source, space) = Source::shaped(self.to_gd().upcast(), self.shape, self.size)?;
        let coat = recipe::coat(self.paint_layer, self.paint_falloff)?;
        let effect = Effect::Model(fit(self.offset, self.falloff, self.mode)?, coat);
        Ok(Recipe { source, effect, space, terrain: self.terrain_link })
    }

    fn changed(&mut self) {
        self.base_mut().set_process_internal(true);
        self.base_mut().update_gizmos();
    }
}
