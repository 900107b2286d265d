//! The mask at the picture's pixels. It is blurred by (1, 2, 1) each way and then interpolated, so that no cells
//! show. A sight is how visible a place is in the first byte, and how explored in the third.

use glam::{DVec2, DVec3};

use super::{Pixel, Pixels, Projection};
use crate::fog::{Grid, Mask};
use crate::grid::{Area, FogCell, FogCells, Frame, Local};

/// With more cells than this to a pixel, the blur would not show, and the nearest cell is taken instead.
const MOST_BLURRED: f64 = 4.0;
/// With more than this, it is quicker to read single cells than whole rows.
const MOST_IN_ROWS: f64 = 32.0;
const BOTH_BYTES: u32 = 0x00ff_00ff;

/// Where the map lies on the fog's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    grid: Grid,
    /// The map's frame, in the fog's.
    map: Frame,
    is_parallel: bool,
}

/// The four cells along one axis that a place takes its value from.
#[derive(Clone, Copy)]
struct Taps {
    first: i32,
    /// From the second cell to the third, in 64ths.
    along: u16,
}

impl Taps {
    fn at(cells: f64) -> Self {
        let parts = (cells * 64.0 + 0.5) as i32;
        Self { first: (parts >> 6) - 1, along: (parts & 63) as u16 }
    }

    fn nearest(self) -> i32 {
        self.first + 1 + i32::from(self.along >= 32)
    }

    /// They sum to 256.
    fn weights(self) -> [u16; 4] {
        [64 - self.along, 128 - self.along, 64 + self.along, self.along]
    }
}

impl Placement {
    pub fn new(grid: Grid, fog: &Frame, map: &Frame) -> Self {
        let x_axis = fog.direction_to_local(map.direction_to_global(DVec3::X));
        let is_parallel = x_axis.abs_diff_eq(DVec3::X, 1e-6);
        let origin = fog.to_local(map.origin()).with_y(0.0);
        Self { grid, map: Frame::new(origin, if is_parallel { DVec3::X } else { x_axis }), is_parallel }
    }

    /// The box on the map that the cells from `start` up to `end` have any effect on.
    pub fn reach(&self, start: FogCell, end: FogCell) -> [Local; 2] {
        let [low, high] = [start.offset(-2, -2), end.offset(1, 1)].map(|cell| self.grid.position(cell).0);
        let corners = [low, high, low.with_y(high.y), high.with_y(low.y)];
        let corners = corners.map(|corner| self.map.under(Local(corner).at_height(0.0)).0);
        [DVec2::min, DVec2::max].map(|pick| Local(corners.into_iter().fold(corners[0], pick)))
    }

    /// Gives the sights of each row of `pixels` to `take`, with that row's first pixel.
    pub fn filter(
        &self,
        mask: &Mask,
        projection: &Projection,
        pixels: Area<Pixels>,
        mut take: impl FnMut(Pixel, &mut [u32]),
    ) {
        let in_cells = |pixel| self.in_cells(projection.centre(pixel));
        let cells_apart = projection.spacing().max_element() / self.grid.spacing();
        let is_blurred = cells_apart <= MOST_BLURRED;
        let mut sights = vec![0; pixels.width()];
        let starts = (pixels.start.z..pixels.end.z).map(|z| Pixel::new(pixels.start.x, z));
        let corners = (in_cells(pixels.start), in_cells(pixels.last()));
        let ((Some(near), Some(far)), true) = (corners, self.is_parallel && cells_apart <= MOST_IN_ROWS)
        else {
            let sight_at = if is_blurred { blurred_at } else { nearest_to };
            for start in starts {
                for (x, sight) in (0..).zip(&mut sights) {
                    *sight = in_cells(start.offset(x, 0)).map_or(0, |at| sight_at(mask, at));
                }
                take(start, &mut sights);
            }
            return;
        };
        let taps = |pixel| in_cells(pixel).unwrap_or(near).to_array().map(Taps::at);
        let columns: Vec<Taps> =
            (0..sights.len() as i32).map(|x| taps(pixels.start.offset(x, 0))[0]).collect();
        let [[left, top], [right, bottom]] = [near, far].map(|at| at.to_array().map(Taps::at));
        if !is_blurred {
            let mut texels = vec![[0; 2]; (right.nearest() + 1 - left.nearest()) as usize];
            for start in starts {
                let z = taps(start)[1].nearest();
                mask.read(
                    Area::new(FogCell::new(left.nearest(), z), FogCell::new(right.nearest() + 1, z + 1)),
                    &mut texels,
                );
                for (sight, column) in sights.iter_mut().zip(&columns) {
                    *sight = sight_of(texels[(column.nearest() - left.nearest()) as usize]);
                }
                take(start, &mut sights);
            }
            return;
        }
        let window = Window::read(
            mask,
            FogCell::new(left.first, top.first),
            FogCell::new(right.first + 4, bottom.first + 4),
        );
        let [mut down, mut blurred] = [(); 2].map(|()| vec![0u32; (right.first + 4 - left.first) as usize]);
        for start in starts {
            window.mix_rows(taps(start)[1], &mut down);
            for (((blurred, a), b), c) in blurred.iter_mut().zip(&down).zip(&down[1..]).zip(&down[2..]) {
                *blurred = blur(*a, *b, *c);
            }
            for (sight, column) in sights.iter_mut().zip(&columns) {
                let at = (column.first - left.first) as usize;
                *sight = between(blurred[at], blurred[at + 1], column.along);
            }
            take(start, &mut sights);
        }
    }

    /// A place on the map, in cells on the grid. Further than a cell off that, there is none.
    fn in_cells(&self, at: Local) -> Option<DVec2> {
        let at = Local::under(self.map.to_global(at.at_height(0.0))).0 / self.grid.spacing();
        let nearest = at.min(self.grid.cells().last().as_dvec2()).max(DVec2::ZERO);
        (!self.grid.cells().is_empty() && at.abs_diff_eq(nearest, 1.0)).then_some(nearest)
    }
}

/// A part of the mask. Off the grid, its edge is repeated.
struct Window {
    texels: Vec<[u8; 2]>,
    /// The cells that were read, and how many columns before them are off the grid.
    area: Area<FogCells>,
    lead: usize,
}

impl Window {
    fn read(mask: &Mask, start: FogCell, end: FogCell) -> Self {
        let area = Area::new(start, end).intersection(mask.grid().cells());
        let mut texels = vec![[0; 2]; area.count()];
        mask.read(area, &mut texels);
        Self { texels, area, lead: (area.start.x - start.x) as usize }
    }

    fn mix_rows(&self, rows: Taps, sights: &mut [u32]) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|tap| {
            let start = self.area.clamp(FogCell::new(self.area.start.x, rows.first + tap));
            self.texels[self.area.position_of(start)..][..self.area.width()].as_flattened()
        });
        let (weights, end) = (rows.weights(), self.lead + self.area.width());
        let halves: &mut [u16] = bytemuck::cast_slice_mut(&mut sights[self.lead..end]);
        for ((((half, a), b), c), d) in halves.iter_mut().zip(a).zip(b).zip(c).zip(d) {
            let weighed = |tap: usize, value: &u8| weights[tap].wrapping_mul((*value).into());
            *half = weighed(0, a)
                .wrapping_add(weighed(1, b))
                .wrapping_add(weighed(2, c))
                .wrapping_add(weighed(3, d))
                >> 8;
        }
        let (first, last) = (sights[self.lead], sights[end - 1]);
        sights[..self.lead].fill(first);
        sights[end..].fill(last);
    }
}

fn sight_of([visible, explored]: [u8; 2]) -> u32 {
    u32::from_le_bytes([visible, 0, explored, 0])
}

fn nearest_to(mask: &Mask, at: DVec2) -> u32 {
    let ([x, z], mut texel) = (at.to_array().map(|cells| Taps::at(cells).nearest()), [[0; 2]]);
    mask.read(Area::single(FogCell::new(x, z)), &mut texel);
    sight_of(texel[0])
}

/// The slow way, for a grid that is turned against the map or covers only part of it.
fn blurred_at(mask: &Mask, at: DVec2) -> u32 {
    let ([column, rows], mut down) = (at.to_array().map(Taps::at), [0; 4]);
    let start = FogCell::new(column.first, rows.first);
    let window = Window::read(mask, start, start.offset(4, 4));
    window.mix_rows(rows, &mut down);
    between(blur(down[0], down[1], down[2]), blur(down[1], down[2], down[3]), column.along)
}

/// Four times the mean.
fn blur(a: u32, b: u32, c: u32) -> u32 {
    a.wrapping_add(b << 1).wrapping_add(c)
}

fn between(from: u32, to: u32, along: u16) -> u32 {
    (from << 6).wrapping_add(to.wrapping_sub(from).wrapping_mul(along.into())) >> 8 & BOTH_BYTES
}
