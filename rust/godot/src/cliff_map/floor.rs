//! Keeping the floor, and the terrain if there is one, in step with the grid and the settings.

use godot::classes::node::InternalMode;
use godot::prelude::*;
use highground_core::grid::BuildGrid;
use highground_core::map::Scale;

use super::CliffMap;
use crate::ground_node::GroundNode;
use crate::link::Link;
use crate::prop::TerrainPropPalette;
use crate::report::{Outcome, Refusal};
use crate::terrain::{Host, Role, TileTerrain};
use crate::{convert, world_grid};

const FLOOR_NAME: &str = "_Floor";
const NO_GRID: Refusal =
    Refusal::State("the map has no grid; set `grid`, for example to CliffGrid.create(Vector2i(32, 32))");
/// The carrier's signals, and the methods that pass them on.
const ECHOES: [(&str, &str); 2] =
    [("committed", "_on_committed"), ("navigation_updated", "_on_navigation_updated")];

#[godot_api(secondary)]
impl CliffMap {
    /// Brings its own meshes and colliders up to date, and those of `terrain`, rebuilding only round the cells that changed. It also runs when the map is ready.
    #[func]
    pub(super) fn commit(&mut self) {
        let (floor, terrain) = (self.follow(), self.terrain_link.get());
        // Their signals' handlers may call back, or free them.
        let _base = self.base_mut();
        for mut node in [Some(floor), terrain].into_iter().flatten() {
            if node.is_instance_valid() && node.is_inside_tree() {
                node.bind_mut().commit();
            }
        }
    }

    #[func]
    fn _on_grid_changed(&mut self) {
        self.follow();
    }

    #[func(gd_self)]
    fn _on_committed(this: Gd<Self>, area: Aabb) {
        // Walls follow the terrain's sculpting.
        let floor = this.bind().floor.get().filter(|_| this.bind().laid.is_some());
        floor.inspect(|floor| floor.bind().queue_update());
        this.signals().committed().emit(area);
    }

    #[func]
    fn _get_floor(&mut self) -> Gd<TileTerrain> {
        self.follow()
    }
}

impl GroundNode for CliffMap {
    fn carrier(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>> {
        let floor = Self::keeper(this)?;
        Ok(this.bind().terrain_link.get().unwrap_or(floor))
    }

    fn keeper(this: &Gd<Self>) -> Outcome<Gd<TileTerrain>> {
        let mut this = this.clone();
        let mut this = this.bind_mut();
        this.grid.is_some().then(|| this.follow()).ok_or(NO_GRID)
    }

    fn build_grid(this: &Gd<Self>) -> BuildGrid {
        this.bind().layout_grid()
    }
}

impl CliffMap {
    pub(super) fn layout_grid(&self) -> BuildGrid {
        world_grid::for_node(&self.base(), &self.world_grid_link)
    }

    /// After any setting has changed.
    pub(super) fn changed(&mut self) {
        let (mut floor, method) = (self.floor(), self.base().callable("_on_grid_changed"));
        self.watch.follow(self.grid.clone().map(Gd::upcast), &method);
        let settings = [
            ("data", self.grid.as_ref().map(|grid| grid.bind().data()).to_variant()),
            ("cliff_styles", self.cliff_styles.to_variant()),
            ("auto_commit", self.auto_commit.to_variant()),
            ("render_layers", self.render_layers.to_variant()),
            ("cast_shadow", self.cast_shadow.to_variant()),
            ("receive_shadows", self.receive_shadows.to_variant()),
            ("gi_mode", self.gi_mode.to_variant()),
            ("collision_enabled", self.collision_enabled.to_variant()),
            ("collision_layer", self.collision_layer.to_variant()),
            ("collision_mask", self.collision_mask.to_variant()),
            ("physics_material", self.physics_material.to_variant()),
            ("material", self.material.clone().filter(|_| !self.terrain_link.is_set()).to_variant()),
        ];
        settings.iter().for_each(|(name, value)| floor.set(*name, value));
        self.follow();
    }

    /// Takes in what can change with no notice: where things stand, and the grid's cells. Returns the floor.
    pub(super) fn follow(&mut self) -> Gd<TileTerrain> {
        let (mut floor, grid, terrain) = (self.floor(), self.layout_grid(), self.terrain_link.get());
        let scale = Scale::new(grid.cell_size as f32, self.level_height).unwrap_or(Scale::UNIT);
        let (mut frame, mut role) = (grid.frame, Role::Alone { has_ground: self.ground_enabled });
        self.lay_stamp(terrain.as_ref(), &grid.frame, scale);
        if let Some(terrain) = &terrain {
            // Walls are built up from the terrain's ground, whatever the grid's height.
            frame = frame.at_height(terrain.bind().frame().origin().y);
            role = self.laid.as_ref().map_or(Role::Unseen, super::Laid::role);
        }
        let transform = convert::transform(&frame);
        if floor.get_transform() != transform {
            floor.set_transform(transform);
        }
        let palette = terrain.as_ref().map_or_else(|| self.palette.clone(), |it| it.bind().palette.clone());
        if floor.bind().palette != palette {
            floor.set("palette", &palette.to_variant());
        }
        floor.bind_mut().set_host(Host { node: self.base().instance_id(), scale, role });
        let carrier = terrain.unwrap_or_else(|| floor.clone());
        self.request_navigation(carrier.clone());
        self.echo(carrier);
        floor
    }

    fn echo(&mut self, mut carrier: Gd<TileTerrain>) {
        let link = Link::to(Some(carrier.clone()));
        let old = std::mem::replace(&mut self.echoed, link);
        for (signal, method) in ECHOES.into_iter().filter(|_| old != link) {
            let method = self.base().callable(method);
            old.get().into_iter().for_each(|mut old| old.disconnect(signal, &method));
            if !carrier.is_connected(signal, &method) {
                carrier.connect(signal, &method);
            }
        }
    }

    fn floor(&mut self) -> Gd<TileTerrain> {
        // After a reload of the library the link is lost, but the child is not.
        let found = self.floor.get().or_else(|| self.base().try_get_node_as(FLOOR_NAME));
        let floor = found.unwrap_or_else(|| {
            let mut floor = TileTerrain::new_alloc();
            floor.set_name(FLOOR_NAME);
            floor.set_as_top_level(true);
            // A grid has no props, so it need never load the default ones.
            floor.set("prop_palette", &TerrainPropPalette::new_gd().to_variant());
            self.base_mut().add_child_ex(&floor).internal(InternalMode::FRONT).done();
            floor
        });
        self.floor = Link::to(Some(floor.clone()));
        floor
    }
}
