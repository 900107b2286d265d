//! A node's ground and the grid that is built on, as they are now.

use glam::IVec2;
use godot::prelude::*;
use highground_core::building::{Footprint, Plot, Rules, footprint_size};
use highground_core::error::distance;
use highground_core::grid::{BuildGrid, Cell, Frame};
use highground_core::map::Map;
use highground_core::query::Slopes;
use highground_core::{Error, Result};

use crate::cliff_map::CliffMap;
use crate::convert;
use crate::ground::Ground;
use crate::ground_node::GroundNode;
use crate::link::Link;
use crate::report::{Outcome, Refusal};
use crate::terrain::{Target, TileTerrain};

#[derive(Clone)]
pub struct Site {
    carrier: Gd<TileTerrain>,
    pub map: Map,
    pub frame: Frame,
    pub grid: BuildGrid,
}

impl Site {
    pub fn of<T: GroundNode>(node: &Gd<T>) -> Outcome<Self> {
        let (grid, carrier) = (T::build_grid(node), T::carrier(node)?);
        let (map, frame) = carrier.bind().with_ground(|ground| Ok((ground.map.clone(), ground.frame)))?;
        Ok(Self { carrier, map, frame, grid })
    }

    /// That of a `terrain` property.
    pub fn linked(link: &Link<Node3D>) -> Outcome<Self> {
        let missing = || Refusal::State("there is no terrain; set `terrain`");
        match link.get().ok_or_else(missing)?.try_cast::<TileTerrain>() {
            Ok(terrain) => Self::of(&terrain),
            Err(other) => Self::of::<CliffMap>(&other.try_cast().map_err(|_| missing())?),
        }
    }

    /// Whether nothing has moved or been edited between the two.
    pub fn is_same(&self, other: &Self) -> bool {
        (self.frame, self.grid) == (other.frame, other.grid) && self.map.is_same(&other.map)
    }

    pub fn plot(&self, center: Vector3, size: Vector2i, quarter_turns: i64) -> Result<Plot> {
        Ok(self.laid(footprint(&self.grid, center, size, quarter_turns, 0.0)?))
    }

    pub fn rules(&self, max_slope: f64) -> Result<Rules> {
        Ok(Rules { slopes: Slopes::new(0.0, max_slope)?, kinds: self.carrier.bind().kinds() })
    }

    pub fn snap(&self, at: Vector3, size: Vector2i, quarter_turns: i64) -> Outcome<Vector3> {
        let size = footprint_size(IVec2::new(size.x, size.y), quarter_turns)?;
        let footprint = Footprint::snapped(&self.grid, convert::place("at", at)?, size)?;
        let center = convert::vector3(footprint.centre(&self.grid));
        let height = Ground { map: &self.map, frame: self.frame }.height(center)?;
        Ok(Vector3 { y: if height.is_nan() { at.y } else { height }, ..center })
    }

    /// Asks about cells of the world's grid.
    pub fn ask_cells(&self, cells: &AnyArray, query: fn(&Map, &[Plot]) -> Result<bool>) -> Outcome<bool> {
        let plot = |item: Variant| {
            let cell: Vector2i = item.try_to().map_err(|_| Error::invalid("a cell", &item, "a Vector2i"))?;
            Ok(self.laid(Footprint::of_cell(&self.grid, Cell::new(cell.x, cell.y))))
        };
        Ok(query(&self.map, &cells.iter_shared().map(plot).collect::<Result<Vec<_>>>()?)?)
    }

    pub fn edit<T>(
        &self,
        center: Vector3,
        size: Vector2i,
        quarter_turns: i64,
        change: fn(&mut Map, &Plot) -> Result<T>,
    ) -> Outcome<T> {
        let plot = self.plot(center, size, quarter_turns)?;
        Target::of(&self.carrier)?.edit(|map| change(map, &plot))
    }

    fn laid(&self, footprint: Footprint) -> Plot {
        Plot::new(self.map.layout(), &self.frame, &self.grid, footprint)
    }
}

/// `size` counts squares of `cell_size` metres, or build cells if that is 0.
pub fn footprint(
    grid: &BuildGrid,
    center: Vector3,
    size: Vector2i,
    quarter_turns: i64,
    cell_size: f64,
) -> Result<Footprint> {
    let size = footprint_size(IVec2::new(size.x, size.y), quarter_turns)?.as_dvec2();
    let scale =
        if distance("cell_size", cell_size)? > 0.0 { cell_size / grid.build_cell_size() } else { 1.0 };
    Footprint::new(grid, convert::place("center", center)?, size * scale)
}
