//! Between global positions and the grid's cells.

use godot::prelude::*;
use highground_core::cliff_grid;
use highground_core::grid::{Area, Cells};

use super::CliffMap;
use crate::ground_node::GroundNode;
use crate::report::attempt;
use crate::{convert, world_grid};

#[godot_api(secondary)]
impl CliffMap {
    /// Returns the metres along the side of a cell, which the `WorldGrid` decides.
    #[func]
    fn get_cell_size(&self) -> f64 {
        self.layout_grid().cell_size
    }

    /// Returns where the grid stands. Its origin is the north-west corner of cell (0, 0), on level 0.
    #[func]
    fn get_grid_transform(&self) -> Transform3D {
        convert::transform(&self.layout_grid().frame)
    }

    /// Returns the cell under `at`. It may be off the grid.
    #[func]
    fn world_to_cell(&self, at: Vector3) -> Vector2i {
        world_grid::cell_under("CliffMap.world_to_cell", &self.layout_grid(), at)
    }

    /// Returns the global position of a cell's centre, at the height that `get_grid_height` gives there.
    #[func(gd_self)]
    fn cell_to_world(this: Gd<Self>, cell: Vector2i) -> Vector3 {
        let centre = world_grid::position(&Self::build_grid(&this), cell, 0.5);
        Vector3 { y: Self::grid_height(&this, "CliffMap.cell_to_world", centre), ..centre }
    }

    /// Returns the global height that the grid alone gives the ground under `at`: its level, or its place on a ramp, and level 0 off the grid. It ignores the sculpting and slopes of `terrain`; `get_height` gives the real ground.
    #[func(gd_self)]
    fn get_grid_height(this: Gd<Self>, at: Vector3) -> f32 {
        Self::grid_height(&this, "CliffMap.get_grid_height", at)
    }

    /// Returns the global rectangle, with its `y` along Z, round a rectangle of `cells`. An empty one stands for the whole grid.
    #[func(gd_self)]
    fn get_world_rect(this: Gd<Self>, #[opt(default = Rect2i::default())] cells: Rect2i) -> Rect2 {
        let rect = attempt("CliffMap.get_world_rect", || {
            let all = Self::keeper(&this)?.bind().own_map()?.layout().cells();
            let cells: Area<Cells> = Some(convert::area(cells)).filter(|it| !it.is_empty()).unwrap_or(all);
            let grid = Self::build_grid(&this);
            let [low, high] = cliff_grid::box_round(cells, |corner| {
                glam::Vec3Swizzles::xz(grid.position(corner.as_dvec2()))
            })
            .map(|corner| Vector2::from_array(corner.as_vec2().to_array()));
            Ok(Rect2::new(low, high - low))
        });
        rect.unwrap_or_default()
    }
}

impl CliffMap {
    fn grid_height(this: &Gd<Self>, method: &str, at: Vector3) -> f32 {
        let height = attempt(method, || {
            Self::keeper(this)?.bind().with_ground(|ground| {
                Ok(Some(ground.height(at)?)
                    .filter(|it| !it.is_nan())
                    .unwrap_or(ground.frame.origin().y as f32))
            })
        });
        height.unwrap_or(f32::NAN)
    }
}
