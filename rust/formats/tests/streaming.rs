//! Maps that stay in their files, against the same maps held whole.

mod full_map;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use glam::IVec2;
use highground_core::cover::Cover;
use highground_core::grid::{Area, PageIndex, Sample};
use highground_core::lod::Landform;
use highground_core::map::{Heights, Layout, Levels, Map, Pager, Region};
use highground_core::progress::Progress;
use highground_formats::extras::Extras;
use highground_formats::terrain_file::{Opened, TerrainFile, save};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

const BUDGET: usize = 200_000;
const LOST: PageIndex = PageIndex::new(5, 2);

type Complaints = Arc<Mutex<Vec<String>>>;

fn rough(side: i32) -> Map {
    let mut map = Map::with_pager(Layout::new(IVec2::splat(side), 1.0).unwrap(), None);
    map.update::<Heights>(map.layout().samples(), |at, _| {
        xxh3_64(bytemuck::bytes_of(&[at.x, at.z])) as i32 as f32 / 1e7
    });
    map.update::<Levels>(Area::with_size(Sample::new(100, 60), IVec2::splat(90)), |_, _| 2);
    map
}

fn saved(map: &Map) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.terrain");
    store(&path, map);
    (folder, path)
}

fn store(path: &Path, map: &Map) {
    save(path, map, &Extras::default(), Progress::UNHEARD).unwrap();
}

fn open(path: &Path, pager: Option<Arc<Pager>>) -> (Opened, Complaints) {
    let complaints = Complaints::default();
    let (list, file) = (complaints.clone(), TerrainFile::open(File::open(path).unwrap()).unwrap());
    let complain = move |error: highground_formats::Error| list.lock().unwrap().push(error.to_string());
    (file.into_map_with(pager, 1 << 30, complain).unwrap(), complaints)
}

fn streamed(path: &Path) -> Map {
    open(path, Some(Pager::new(BUDGET))).0.map
}

fn heights(map: &Map) -> Vec<f32> {
    map.read::<Heights>(map.layout().samples()).values
}

fn bump(map: &mut Map, x: i32, z: i32) {
    map.update::<Heights>(Area::with_size(Sample::new(x, z), IVec2::splat(9)), |_, height| height + 1.0);
}

fn spoil(path: &Path, region: Region) {
    let (record, mut bytes) = (streamed(path).origin(region).unwrap().entry.record, fs::read(path).unwrap());
    bytes[record.offset as usize + 20] ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn a_streamed_map_is_the_same_map_within_its_budget() {
    let (mut whole, pager) = (rough(700), Pager::new(BUDGET));
    let (_folder, path) = saved(&whole);
    let mut map = open(&path, Some(pager.clone())).0.map;
    assert_eq!((map.content_hash(), map.surface_bounds()), (whole.content_hash(), whole.surface_bounds()));
    assert_eq!(pager.held_bytes(), 0);
    for step in 0..60 {
        [&mut map, &mut whole].into_iter().for_each(|it| bump(it, step * 97 % 690, step * 61 % 690));
        assert!(pager.held_bytes() < BUDGET + 60_000);
    }
    assert_eq!(heights(&map), heights(&whole));
    store(&path, &map);
    assert_eq!(streamed(&path).content_hash(), whole.content_hash());
    // The map goes on reading the file that has been replaced.
    assert_eq!((heights(&map), heights(&streamed(&path))), (heights(&whole), heights(&whole)));
}

#[test]
fn every_channel_survives_the_temporary_file() {
    let (whole, pager) = (full_map::map(), Pager::new(0));
    let (_folder, path) = saved(&whole);
    save(&path, &whole, &full_map::extras(), Progress::UNHEARD).unwrap();
    let mut map = open(&path, Some(pager.clone())).0.map;
    for change in [1, -1] {
        map.update::<Levels>(map.layout().samples(), |_, level| level.wrapping_add(change));
        pager.set_budget(0);
        assert_eq!(pager.held_bytes(), 0);
    }
    assert_eq!(map.resident().content_hash(), full_map::HASH);
    assert!(map.pages().into_iter().all(|at| map.origin(Region::page(at)).is_none()));
}

#[test]
fn saving_a_large_map_loads_and_writes_only_what_changed() {
    let (whole, pager) = (rough(4400), Pager::new(1 << 30));
    let (_folder, path) = saved(&whole);
    let (mut map, length) = (open(&path, Some(pager.clone())).0.map, fs::metadata(&path).unwrap().len());
    bump(&mut map, 3000, 3000);
    store(&path, &map);
    let grown = fs::metadata(&path).unwrap().len() - length;
    assert!(length > 64 << 20 && grown < 400_000 && pager.held_bytes() < 8 << 20, "{length} {grown}");
    store(&path, &map);
    assert_eq!(fs::metadata(&path).unwrap().len(), length + grown);
    assert_eq!(streamed(&path).content_hash(), map.content_hash());
    assert_eq!(streamed(&path).pages_unshared_with(&streamed(&path)), []);
}

#[test]
fn far_ground_needs_no_page_and_is_made_again_if_its_record_is_damaged() {
    let (whole, pager) = (rough(1100), Pager::new(1 << 30));
    let (root, (_folder, path)) = (Region::root(whole.layout()), saved(&whole));
    let digests = |map: &Map| (map.digest::<Landform>(root).unwrap(), map.digest::<Cover>(root).unwrap());
    let map = open(&path, Some(pager.clone())).0.map;
    assert!(digests(&map) == digests(&whole) && pager.held_bytes() < 40_000);

    let (origin, mut bytes) = (map.origin(root).unwrap(), fs::read(&path).unwrap());
    let derived = origin.store.branch(root, &origin.entry).unwrap().derived;
    derived.iter().for_each(|(_, record)| bytes[record.offset as usize + 9] ^= 1);
    fs::write(&path, bytes).unwrap();
    let (Opened { map, .. }, complaints) = open(&path, Some(pager));
    assert!(derived.len() == 2 && digests(&map) == digests(&whole) && complaints.lock().unwrap().is_empty());
}

#[test]
fn a_cancelled_save_leaves_the_old_file() {
    let mut map = rough(2400);
    let (folder, path) = saved(&map);
    let old = fs::read(&path).unwrap();
    // The first is appended, and the second written afresh.
    for depth in [700, 2400] {
        map.update::<Heights>(Area::with_size(Sample::new(0, 0), IVec2::new(2400, depth)), |_, it| it + 1.0);
        let error = save(&path, &map, &Extras::default(), Progress::new(&|ratio| ratio == 0.0)).unwrap_err();
        assert_eq!(error.downcast().ok(), Some(highground_core::Error::Cancelled));
        assert!(fs::read(&path).unwrap() == old && fs::read_dir(folder.path()).unwrap().count() == 1);
    }
}

#[test]
fn a_damaged_page_or_branch_is_named_once_and_costs_nothing_else() {
    let cases = [(Region::page(LOST), "page (5, 2) "), (Region::over(LOST, 1), "pages (4, 0) to (7, 3) ")];
    for ((lost, name), is_paged) in cases.into_iter().flat_map(|case| [(case, true), (case, false)]) {
        let mut expected = rough(700);
        let (folder, path) = saved(&expected);
        spoil(&path, lost);
        let damaged = fs::read(&path).unwrap();
        let (Opened { mut map, store: file }, complaints) = open(&path, is_paged.then(|| Pager::new(BUDGET)));
        expected.clear(lost);
        [&mut map, &mut expected].into_iter().for_each(|it| bump(it, 600, 600));
        assert!((0..2).all(|_| heights(&map) == heights(&expected)));
        assert_eq!(map.still_damaged(&file.unwrap().damage()), [lost]);

        for target in [&folder.path().join("copy.terrain"), &path] {
            store(target, &map);
            let (again, complaints) = open(target, None);
            assert_eq!(heights(&again.map), heights(&expected));
            assert!(matches!(&complaints.lock().unwrap()[..], [only] if only.contains(name)));
        }
        assert!(matches!(&complaints.lock().unwrap()[..], [only] if only.contains(name)), "{complaints:?}");
        // The pages under a lost branch are still in the file.
        assert_eq!(fs::read(&path).unwrap()[80..].starts_with(&damaged[80..]), lost.height > 0);

        map.clear(lost);
        store(&path, &map);
        let (mended, complaints) = open(&path, None);
        assert_eq!(
            (mended.map.content_hash(), complaints.lock().unwrap().len()),
            (expected.content_hash(), 0)
        );
    }
}

#[test]
fn a_page_that_goes_missing_while_the_map_is_open_is_named() {
    let mut expected = rough(300);
    let (_folder, path) = saved(&expected);
    let (Opened { map, .. }, complaints) = open(&path, Some(Pager::new(BUDGET)));
    let last = Region::page(*map.pages().last().unwrap());
    File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_len(map.origin(last).unwrap().entry.record.offset)
        .unwrap();
    expected.clear(last);
    assert_eq!(heights(&map), heights(&expected));
    store(&path, &map);
    assert_eq!(heights(&streamed(&path)), heights(&expected));
    assert!(matches!(&complaints.lock().unwrap()[..], [only] if only.contains("page (4, 4) is missing")));
}

#[test]
fn a_map_of_16_bits_is_rounded_again_only_where_it_was_edited() {
    let (folder, extras) = (tempfile::tempdir().unwrap(), Extras { is_16_bit: true, ..Extras::default() });
    let (path, pager) = (folder.path().join("map.terrain"), Pager::new(1 << 30));
    save(&path, &rough(700), &extras, Progress::UNHEARD).unwrap();
    let (mut map, mut whole) = (open(&path, Some(pager.clone())).0.map, open(&path, None).0.map);
    for lift in [0.001, 5000.0] {
        for map in [&mut map, &mut whole] {
            map.update::<Heights>(Area::single(Sample::new(9, 9)), |_, height| height + lift);
        }
        assert_eq!(map.with_16_bit_heights().content_hash(), whole.with_16_bit_heights().content_hash());
        assert_eq!(pager.held_bytes() < 100_000, lift < 1.0);
    }
}
