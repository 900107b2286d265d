//! Cropping and resampling, against the values of the map that they came from.

use std::cell::Cell as Shared;

use glam::{DVec2, IVec2};
use highground_core::edit::{self, Depth, MAX_STEP};
use highground_core::grid::{Area, Cell, Index, Local, Sample, Samples};
use highground_core::map::{
    BaseNormals, Blocked, Channel, ChannelId, Colors, Features, Heights, Holes, Lattice, Layout, Levels,
    Looks, Map, Occupied, Paint, Pose, Prop, Ramps, SightBlockers, Stamps, Tiers, Tiles, Waters,
};
use highground_core::progress::Progress;
use highground_core::resize::{cropped, resized};
use highground_core::{Error, query};
use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::random::{block, cases, circle, drawn, flat, layer};

const QUIET: Progress = Progress::UNHEARD;

/// Any value in every channel of most pages, and props.
fn full(size: [i32; 2], resolution: i64, seed: u64) -> Map {
    let layout = Layout::new(size.into(), 2.0).unwrap().with_level_height(3.0).unwrap();
    let mut map = Map::new(layout.with_paint_resolution(resolution).unwrap());
    let random = |numbers: [i32; 4]| xxh3_64_with_seed(bytemuck::bytes_of(&numbers), seed);
    for (page, &id) in
        layout.pages().iter().flat_map(|page| ChannelId::ALL[1..].iter().map(move |id| (page, id)))
    {
        let length = (id.page_values(map.layout()) * id.value_bytes()) as i32;
        let bytes: Vec<u8> =
            (0..length).map(|at| random([page.x, page.z, id as i32, at]) as u8 % 67).collect();
        if random([page.x, page.z, id as i32, -1]) % 5 > 0 {
            map.write_rows(page, id, 0, &bytes);
        }
    }
    for number in 0..60 {
        let place = DVec2::from([0, 1].map(|axis| (random([number, axis, -2, 0]) % 1001) as f64 / 1000.0));
        let pose = Pose { at: Local(place * layout.extent()), turn: 1.0, scale: 2.0, lift: 0.5 };
        map.add_prop(Prop::new(&layout, number.into(), pose).unwrap()).unwrap();
    }
    map
}

/// Each has a kind of its own.
fn props(map: &Map) -> Vec<Prop> {
    let mut props: Vec<_> = map.props_in(map.layout().cells()).collect();
    props.sort_by_key(Prop::kind);
    assert!(map.check_props().is_ok() && props.iter().all(|prop| map.prop(prop.id()) == Some(*prop)));
    props
}

fn check_cut<C: Channel>(old: &Map, new: &Map, corner: Sample, goes_on: bool) {
    let (bounds, per_cell) = (C::Space::bounds(old.layout()), C::Space::per_cell(old.layout()));
    for index in C::Space::bounds(new.layout()).iter() {
        let from = index.offset(corner.x * per_cell, corner.z * per_cell);
        let expected = (goes_on || bounds.contains(from)).then(|| old.get::<C>(bounds.clamp(from)));
        assert!(
            new.get::<C>(index) == expected.unwrap_or_else(bytemuck::Zeroable::zeroed),
            "{:?} at {index:?}",
            C::ID
        );
    }
}

/// At twice the cells, every old value is still at its place.
fn check_doubled<C: Channel>(old: &Map, new: &Map) {
    for index in C::Space::bounds(old.layout()).iter() {
        assert!(
            new.get::<C>(Index::new(2 * index.x, 2 * index.z)) == old.get::<C>(index),
            "{:?} at {index:?}",
            C::ID
        );
    }
}

#[test]
fn finer_cells_keep_every_channel() {
    let mut old = full([70, 131], 2, 1);
    // These two have rules of their own.
    old.update::<Ramps>(old.layout().samples(), |_, _| 0);
    old.update::<Waters>(old.layout().samples(), |_, _| Default::default());
    old.update::<Stamps>(old.layout().cells(), |at, key| if (at.x + at.z) % 9 == 0 { key } else { 0 });
    let new = resized(&old, IVec2::new(139, 0), 2, QUIET).unwrap();
    let layout = new.layout();
    assert_eq!(
        (layout.size(), layout.extent(), layout.level_height()),
        ([139, 261].into(), old.layout().extent(), 3.0)
    );
    let checks = [
        check_doubled::<Heights>,
        check_doubled::<Levels>,
        check_doubled::<Looks>,
        check_doubled::<Tiles>,
        check_doubled::<SightBlockers>,
        check_doubled::<Holes>,
        check_doubled::<Blocked>,
        check_doubled::<Tiers>,
        check_doubled::<Features>,
        check_doubled::<Paint>,
        check_doubled::<Colors>,
        check_doubled::<BaseNormals>,
    ];
    checks.iter().for_each(|check| check(&old, &new));
    let keys = |map: &Map| {
        Vec::from_iter(map.read::<Stamps>(map.layout().cells()).values.into_iter().filter(|&it| it > 0))
    };
    assert_eq!(keys(&new), keys(&old));
    let is_occupied = |map: &Map, x: i32, z: i32| {
        map.get::<Occupied>(Cell::new(x / 8, z / 8))[z as usize % 8] >> (x % 8) & 1
    };
    for (x, z) in (0..138 * 8).step_by(7).flat_map(|x| (0..260 * 8).step_by(5).map(move |z| (x, z))) {
        assert_eq!(is_occupied(&new, x, z), is_occupied(&old, x / 2, z / 2));
    }
    let poses = |map: &Map| Vec::from_iter(props(map).iter().map(|it| (it.kind(), it.pose(map.layout()))));
    assert_eq!(poses(&new), poses(&old));
}

#[test]
fn finer_cells_make_no_ramp_steeper() {
    let old = drawn(&["0000", "aaaa", "aaaa", "bbbb", "1111"]);
    let new = resized(&old, IVec2::new(13, 17), 1, QUIET).unwrap();
    for z in 0..16 {
        let at = Local::new(1.5, f64::from(z) / 4.0);
        assert!((query::height(&new, at).unwrap() - query::height(&old, at).unwrap()).abs() < 1e-4);
    }
}

#[test]
fn a_lake_that_has_no_dam_gets_none() {
    let mut old = flat(101, 101, 1.0);
    old.write_water(Area::new(Sample::new(20, 20), Sample::new(60, 60)), &[2.0; 1600]).unwrap();
    let new = resized(&old, IVec2::splat(34), 1, QUIET).unwrap();
    assert!(new.holds_anywhere(ChannelId::Waters));
    assert!(!new.holds_anywhere(ChannelId::Levels) && !new.holds_anywhere(ChannelId::Heights));
}

#[test]
fn bad_sizes_are_refused_and_every_step_can_be_cancelled() {
    let old = full([70, 40], 1, 2);
    for size in [[0, 0], [1, 9], [-4, 9], [32770, 9], [0, 32769]] {
        assert!(resized(&old, size.into(), 1, QUIET).is_err(), "{size:?}");
    }
    assert!(resized(&old, IVec2::splat(9), 3, QUIET).is_err());
    for (start, size) in
        [([70, 0], [9, 9]), ([0, 0], [1, 9]), ([0, 0], [-9, 9]), ([i32::MIN, 0], [i32::MAX, 9])]
    {
        assert!(cropped(&old, Area::with_size(Sample::new(start[0], start[1]), size.into()), QUIET).is_err());
    }
    type Job<'a> = &'a dyn Fn(Progress) -> Result<Map, Error>;
    let jobs: [Job; 2] = [&|progress| resized(&old, IVec2::splat(9), 1, progress), &|progress| {
        cropped(&old, old.layout().samples().grown(-3), progress)
    }];
    for job in jobs {
        let calls = Shared::new(0);
        let run = |allowed: usize| {
            calls.set(0);
            job(Progress::new(&|_| calls.replace(calls.get() + 1) < allowed)).err()
        };
        assert_eq!(run(usize::MAX), None);
        assert!(calls.get() > 1);
        (0..calls.get()).for_each(|allowed| assert_eq!(run(allowed), Some(Error::Cancelled)));
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_crop_keeps_every_channel_and_prop(
        size in [30..150, 30..150],
        start in prop_oneof![Just([0, 0]), [-70..29, -70..29]],
        end in [30..200, 30..200],
        resolution in 1i64..3,
        seed: u64,
    ) {
        let area = Area::<Samples>::new(Sample::new(start[0], start[1]), Sample::new(end[0], end[1]));
        let old = full(size, resolution, seed);
        let new = cropped(&old, area, QUIET).unwrap();
        prop_assert_eq!((new.layout().samples().count(), new.layout().scale()), (area.count(), old.layout().scale()));
        let carried = [
            check_cut::<Heights>, check_cut::<Levels>, check_cut::<Looks>, check_cut::<Waters>, check_cut::<Paint>,
            check_cut::<Tiles>, check_cut::<Colors>,
        ];
        let cut = [
            check_cut::<Holes>, check_cut::<Ramps>, check_cut::<SightBlockers>, check_cut::<Blocked>, check_cut::<Occupied>,
            check_cut::<Tiers>, check_cut::<Features>, check_cut::<Stamps>, check_cut::<BaseNormals>,
        ];
        prop_assert_eq!(carried.len() + cut.len() + 1, ChannelId::ALL.len());
        carried.iter().for_each(|check| check(&old, &new, area.start, true));
        cut.iter().for_each(|check| check(&old, &new, area.start, false));

        let (first, last) = (area.start.as_dvec2(), area.last().as_dvec2());
        let mut kept = props(&old);
        kept.retain(|it| it.in_cells().cmpge(first).all() && it.in_cells().cmple(last).all());
        prop_assert_eq!(props(&new).len(), kept.len());
        for (was, is) in kept.iter().zip(props(&new)) {
            let pose = was.pose(old.layout());
            prop_assert_eq!(is.pose(new.layout()), Pose { at: Local(pose.at.0 - 2.0 * first), ..pose });
            prop_assert!(is.kind() == was.kind() && (start != [0, 0] || is.id() == was.id()));
        }
    }

    #[test]
    fn resampled_land_stays_where_it_was(size in [60..300, 60..300], resolution in 1i64..3) {
        let (mut old, hills) = (flat(201, 141, 1.0), |at: DVec2| 9.0 * (at.x / 31.0).sin() + at.y / 7.0);
        old.update::<Heights>(old.layout().samples(), |at, _| hills(at.as_dvec2()) as f32);
        edit::paint(&mut old, &circle(90.0, 70.0, 60.0, 50.0), Some(layer(3)), 1.0).unwrap();
        let new = resized(&old, size.into(), resolution, QUIET).unwrap();
        for sample in new.layout().samples().iter() {
            let at = sample.as_dvec2() / (IVec2::from(size) - 1).as_dvec2() * old.layout().extent();
            prop_assert!((f64::from(new.get::<Heights>(sample)) - hills(at)).abs() < 0.05);
            let weight = |map: &Map, at| query::layer_weights(map, at).unwrap()[3];
            prop_assert!((weight(&new, new.layout().position(sample)) - weight(&old, Local(at))).abs() < 0.01);
        }
    }

    #[test]
    fn resampled_cliffs_and_lakes_obey_the_rules(
        size in [12..200, 12..200],
        marks in prop::collection::vec((0..110, 0..110, 3..25, -3i16..9, any::<bool>()), 8..20),
    ) {
        let mut old = flat(131, 131, 1.0);
        for (x, z, side, level, is_lake) in marks {
            let selection = block((x, z), (x + side, z + side));
            if is_lake {
                let lake = edit::lake_at(&old, selection.centre());
                edit::add_water(&mut old, &selection, lake, Depth::Deep).unwrap();
            } else {
                edit::set_level(&mut old, &selection, level, None).unwrap();
                edit::raise(&mut old, &selection, level.into()).unwrap();
            }
        }
        let new = resized(&old, size.into(), 1, QUIET).unwrap();
        let (layout, samples) = (new.layout(), new.layout().samples());
        prop_assert!(new.holds_anywhere(ChannelId::Levels));
        for (at, beside) in samples.iter().flat_map(|at| at.neighbours().map(|it| (at, samples.clamp(it)))) {
            let (level, [own, lake]) = (new.get::<Levels>(at), [at, beside].map(|it| new.get::<Waters>(it)));
            prop_assert!(level.abs_diff(new.get::<Levels>(beside)) <= MAX_STEP as u16, "a tall step at {:?}", at);
            prop_assert!(!own.is_wet() || !lake.is_wet() || own == lake, "two lakes meet at {:?}", at);
            if lake.is_wet() && !own.is_wet() {
                prop_assert!(level >= lake.level(), "a low dam at {:?}", at);
                prop_assert!(new.get::<Heights>(at) >= lake.lowest_shore(layout), "a low shore at {:?}", at);
            }
        }
    }
}
