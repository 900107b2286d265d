//! The cliffs and ramps of Warcraft III maps that people made, from the folder that `HIGHGROUND_SAMPLES` names.

use highground_core::dress::{Dressing, Style};
use highground_core::grid::{Cell, Sample};
use highground_core::map::{Heights, Levels, Map, Ramps};
use highground_core::query::cliffs;
use highground_core::surface::Steps;

use crate::oracle;
use crate::ramps::is_walkable;
use crate::random::flat;

fn sample_file(name: &str) -> Vec<u8> {
    let folder =
        std::env::var("HIGHGROUND_SAMPLES").expect("HIGHGROUND_SAMPLES should name the samples' folder");
    std::fs::read(format!("{folder}/w3e/{name}")).unwrap()
}

/// The ground of a version 11 `.w3e` file, south row first as it is stored.
pub fn ground(name: &str) -> Map {
    let bytes = sample_file(name);
    let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let cliff_ids = 17 + 4 * number(13);
    let size = cliff_ids + 4 + 4 * number(cliff_ids);
    let mut map = flat(number(size) as i32, number(size + 4) as i32, 1.0);
    let samples = map.layout().samples();
    let corner = |at: Sample| &bytes[size + 16 + 7 * samples.position_of(at)..][..7];
    let height = |corner: &[u8]| (f32::from(u16::from_le_bytes([corner[0], corner[1]])) - 8192.0) / 512.0;
    map.update::<Heights>(samples, |at, _| height(corner(at)));
    map.update::<Ramps>(samples, |at, _| corner(at)[4] >> 4 & 1);
    map.update::<Levels>(samples, |at, _| (corner(at)[6] & 15).into());
    map
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn real_maps_are_closed_and_their_slopes_are_plain_ground() {
    let mut slopes = 0;
    for name in ["maul_96.w3e", "wc3libs_128.w3e", "translator_v11.w3e"] {
        let map = ground(name);
        assert_eq!(oracle::cracks(&map, &oracle::surface(&map)).len(), 0, "{name}");
        let dressing = Dressing::build(&map, map.layout().cells(), &[Style::default()], |_, _| None);
        assert!(dressing.surfaces.values().flat_map(|it| it.faces()).all(|point| point.is_finite()));
        let steps = Steps::read(&map, map.layout().samples());
        for cell in map.layout().cells().iter().filter(|&cell| steps.is_slope(cell)) {
            assert!(cliffs::is_ramp(&map, map.layout().position(cell)), "{name} at {cell:?}");
            slopes += 1;
        }
    }
    assert!(slopes > 20, "{slopes}");
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn walkable_ground_agrees_with_a_real_maps_own_pathing() {
    let (map, pathing) = (ground("maul_96.w3e"), sample_file("maul_96.wpm"));
    let is_open = |cell: Cell| {
        let row = |z| (0..4).map(move |x| 16 + ((cell.z * 4 + z) * 96 * 4 + cell.x * 4 + x) as usize);
        (0..4).flat_map(row).all(|at| pathing[at] & 2 == 0)
    };
    // Props block the real map too, so only the ground that it leaves open can be compared.
    let open: Vec<Cell> = map.layout().cells().iter().filter(|&cell| is_open(cell)).collect();
    let refused: Vec<&Cell> = open.iter().filter(|&&cell| !is_walkable(&map, cell)).collect();
    assert!(open.len() > 5000);
    assert_eq!(refused, [] as [&Cell; 0]);
}
