//! The import steps, against closed forms and brute force.

use std::cell::Cell as Shared;

use highground_core::Error;
use highground_core::edit::{self, MAX_STEP};
use highground_core::grid::{Area, Cell, Sample, Samples};
use highground_core::import::{
    self, Cliffs, Flips, Ground, Metres, Placed, Plane, Resampled, Rows, Shape, Shaping, Target, fill_voids,
    smooth_terraces,
};
use highground_core::map::{Heights, Holes, Levels, Map, Pager, Paint};
use highground_core::progress::Progress;
use proptest::prelude::*;

use crate::random::{block, cases, flat, layer};

const QUIET: Progress = Progress::UNHEARD;
const AS_IS: Shaping = Shaping {
    metres: Metres { unit: 1.0, zero: 0.0, scale: 1.0, offset: 0.0 },
    flips: Flips { x: false, y: false },
    steps: &[],
};

fn plane(size: [usize; 2], height: impl Fn(f32, f32) -> f32) -> Plane {
    Plane::from_fn(size, |x, y| height(x as f32, y as f32))
}

fn resampled(plane: Plane, size: [usize; 2]) -> Plane {
    Plane::collect(Resampled::new(plane.into_rows(), size)).unwrap()
}

fn worst(a: &Plane, b: &Plane) -> f32 {
    assert!(a.size() == b.size() && a.values().all(f32::is_finite));
    a.values().zip(b.values()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

fn usual(a: &Plane, b: &Plane) -> f32 {
    (a.values().zip(b.values()).map(|(a, b)| (a - b).powi(2)).sum::<f32>() / a.values().count() as f32).sqrt()
}

fn noise(seed: u64) -> impl Fn(f32, f32) -> f32 {
    move |x, y| {
        let bytes = [x.to_le_bytes(), y.to_le_bytes()].concat();
        (xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, seed) % 1000) as f32 / 1000.0
    }
}

fn over(area: Area<Samples>) -> Placed {
    Placed { area, falloff: 0.0, cliffs: None, voids_as_holes: false }
}

fn place(map: &mut Map, heights: Plane, placed: Placed) -> usize {
    let size = [placed.area.width(), placed.area.depth()];
    Ground::read(heights.into_rows(), size, &AS_IS, QUIET).unwrap().place(map, &placed, QUIET).unwrap()
}

fn whole(map: &Map, flips: Flips) -> Target {
    Target::new(map.layout(), None, flips).unwrap()
}

fn tallest_step(map: &Map) -> u16 {
    let samples = map.layout().samples();
    let step = |at: Sample| {
        at.neighbours().map(|it| map.get::<Levels>(samples.clamp(it)).abs_diff(map.get::<Levels>(at)))
    };
    samples.iter().flat_map(step).max().unwrap()
}

fn in_bands(map: &mut Map, source: &Plane, shaping: &Shaping, placed: &Placed) -> import::Laid {
    import::in_bands(map, |_, _| Ok(source.clone().into_rows()), shaping, placed, QUIET).unwrap()
}

fn heights_of(map: &Map) -> Plane {
    let area = map.layout().samples();
    Plane { rows: map.read::<Heights>(area).values.chunks(area.width()).map(<[f32]>::to_vec).collect() }
}

#[test]
fn voids_across_bands_and_tiles_are_spanned_with_no_seam() {
    let saddle = |x: f32, y: f32| ((x - 390.0).powi(2) - (y - 420.0).powi(2)) / 1000.0 + x / 4.0;
    let is_void = |x: f32, y: f32| (x - 400.0).hypot(y - 380.0) < 290.0;
    let source = plane([800, 760], |x, y| if is_void(x, y) { f32::NAN } else { saddle(x, y) });
    let mut map = flat(800, 760, 1.0);
    let placed = Placed { voids_as_holes: true, ..over(map.layout().samples()) };
    in_bands(&mut map, &source, &Shaping { flips: Flips { x: true, y: true }, ..AS_IS }, &placed);
    let mut found = heights_of(&map);
    found.flip(Flips { x: true, y: true });
    let error = worst(&found, &plane([800, 760], saddle));
    assert!(error < 3.0, "{error} m off, on 450 m of relief");
    for (x, y) in (1..799).flat_map(|x| (1..759).map(move |y| (x, y))) {
        let rows = &found.rows;
        let bends = [rows[y][x - 1] + rows[y][x + 1], rows[y - 1][x] + rows[y + 1][x]]
            .map(|it| it - 2.0 * rows[y][x]);
        assert!(bends.iter().all(|bend| bend.abs() < 0.3), "a crease of {bends:?} at {x}, {y}");
    }
    for cell in map.layout().cells().iter() {
        let is_open = cell.corners().iter().any(|at| is_void((799 - at.x) as f32, (759 - at.z) as f32));
        assert_eq!(map.get::<Holes>(cell) == 1, is_open);
    }
}

#[test]
fn a_large_image_is_written_while_it_is_read() {
    struct Watched<'a>(usize, &'a dyn Fn(usize));
    impl Rows for Watched<'_> {
        type Error = Error;
        fn shape(&self) -> Shape {
            Shape { width: 1100, height: 2000, channels: 1 }
        }
        fn read(&mut self, row: &mut [f32]) -> Result<(), Error> {
            self.0 += 1;
            self.1(self.0);
            row.fill(self.0 as f32);
            Ok(())
        }
    }
    let pager = Pager::new(usize::MAX);
    let mut map = Map::with_pager(*flat(1100, 2000, 1.0).layout(), Some(pager.clone()));
    let watch = |read: usize| assert!(read < pager.held_bytes() / (4 * 1152) + 400, "{read} rows are ahead");
    let placed = over(map.layout().samples());
    import::heights(&mut map, [1100, 2000], |_, _| Ok(Watched(0, &watch)), &AS_IS, &placed, QUIET).unwrap();
    assert_eq!(map.get::<Heights>(Sample::new(1099, 1999)), 2000.0);
}

#[test]
fn shrinking_does_not_alias_and_growing_follows_a_curve() {
    let ripples = resampled(plane([301, 301], |x, y| (x * 2.0).sin() + (y * 2.7).sin()), [41, 41]);
    let inner = ripples.rows[2..39].iter().flat_map(|row| &row[2..39]);
    assert!(inner.map(|it| it.abs()).fold(0.0, f32::max) < 0.01);

    let bowl = |x: f32, y: f32| x * x + y * y;
    let grown = resampled(plane([12, 12], bowl), [45, 45]);
    for (x, y) in (4..41).flat_map(|x| (4..41).map(move |y| (x, y))) {
        assert!((grown.rows[y][x] - bowl(x as f32 / 4.0, y as f32 / 4.0)).abs() < 1e-3);
    }
}

#[test]
fn a_resampled_cliff_does_not_ring_and_a_void_does_not_spread() {
    for size in [[7, 7], [90, 90]] {
        let cliff = resampled(plane([30, 30], |x, _| if x < 14.0 { 5.0 } else { 9.0 }), size);
        assert!(cliff.values().all(|height| (5.0..=9.0).contains(&height)));
    }
    let pierced =
        resampled(plane([9, 9], |x, y| if (x, y) == (4.0, 4.0) { f32::NAN } else { 3.0 }), [25, 25]);
    assert_eq!(pierced.values().filter(|it| it.is_nan()).count(), 9);
    assert!(pierced.values().all(|it| it.is_nan() || it == 3.0));
}

#[test]
fn a_wide_void_is_spanned_by_the_membrane() {
    // A saddle solves Laplace's equation, so it is its own filling.
    let saddle = |x: f32, y: f32| ((x - 90.0).powi(2) - (y - 120.0).powi(2)) / 100.0 + x;
    let mut heights =
        plane([301, 257], |x, y| if (x - 140.0).hypot(y - 131.0) < 100.0 { f32::NAN } else { saddle(x, y) });
    let count = heights.values().filter(|it| it.is_nan()).count();
    assert_eq!(fill_voids(&mut heights, QUIET).unwrap().count(), count);
    let error = worst(&heights, &plane([301, 257], saddle));
    assert!(error < 1.0, "{error} m off, on 500 m of relief");
    assert!(fill_voids(&mut plane([5, 5], |_, _| f32::NAN), QUIET).is_err());
}

#[test]
fn smoothed_terraces_are_near_the_true_ground_and_within_half_a_step() {
    let slope = |x: f32, y: f32| 20.0 + x / 23.0 + y / 70.0;
    let hills = |x: f32, y: f32| 50.0 + 6.0 * (x / 40.0).sin() * (y / 55.0).cos();
    let crags = |x: f32, y: f32| 100.0 + 40.0 * (x / 3.0).sin() * (y / 4.0).cos();
    let grounds: [fn(f32, f32) -> f32; 3] = [slope, hills, crags];
    for (ground, share) in grounds.into_iter().zip([0.2, 0.5, 1.05]) {
        // Wider than a tile, so that a seam would show.
        let (truth, stairs) = (plane([700, 200], ground), plane([700, 200], |x, y| ground(x, y).round()));
        let mut smooth = stairs.clone();
        smooth_terraces(&mut smooth, 1.0, QUIET).unwrap();
        assert!(worst(&smooth, &stairs) < 0.5);
        let left = usual(&smooth, &truth) / usual(&stairs, &truth);
        assert!(left < share, "{left} of the error is left");
        if share < 1.0 {
            let bend = smooth.rows[100][3..697]
                .windows(3)
                .map(|it| (it[0] + it[2] - 2.0 * it[1]).abs())
                .fold(0.0, f32::max);
            assert!(bend < 0.1, "a stair of {bend} is left");
        }
    }
}

#[test]
fn a_patch_fades_in_only_where_it_has_neighbours_and_voids_open_their_cells() {
    let mut map = flat(100, 100, 2.0);
    let area = Area::new(Sample::new(60, 10), Sample::new(100, 90));
    let patch = plane([40, 80], |x, y| if (x, y) == (20.0, 70.0) { f32::NAN } else { 8.0 });
    place(&mut map, patch, Placed { falloff: 8.0, voids_as_holes: true, ..over(area) });
    let heights = [59, 60, 62, 64, 99].map(|x| map.get::<Heights>(Sample::new(x, 50)));
    assert_eq!(heights, [0.0, 0.0, 4.0, 8.0, 8.0]);
    let holes: Vec<Cell> = map.layout().cells().iter().filter(|&cell| map.get::<Holes>(cell) == 1).collect();
    assert_eq!(holes, Sample::new(80, 80).cells());
    assert_eq!(map.get::<Heights>(Sample::new(80, 80)), 8.0);
}

#[test]
fn cliffs_in_a_patch_are_terraced_into_the_map() {
    let mut map = flat(40, 40, 1.0);
    edit::set_level(&mut map, &block((0, 0), (3, 3)), 1, None).unwrap();
    let area = Area::new(Sample::new(15, 15), Sample::new(25, 25));
    place(&mut map, plane([2, 2], |_, _| 7.2), Placed { cliffs: Some(Cliffs::Flat), ..over(area) });
    let levels = [2, 11, 12, 13, 14, 15].map(|at| map.get::<Levels>(Sample::new(at, at)));
    assert_eq!((levels, tallest_step(&map)), ([1, 0, 1, 3, 5, 7], 2));
    assert!(!map.may_hold::<Heights>(area));
}

#[test]
fn the_layers_that_cover_most_are_kept_and_take_the_rest() {
    let numbers = |coverage: &[f64], most| -> Vec<i32> {
        let layers = import::choose_layers(coverage, most).unwrap();
        layers.iter().map(|it| it.map_or(-1, |it| it.index() as i32)).collect()
    };
    assert_eq!(numbers(&[0.5, 0.0, 0.5, 0.0], 3), [0, 1, 2, -1]);
    assert_eq!(numbers(&[0.1, 0.4, 0.0, 0.2, 0.3], 3), [-1, 0, -1, 1, 2]);
    assert!(import::choose_layers(&[], 17).is_err());
}

#[test]
fn a_flipped_mask_lands_mirrored_across_strips() {
    let mut map = flat(70, 150, 1.0);
    let (weight, target) =
        (|x: f32, y: f32| (x + y) / 255.0 * f32::from(y > 9.0), whole(&map, Flips { x: true, y: true }));
    import::mask(&mut map, &target, plane([70, 150], weight).into_rows(), layer(3)).unwrap();
    for texel in map.layout().texels().iter() {
        assert_eq!(
            map.get::<Paint>(texel).weight(layer(3)),
            weight((69 - texel.x) as f32, (149 - texel.z) as f32)
        );
    }
}

#[test]
fn every_step_can_be_cancelled() {
    let (calls, shaping) = (Shared::new(0), Shaping { steps: &[1.0], ..AS_IS });
    let run = |allowed: usize| {
        calls.set(0);
        let listener = |_| calls.replace(calls.get() + 1) < allowed;
        let (mut map, progress) = (flat(4, 4, 1.0), Progress::new(&listener));
        let heights = plane([4, 4], |x, y| if x == y { f32::NAN } else { x });
        let placed = over(map.layout().samples());
        Ground::read(heights.into_rows(), [4, 4], &shaping, progress)?.place(&mut map, &placed, progress)
    };
    assert!(run(usize::MAX).is_ok());
    (0..calls.get()).for_each(|allowed| assert_eq!(run(allowed), Err(Error::Cancelled)));
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn resampling_keeps_a_slope_and_the_corners(from in [2usize..90, 2usize..90], to in [2usize..90, 2usize..90]) {
        let slope = |size: [usize; 2]| plane(size, |x, y| 7.0 * x / (size[0] - 1) as f32 - 3.0 * y / (size[1] - 1) as f32);
        let finest = from[0].min(from[1]) as f32;
        prop_assert!(worst(&resampled(slope(from), to), &slope(to)) < 0.2 / finest);
        let (rough, last) = (plane(from, noise(1)), |it: &Plane| it.values().last());
        prop_assert_eq!(last(&resampled(rough.clone(), to)), last(&rough));
        prop_assert_eq!(resampled(rough.clone(), from), rough);
    }

    #[test]
    fn bands_give_what_the_whole_image_gives(
        from in [2usize..40, 2usize..1200],
        to in prop::option::of([2usize..80, 2usize..700]),
        [x, y, smooths, is_part] in any::<[bool; 4]>(),
        cliffs in prop::option::of(prop::sample::select(vec![Cliffs::Flat, Cliffs::WithRemainder])),
        seed: u64,
    ) {
        let source = plane(from, |x, y| (9.0 * (x / 9.0 + y / 70.0).sin() + 400.0 * noise(seed)(x, y).powi(900)).round());
        let (size, margin) = (to.unwrap_or(from), if is_part && cliffs.is_none() { 9 } else { 0 });
        let mut whole = flat(size[0] as i32 + 2 * margin, size[1] as i32 + 2 * margin, 1.0);
        whole.update::<Heights>(whole.layout().samples(), |at, _| at.x as f32);
        let placed = Placed { falloff: 7.0, cliffs, ..over(whole.layout().samples().grown(-margin)) };
        let shaping = Shaping { flips: Flips { x, y }, steps: if smooths { &[2.0, 1.0] } else { &[] }, ..AS_IS };
        let mut banded = whole.clone();
        let laid = in_bands(&mut banded, &source, &shaping, &placed);
        let ground = Ground::read(source.into_rows(), size, &shaping, QUIET).unwrap();
        prop_assert_eq!(laid.is_smoothed, ground.is_smoothed());
        prop_assert_eq!(laid.raised, ground.place(&mut whole, &placed, QUIET).unwrap());
        prop_assert_eq!(banded.content_hash(), whole.content_hash());
    }

    #[test]
    fn filling_makes_no_pit_and_moves_nothing(size in [2usize..50, 2usize..50], seed: u64, share in 0.1f32..1.0) {
        let is_void = |x, y| (x, y) != (0.0, 1.0) && noise(!seed)(x, y) < share;
        let before = plane(size, |x, y| if is_void(x, y) { f32::NAN } else { 1000.0 + 10.0 * noise(seed)(x, y) });
        let mut after = before.clone();
        fill_voids(&mut after, QUIET).unwrap();
        for (x, y) in (0..size[0]).flat_map(|x| (0..size[1]).map(move |y| (x, y))) {
            let (old, new) = (before.rows[y][x], after.rows[y][x]);
            let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            let lowest = around.iter().filter_map(|&(x, y)| after.rows.get(y)?.get(x)).fold(f32::MAX, |a, &b| a.min(b));
            prop_assert!(new == old || (old.is_nan() && new >= lowest - 0.002), "{} beside {}", new, lowest);
        }
    }

    #[test]
    fn levels_are_the_lowest_that_obey_the_step(width in 2i32..20, depth in 2i32..20, seed: u64, relief in 1.0f32..60.0) {
        let heights = plane([width as usize, depth as usize], |x, y| (noise(seed)(x, y).powi(6) - 0.2) * relief);
        let height = |at: Sample| heights.rows[at.z as usize][at.x as usize];
        let mut map = flat(width, depth, 1.0);
        let samples = map.layout().samples();
        let raised = place(&mut map, heights.clone(), Placed { cliffs: Some(Cliffs::WithRemainder), ..over(samples) });
        for at in samples.iter() {
            let needs = |other: Sample| height(other).round() as i16 - MAX_STEP * (other.x - at.x).abs().max((other.z - at.z).abs()) as i16;
            prop_assert_eq!(Some(map.get::<Levels>(at)), samples.iter().map(needs).max());
            prop_assert!((map.get::<Heights>(at) + f32::from(map.get::<Levels>(at)) - height(at)).abs() < 1e-4);
        }
        prop_assert_eq!(raised, samples.iter().filter(|&at| map.get::<Levels>(at) != height(at).round() as i16).count());
    }

    #[test]
    fn a_black_pixel_opens_the_cells_under_it(pixels in [1usize..40, 1usize..40], cells in [1i32..30, 1i32..30], seed: u64) {
        let mask = plane(pixels, |x, y| f32::from(noise(seed)(x, y) > 0.05));
        let mut map = flat(cells[0] + 1, cells[1] + 1, 1.0);
        map.update::<Holes>(map.layout().cells(), |_, _| 1);
        let target = whole(&map, Flips::default());
        import::holes(&mut map, &target, mask.clone().into_rows()).unwrap();
        let overlap = |axis: usize, cell: i32, pixel: usize| {
            let (cell, cells, pixels) = (cell as usize, cells[axis] as usize, pixels[axis]);
            pixel * cells < (cell + 1) * pixels && cell * pixels < (pixel + 1) * cells
        };
        for cell in map.layout().cells().iter() {
            let mut all = (0..pixels[0]).flat_map(|x| (0..pixels[1]).map(move |y| (x, y)));
            let is_open = all.any(|(x, y)| mask.rows[y][x] == 0.0 && overlap(0, cell.x, x) && overlap(1, cell.z, y));
            prop_assert_eq!(map.get::<Holes>(cell) == 1, is_open);
        }
    }
}
