mod damage;

use glam::IVec2;
use highground_core::grid::{Area, Cell, Local, Sample, Texel};
use highground_core::map::{
    Blocked, FACE, Features, Heights, Holes, Layer, Layout, Levels, Looks, MAX_SIDE, Map, Occupied, Paint,
    Pose, Prop, Ramps, SightBlockers, Stack, Tiers, Tiles, Water, Waters,
};
use highground_formats::map_bytes::{decode, encode};
use xxhash_rust::xxh3::xxh3_64;

/// Never regenerate this: it stands for the maps that people have saved.
const VERSION_1: &[u8] = include_bytes!("frozen/map_v1.bin");
const VERSION_1_HASH: u64 = 0xdfa0_e336_e1fb_7705;
const MARKS_1: &[u8] = include_bytes!("frozen/map_marks_v1.bin");
const MARKS_1_HASH: u64 = 0x8d297d7b0ee3c873;
/// Where the first block starts.
const HEADER: usize = 32;

/// What the frozen file holds.
fn example() -> Map {
    let layout = Layout::new(IVec2::new(70, 66), 0.3).and_then(|layout| layout.with_level_height(1.5));
    let mut map = Map::new(layout.unwrap().with_paint_resolution(2).unwrap());
    map.update::<Heights>(Area::new(Sample::new(60, 60), Sample::new(70, 66)), |at, _| {
        (at.x - at.z) as f32 / 3.0
    });
    map.update::<Levels>(Area::new(Sample::new(3, 4), Sample::new(6, 6)), |at, _| (at.x - 5) as i16);
    map.update::<Holes>(Area::single(Cell::new(68, 2)), |_, _| 1);
    for (layer, opacity) in [(15, 1.0), (2, 0.4)] {
        let area = Area::new(Texel::new(126, 0), Texel::new(130, 2));
        map.update::<Paint>(area, |_, splat| splat.coated(Layer::new(layer).ok(), opacity));
    }
    map.update::<Ramps>(Area::single(Sample::new(3, 4)), |_, _| 1);
    map.update::<Looks>(Area::single(Sample::new(4, 4)), |_, _| 31);
    map.update::<Waters>(Area::single(Sample::new(69, 65)), |_, _| Water::new(-3, 1.5));
    let stack = Stack::of([0, 15].map(|layer| Layer::new(layer).unwrap()), Some(9));
    map.update::<Tiles>(Area::single(Sample::new(0, 64)), |_, _| stack);
    let layout = *map.layout();
    let prop = |x| {
        Prop::new(&layout, 4095, Pose { at: Local::new(x, 1.1), turn: -1.0, scale: 2.5, lift: 0.5 }).unwrap()
    };
    map.add_prop(prop(2.0)).unwrap();
    let wanderer = map.add_prop(prop(1.0)).unwrap();
    map.replace_prop(wanderer, prop(20.0)).unwrap();
    map
}

#[test]
fn the_frozen_file_opens_whole() {
    let map = decode(VERSION_1).unwrap();
    assert!(map.changes_since(&example()).unwrap().is_empty());
    assert_eq!(map.content_hash(), VERSION_1_HASH);
}

#[test]
fn the_frozen_file_of_a_game_s_marks_opens_whole() {
    let (mut map, cell) =
        (Map::new(Layout::new(IVec2::new(9, 5), 1.0).unwrap()), Area::single(Cell::new(7, 3)));
    map.update::<SightBlockers>(Area::single(Sample::new(8, 4)), |_, _| 1);
    map.update::<Blocked>(cell, |_, _| 1);
    map.update::<Occupied>(cell, |_, _| [1, 0, 0, 0, 0, 0, 0, 192]);
    map.update::<Tiers>(cell, |_, _| 300);
    map.update::<Features>(cell, |_, _| FACE);
    let opened = decode(MARKS_1).unwrap();
    assert!(opened.changes_since(&map).unwrap().is_empty());
    assert_eq!(opened.content_hash(), MARKS_1_HASH);
}

#[test]
fn a_map_comes_back_bit_for_bit() {
    let mut map = example();
    map.update::<Heights>(map.layout().samples(), |at, _| {
        f32::from_bits(xxh3_64(&[at.x as u8, at.z as u8]) as u32)
    });
    assert!(decode(&encode(&map)).unwrap().changes_since(&map).unwrap().is_empty());
}

#[test]
fn the_largest_empty_map_is_a_header_and_a_checksum() {
    let map = Map::new(Layout::new(IVec2::splat(MAX_SIDE), 1.0).unwrap());
    assert_eq!(encode(&map).len(), HEADER + 8);
    assert_eq!(decode(&encode(&map)).unwrap().layout(), map.layout());
}

#[test]
fn damage_is_refused() {
    damage::check(VERSION_1, |bytes| decode(bytes).map(|map| (map.content_hash(), encode(&map))));
}

#[test]
fn what_a_newer_version_wrote_says_so() {
    for (at, cause) in [(4, "format 9"), (HEADER + 4, "channel \\tROP"), (HEADER + 8, "packing 9")] {
        let error = decode(&damage::forged(VERSION_1, |bytes| bytes[at] = 9)).unwrap_err().to_string();
        assert!(error.contains("newer version") && error.contains(cause), "{error}");
    }
}
