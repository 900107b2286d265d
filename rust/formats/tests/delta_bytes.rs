mod damage;
mod random;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use highground_core::cliff_grid;
use highground_core::edit::{self, Region, Selection};
use highground_core::grid::{Area, Cell, Local, PageIndex, Sample, Texel};
use highground_core::map::{
    ChannelId, Heights, Holes, Layer, Layout, Levels, MAX_SIDE, Map, Paint, Pose, Prop, Ramps,
};
use highground_formats::delta_bytes::{apply, encode};
use highground_formats::{Problem, grid_bytes, map_bytes};
use random::{Random, hills};

/// Never regenerate these: they stand for the games that people have saved.
const VERSION_1: &[u8] = include_bytes!("frozen/delta_v1.bin");
const GRID_VERSION_1: &[u8] = include_bytes!("frozen/grid_delta_v1.bin");
/// Where a map's delta has its result's hash, and where its first section starts.
const RESULT_HASH: usize = 17;
const HEADER: usize = 49;

/// The base and the result of the frozen file.
fn example() -> [Map; 2] {
    let base = map_bytes::decode(include_bytes!("frozen/map_v1.bin")).unwrap();
    let mut map = base.with_layout(base.layout().with_level_height(2.5).unwrap());
    // One for each way of guessing.
    map.update::<Holes>(Area::single(Cell::new(68, 2)), |_, _| 0);
    map.update::<Levels>(Area::new(Sample::new(2, 3), Sample::new(8, 8)), |_, _| 77);
    map.update::<Heights>(Area::new(Sample::new(61, 60), Sample::new(70, 66)), |_, old| old * 2.0);
    let area = Area::new(Texel::new(125, 0), Texel::new(131, 3));
    map.update::<Paint>(area, |_, splat| splat.coated(Layer::new(7).ok(), 0.3));
    let area = Area::new(Texel::new(10, 10), Texel::new(18, 18));
    map.update::<Paint>(area, |at, splat| splat.coated(Layer::new(((at.x + at.z) / 28).into()).ok(), 1.0));
    let (layout, props) = (*map.layout(), map.props_in(map.layout().cells()).collect::<Vec<_>>());
    let prop =
        |z| Prop::new(&layout, 3, Pose { at: Local::new(1.0, z), turn: 0.5, scale: 1.0, lift: 0.0 }).unwrap();
    map.remove_props(&props[..1]).unwrap();
    map.replace_prop(props[1].id(), prop(19.4)).unwrap();
    map.add_prop(prop(2.0)).unwrap();
    [base, map]
}

fn grid_example() -> [Map; 2] {
    let base = grid_bytes::decode(include_bytes!("frozen/grid_v1.bin")).unwrap();
    let mut grid = cliff_grid::with_limits(&base, IVec2::new(65, 4), 7).unwrap();
    cliff_grid::set_ramp(&mut grid, Area::single(Cell::new(9, 3)), |_, _| true);
    [base, grid]
}

/// Compares whole maps' bytes, which owe nothing to the hashes that deltas go by.
fn round_trip(base: &Map, result: &Map) -> usize {
    let delta = encode(base, result).unwrap();
    let applied = apply(base, &delta).unwrap();
    assert_eq!(applied.layout(), result.layout());
    assert!(map_bytes::encode(&applied) == map_bytes::encode(result));
    applied.check_props().unwrap();
    delta.len()
}

fn problem(base: &Map, delta: &[u8]) -> Problem {
    apply(base, delta).unwrap_err().problem
}

/// A delta for `base` with one section: `listing` and then `data`, packed.
fn handmade(base: &Map, listing: &[u8], data: &[u8]) -> Vec<u8> {
    damage::forged(&encode(base, base).unwrap(), |bytes| {
        let packed = miniz_oxide::deflate::compress_to_vec(data, 1);
        bytes[HEADER - 4] = 1;
        bytes.extend([listing, &(packed.len() as u32).to_le_bytes(), &packed].concat());
    })
}

#[test]
fn the_frozen_files_lead_to_their_maps() {
    for (delta, [base, result]) in [(VERSION_1, example()), (GRID_VERSION_1, grid_example())] {
        assert!(apply(&base, delta).unwrap().changes_since(&result).unwrap().is_empty());
    }
}

#[test]
fn damage_is_refused() {
    for (delta, [base, _]) in [(VERSION_1, example()), (GRID_VERSION_1, grid_example())] {
        damage::check(delta, |bytes| {
            apply(&base, bytes).map(|map| (map.content_hash(), encode(&base, &map).unwrap()))
        });
    }
}

#[test]
fn what_a_newer_version_wrote_says_so() {
    for (at, cause) in [(4, "format 9"), (HEADER, "channel \\tROP")] {
        let error =
            apply(&example()[0], &damage::forged(VERSION_1, |bytes| bytes[at] = 9)).unwrap_err().to_string();
        assert!(error.contains("newer version") && error.contains(cause), "{error}");
    }
}

#[test]
fn edits_of_every_channel_go_there_and_back() {
    let (mut random, mut covered) = (Random(1), BTreeSet::new());
    for resolution in [1, 2, 4] {
        let layout = Layout::new(IVec2::new(150, 129), 0.3).unwrap().with_paint_resolution(resolution);
        let mut map = Map::new(layout.unwrap());
        for _ in 0..25 {
            let base = map.clone();
            (0..random.below(14)).for_each(|_| random.edit(&mut map));
            round_trip(&base, &map);
            round_trip(&map, &base);
            covered.extend(ChannelId::ALL.iter().copied().filter(|&id| map.holds_anywhere(id)));
        }
    }
    assert_eq!(Vec::from_iter(covered), ChannelId::ALL);
}

#[test]
fn any_map_leads_to_any_other() {
    let (mut random, mut first) = (Random(2), hills(140));
    (0..60).for_each(|_| random.edit(&mut first));
    let layout = *first.layout();
    let rescaled =
        [layout.with_cell_size(0.7), layout.with_level_height(3.0), layout.with_paint_resolution(2)];
    let mut maps = rescaled.map(|layout| first.with_layout(layout.unwrap())).to_vec();
    // A change of scale alone sends no page.
    assert_eq!([0, 1].map(|at| round_trip(&first, &maps[at])), [HEADER + 8; 2]);
    maps.extend([first, hills(2), hills(65), hills(129), hills(260)]);
    maps.iter_mut().for_each(|map| (0..10).for_each(|_| random.edit(map)));

    let mut grid = cliff_grid::create(IVec2::new(130, 70), 15).unwrap();
    (0..40).for_each(|_| random.edit(&mut grid));
    let limits = [((130, 70), 15), ((130, 70), 3), ((64, 64), 15), ((300, 66), 9), ((1, 1), 0)];
    let grids = limits.map(|(size, most)| cliff_grid::with_limits(&grid, size.into(), most).unwrap());
    for family in [&maps[..], &grids] {
        family.iter().for_each(|base| family.iter().for_each(|result| _ = round_trip(base, result)));
    }
}

#[test]
fn a_painted_crater_is_under_two_kilobytes() {
    let circle = |at: f64, radius, falloff| {
        Selection::new(Region::circle(DVec2::new(at, at + 0.13), radius).unwrap(), falloff).unwrap()
    };
    for resolution in [1, 2, 4] {
        let mut base = hills(129);
        base = base.with_layout(base.layout().with_paint_resolution(resolution).unwrap());
        edit::paint(&mut base, &circle(25.0, 6.0, 12.0), Layer::new(3).ok(), 0.9).unwrap();
        // In a page, and on the corner of four; with a hard edge, and as a bowl.
        for (at, falloff) in [17.2, 32.0].into_iter().flat_map(|at| [0.0, 2.0, 4.0].map(|it| (at, it))) {
            let (mut map, crater) = (base.clone(), circle(at, 4.0 - falloff, falloff));
            edit::raise(&mut map, &crater, -1.7).unwrap();
            let bare = round_trip(&base, &map);
            edit::paint(&mut map, &crater, Layer::new(1).ok(), 0.8).unwrap();
            let painted = round_trip(&base, &map);
            println!(
                "resolution {resolution}, at {at}, falloff {falloff}: {bare} bytes, {painted} with paint"
            );
            // The finest paint has sixteen texels to each sample.
            assert!(bare < 1024 && painted < if resolution < 4 { 2048 } else { 4096 });
        }
    }
}

#[test]
fn a_delta_holds_and_touches_only_what_changed() {
    let (mut random, mut base) = (Random(3), hills(129));
    let layout = *base.layout();
    (0..5000).for_each(|_| _ = base.add_prop(random.prop(&layout)).unwrap());
    assert_eq!(round_trip(&base, &base), HEADER + 8);
    assert!(apply(&base, &encode(&base, &base).unwrap()).unwrap().is_same(&base));

    let mut map = base.clone();
    map.remove_props(&[base.props_in(layout.cells()).next().unwrap()]).unwrap();
    assert!(round_trip(&base, &map) < 100);
    // A base that was loaded apart shares no memory with the map.
    let delta = encode(&map_bytes::decode(&map_bytes::encode(&base)).unwrap(), &map).unwrap();
    assert_eq!(delta, encode(&base, &map).unwrap());
    let (applied, page) = (apply(&base, &delta).unwrap(), PageIndex::new(0, 0));
    assert_eq!(applied.pages_unshared_with(&base), [page]);
    let heights = |map: &Map| Arc::as_ptr(map.page(page).unwrap().block(ChannelId::Heights).unwrap());
    assert_eq!(heights(&applied), heights(&base));
}

#[test]
fn another_base_or_kind_is_refused() {
    let ([base, result], [grid, _]) = (example(), grid_example());
    assert!(matches!(problem(&hills(9), VERSION_1), Problem::OtherBase { is_applied: false, .. }));
    assert!(matches!(problem(&result, VERSION_1), Problem::OtherBase { is_applied: true, .. }));
    assert_eq!(problem(&grid, VERSION_1), Problem::OtherKind { is_for_grid: false });
    assert_eq!(problem(&base, GRID_VERSION_1), Problem::OtherKind { is_for_grid: true });
    assert!(encode(&base, &grid).is_err());
    let misled = damage::forged(VERSION_1, |bytes| bytes[RESULT_HASH] ^= 1);
    assert!(
        apply(&base, &misled).unwrap_err().to_string().contains("does not lead to the map that it names")
    );
}

#[test]
fn what_no_grid_can_hold_is_refused() {
    let [base, _] = grid_example();
    let spoilers: [fn(&mut Map); 4] = [
        |grid| grid.update::<Levels>(Area::single(Sample::new(1, 1)), |_, _| 10),
        |grid| grid.update::<Ramps>(Area::single(Sample::new(66, 1)), |_, _| 1),
        |grid| grid.update::<Heights>(Area::single(Sample::new(1, 1)), |_, _| 1.0),
        |grid| *grid = grid.carried_to(*cliff_grid::create(IVec2::new(66, 3), 2).unwrap().layout()),
    ];
    for spoil in spoilers {
        let mut grid = base.clone();
        spoil(&mut grid);
        assert!(apply(&base, &encode(&base, &grid).unwrap()).unwrap_err().to_string().contains("cliff grid"));
    }
}

#[test]
fn props_that_no_map_can_hold_are_refused() {
    let [base, _] = example();
    let prop = base.props_in(base.layout().cells()).next().unwrap();
    let (record, mut off_the_map) = (bytemuck::bytes_of(&prop), bytemuck::bytes_of(&prop).to_vec());
    off_the_map[11] = 1;
    for ([gone, come], data, cause) in [
        ([1, 0], &[9; 8][..], "there is no prop"),
        ([0, 1], record, "the only one with its id"),
        ([0, 1], &off_the_map, "one that a map can hold"),
        ([0, 2], record, "does not fit"),
    ] {
        let delta = handmade(&base, &[*b"PROP", [gone, 0, 0, 0], [come, 0, 0, 0]].concat(), data);
        let error = apply(&base, &delta).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_small_delta_cannot_ask_for_much_memory() {
    let base = Map::new(Layout::new(IVec2::splat(MAX_SIDE), 1.0).unwrap().with_paint_resolution(4).unwrap());
    let one_texel_in = |pages: u16| {
        let windows = (0..pages).flat_map(|at| [at % 500, at / 500, 0, 0]).flat_map(u16::to_le_bytes);
        b"PANT".iter().copied().chain(u32::from(pages).to_le_bytes()).chain(windows).collect::<Vec<u8>>()
    };
    let is_too_large =
        |listing: &[u8]| matches!(problem(&base, &handmade(&base, listing, &[])), Problem::TooLarge { .. });
    // A block of fine paint is 384 KiB.
    assert!(is_too_large(&one_texel_in(683)) && !is_too_large(&one_texel_in(682)));
    assert!(is_too_large(&[*b"PROP", [255; 4], [255; 4]].concat()));
    let bomb = apply(&base, &handmade(&base, &one_texel_in(1), &vec![0; 1 << 20])).unwrap_err();
    assert!(bomb.to_string().contains("PANT data does not fit"), "{bomb}");
    let overlong = vec![0; highground_formats::delta_bytes::MAX_BYTES + 1];
    assert!(matches!(problem(&base, &overlong), Problem::TooLarge { .. }));
}

#[test]
fn no_delta_is_made_that_would_be_refused() {
    let base = Map::new(Layout::new(IVec2::splat(1793), 1.0).unwrap().with_paint_resolution(4).unwrap());
    let mut map = base.clone();
    for page in base.layout().pages().iter().take(683) {
        let texel = Area::single(Texel::new(page.x * 256, page.z * 256));
        map.update::<Paint>(texel, |_, splat| splat.coated(Layer::new(1).ok(), 1.0));
    }
    assert!(matches!(encode(&base, &map).unwrap_err().problem, Problem::TooLarge { .. }));
}
