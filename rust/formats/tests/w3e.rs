//! Warcraft III terrain: files of our own making, and real ones from the folder that `HIGHGROUND_SAMPLES` names.

use highground_core::edit::{self, Region, Selection};
use highground_core::grid::{Cell, Local, Sample};
use highground_core::map::{Blocked, LAYER_COUNT, Looks, Map, Tiles};
use highground_core::query::{self, cliffs, water};
use highground_formats::w3e::{Converted, Corner, Error, File, Finish};
use serde_json::Value;

const PLAIN: Corner = Corner {
    height: 8192,
    water_height: 8192,
    ground: 0,
    ground_variation: 0,
    cliff: 15,
    cliff_variation: 0,
    level: 2,
    is_ramp: false,
    is_blighted: false,
    is_water: false,
    is_boundary: false,
    is_margin: false,
};

/// A file of 8 x 6 corners. `corner` takes each one's steps east and north of the south-west one.
fn made(version: u32, grounds: &[&str], corner: impl Fn(u8, u8) -> Corner) -> Vec<u8> {
    let mut bytes = [b"W3E!".as_slice(), &version.to_le_bytes(), b"L", &[0; 4]].concat();
    for ids in [grounds, &["CLdi", "CLgr"]] {
        bytes.extend((ids.len() as u32).to_le_bytes().into_iter().chain(ids.concat().into_bytes()));
    }
    bytes.extend([8u32, 6, 0, 0].map(u32::to_le_bytes).concat());
    for it in (0..6).flat_map(|north| (0..8).map(move |east| (east, north))).map(|(x, y)| corner(x, y)) {
        bytes.extend(
            [it.height, it.water_height | u16::from(it.is_margin) << 14].map(u16::to_le_bytes).concat(),
        );
        let flags = [it.is_boundary, it.is_water, it.is_blighted, it.is_ramp];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u16::from(flag));
        match version {
            11 => bytes.push((flags as u8) << 4 | it.ground),
            _ => bytes.extend((flags << 6 | u16::from(it.ground)).to_le_bytes()),
        }
        bytes.extend([it.cliff_variation << 5 | it.ground_variation, it.cliff << 4 | it.level]);
    }
    bytes
}

/// With tiles of 2 m, so that the corner `east` and `north` is at (2 * east, 10 - 2 * north).
fn converted(version: u32, grounds: &[&str], corner: impl Fn(u8, u8) -> Corner) -> Converted {
    File::parse(&made(version, grounds, corner)).unwrap().convert(2.0).unwrap()
}

fn names_at(Converted { map, palette }: &Converted, at: Sample) -> Vec<&str> {
    map.get::<Tiles>(at).layers().map(|layer| palette.layers[layer.index()].name.as_str()).collect()
}

#[test]
fn heights_levels_ramps_and_looks_land_with_north_at_minus_z() {
    for version in [11, 12] {
        let Converted { map, .. } = converted(version, &["Ldrt"], |east, north| Corner {
            height: if (east, north) == (7, 0) { 8192 - 128 } else { 8192 },
            level: if north >= 4 { 3 } else { 2 },
            is_ramp: (1..=3).contains(&east) && (2..=4).contains(&north),
            cliff: if (east, north) == (6, 3) { 1 } else { 15 },
            ..PLAIN
        });
        let height = |x, z| query::height(&map, Local::new(x, z)).unwrap();
        assert_eq!([height(14.0, 10.0), height(0.0, 10.0), height(14.0, 0.0)], [-0.5, 0.0, 2.0]);
        assert_eq!([6.0, 4.0, 2.0].map(|z| height(4.0, z)), [0.0, 1.0, 2.0]);
        assert_eq!([9.0, 13.0].map(|x| cliffs::look(&map, Local::new(x, 3.0))), [Some(0), Some(1)]);
        assert_eq!(map.get::<Looks>(Sample::new(0, 0)), 0);
    }
}

#[test]
fn margin_boundary_and_variation_belong_to_the_tile_to_the_north_east() {
    let Converted { map, .. } = converted(11, &["Ldrt"], |east, north| Corner {
        is_margin: (east, north) == (0, 0) || north == 5,
        is_boundary: (east, north) == (3, 1),
        ground_variation: [17, 9][usize::from((east, north) == (3, 1))],
        ..PLAIN
    });
    let blocked: Vec<Cell> = map.layout().cells().iter().filter(|&it| map.get::<Blocked>(it) == 1).collect();
    assert_eq!(blocked, [Cell::new(3, 3), Cell::new(0, 4)]);
    assert_eq!([3, 4].map(|z| map.get::<Tiles>(Sample::new(3, z)).variation()), [Some(9), Some(0)]);
}

#[test]
fn a_lake_has_its_stored_surface_and_dry_banks_that_edits_keep() {
    let Converted { mut map, .. } = converted(12, &["Ldrt"], |east, north| Corner {
        level: if (2..=4).contains(&east) && (2..=3).contains(&north) { 2 } else { 3 },
        is_water: (1..=5).contains(&east) && (1..=4).contains(&north),
        water_height: 8192 + 512 + 64,
        ..PLAIN
    });
    let middle = Local::new(6.0, 5.0);
    let (surface, depth) = water::height_and_depth(&map, middle).unwrap();
    assert!((surface - 0.85).abs() < 1e-5 && (depth - 0.85).abs() < 1e-5, "{surface} {depth}");
    assert!(water::touches_water(&map, Sample::new(5, 2)));

    let bank = Local::new(10.0, 4.0);
    edit::set_level(&mut map, &Selection::new(Region::circle(bank.0, 0.5).unwrap(), 0.0).unwrap(), 0, None)
        .unwrap();
    assert_eq!(query::height(&map, bank), Some(2.0));
    assert_eq!(water::height_and_depth(&map, middle), Some((surface, depth)));
}

#[test]
fn a_buried_flag_puts_water_over_the_low_ground_beside_it() {
    let Converted { map, .. } = converted(11, &["Ldrt"], |east, _| Corner {
        height: if east == 3 { 8192 - 512 } else { 8192 },
        is_water: east == 2,
        ..PLAIN
    });
    assert!(water::height_and_depth(&map, Local::new(5.9, 5.0)).is_some());
}

#[test]
fn later_ids_lie_on_top_under_the_blight() {
    let done = converted(11, &["Ldrt", "Lrok", "Lgrs", "\0\0\0\0"], |east, north| Corner {
        ground: [0, 2, 3, 9][usize::from(east % 4)],
        is_blighted: north == 5,
        level: 2 + east / 7,
        ..PLAIN
    });
    let names: Vec<&str> = done.palette.layers.iter().map(|layer| layer.name.as_str()).collect();
    assert_eq!(names, ["Blight", "Ground 9", "Ground 3", "Lgrs", "Ldrt", "Cliff"]);
    assert_eq!((done.palette.cliff_layer, done.palette.report()), (Some(5), None));
    assert_eq!(done.palette.layers[3].finish, Finish::Grass);
    assert_eq!(names_at(&done, Sample::new(1, 0)), ["Blight", "Lgrs"]);
    assert_eq!(names_at(&done, Sample::new(0, 1)), ["Ldrt"]);
}

#[test]
fn the_least_used_of_too_many_ids_become_the_likest() {
    let grounds = "Wsnw Agrd Ldrt Ldro Ldrg Lrok Lgrs Lgrd Bdsr Ybtl Ywmb Yblm Vcbp Vcrp Nice Dlav Isnw Avin";
    let grounds: Vec<&str> = grounds.split(' ').collect();
    let done = converted(12, &grounds, |east, north| {
        let index = north * 8 + east;
        Corner { ground: if index < 2 { index } else { 2 + index % 16 }, ..PLAIN }
    });
    assert_eq!(done.palette.layers.len(), LAYER_COUNT);
    assert_eq!([0, 1].map(|x| names_at(&done, Sample::new(x, 5))), [["Isnw"], ["Lgrd"]]);
    assert!(
        done.palette
            .report()
            .unwrap()
            .ends_with("on 2 corners, are shown as the likest: Wsnw as Isnw, Agrd as Lgrd.")
    );
}

#[test]
fn every_truncation_is_refused_and_no_damage_panics() {
    for version in [11, 12] {
        let sound =
            made(version, &["Ldrt", "Lgrs"], |east, _| Corner { is_water: east < 3, level: east, ..PLAIN });
        for length in 0..sound.len() {
            let error = File::parse(&sound[..length]).unwrap_err();
            assert!(error.to_string().contains("cut short"), "{length}: {error}");
        }
        let mut opened = 0;
        for bit in 0..sound.len() * 8 {
            let mut bytes = sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            opened += File::parse(&bytes).map_or(0, |file| usize::from(file.convert(1.0).is_ok()));
        }
        assert!(opened > 48 * 7 * 8 && opened < sound.len() * 8);
    }
}

#[test]
fn a_header_is_refused_for_what_it_claims() {
    let with = |at: usize, field: [u8; 4]| {
        let mut bytes = made(11, &["Ldrt"], |_, _| PLAIN);
        bytes[at..at + 4].copy_from_slice(&field);
        File::parse(&bytes).unwrap_err()
    };
    assert_eq!(with(0, *b"RIFF"), Error::Foreign);
    for magic in [b"HM3W", b"MPQ\x1a"] {
        assert!(with(0, *magic).to_string().contains("extract war3map.w3e"));
    }
    assert_eq!(with(4, [13, 0, 0, 0]), Error::Version(13));
    assert_eq!(with(13, [255; 4]), Error::TooManyIds { kind: "ground", count: u32::MAX });
    assert_eq!(with(13, [200, 0, 0, 0]), Error::TruncatedHeader);
    assert_eq!(with(21, [255; 4]), Error::TooManyIds { kind: "cliff", count: u32::MAX });
    assert_eq!(with(33, [255; 4]), Error::Size([u32::MAX, 6]));
    assert_eq!(with(37, [1, 0, 0, 0]), Error::Size([8, 1]));
    assert_eq!(
        with(33, [0, 8, 0, 0]),
        Error::TruncatedCorners { size: [2048, 6], needed: 86016, found: 336 }
    );
}

fn sample(name: &str) -> Vec<u8> {
    let folder =
        std::env::var("HIGHGROUND_SAMPLES").expect("HIGHGROUND_SAMPLES should name the samples' folder");
    std::fs::read(format!("{folder}/w3e/{name}")).unwrap()
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn every_field_is_what_another_parser_expects() {
    for (version, ground_bits) in [(11, 4), (12, 6)] {
        let file = File::parse(&sample(&format!("translator_v{version}.w3e"))).unwrap();
        let json = sample(&format!("translator_v{version}.expected.json"));
        let expected: Value = serde_json::from_slice(&json).unwrap();
        assert_eq!(file.version, version);
        assert_eq!(expected["tileset"], char::from(file.tileset).to_string());
        assert_eq!(expected["tilePalette"], Value::from_iter(file.grounds.iter().map(|id| id.name())));
        assert_eq!(expected["cliffTilePalette"], Value::from_iter(file.cliffs.iter().map(|id| id.name())));

        // Its rows are north first. It masks fields without shifting them, and splits the variations after bit 2.
        let check = |key: &str, field: &dyn Fn(&Corner) -> Value| {
            assert!(expected[key] == Value::from_iter(file.corners.iter().map(field)), "{key} of v{version}");
        };
        let variations = |it: &Corner| it.cliff_variation << 5 | it.ground_variation;
        check("groundHeight", &|it| it.height.into());
        check("waterHeight", &|it| (it.water_height | u16::from(it.is_margin) << 14).into());
        check("boundaryFlag", &|it| it.is_margin.into());
        check("groundTexture", &|it| it.ground.into());
        check("groundVariation", &|it| (variations(it) & !7).into());
        check("cliffVariation", &|it| (variations(it) & 7).into());
        check("cliffTexture", &|it| (it.cliff << 4).into());
        check("layerHeight", &|it| it.level.into());
        check("flags", &|it| {
            let flags = [it.is_boundary, it.is_water, it.is_blighted, it.is_ramp];
            (flags.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flag)) << ground_bits).into()
        });
    }
}

/// The ground at a corner, in tiles, unless a ramp may lift it.
fn stored_ground(bytes: &[u8], map: &Map, at: Sample) -> Option<f64> {
    let (size, length) = (map.layout().size(), if bytes[4] == 11 { 7 } else { 8 });
    let from_end = (at.z * size.x + size.x - at.x) as usize;
    let record = &bytes[bytes.len() - from_end * length..][..length];
    let height = f64::from(u16::from_le_bytes([record[0], record[1]]));
    let is_ramp = record[4] >> (if length == 7 { 4 } else { 6 }) & 1 == 1;
    (!is_ramp).then(|| (height - 8192.0) / 512.0 + f64::from(record[length - 1] & 15) - 2.0)
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn every_real_map_is_whole_and_unmirrored() {
    let maps = [
        ("maul_96", [97, 97]),
        ("translator_v11", [65, 65]),
        ("translator_v12", [65, 65]),
        ("war3net_flat_64x160", [65, 161]),
        ("wc3libs_128", [129, 129]),
    ];
    for (name, size) in maps {
        let bytes = sample(&format!("{name}.w3e"));
        let file = File::parse(&bytes).unwrap();
        let done = file.convert(4.0).unwrap();
        let layout = *done.map.layout();
        assert_eq!(layout.size().to_array(), size, "{name}");
        for at in layout.samples().iter() {
            let (place, corner) = (layout.position(at), file.corner(at));
            let Some(tiles) = stored_ground(&bytes, &done.map, at) else { continue };
            assert_eq!(query::height(&done.map, place), Some(tiles * 4.0), "{name} at {at:?}");

            let surface = (f64::from(corner.water_height) - 8192.0) / 512.0 - 0.7;
            if corner.is_water && surface > tiles {
                let (found, _) = water::height_and_depth(&done.map, place).unwrap();
                assert!(found > surface * 4.0 - 1e-4, "{name} at {at:?}");
            }
            if let Some(id) = file.grounds[usize::from(corner.ground)].name() {
                let is_merged = done.palette.merges.iter().any(|merge| merge.name == id);
                assert_eq!(names_at(&done, at) == [id], !is_merged, "{name} at {at:?}");
            }
        }
        // A new map's margin is 4 tiles deep in the south and 8 in the north.
        let is_blocked = |z| done.map.get::<Blocked>(Cell::new(size[0] / 2, z)) == 1;
        if !["maul_96", "wc3libs_128"].contains(&name) {
            assert_eq!(
                [7, 8, size[1] - 6, size[1] - 5].map(is_blocked),
                [true, false, false, true],
                "{name}"
            );
        }
        assert_eq!(done.palette.merges.len(), if name == "translator_v12" { 48 } else { 0 });
    }
}
