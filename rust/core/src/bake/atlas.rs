//! Lays a mesh flat on a texture, so that each texel belongs to one place on it.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use super::charts::{self, Chart};
use crate::dress::{Geometry, Vertex};

/// Texels round each chart, for filtering. The half puts the ground's samples on texels' centres.
pub(super) const MARGIN: f32 = 1.5;
/// Texels grow until the texture is no larger than this, as far as the charts' margins allow.
const MAX_SIDE: i32 = 4096;

pub struct Atlas {
    /// In texels.
    pub size: IVec2,
    /// For each surface, its triangles' corners in texels.
    pub(super) surfaces: Vec<Vec<[Vec2; 3]>>,
}

impl Atlas {
    /// `texel` is in metres.
    pub fn of(surfaces: &[&Geometry], mut texel: f32) -> Self {
        let faces: Vec<_> = surfaces.iter().flat_map(|surface| surface.faces()).collect();
        let charts = charts::cut(faces.as_chunks().0, texel);
        let widest = charts.iter().map(|it| (it.high - it.low).max_element()).fold(0.0, f32::max);
        texel = texel.max(widest / MAX_SIDE as f32);
        let (size, corners) = loop {
            let (size, corners) = shelve(&charts, texel);
            if size.max_element() <= MAX_SIDE || texel > widest {
                break (size, corners);
            }
            texel *= 1.25;
        };

        let mut placed = vec![[Vec2::ZERO; 3]; faces.len() / 3];
        for (chart, corner) in charts.iter().zip(corners) {
            for &(number, flat) in &chart.triangles {
                placed[number] = flat.map(|it| corner.as_vec2() + MARGIN + (it - chart.low) / texel);
            }
        }
        let mut placed = placed.into_iter();
        let surfaces = surfaces.iter().map(|it| placed.by_ref().take(it.indices.len() / 3).collect());
        Self { size, surfaces: surfaces.collect() }
    }

    /// The surface of that number with its vertices split along the seams, and each given its place by `set`.
    pub fn apply(&self, number: usize, surface: &Geometry, set: impl Fn(&mut Vertex, Vec2)) -> Geometry {
        let (mut split, mut known) = (Geometry::default(), HashMap::new());
        for (&index, place) in surface.indices.iter().zip(self.surfaces[number].as_flattened()) {
            split.indices.push(*known.entry((index, place.to_array().map(f32::to_bits))).or_insert_with(
                || {
                    let mut vertex = surface.vertices[index as usize];
                    set(&mut vertex, place / self.size.as_vec2());
                    split.vertices.push(vertex);
                    split.vertices.len() as u32 - 1
                },
            ));
        }
        split
    }
}

/// Puts the charts in rows, tallest first. Returns the size of the whole, and each chart's corner.
fn shelve(charts: &[Chart], texel: f32) -> (IVec2, Vec<IVec2>) {
    let sizes: Vec<IVec2> =
        charts.iter().map(|it| ((it.high - it.low) / texel + 2.0 * MARGIN).ceil().as_ivec2()).collect();
    let area: f64 = sizes.iter().map(|it| it.as_dvec2().element_product()).sum();
    let width = sizes.iter().map(|it| it.x).fold((1.15 * area).sqrt() as i32, i32::max);
    let mut order: Vec<usize> = (0..charts.len()).collect();
    order.sort_by_key(|&at| -sizes[at].y);

    let (mut corners, mut whole) = (vec![IVec2::ZERO; charts.len()], IVec2::ZERO);
    // The corner of the room that is left in each row.
    let mut rows: Vec<IVec2> = Vec::new();
    for at in order {
        let row = rows.iter().position(|row| row.x + sizes[at].x <= width).unwrap_or_else(|| {
            rows.push(IVec2::new(0, whole.y));
            rows.len() - 1
        });
        corners[at] = rows[row];
        whole = whole.max(rows[row] + sizes[at]);
        rows[row].x += sizes[at].x;
    }
    // Compressed textures come in blocks of 4.
    ((whole.max(IVec2::ONE) + 3) / 4 * 4, corners)
}
