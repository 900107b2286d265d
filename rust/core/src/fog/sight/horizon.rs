//! Sight over long distances and over hills. Each eighth of the circle is swept outwards a column at a time,
//! keeping the steepest obstacle so far in every direction that a cell's centre lies in.

use std::ops::Range;
use std::sync::OnceLock;

use crate::fog::obstacles::{KindsSource, Obstacles};
use crate::fog::{Eye, Footprint, MAX_RADIUS};
use crate::grid::{Area, FogCell};

const OPEN: i64 = i64::MIN;
const SHUT: i64 = i64::MAX;
/// Slopes are scaled so that rounding them down keeps unequal ones apart.
const SLOPE_SCALE: i64 = 2 * (MAX_RADIUS as i64).pow(2);
/// Directions that share an entry of the coarse horizon, so that wide obstacles are quick to add.
const BUNDLE: usize = 32;

/// A cell as slopes from the eye. It is seen unless an obstacle before it is steeper than it is as a target.
#[derive(Clone, Copy)]
struct Slopes {
    obstacle: i64,
    /// `None` if it cannot be seen.
    target: Option<i64>,
}

pub fn look(
    obstacles: &mut Obstacles,
    kinds: KindsSource,
    eye: &Eye,
    eye_height: Option<i64>,
    seen: &mut Footprint,
) {
    let (area, reach) = (eye.area(obstacles.grid()), eye.reach());
    let window = Area::single(eye.cell).grown(reach);
    let mut is_seen = vec![eye.level.is_none(); window.count()];
    if let Some(level) = eye.level.filter(|_| !area.is_empty()) {
        let slopes = slopes(obstacles, kinds, eye, level, eye_height);
        let (middle, width) = (window.position_of(eye.cell), window.width() as isize);
        for (along, across) in [(1, width), (width, 1)] {
            for (along, across) in [(along, across), (along, -across), (-along, across), (-along, -across)] {
                let position =
                    |x: i32, y: i32| middle.wrapping_add_signed(x as isize * along + y as isize * across);
                Fan::reaching(reach).sweep(
                    eye,
                    |x, y| slopes[position(x, y)],
                    |x, y| is_seen[position(x, y)] = true,
                );
            }
        }
        is_seen[middle] = true;
    }
    let is_in_cone = eye.cone.map(|cone| cone.test());
    seen.fill(area, |cell| {
        let (x, z) = (cell.x - eye.cell.x, cell.z - eye.cell.z);
        is_seen[window.position_of(cell)]
            && x * x + z * z <= eye.range
            && is_in_cone.is_none_or(|test| test(x, z))
    });
}

/// The slopes of the square round the eye, as rows of Z.
fn slopes(
    obstacles: &mut Obstacles,
    kinds: KindsSource,
    eye: &Eye,
    level: i32,
    eye_height: Option<i64>,
) -> Vec<Slopes> {
    let (area, window) = (eye.area(obstacles.grid()), Area::single(eye.cell).grown(eye.reach()));
    let (level_height, mut own_height) = (obstacles.level_height(), 0);
    obstacles.visit(Area::single(area.clamp(eye.cell)), kinds, |_, spot| own_height = spot.height.into());

    let mut slopes = vec![Slopes { obstacle: OPEN, target: None }; window.count()];
    obstacles.visit(area, kinds, |cell: FogCell, spot| {
        let (obstacle, target) = eye_height.map_or((OPEN, 0), |eye_height| {
            let steps = i64::from((cell.x - eye.cell.x).abs().max((cell.z - eye.cell.z).abs()).max(1));
            let slope = |rise: i64| (rise * SLOPE_SCALE).div_euclid(steps);
            let (rise, levels) =
                (i64::from(spot.height) - own_height, i64::from(spot.level) - i64::from(level));
            (slope(rise + levels * level_height - eye_height), slope(rise))
        });
        slopes[window.position_of(cell)] = Slopes {
            obstacle: if spot.stops(level) { SHUT } else { obstacle },
            target: (!spot.is_above(level)).then_some(target),
        };
    });
    slopes
}

/// The directions in which the cells (x, y) with 0 <= y <= x lie, numbered from the X axis to the diagonal.
struct Fan {
    directions: usize,
    /// By x and then y.
    cells: Vec<Vec<Bearings>>,
}

struct Bearings {
    own: usize,
    /// Those through the inside of the cell.
    crossing: Range<usize>,
    /// Whether the one after those goes exactly through its corner.
    grazes: bool,
}

impl Fan {
    fn reaching(reach: i32) -> &'static Self {
        static FANS: [OnceLock<Fan>; MAX_RADIUS.ilog2() as usize + 1] = [const { OnceLock::new() }; _];
        let reach = (reach as u32).next_power_of_two();
        FANS[reach.ilog2() as usize].get_or_init(|| Self::new(reach as i32))
    }

    fn new(reach: i32) -> Self {
        let order = |a: &(i32, i32), b: &(i32, i32)| (a.1 * b.0).cmp(&(b.1 * a.0));
        let mut directions: Vec<_> = (1..=reach).flat_map(|x| (0..=x).map(move |y| (x, y))).collect();
        directions.sort_by(order);
        directions.dedup_by(|a, b| order(a, b).is_eq());
        let find = |x: i32, y: i32| directions.binary_search_by(|it| order(it, &(x, y)));
        let bearings = |x: i32, y: i32| {
            let (low, high) = (find(2 * x + 1, 2 * y - 1), find(2 * x - 1, 2 * y + 1));
            Bearings {
                own: find(x, y).unwrap_or_else(|next| next),
                crossing: low.map_or_else(|next| next, |exact| exact + 1)..high.unwrap_or_else(|next| next),
                grazes: high.is_ok(),
            }
        };
        let column = |x: i32| (0..=x).filter(|_| x > 0).map(|y| bearings(x, y)).collect();
        Self { directions: directions.len(), cells: (0..=reach).map(column).collect() }
    }

    fn sweep(&self, eye: &Eye, slopes: impl Fn(i32, i32) -> Slopes, mut see: impl FnMut(i32, i32)) {
        let mut fine = vec![OPEN; self.directions];
        let mut coarse = vec![OPEN; self.directions.div_ceil(BUNDLE)];
        let lift = |horizon: &mut [i64], slope: i64| horizon.iter_mut().for_each(|it| *it = slope.max(*it));
        for x in 1..=eye.reach() {
            let column =
                || (0..).zip(&self.cells[x as usize]).take_while(|(y, _)| x * x + y * y <= eye.range);
            for (y, bearings) in column().filter(|(_, bearings)| bearings.grazes) {
                let lower = slopes(x, y).obstacle.min(slopes(x - 1, y + 1).obstacle);
                lift(&mut fine[bearings.crossing.end..][..1], lower);
            }
            for (y, &Bearings { own, .. }) in column() {
                if slopes(x, y).target.is_some_and(|target| target >= fine[own].max(coarse[own / BUNDLE])) {
                    see(x, y);
                }
            }
            for (y, Bearings { crossing, .. }) in column() {
                let slope = slopes(x, y).obstacle;
                let bundles = crossing.start.div_ceil(BUNDLE)..crossing.end / BUNDLE;
                if slope == OPEN {
                    continue;
                } else if bundles.is_empty() {
                    lift(&mut fine[crossing.clone()], slope);
                } else {
                    lift(&mut fine[crossing.start..bundles.start * BUNDLE], slope);
                    lift(&mut fine[bundles.end * BUNDLE..crossing.end], slope);
                    lift(&mut coarse[bundles], slope);
                }
            }
        }
    }
}
