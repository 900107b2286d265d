use glam::{IVec2, Vec3};

use super::{Mesh, Steps, Tile};
use crate::grid::{Area, Cells, Local, Patch, Samples};
use crate::map::{HeightRange, Heights, Holes, Levels, Map};

/// Cells along the side of a collider. GodotPhysics loses long slanted rays on any larger height map.
pub const COLLIDER_SIDE: i32 = 16;
/// Jolt rounds a height by up to 1/500 of the spread of those near it. Up to this spread, in cells,
/// that is under 2% of a cell.
const MAX_SPREAD: f32 = 6.0;

/// The surface over some cells: a height field wherever one can hold it, as that is far cheaper to set.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    pub field: Option<HeightField>,
    /// Three local positions for each clockwise triangle of the rest.
    pub triangles: Vec<Vec3>,
}

/// Samples one unit apart round `centre`, to be scaled evenly by the cell size. The triangles that touch a
/// missing one are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField {
    pub size: IVec2,
    pub centre: Vec3,
    pub heights: Vec<Option<f32>>,
}

impl Collider {
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        let heights = match map.layout().is_cliff_grid().then(|| Mesh::build(map, cells)) {
            None => field_heights(map, cells),
            Some(mesh) if mesh.positions.iter().all(|it| it.y == mesh.positions[0].y) => {
                let (area, height) = (cells.corners(), mesh.positions[0].y / map.layout().cell_size());
                Patch { area, values: vec![Some(height); area.count()] }
            }
            Some(mesh) => return Self { field: None, triangles: mesh.faces() },
        };
        if is_too_steep(&heights) {
            return Self { field: None, triangles: Mesh::build(map, cells).faces() };
        }
        let mut triangles = Vec::new();
        if heights.values.contains(&None) {
            // A mesh starts with the same samples as the field.
            let is_in_field =
                |&vertex: &u32| heights.values.get(vertex as usize).is_some_and(Option::is_some);
            let mesh = Mesh::build(map, cells);
            let rest = mesh.indices.chunks_exact(3).filter(|triangle| !triangle.iter().all(is_in_field));
            triangles.extend(rest.flatten().map(|&vertex| mesh.positions[vertex as usize]));
        }
        let (layout, samples) = (map.layout(), heights.area);
        let centre = layout.position(samples.start).0.midpoint(layout.position(samples.last()).0);
        let is_whole = |corners: [_; 3]| corners.into_iter().all(|corner| heights.get(corner).is_some());
        let has_triangles = cells
            .iter()
            .map(|cell| cell.corners())
            .any(|[a, b, c, d]| is_whole([a, b, c]) || is_whole([b, c, d]));
        let field = has_triangles.then(|| HeightField {
            size: IVec2::new(samples.width() as i32, samples.depth() as i32),
            centre: Local(centre).at_height(0.0).as_vec3(),
            heights: heights.values,
        });
        Self { field, triangles }
    }
}

/// The ground's heights in cells, less one corner of each cliff tile and hole.
fn field_heights(map: &Map, cells: Area<Cells>) -> Patch<Option<f32>, Samples> {
    let (layout, area) = (map.layout(), cells.corners());
    let sculpted = map.read::<Heights>(area);
    let steps = map.may_hold::<Levels>(area.grown(1)).then(|| Steps::read(map, area));
    let holes = map.may_hold::<Holes>(cells).then(|| map.read::<Holes>(cells));
    let rise = |sample| steps.as_ref().map_or(0.0, |steps| steps.rise(sample));
    let height = |(sample, &height)| Some(layout.ground_height(height, rise(sample)) / layout.cell_size());
    let mut values: Vec<_> = area.iter().zip(&sculpted.values).map(height).collect();

    for cell in cells.iter().filter(|_| steps.is_some() || holes.is_some()) {
        let rises = cell.corners().map(rise);
        let is_cliff = |steps| rises != [rises[0]; 4] && Tile::among(map, steps, cell, [0.0; 4]).is_cliff();
        // Both of a cell's triangles touch these two. Neither is the first sample, by which Godot finds the bounds.
        let [_, north_east, south_west, _] = cell.corners().map(|corner| area.position_of(corner));
        if values[south_west].is_some()
            && (holes.as_ref().is_some_and(|it| it.get(cell) != 0) || steps.as_ref().is_some_and(is_cliff))
        {
            values[north_east] = None;
        }
    }
    Patch { area, values }
}

fn is_too_steep(heights: &Patch<Option<f32>, Samples>) -> bool {
    let too_wide = |range: HeightRange| range.high - range.low > MAX_SPREAD;
    let around = |sample| {
        Area::single(sample).grown(1).intersection(heights.area).iter().filter_map(|at| heights.get(at))
    };
    too_wide(HeightRange::of(heights.values.iter().flatten().copied()))
        && heights.area.iter().any(|sample| too_wide(HeightRange::of(around(sample))))
}
