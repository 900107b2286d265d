use glam::{IVec2, Vec3};
use xxhash_rust::xxh3::xxh3_64;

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
#[derive(Clone, Debug)]
pub struct HeightField {
    pub size: IVec2,
    pub centre: Vec3,
    /// A missing one is NaN.
    pub heights: Vec<f32>,
    pub range: HeightRange,
}

/// The triangles over a quarter of a collider. They are dear to set, so an edit sets only the quarters that it changed.
pub struct Quarter {
    pub triangles: Vec<Vec3>,
    pub hash: u64,
}

impl Quarter {
    /// Those round `middle`, as rows of Z.
    pub fn all(triangles: &[Vec3], middle: Vec3) -> [Self; 4] {
        let mut quarters = [const { Vec::new() }; 4];
        for triangle @ &[a, b, c] in triangles.as_chunks().0 {
            let centre = (a - middle) + (b - middle) + (c - middle);
            quarters[usize::from(centre.x > 0.0) + 2 * usize::from(centre.z > 0.0)].extend(triangle);
        }
        quarters.map(|triangles: Vec<Vec3>| {
            let numbers = Vec::from_iter(triangles.iter().map(Vec3::to_array));
            Self { hash: xxh3_64(bytemuck::cast_slice(&numbers)), triangles }
        })
    }
}

impl HeightField {
    /// Of its heights.
    pub fn hash(&self) -> u64 {
        xxh3_64(bytemuck::cast_slice(&self.heights))
    }

    /// The same triangles, with missing samples added to the east or south. Jolt makes a mesh of any other shape.
    pub fn squared(self, cell_size: f32) -> Self {
        let (size, side) = (self.size, self.size.max_element());
        if size.x == size.y {
            return self;
        }
        let mut heights = vec![f32::NAN; (side * side) as usize];
        for (row, own) in heights.chunks_mut(side as usize).zip(self.heights.chunks(size.x as usize)) {
            row[..own.len()].copy_from_slice(own);
        }
        let shift = (side - size).as_vec2() * cell_size / 2.0;
        let centre = self.centre + Vec3::new(shift.x, 0.0, shift.y);
        Self { size: IVec2::splat(side), centre, heights, ..self }
    }
}

impl PartialEq for HeightField {
    fn eq(&self, other: &Self) -> bool {
        let bits = bytemuck::cast_slice::<f32, u32>;
        (self.size, self.centre, bits(&self.heights)) == (other.size, other.centre, bits(&other.heights))
    }
}

impl Collider {
    pub fn build(map: &Map, cells: Area<Cells>) -> Self {
        let (heights, has_gaps) = match map.layout().is_cliff_grid().then(|| Mesh::build(map, cells)) {
            None => field_heights(map, cells),
            Some(mesh) if mesh.positions.iter().all(|it| it.y == mesh.positions[0].y) => {
                let (area, height) = (cells.corners(), mesh.positions[0].y / map.layout().cell_size());
                (Patch { area, values: vec![height; area.count()] }, false)
            }
            Some(mesh) => return Self { field: None, triangles: mesh.faces() },
        };
        let range = HeightRange::of_slice(&heights.values);
        if range.high - range.low > MAX_SPREAD && is_too_steep(&heights) {
            return Self { field: None, triangles: Mesh::build(map, cells).faces() };
        }
        let mut triangles = Vec::new();
        if has_gaps {
            // A mesh starts with the same samples as the field.
            let is_in_field =
                |&vertex: &u32| heights.values.get(vertex as usize).is_some_and(|it| !it.is_nan());
            let mesh = Mesh::build(map, cells);
            let rest = mesh.indices.chunks_exact(3).filter(|triangle| !triangle.iter().all(is_in_field));
            triangles.extend(rest.flatten().map(|&vertex| mesh.positions[vertex as usize]));
        }
        let (layout, samples) = (map.layout(), heights.area);
        let centre = layout.position(samples.start).0.midpoint(layout.position(samples.last()).0);
        let is_whole = |corners: [_; 3]| corners.into_iter().all(|corner| !heights.get(corner).is_nan());
        let has_triangles = cells
            .iter()
            .map(|cell| cell.corners())
            .any(|[a, b, c, d]| is_whole([a, b, c]) || is_whole([b, c, d]));
        let field = has_triangles.then(|| HeightField {
            size: IVec2::new(samples.width() as i32, samples.depth() as i32),
            centre: Local(centre).at_height(0.0).as_vec3(),
            heights: heights.values,
            range,
        });
        Self { field, triangles }
    }
}

/// The ground's heights in cells, less one corner of each cliff tile and hole, and whether there is any of those.
fn field_heights(map: &Map, cells: Area<Cells>) -> (Patch<f32, Samples>, bool) {
    let (layout, area) = (map.layout(), cells.corners());
    let mut heights = map.read::<Heights>(area);
    let steps = map.may_hold::<Levels>(area.grown(1)).then(|| Steps::read(map, area));
    let rises = steps.as_ref().map(|steps| steps.rises(area)).unwrap_or_default();
    let values = &mut heights.values;
    values.iter_mut().zip(&rises).for_each(|(height, &rise)| *height = layout.ground_height(*height, rise));
    values.iter_mut().for_each(|height| *height /= layout.cell_size());

    let steps = steps.filter(|_| rises.iter().any(|&rise| rise != rises[0]));
    let holes = map.may_hold::<Holes>(cells).then(|| map.read::<Holes>(cells));
    let mut has_gaps = false;
    if steps.is_some() || holes.is_some() {
        for cell in cells.iter() {
            let corners = cell.corners().map(|corner| area.position_of(corner));
            let is_cliff = |steps| {
                corners.iter().any(|&at| rises[at] != rises[corners[0]])
                    && Tile::among(map, steps, cell, [0.0; 4]).is_cliff()
            };
            // Both of a cell's triangles touch these two. Neither is the first sample, by which Godot finds the bounds.
            let [_, north_east, south_west, _] = corners;
            if !values[south_west].is_nan()
                && (holes.as_ref().is_some_and(|it| it.get(cell) != 0)
                    || steps.as_ref().is_some_and(is_cliff))
            {
                (values[north_east], has_gaps) = (f32::NAN, true);
            }
        }
    }
    (heights, has_gaps)
}

/// Whether any two samples within two of each other are too far apart. A comparison with a missing one is false.
fn is_too_steep(heights: &Patch<f32, Samples>) -> bool {
    let rows = Vec::from_iter(heights.values.chunks_exact(heights.area.width()));
    let differ =
        |a: &[f32], b: &[f32]| a.iter().zip(b).fold(false, |any, (a, b)| any | ((a - b).abs() > MAX_SPREAD));
    (0..rows.len()).any(|z| {
        rows[z..].iter().take(3).any(|other| {
            (0..rows[z].len().min(3))
                .any(|shift| differ(&rows[z][shift..], other) | differ(rows[z], &other[shift..]))
        })
    })
}
