use std::collections::BTreeSet;

use glam::IVec2;
use highground_core::generate::Plateaus;
use highground_core::grid::{Cell, Sample};
use highground_core::map::{Layout, Levels, Map, Ramps, Waters};
use highground_core::query::{self, Slopes};

fn made(settings: Plateaus, size: IVec2) -> Map {
    settings.map(Layout::new(size, 2.0).unwrap()).unwrap()
}

/// By point queries alone: a step is open where the ground is walkable on both sides and does not jump between.
fn unreached(map: &Map) -> usize {
    let (layout, slopes) = (map.layout(), Slopes::new(0.0, 45.0).unwrap());
    let is_walkable =
        |&cell: &Cell| query::is_walkable(map, &Default::default(), slopes, layout.position(cell));
    let mut left = BTreeSet::from_iter(layout.cells().iter().filter(is_walkable));
    let mut open = Vec::from_iter(left.pop_first());
    while let Some(cell) = open.pop() {
        let is_smooth = |other: Cell| {
            let height = |along: f64| {
                let at = layout.position(cell).0.lerp(layout.position(other).0, along);
                query::height(map, highground_core::grid::Local(at)).unwrap()
            };
            (height(0.49) - height(0.51)).abs() < 0.1
        };
        for other in cell.sides() {
            if left.contains(&other) && is_smooth(other) {
                left.remove(&other);
                open.push(other);
            }
        }
    }
    left.len()
}

#[test]
fn all_dry_ground_can_be_walked_to() {
    for seed in 0..48 {
        let settings = Plateaus {
            seed,
            levels: 1 + seed as i64 % 4,
            feature_size: [20.0, 64.0, 100.0][seed as usize % 3],
            water: [0.0, 0.1, 0.2, 0.5, 0.05][seed as usize % 5],
            is_symmetric: seed % 7 < 3,
        };
        assert_eq!(unreached(&made(settings, IVec2::new(65, 50 + seed as i32))), 0, "{settings:?}");
    }
}

#[test]
fn the_default_has_plateaus_ramps_and_lakes_for_every_seed() {
    let mut hashes = BTreeSet::new();
    for seed in 0..16 {
        let map = made(Plateaus { seed, ..Plateaus::default() }, IVec2::splat(65));
        let samples = map.layout().samples();
        let share = |has: &dyn Fn(Sample) -> bool| {
            samples.iter().filter(|&at| has(at)).count() * 100 / samples.count()
        };
        assert!((25..=50).contains(&share(&|at| map.get::<Levels>(at) > 0)), "seed {seed}");
        assert!((5..=10).contains(&share(&|at| map.get::<Waters>(at).is_wet())), "seed {seed}");
        assert!(samples.iter().any(|at| map.get::<Ramps>(at) == 1), "seed {seed}");
        hashes.insert(map.content_hash());
    }
    assert_eq!(hashes.len(), 16);
}

#[test]
fn a_symmetric_map_is_the_same_after_a_half_turn() {
    for seed in 0..8 {
        let size = IVec2::new(65, 80 + seed);
        let map = made(Plateaus { seed: seed as u64, is_symmetric: true, ..Plateaus::default() }, size);
        let read = |at: Sample| (map.get::<Levels>(at), map.get::<Ramps>(at), map.get::<Waters>(at));
        for at in map.layout().samples().iter() {
            assert_eq!(
                read(at),
                read(Sample::new(size.x - 1 - at.x, size.y - 1 - at.z)),
                "seed {seed} at {at:?}"
            );
        }
    }
}

#[test]
fn tiny_maps_are_made_and_huge_ones_refused() {
    for side in 2..14 {
        for seed in 0..6 {
            let settings = Plateaus { seed, water: 0.5, is_symmetric: seed < 3, ..Plateaus::default() };
            assert_eq!(unreached(&made(settings, IVec2::new(side, 2 + 9 * seed as i32))), 0);
        }
    }
    let refused = Plateaus::default().map(Layout::new(IVec2::splat(1026), 1.0).unwrap());
    assert!(refused.err().unwrap().to_string().contains("1025 x 1025"));
}
