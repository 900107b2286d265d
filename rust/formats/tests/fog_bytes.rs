mod damage;

use glam::IVec2;
use highground_core::fog::{Explored, Team, Teams};
use highground_core::grid::FogTile;
use highground_formats::fog_bytes::{decode, encode};

/// Never regenerate this: it stands for the games that people have saved.
const VERSION_1: &[u8] = include_bytes!("frozen/fog_v1.bin");
const VERSION_1_HASH: u64 = 0xe2b2_10b2_a50f_2f33;
/// Where the first tile starts.
const HEADER: usize = 24;

/// What the frozen file holds.
fn example() -> Explored {
    let mut explored = Explored::new(IVec2::new(70, 130), Teams(1 << 5)).unwrap();
    let team = |number| Team::new("team", number).unwrap();
    let corner = std::array::from_fn(|row| if row < 2 { 0b10_0001 } else { 0 });
    explored.load_tile(team(31), FogTile::new(1, 2), &corner).unwrap();
    explored
        .load_tile(
            team(0),
            FogTile::new(0, 1),
            &std::array::from_fn(|row| 0x8000_0000_0000_00ff >> (row / 8)),
        )
        .unwrap();
    explored
}

#[test]
fn the_frozen_file_opens_whole() {
    let (opened, expected) = (decode(VERSION_1).unwrap(), example());
    assert_eq!(opened.all_tiles(), expected.all_tiles());
    assert_eq!((opened.size(), opened.everything()), (expected.size(), expected.everything()));
    assert_eq!(opened.hash(), VERSION_1_HASH);
}

#[test]
fn damage_is_refused() {
    damage::check(VERSION_1, |bytes| decode(bytes).map(|explored| (explored.hash(), encode(&explored))));
}

#[test]
fn cells_off_the_grid_are_refused() {
    let error = decode(&damage::forged(VERSION_1, |bytes| bytes[8] = 69)).unwrap_err().to_string();
    assert!(error.starts_with("the saved fog is damaged: a tile is at (1, 2)"), "{error}");
}

#[test]
fn what_a_newer_version_wrote_says_so() {
    for (at, cause) in [(4, "format 9"), (HEADER + 5, "packing 9")] {
        let error = decode(&damage::forged(VERSION_1, |bytes| bytes[at] = 9)).unwrap_err().to_string();
        assert!(error.contains("newer version") && error.contains(cause), "{error}");
    }
}
