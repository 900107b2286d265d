//! The squares of a map, in the order of how large they look.

use std::collections::BinaryHeap;

use crate::grid::{Area, Cells, Chunk};
use crate::map::{Layout, Map};
use crate::stream::{Lens, Viewer};

/// All of an orthographic picture looks as large, so nearness to this much of its middle breaks the tie.
const MIDDLE: f64 = 0.01;

/// A square of cells whose side is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub side: i32,
    pub at: Chunk,
}

impl Square {
    /// The one that holds the whole map, and is larger than `least_side`.
    pub fn whole(layout: &Layout, least_side: i32) -> Self {
        let side = layout.cells().width().max(layout.cells().depth()).next_power_of_two() as i32;
        Self { side: side.max(2 * least_side), at: Chunk::new(0, 0) }
    }

    /// Those of its cells that are on the map.
    pub fn cells(self, layout: &Layout) -> Area<Cells> {
        Area::of_block(self.at, self.side).intersection(layout.cells())
    }

    fn quarters(self, layout: &Layout) -> impl Iterator<Item = Self> + use<> {
        let side = self.side / 2;
        self.cells(layout).blocks(side).iter().map(move |at| Self { side, at })
    }
}

/// The whole map, and then its quarters and theirs down to `least_side`, each with the pixels that the `metres` for
/// its side take there. The largest-looking come first, and those under `least_pixels` not at all. Each counts as
/// `margin` cells wider all round.
pub fn rank(
    map: &Map,
    viewers: &[Viewer],
    least_side: i32,
    margin: i32,
    least_pixels: f64,
    metres: impl Fn(i32) -> f64,
) -> impl Iterator<Item = (Square, f64)> {
    let layout = map.layout();
    // Positive floats are in the order of their bits.
    let mut open = BinaryHeap::from([([f64::INFINITY.to_bits(); 2], Square::whole(layout, least_side))]);
    std::iter::from_fn(move || {
        let ([pixels, _], square) = open.pop()?;
        for quarter in square.quarters(layout).filter(|quarter| quarter.side >= least_side) {
            let looks = pixels_per_metre(map, viewers, quarter, margin).map(|it| it * metres(quarter.side));
            open.extend((looks[0] >= least_pixels).then(|| (looks.map(f64::to_bits), quarter)));
        }
        Some((square, f64::from_bits(pixels)))
    })
}

/// The most for any viewer, and what breaks ties.
fn pixels_per_metre(map: &Map, viewers: &[Viewer], square: Square, margin: i32) -> [f64; 2] {
    let (layout, whole) = (map.layout(), Area::<Cells>::of_block(square.at, square.side));
    // The last corners lie in other regions, all along whose edges the page table would have to be read.
    let heights = map.surface_bounds_over(Area::new(whole.start, whole.last()));
    let corners = square.cells(layout).grown(margin).corners();
    let low = layout.position(corners.start).at_height(heights.low.into());
    let high = layout.position(corners.last()).at_height(heights.high.into());
    let narrowed = |viewer: Viewer| match viewer.lens {
        Lens::Perspective { .. } => viewer,
        Lens::Orthographic { pixels_per_metre, half_size } => {
            Viewer { lens: Lens::Orthographic { pixels_per_metre, half_size: half_size * MIDDLE }, ..viewer }
        }
    };
    viewers.iter().fold([0.0; 2], |[most, tie], &viewer| {
        [most.max(viewer.pixels_per_metre(low, high)), tie.max(narrowed(viewer).pixels_per_metre(low, high))]
    })
}
