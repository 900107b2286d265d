use glam::{DVec2, DVec3, IVec2, Vec3, Vec4};
use highground_core::cliff_grid::{self, Mode, Stamp};
use highground_core::edit::{self, Depth};
use highground_core::fog::{Fog, Grid, Rates, Stance, Team, Teams, Update, Viewer};
use highground_core::grid::{Area, Cell, FogCell, Frame, Local};
use highground_core::map::{Heights, MAX_SIDE, Map, Pose, Prop, Scale};
use highground_core::minimap::{FogView, Minimap, Scene, Swatches};
use highground_core::props::{Blocking, Kind, Kinds};
use proptest::prelude::*;

use crate::random::{at, block, cases, circle, drawn, edits, flat, layer, place};

fn kinds() -> Kinds {
    let kind = |radius, blocking| Kind { radius, blocking, ..Kind::default() };
    Kinds::new(vec![kind(0.4, Blocking::SIGHT), kind(40.0, Blocking::WALKING), kind(1.0, Blocking(0))])
}

fn scene(map: &Map, resolution: i32) -> Scene<'_> {
    let layers = std::array::from_fn(|layer| Vec3::new(0.4, 0.6 - layer as f32 * 0.03, layer as f32 * 0.05));
    let swatches = Swatches { layers, cliff_layer: Some(2), color_map_tint: 0.0 };
    Scene { map, frame: Frame::IDENTITY, resolution, swatches, kinds: &kinds, fog: None }
}

#[test]
fn a_huge_map_looks_like_a_small_one_of_the_same_land_and_follows_edits() {
    let land = |side: i32| {
        let mut map = flat(side + 1, side / 4 + 1, 16384.0 / side as f32);
        map = map.with_layout(map.layout().with_level_height(8.0).unwrap());
        edit::paint(&mut map, &circle(2000.0, 1500.0, 500.0, 0.0), Some(layer(9)), 1.0).unwrap();
        edit::raise(&mut map, &circle(5000.0, 2000.0, 700.0, 700.0), 200.0).unwrap();
        edit::set_hole(&mut map, &circle(8000.0, 2000.0, 400.0, 0.0), true).unwrap();
        let lake = edit::lake_at(&map, Local::new(11000.0, 2000.0));
        edit::add_water(&mut map, &circle(11000.0, 2000.0, 400.0, 0.0), lake, Depth::Deep).unwrap();
        map
    };
    let picture = |map: &Map| {
        let mut minimap = Minimap::default();
        minimap.update(&scene(map, 256));
        minimap
    };
    let mut huge = land(16384);
    let (mut far, near) = (picture(&huge), picture(&land(2048)));
    let color = |it: &Minimap, x: usize, z: usize| it.rgba().as_chunks::<4>().0[z / 64 * 256 + x / 64];
    for (x, z) in [(2000, 1500), (4250, 1300), (5750, 2700), (8000, 2000), (11000, 2000)] {
        let (found, expected) = (color(&far, x, z), color(&near, x, z));
        assert!(
            found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 5),
            "{found:?} for {expected:?} at {x}"
        );
        assert_ne!(found, color(&far, 15000, 3000));
    }
    edit::raise(&mut huge, &circle(4100.0, 900.0, 90.0, 90.0), 300.0).unwrap();
    assert!((1..256 * 64).contains(&far.update(&scene(&huge, 256))));
    assert!(far.rgba() == picture(&huge).rgba());
}

const HIDDEN: Vec4 = Vec4::new(0.2, 0.0, 0.4, 1.0);
const EXPLORED: Vec4 = Vec4::new(1.0, 0.2, 0.0, 0.6);

fn fogged<'a>(map: &'a Map, resolution: i32, fog: &'a mut Fog, frame: Frame) -> Scene<'a> {
    let fog = FogView { id: 1, mask: fog.mask(), frame, hidden_color: HIDDEN, explored_color: EXPLORED };
    Scene { fog: Some(fog), ..scene(map, resolution) }
}

fn fog_over(map: &Map, stride: i64) -> Fog {
    let mut fog = Fog::default();
    fog.fit(Grid::new(map.layout(), stride).unwrap());
    fog.mask();
    fog
}

/// Moves the fog's one viewer, and lets part of a fade pass.
fn look(fog: &mut Fog, map: &Map, at: Local, radius: f64) {
    let stance = Stance::new(fog.grid(), &Viewer::new(at, radius, Team::default())).unwrap();
    fog.set_viewers(0, [Some(stance)].into_iter());
    fog.update(&Update { map, kinds: &kinds, eye_height: None, elapsed: 0.1, snaps: true }).unwrap();
    fog.fade(0.1, Rates { rise: 6.0, fall: 4.0 });
}

/// The picture of the fog by its definition, in floats: how visible and how explored a place on the grid is.
fn sight(fog: &mut Fog, at: Local, is_blurred: bool) -> [f32; 2] {
    let (cells, mut sight) = (fog.grid().cells(), [0.0; 2]);
    let at = at.0 / fog.grid().spacing();
    let centre = at.clamp(DVec2::ZERO, cells.last().as_dvec2());
    if !at.abs_diff_eq(centre, 1.0) {
        return sight;
    }
    for cell in Area::single(FogCell::new(centre.x as i32, centre.y as i32)).grown(2).iter() {
        let tent = ((2.0 - (cell.as_dvec2() - centre).abs()).max(DVec2::ZERO) / 4.0).element_product();
        let is_nearest = cell.as_dvec2() == ((centre * 64.0).round() / 64.0).round();
        let weight = if is_blurred { tent } else { is_nearest.into() };
        let mut texel = [[0; 2]];
        fog.mask().read(Area::single(cells.clamp(cell)), &mut texel);
        (0..2).for_each(|part| sight[part] += weight as f32 * f32::from(texel[0][part]) / 255.0);
    }
    sight
        .map(|value| ((value - 0.12) / 0.73).clamp(0.0, 1.0))
        .map(|along| along * along * (3.0 - 2.0 * along))
}

fn fresh(scene: &Scene) -> Minimap {
    let mut minimap = Minimap::default();
    minimap.update(scene);
    minimap
}

fn shown(minimap: &Minimap, x: f64, z: f64) -> [u8; 4] {
    let projection = minimap.projection().unwrap();
    let pixel = (DVec2::new(x, z) / projection.spacing()).as_ivec2();
    minimap.rgba().as_chunks().0[(pixel.y * projection.size().x + pixel.x) as usize]
}

fn green(minimap: &Minimap, x: f64, z: f64) -> u8 {
    shown(minimap, x, z)[1]
}

fn plant(map: &mut Map, kind: i64, at: Local) {
    if let Ok(prop) = Prop::new(map.layout(), kind, Pose { at, turn: 0.0, scale: 1.0, lift: 0.0 }) {
        map.add_prop(prop).unwrap();
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_run_of_edits_leaves_it_equal_to_a_fresh_one(
        size in (prop::sample::select(vec![9, 40, 150, 700]), 9..140),
        resolution in prop::sample::select(vec![16, 90, 200]),
        edits in edits(14),
        extras in prop::collection::vec((0..8i64, place()), 14),
    ) {
        let mut map = flat(size.0, size.1, 1.0);
        let mut minimap = fresh(&scene(&map, resolution));
        for (edit, (extra, place)) in edits.iter().zip(extras) {
            edit.apply(&mut map);
            minimap.update(&scene(&map, resolution));
            let place = at(&map, place);
            let (spot, lake) = (circle(place.0.x, place.0.y, 4.0, 0.0), edit::lake_at(&map, place));
            match extra {
                0..3 => plant(&mut map, extra, place),
                3 => edit::add_water(&mut map, &spot, lake, Depth::Deep).unwrap(),
                4 => edit::set_ramp(&mut map, &circle(place.0.x, place.0.y, 30.0, 0.0), true).unwrap(),
                5 => edit::paint_tile(&mut map, &spot, layer(9), false).unwrap(),
                6 => edit::set_level(&mut map, &spot, 2, None).unwrap(),
                _ => {
                    let props: Vec<_> = map.props_in(map.layout().cells()).collect();
                    map.remove_props(&props).unwrap();
                }
            }
            minimap.update(&scene(&map, resolution));
            prop_assert!(minimap.rgba() == fresh(&scene(&map, resolution)).rgba());
        }
    }

    #[test]
    fn the_fog_keeps_to_its_definition_as_viewers_move(
        size in prop::sample::select(vec![(2, 3), (30, 21), (130, 200), (700, 300), (3000, 2500)]),
        stride in prop::sample::select(vec![1, 1, 5]),
        placement in prop::sample::select(vec![(0.0, 0.0), (0.0, 0.0), (0.5, 0.0), (11.0, 0.0), (4.0, 0.4)]),
        path in prop::collection::vec((place(), 0.02..0.3f64), 5),
    ) {
        let map = flat(size.0, size.1, 1.0);
        let frame = Frame::new(DVec3::splat(placement.0), DVec3::new(1.0, 0.0, placement.1));
        let (mut fog, bare) = (fog_over(&map, stride), fresh(&scene(&map, 80)));
        let mut minimap = fresh(&fogged(&map, 80, &mut fog, frame));
        for (place, radius) in path {
            look(&mut fog, &map, at(&map, place), (radius * f64::from(size.0)).min(200.0));
            minimap.update(&fogged(&map, 80, &mut fog, frame));
            prop_assert!(minimap.rgba() == fresh(&fogged(&map, 80, &mut fog, frame)).rgba());
        }
        let projection = minimap.projection().unwrap();
        let is_blurred = projection.spacing().max_element() <= 4.0 * stride as f64;
        for at in projection.pixels().iter().map(|pixel| projection.centre(pixel)) {
            let [visible, explored] = sight(&mut fog, frame.under(at.at_height(0.0)), is_blurred);
            let [ground, actual] = [&bare, &minimap].map(|it| Vec4::from(shown(it, at.0.x, at.0.y).map(f32::from)));
            let under = |color: Vec4| ground.lerp(color.with_w(1.0) * 255.0, color.w);
            let expected = under(HIDDEN) * (1.0 - explored) + under(EXPLORED) * (explored - visible) + ground * visible;
            prop_assert!(actual.abs_diff_eq(expected, 7.0) && actual.w == 255.0, "{actual} for {expected} at {at:?}");
        }
    }
}

#[test]
fn fog_costs_only_where_it_changes_and_hides_holes_too() {
    let mut map = flat(257, 257, 1.0);
    edit::set_hole(&mut map, &circle(200.0, 200.0, 9.0, 0.0), true).unwrap();
    let mut fog = fog_over(&map, 1);
    let mut minimap = fresh(&fogged(&map, 256, &mut fog, Frame::IDENTITY));
    let mut update = |fog: &mut Fog| {
        fog.end_fades();
        (minimap.update(&fogged(&map, 256, fog, Frame::IDENTITY)), shown(&minimap, 200.0, 200.0))
    };
    look(&mut fog, &map, Local::new(30.0, 30.0), 8.0);
    assert!((1..70 * 70).contains(&update(&mut fog).0));
    assert_eq!(update(&mut fog), (0, [51, 0, 102, 255]));
    fog.explore_all(Teams::ALL);
    assert_eq!(update(&mut fog).1, [255, 51, 0, 153]);
    fog.reveal_all(Teams::ALL, true);
    update(&mut fog);
    assert!(minimap.rgba() == fresh(&scene(&map, 256)).rgba());
}

#[test]
fn it_redoes_only_the_pixels_under_an_edit_on_a_map_of_any_size() {
    for side in [257, MAX_SIDE] {
        let (mut map, mut minimap) = (flat(side, side / 2 + 1, 1.0), Minimap::default());
        assert_eq!(minimap.update(&scene(&map, 256)), 256 * 128);
        assert_eq!(minimap.update(&scene(&map, 256)), 0);
        edit::raise(&mut map, &circle(64.0, 64.0, 3.0, 0.0), 1.0).unwrap();
        assert!((1..=20 * 20).contains(&minimap.update(&scene(&map, 256))));
    }
    assert_eq!(fresh(&scene(&flat(2, MAX_SIDE, 1.0), 256)).projection().unwrap().size(), IVec2::new(1, 256));
}

#[test]
fn cliffs_are_dark_lines_that_ramps_break() {
    let map = drawn(&[
        "1111111111111",
        "1111111111111",
        "1111111111111",
        "1111bbbbb1111",
        "0000aaaaa0000",
        "0000aaaaa0000",
        "0000000000000",
        "0000000000000",
    ]);
    for resolution in [16, 48, 256] {
        let minimap = fresh(&scene(&map, resolution));
        let darkest = |x| (10..60).map(|z| green(&minimap, x, f64::from(z) / 10.0)).min().unwrap();
        let (high, low) = (green(&minimap, 1.0, 0.1), green(&minimap, 6.0, 6.9));
        assert!(high > low, "high ground is lighter");
        assert!(darkest(1.5) < low / 5 * 3, "the wall at {resolution}");
        assert!(darkest(6.0) > low / 4 * 3, "the ramp at {resolution}");
    }
}

#[test]
fn hills_are_lit_from_the_north_west() {
    let mut map = flat(33, 33, 1.0);
    let level = green(&fresh(&scene(&map, 64)), 9.0, 9.0);
    map.update::<Heights>(map.layout().samples(), |at, _| {
        -0.3 * ((at.x - 16).abs() + (at.z - 16).abs()) as f32
    });
    let minimap = fresh(&scene(&map, 64));
    assert!(green(&minimap, 9.0, 9.0) > level + 15 && green(&minimap, 23.0, 23.0) < level - 15);
}

#[test]
fn water_darkens_with_depth_and_holes_are_clear() {
    let mut map = flat(65, 33, 1.0);
    let lake = edit::lake_at(&map, Local::new(16.0, 16.0));
    edit::add_water(&mut map, &block((4, 4), (40, 28)), lake, Depth::Shallow).unwrap();
    edit::add_water(&mut map, &block((22, 8), (36, 24)), lake, Depth::Deep).unwrap();
    edit::set_hole(&mut map, &block((50, 10), (60, 20)), true).unwrap();
    let minimap = fresh(&scene(&map, 128));
    let [shallow, deep] = [12.0, 29.0].map(|x| shown(&minimap, x, 16.0));
    assert!(shallow[2] > shallow[0] && deep[2] > deep[1] && deep[1] < shallow[1] - 40);
    assert_eq!([49.9, 50.1, 59.9, 60.1].map(|x| shown(&minimap, x, 15.0)[3]), [255, 0, 0, 255]);
}

#[test]
fn a_forest_shows_where_one_tree_is_less_than_a_pixel() {
    let mut map = flat(1025, 1025, 1.0);
    for tree in 0..400 {
        plant(&mut map, 0, Local::new(f64::from(100 + tree % 20 * 2), f64::from(100 + tree / 20 * 2)));
    }
    let minimap = fresh(&scene(&map, 128));
    assert!(green(&minimap, 120.0, 120.0) < green(&minimap, 200.0, 200.0) - 15);
}

#[test]
fn a_cliff_grids_walls_show_and_its_ramp_is_a_gap_in_them() {
    let mut grid = cliff_grid::create(IVec2::splat(16), 3).unwrap();
    cliff_grid::set_level(&mut grid, Area::new(Cell::new(8, 0), Cell::new(16, 16)), |_, _| 1);
    cliff_grid::set_ramp(&mut grid, Area::single(Cell::new(7, 4)), |_, _| true);
    let grid = grid.with_grid_scale(Scale::new(2.0, 2.0).unwrap());
    let stamped = |mode| {
        let mut map = flat(129, 129, 0.25);
        Stamp { grid: grid.clone(), frame: Frame::IDENTITY, mode, terrain: *map.layout() }
            .apply_all(&mut map)
            .unwrap();
        map
    };
    let slopes = Mode::Slopes { width: 1.5, padding: 0.25, layer: None };
    for map in [grid.clone(), stamped(Mode::Walls), stamped(slopes)] {
        let minimap = fresh(&scene(&map, 256));
        let plain = green(&minimap, 4.0, 20.0);
        let darkest = |z: f64| (96..160).map(|x| green(&minimap, f64::from(x) / 8.0, z)).min().unwrap();
        assert!(green(&minimap, 28.0, 20.0) > plain + 10, "the plateau is lighter");
        assert!(darkest(20.0) < plain / 2, "the wall has a dark foot");
        assert!(darkest(9.2) > plain / 4 * 3, "the ramp has none: {} of {plain}", darkest(9.2));
    }
}
