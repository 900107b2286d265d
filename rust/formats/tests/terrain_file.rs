mod full_map;

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::IVec2;
use highground_core::grid::{Area, PageIndex, Sample};
use highground_core::map::{Heights, Layout, MAX_HEIGHT, MAX_SIDE, Map, Region};
use highground_core::progress::Progress;
use highground_formats::extras::Extras;
use highground_formats::terrain_file::{Disk, TerrainFile, save, write};
use highground_formats::{Error, Problem};
use proptest::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Never regenerate these: they stand for the maps that people have saved.
const VERSION_1: &[u8] = include_bytes!("frozen/map_v1.terrain");
const APPENDED_1: &[u8] = include_bytes!("frozen/appended_v1.terrain");
const EXTRAS_1: &[u8] = include_bytes!("frozen/extras_v1.bin");
const SLOTS: std::ops::Range<usize> = 8..80;

/// A file that counts its traffic, and whose disk fills up or whose writer is killed after some bytes.
#[derive(Default)]
struct Drive {
    file: Cursor<Vec<u8>>,
    room: Option<usize>,
    is_killed: bool,
    read: Arc<AtomicUsize>,
}

impl Drive {
    fn holding(bytes: &[u8]) -> Self {
        Self { file: Cursor::new(bytes.into()), ..Self::default() }
    }
}

impl Read for Drive {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.file.read(bytes).inspect(|&count| _ = self.read.fetch_add(count, Relaxed))
    }
}

impl Write for Drive {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.room.map_or(bytes.len(), |room| room.min(bytes.len()));
        self.room = self.room.map(|room| room - count);
        if count == 0 { Err(io::ErrorKind::StorageFull.into()) } else { self.file.write(&bytes[..count]) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Drive {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl Disk for &mut Drive {
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        if !self.is_killed {
            self.file.get_mut().truncate(length as usize);
        }
        Ok(())
    }
}

fn written(map: &Map, extras: &Extras) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    write(&mut file, map, extras).unwrap();
    file.into_inner()
}

/// The whole map, or the first complaint about it.
fn opened(bytes: &[u8]) -> Result<Map, Error> {
    let (sender, complaints) = std::sync::mpsc::channel();
    let file = TerrainFile::open(Cursor::new(bytes.to_vec()))?;
    let map = file.into_map_with(None, 1 << 30, move |error| drop(sender.send(error)))?.map;
    complaints.try_recv().map_or(Ok(map), Err)
}

fn filled(side: i32, height: impl Fn(Sample) -> f32) -> Map {
    let mut map = Map::new(Layout::new(IVec2::splat(side), 1.0).unwrap());
    map.update::<Heights>(map.layout().samples(), |at, _| height(at));
    map
}

fn hills(side: i32) -> Map {
    filled(side, |at| 20.0 * (at.x as f32 / 31.0).sin() * (at.z as f32 / 23.0).cos())
}

fn bumped(map: &Map, x: i32, z: i32) -> Map {
    let mut map = map.clone();
    map.update::<Heights>(Area::single(Sample::new(x, z)), |_, height| height + 1.0);
    map
}

#[test]
fn the_frozen_files_open_whole() {
    for bytes in [VERSION_1, APPENDED_1] {
        let file = TerrainFile::open(Cursor::new(bytes)).unwrap();
        assert_eq!(opened(bytes).unwrap().content_hash(), full_map::HASH);
        assert_eq!(file.extras(), &full_map::extras());
    }
    assert_eq!(full_map::map().content_hash(), full_map::HASH);
    assert_eq!(
        opened(&written(&full_map::map(), &full_map::extras())).unwrap().content_hash(),
        full_map::HASH
    );
    assert_eq!(Extras::decode(EXTRAS_1).unwrap(), full_map::extras());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_heights_come_back_bit_for_bit(side in 2..140, kind in 0..6, scale in -140..20, seed in any::<u64>()) {
        let noise = |at: Sample| xxh3_64_with_seed(bytemuck::bytes_of(&[at.x, at.z]), seed);
        let map = filled(side, |at| match kind {
            0 => f32::from_bits(noise(at) as u32),
            1 => f32::from(noise(at) as i16) * 2f32.powi(scale),
            2 => (noise(at) as i32 >> 9) as f32 / 4.0,
            3 => [-MAX_HEIGHT, MAX_HEIGHT, 0.0, f32::MIN_POSITIVE][noise(at) as usize % 4],
            4 => (at.x * at.z) as f32 * 1.1f32.powi(scale),
            _ => f32::from(noise(at) % 97 == 0) * 0.1,
        });
        let samples = map.layout().samples();
        prop_assert_eq!(opened(&written(&map, &Extras::default())).unwrap().read::<Heights>(samples), map.read::<Heights>(samples));
    }
}

#[test]
fn hills_take_under_half_their_size_and_far_less_at_16_bits() {
    let (map, rounding) = (hills(257), Extras { is_16_bit: true, ..Extras::default() });
    let (lossless, small) = (written(&map, &Extras::default()), written(&map, &rounding));
    assert!(
        lossless.len() < 257 * 257 * 2 && small.len() < 257 * 257 * 3 / 4,
        "{} and {}",
        lossless.len(),
        small.len()
    );
    let (rounded, samples) = (opened(&small).unwrap(), map.layout().samples());
    let misses = samples.iter().map(|at| (rounded.get::<Heights>(at) - map.get::<Heights>(at)).abs());
    assert!((1e-4..=40.0 / 65535.0).contains(&misses.fold(0.0, f32::max)));
    assert_eq!(written(&rounded, &rounding), small);
}

#[test]
fn a_page_is_read_alone_and_its_heights_are_known_without_it() {
    let mut map = Map::new(Layout::new(IVec2::splat(MAX_SIDE), 1.0).unwrap());
    for corner in [0, 9000, MAX_SIDE - 400] {
        map.update::<Heights>(Area::with_size(Sample::new(corner, corner), IVec2::splat(400)), |at, _| {
            (at.x as f32 * 0.37).sin() + at.z as f32
        });
    }
    let (bytes, page) = (written(&map, &Extras::default()), Region::page(PageIndex::new(142, 143)));
    let drive = Drive::holding(&bytes);
    let read = drive.read.clone();
    let lazy = TerrainFile::open(drive).unwrap().into_map(1 << 30, |error| panic!("{error}")).unwrap().map;
    assert_eq!((lazy.content_hash(), lazy.height_range()), (map.content_hash(), map.height_range()));
    assert!(read.load(Relaxed) < 300);
    assert_eq!(lazy.summary(page), map.summary(page));
    assert_eq!(lazy.summary(Region::page(PageIndex::new(300, 2))), None);
    assert_eq!(lazy.read::<Heights>(page.samples()), map.read::<Heights>(page.samples()));
    let read = read.load(Relaxed);
    assert!(read < 16_000 && read * 10 < bytes.len(), "{read}");
}

#[test]
fn a_save_appends_only_what_changed() {
    let (map, extras) = (hills(600), Extras::default());
    let (old, edited) = (written(&map, &extras), bumped(&bumped(&map, 70, 70), 500, 10));
    let mut drive = Drive::holding(&old);
    assert!(TerrainFile::open(&mut drive).unwrap().update(&map, &extras).unwrap());
    assert_eq!(drive.file.get_ref(), &old);

    assert!(TerrainFile::open(&mut drive).unwrap().update(&bumped(&map, 70, 70), &extras).unwrap());
    assert_eq!(opened(drive.file.get_ref()).unwrap().content_hash(), bumped(&map, 70, 70).content_hash());
    assert!(TerrainFile::open(&mut drive).unwrap().update(&edited, &extras).unwrap());
    let new = drive.file.get_ref();
    assert_eq!(opened(new).unwrap().content_hash(), edited.content_hash());
    assert!(new[SLOTS.end..].starts_with(&old[SLOTS.end..]) && new.len() - old.len() < old.len() / 20);

    let mut cleared = edited.clone();
    cleared.update::<Heights>(Area::with_size(Sample::new(0, 0), IVec2::splat(256)), |_, _| 0.0);
    assert!(TerrainFile::open(&mut drive).unwrap().update(&cleared, &extras).unwrap());
    assert_eq!(opened(drive.file.get_ref()).unwrap().content_hash(), cleared.content_hash());
    assert!(!TerrainFile::open(&mut drive).unwrap().update(&filled(600, |_| 1.0), &extras).unwrap());
}

#[test]
fn a_save_that_stops_at_any_byte_leaves_the_old_map_or_the_new() {
    let (map, extras) = (full_map::map(), full_map::extras());
    let hashes = [&map, &bumped(&map, 200, 3)].map(Map::content_hash);
    // An earlier kill may have spoilt either slot.
    for (is_killed, spoilt) in [(false, None), (true, Some(SLOTS.start)), (true, Some(SLOTS.end - 1))] {
        let mut old = VERSION_1.to_vec();
        spoilt.inspect(|&at| old[at] ^= 1);
        let mut found = Vec::new();
        for room in 0.. {
            let mut drive = Drive { room: Some(room), is_killed, ..Drive::holding(&old) };
            let outcome = TerrainFile::open(&mut drive).unwrap().update(&bumped(&map, 200, 3), &extras);
            found.push(opened(drive.file.get_ref()).unwrap().content_hash());
            assert!(is_killed || room > 100 || drive.file.get_ref() == &old, "the room was not given back");
            if outcome.is_ok() {
                break;
            }
        }
        found.dedup();
        assert_eq!(found, hashes);
    }
}

/// The bytes of the derived records that lie past `start`.
fn derived_bytes(file: &[u8], start: usize) -> usize {
    let file = TerrainFile::open(Cursor::new(file.to_vec())).unwrap();
    let map = file.into_map(usize::MAX, |error| panic!("{error}")).unwrap().map;
    let heights = 1..=Region::root(map.layout()).height;
    let regions = map.pages().into_iter().flat_map(|at| heights.clone().map(move |up| Region::over(at, up)));
    let derived = std::collections::BTreeSet::from_iter(regions).into_iter().flat_map(|region| {
        let origin = map.origin(region).unwrap();
        origin.store.branch(region, &origin.entry).unwrap().derived
    });
    derived.filter(|(_, it)| it.offset >= start as u64).map(|(_, it)| it.length as usize).sum()
}

#[test]
fn a_large_file_is_appended_to_mended_and_in_time_written_afresh() {
    let (folder, extras) = (tempfile::tempdir().unwrap(), Extras::default());
    let path = &folder.path().join("rough.terrain");
    let rough = |seed| {
        filled(2400, move |at| xxh3_64_with_seed(bytemuck::bytes_of(&[at.x, at.z]), seed) as i32 as f32 / 1e6)
    };
    let map = rough(1);
    save(path, &map, &extras, Progress::UNHEARD).unwrap();
    let mut old = std::fs::read(path).unwrap();
    old[1_000_000] ^= 1;
    std::fs::write(path, &old).unwrap();
    assert!(opened(&old).unwrap_err().to_string().contains("the checksum of page ("));

    save(path, &bumped(&map, 5, 5), &extras, Progress::UNHEARD).unwrap();
    let new = std::fs::read(path).unwrap();
    let grown = new.len() - old.len() - derived_bytes(&new, old.len());
    assert!((25_000..45_000).contains(&grown), "{grown}");
    assert_eq!(opened(&new).unwrap().content_hash(), bumped(&map, 5, 5).content_hash());
    save(path, &rough(2), &extras, Progress::UNHEARD).unwrap();
    assert!(std::fs::read(path).unwrap() == written(&rough(2), &extras));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn every_truncation_and_flipped_byte_is_refused_or_harmless() {
    for length in 0..VERSION_1.len() {
        assert_eq!(opened(&VERSION_1[..length]).unwrap_err().problem, Problem::Truncated, "{length}");
    }
    for at in 0..VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 1 << (at % 8);
        assert_eq!(
            opened(&bytes).map(|map| map.content_hash()).ok(),
            SLOTS.contains(&at).then_some(full_map::HASH),
            "{at}"
        );
    }
}

/// Changes a byte of a record, and mends every checksum above it. A record is named by its offset and length.
fn forge(bytes: &mut [u8], at: usize, change: u8) {
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte));
    let names = (0..VERSION_1.len() - 20).filter_map(|name| {
        let start = number(&VERSION_1[name..][..8]);
        let record = start..start.checked_add(number(&VERSION_1[name + 8..][..4]))?;
        (xxh3_64(VERSION_1.get(record.clone())?).to_le_bytes() == VERSION_1[name + 12..][..8])
            .then_some((name, record))
    });
    let mut names: Vec<_> = names.collect();
    names.sort_by_key(|(_, record)| record.start);
    bytes[at] ^= change;
    for (name, record) in names {
        let checksum = xxh3_64(&bytes[record]);
        bytes[name + 12..][..8].copy_from_slice(&checksum.to_le_bytes());
    }
    for slot in bytes[SLOTS].chunks_mut(36) {
        let checksum = xxh3_64(&slot[..28]);
        slot[28..].copy_from_slice(&checksum.to_le_bytes());
    }
}

#[test]
fn damage_under_good_checksums_is_refused_or_gives_a_sound_map() {
    let mut causes = std::collections::BTreeSet::new();
    for at in SLOTS.end..VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        forge(&mut bytes, at, 0x81);
        match opened(&bytes) {
            Ok(map) => assert_eq!(
                opened(&written(&map, &Extras::default())).unwrap().content_hash(),
                map.content_hash()
            ),
            Err(error) => drop(causes.insert(error.to_string())),
        }
    }
    for cause in [
        "does not add up",
        "heights does not unpack",
        "not what the index says",
        "another page",
        "newer version",
    ] {
        assert!(causes.iter().any(|it| it.contains(cause)), "{cause}");
    }
}

#[test]
fn a_newer_file_says_so_and_a_map_over_the_limit_is_refused_unread() {
    let mut newer = VERSION_1.to_vec();
    newer[4] = 2;
    assert!(opened(&newer).unwrap_err().to_string().contains("newer version of Highground (format 2"));
    let drive = Drive::holding(&written(&filled(1025, |_| 1.0), &Extras::default()));
    let read = drive.read.clone();
    let refusal = TerrainFile::open(drive).unwrap().into_map(4 << 20, |_| {}).err().unwrap();
    assert_eq!(refusal.problem, Problem::TooLarge { limit: 4 << 20 });
    assert!(read.load(Relaxed) < 200);
}
