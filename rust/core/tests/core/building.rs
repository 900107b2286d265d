use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use highground_core::building::{self, Cover, Drape, Footprint, Placement, Plot, Rules, Scene, Sheets};
use highground_core::cliff_grid::{self, Mode, Stamp};
use highground_core::edit::{self, Depth, Region};
use highground_core::grid::{Area, BuildGrid, Cell, Frame, Local};
use highground_core::map::{Blocked, Heights, Holes, Map, Occupied, Pose, Prop, Scale};
use highground_core::props::{Blocking, Kind, Kinds};
use highground_core::query::{self, Slopes};
use proptest::prelude::*;

use crate::random::{at, block, cases, circle, drawn, edits, flat, place, rugged};

const METRES: BuildGrid = BuildGrid { frame: Frame::IDENTITY, cell_size: 1.0, subdivisions: 1 };

fn rules(max_slope: f64) -> Rules {
    let kind = |blocking| Kind { radius: 1.2, blocking, ..Kind::default() };
    let kinds = Kinds::new(vec![kind(Blocking::BUILDING), kind(Blocking::WALKING)]);
    Rules { kinds, slopes: Slopes::new(0.0, max_slope).unwrap() }
}

fn plant(map: &mut Map, kind: i64, at: Local) {
    if let Ok(prop) = Prop::new(map.layout(), kind, Pose { at, turn: 0.0, scale: 1.0, lift: 0.0 }) {
        map.add_prop(prop).unwrap();
    }
}

fn frame(origin: DVec2, degrees: f64) -> Frame {
    let single = |it: DVec2| Local(it).at_height(0.0).as_vec3().as_dvec3();
    Frame::new(single(origin), single(DVec2::from_angle(degrees.to_radians())))
}

/// Offsets and turns that put lines exactly on centres and edges, and any others.
fn grids() -> impl Strategy<Value = BuildGrid> {
    let round = (-32..32, -32..32).prop_map(|(x, z)| IVec2::new(x, z).as_dvec2() / 16.0);
    let origin = prop_oneof![Just(DVec2::ZERO), round, place()];
    let turn = prop_oneof![Just(0.0), Just(90.0), Just(45.0), 0.0..360.0];
    (origin, turn, prop::sample::select(vec![0.3, 1.0, 1.0, 2.0, 2.5]), 1..5).prop_map(
        |(origin, turn, cell_size, subdivisions)| BuildGrid {
            frame: frame(origin, turn),
            cell_size,
            subdivisions,
        },
    )
}

fn sizes() -> impl Strategy<Value = IVec2> {
    (1..5, 1..5).prop_map(IVec2::from)
}

fn laid(map: &Map, grid: &BuildGrid, footprint: Footprint) -> Plot {
    Plot::new(map.layout(), &Frame::IDENTITY, grid, footprint)
}

fn snapped(map: &Map, grid: &BuildGrid, place: DVec2, size: IVec2) -> Plot {
    laid(map, grid, Footprint::snapped(grid, at(map, place).at_height(0.0), size).unwrap())
}

/// From one corner to the other, in metres.
fn between(map: &Map, low: (f64, f64), high: (f64, f64)) -> Plot {
    laid(map, &METRES, Footprint { low: low.into(), high: high.into() })
}

/// Places all over a footprint that is grown by `margin` metres, its sides included.
fn probes(grid: &BuildGrid, Footprint { low, high }: Footprint, margin: f64) -> impl Iterator<Item = Local> {
    let (low, high) = (low * grid.build_cell_size() - margin, high * grid.build_cell_size() + margin);
    let counts = ((high - low) / 0.04).ceil();
    Area::with_size(Cell::new(0, 0), counts.as_ivec2() + 1).iter().map(move |step| {
        Local::under(
            grid.frame.to_global(Local(low + (high - low) * step.as_dvec2() / counts).at_height(0.0)),
        )
    })
}

/// The placement by the queries at single points.
fn probed(map: &Map, rules: &Rules, max_slope: f64, places: impl Iterator<Item = Local>) -> Placement {
    let reason = |at: Local| {
        let Some(normal) = query::face_normal(map, at) else { return Some(Placement::OffMap) };
        let cell = query::cell(map, at).unwrap();
        let reasons = [
            (highground_core::surface::Tile::read(map, cell).0.is_cliff(), Placement::Cliff),
            (query::cliffs::is_ramp(map, at), Placement::Ramp),
            (query::water::height_and_depth(map, at).is_some(), Placement::Water),
            (normal.y.acos().to_degrees() > max_slope, Placement::Slope),
            (building::is_blocked(map, at), Placement::Blocked),
            (rules.kinds.blocking(map, cell).contains(Blocking::BUILDING), Placement::Blocked),
        ];
        reasons.into_iter().find(|it| it.0).map(|it| it.1)
    };
    places.filter_map(reason).min().unwrap_or(Placement::Ok)
}

/// A plateau with a ramp, a lake, a hill, a hole, blocked cells and props.
fn landscape() -> Map {
    let mut map = flat(33, 33, 1.0);
    edit::set_level(&mut map, &block((0, 0), (9, 14)), 1, None).unwrap();
    edit::set_ramp(&mut map, &block((9, 3), (10, 11)), true).unwrap();
    let lake = edit::lake_at(&map, Local::new(24.0, 7.0));
    edit::add_water(&mut map, &circle(24.0, 7.0, 5.0, 0.0), lake, Depth::Deep).unwrap();
    edit::raise(&mut map, &circle(8.0, 25.0, 1.0, 5.0), 2.5).unwrap();
    edit::set_hole(&mut map, &circle(17.0, 17.0, 1.0, 0.0), true).unwrap();
    edit::set_blocked(&mut map, &block((20, 20), (23, 22)), true).unwrap();
    plant(&mut map, 0, Local::new(27.5, 27.5));
    plant(&mut map, 1, Local::new(19.5, 28.5));
    map
}

/// Cells of 2 m: a plateau from x = 8, and a ramp up to it from (6, 4) to (8, 6).
fn cliff_grid() -> Map {
    let mut grid = cliff_grid::create(IVec2::splat(8), 3).unwrap();
    cliff_grid::set_level(&mut grid, Area::new(Cell::new(4, 0), Cell::new(8, 8)), |_, _| 1);
    cliff_grid::set_ramp(&mut grid, Area::single(Cell::new(3, 2)), |_, _| true);
    grid.with_grid_scale(Scale::new(2.0, 2.0).unwrap())
}

fn triangles<T>(drape: &Drape<T>) -> impl Iterator<Item = [DVec3; 3]> {
    drape.indices.chunks_exact(3).map(|it| [0, 1, 2].map(|at| drape.positions[it[at] as usize].as_dvec3()))
}

/// Seen from above. It is negative for a triangle that faces down.
fn area([a, b, c]: [DVec3; 3]) -> f64 {
    (b - a).xz().perp_dot((c - a).xz()) / 2.0
}

#[test]
fn placements_agree_with_the_queries_at_every_point() {
    let (map, rules) = (landscape(), rules(20.0));
    let found = std::cell::RefCell::new(std::collections::BTreeSet::new());
    proptest!(cases(400), |(grid in grids(), place in place(), size in sizes())| {
        let plot = snapped(&map, &grid, place, size.min(IVec2::splat(3)));
        let Ok(placement) = rules.check(&map, &plot) else { return Ok(()) };
        // Probes can miss a sliver, so a reason that they do not find inside must be found just round it.
        let [inside, round] = [-0.002, 0.06].map(|margin| probed(&map, &rules, 20.0, probes(&grid, plot.footprint, margin)));
        let rank = |it: Placement| if it == Placement::Ok { 99 } else { it as i32 };
        prop_assert!((rank(round)..=rank(inside)).contains(&rank(placement)), "{round:?} {placement:?} {inside:?}");
        found.borrow_mut().extend((inside == round).then_some(placement));
    });
    assert_eq!(found.into_inner().into_iter().collect::<Vec<_>>(), Placement::ALL[..7]);
}

#[test]
fn touching_is_not_covering() {
    let (mut map, rules) = (landscape(), rules(20.0));
    assert!(building::occupy(&mut map, &between(&flat(33, 33, 1.0), (26.0, 16.0), (28.0, 18.0))).unwrap());
    for (low, high, nudge, reason) in [
        ((30.0, 20.0), (32.0, 22.0), (0.01, 0.0), Placement::OffMap),
        ((18.0, 16.0), (20.0, 18.0), (-0.01, 0.0), Placement::OffMap),
        ((2.0, 12.0), (4.0, 14.0), (0.0, 0.01), Placement::Cliff),
        ((11.0, 6.0), (13.0, 8.0), (-0.01, 0.0), Placement::Ramp),
        ((23.0, 22.0), (25.0, 24.0), (-0.01, -0.01), Placement::Blocked),
        ((28.0, 16.0), (30.0, 18.0), (-0.1, 0.0), Placement::Occupied),
    ] {
        assert_eq!(rules.check(&map, &between(&map, low, high)), Ok(Placement::Ok), "{reason:?}");
        let [low, high] = [low, high].map(|it| (it.0 + nudge.0, it.1 + nudge.1));
        assert_eq!(rules.check(&map, &between(&map, low, high)), Ok(reason));
    }
}

#[test]
fn a_cliff_grid_is_built_on_right_up_to_its_walls() {
    let grid = cliff_grid();
    let mut terrain = flat(65, 65, 0.25);
    Stamp { grid: grid.clone(), frame: Frame::IDENTITY, mode: Mode::Walls, terrain: *terrain.layout() }
        .apply_all(&mut terrain)
        .unwrap();
    for (low, high, alone, over_terrain) in [
        ((6.0, 10.0), (8.0, 12.0), Placement::Ok, Placement::Ok),
        ((8.0, 10.0), (10.0, 12.0), Placement::Ok, Placement::Cliff),
        ((9.0, 10.0), (11.0, 12.0), Placement::Ok, Placement::Ok),
        ((7.0, 10.0), (9.0, 12.0), Placement::Cliff, Placement::Cliff),
        ((5.0, 4.5), (9.0, 5.5), Placement::Ramp, Placement::Ramp),
        ((6.5, 5.0), (7.5, 7.0), Placement::Cliff, Placement::Cliff),
    ] {
        for (map, expected) in [(&grid, alone), (&terrain, over_terrain)] {
            let plot = between(map, low, high);
            assert_eq!(rules(20.0).check(map, &plot), Ok(expected), "{low:?} {:?}", map.layout());
            assert_eq!(building::is_one_flat_level(map, &[plot]), Ok(expected == Placement::Ok));
        }
    }
    let apart = [between(&grid, (0.0, 0.0), (2.0, 2.0)), between(&grid, (12.0, 0.0), (14.0, 2.0))];
    assert_eq!(building::is_one_flat_level(&grid, &apart), Ok(false));
}

#[test]
fn the_cells_to_blame_are_marked() {
    let (grid, rules) = (cliff_grid(), rules(20.0));
    let blamed = |low, high| {
        let plot = between(&grid, low, high);
        let drape = rules.blame(&grid, &plot, rules.check(&grid, &plot).unwrap());
        let marks = drape.indices.iter().step_by(3).map(|&it| drape.marks[it as usize]);
        triangles(&drape).zip(marks).filter(|it| it.1).map(|it| area(it.0)).sum::<f64>().round()
    };
    assert_eq!(blamed((1.0, 1.0), (4.0, 3.0)), 0.0);
    assert_eq!(blamed((7.0, 10.0), (11.0, 12.0)), 2.0, "those below the wall");
    assert_eq!(blamed((4.0, 4.0), (7.0, 6.0)), 2.0, "those on the ramp");
    assert_eq!(blamed((-1.0, 1.0), (2.0, 3.0)), 4.0, "all that have ground");
}

#[test]
fn a_footprint_that_could_fall_between_parts_is_refused() {
    let mut map = flat(9, 9, 4.0);
    let [narrow, wide] = [0.4, 0.5].map(|width| between(&map, (1.0, 1.0), (1.0 + width, 3.0)));
    assert!(building::occupy(&mut map, &narrow).unwrap_err().to_string().contains("at least 0.500 m"));
    assert_eq!(building::occupy(&mut map, &wide), Ok(true));
}

#[test]
fn a_drape_floats_on_water_and_follows_the_shore() {
    let mut map = drawn(&["00000000"; 8]);
    let lake = edit::lake_at(&map, Local::new(4.0, 4.0));
    edit::add_water(&mut map, &circle(4.0, 4.0, 2.0, 0.0), lake, Depth::Deep).unwrap();
    let drape = Drape::over(&map, &between(&map, (0.0, 0.0), (7.0, 7.0)), |_| Some(()));
    let mut afloat = 0;
    for middle in triangles(&drape).map(|it| it.into_iter().sum::<DVec3>() / 3.0) {
        let water = query::water::height_and_depth(&map, Local::under(middle)).map(|it| it.0);
        assert!((water.or(query::height(&map, Local::under(middle))).unwrap() - middle.y).abs() < 1e-4);
        afloat += usize::from(water.is_some());
    }
    assert!(afloat > 10);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn snapping_is_to_the_nearest_place_on_the_lines(grid in grids(), place in place(), size in sizes()) {
        let point = Local(place * 2000.0 - 1000.0).at_height(0.0);
        let footprint = Footprint::snapped(&grid, point, size).unwrap();
        let offset = grid.frame.direction_to_local(footprint.centre(&grid) - point) / grid.build_cell_size();
        prop_assert!(offset.abs().max_element() <= 0.5 + 1e-6);
        // A script gets the centre in single precision.
        let centre = footprint.centre(&grid).as_vec3().as_dvec3();
        prop_assert_eq!(Footprint::new(&grid, centre, size.as_dvec2()), Ok(footprint));
        prop_assert_eq!(Footprint::snapped(&grid, centre, size), Ok(footprint));
        prop_assert_eq!(footprint.build_cells().unwrap().count(), size.element_product() as usize);
        let cells = footprint.build_cells().unwrap().iter().map(|it| Area::single(it.block(grid.subdivisions)));
        prop_assert_eq!(footprint.cells(&grid).ok(), cells.reduce(Area::union));
    }

    #[test]
    fn neighbours_neither_collide_nor_free_each_other(
        grid in grids(),
        size in sizes(),
        cell_size in prop::sample::select(vec![0.3f32, 1.0, 2.0]),
        far in prop::sample::select(vec![0.0, 3000.0]),
    ) {
        let origin = grid.frame.origin() + far;
        let grid = BuildGrid { frame: Frame::new(origin.as_vec3().as_dvec3(), grid.frame.direction_to_global(DVec3::X)), ..grid };
        let (mut map, terrain) = (flat(201, 201, cell_size), frame(DVec2::splat(far), 0.0));
        let layout = *map.layout();
        let middle = Footprint::snapped(&grid, terrain.to_global(Local(layout.extent() / 2.0).at_height(0.0)), size).unwrap();
        let moved = |by: IVec2| {
            let centre = Footprint { low: middle.low + by.as_dvec2(), high: middle.high + by.as_dvec2() }.centre(&grid);
            let footprint = Footprint::new(&grid, centre.as_vec3().as_dvec3(), size.as_dvec2()).unwrap();
            Plot::new(&layout, &terrain, &grid, footprint)
        };
        let mut alone = map.clone();
        prop_assume!(building::occupy(&mut alone, &moved(IVec2::ZERO)).is_ok());
        let round = Cell::new(0, 0).neighbours().map(|it| moved(IVec2::new(it.x, it.z) * size));
        for plot in round.iter().chain([&moved(IVec2::ZERO)]) {
            prop_assert_eq!(building::occupy(&mut map, plot), Ok(true));
        }
        let whole = Footprint { low: middle.low - size.as_dvec2(), high: middle.high + size.as_dvec2() };
        let mut as_one = Map::new(layout);
        building::occupy(&mut as_one, &round[0].with(whole)).unwrap();
        prop_assert_eq!(map.content_hash(), as_one.content_hash(), "there are no gaps");
        round.iter().for_each(|plot| building::vacate(&mut map, plot).unwrap());
        prop_assert_eq!(map.content_hash(), alone.content_hash());
        if grid.build_cell_size() > 0.18 * f64::from(cell_size) {
            prop_assert_eq!(building::occupy(&mut map, &moved(size - 1)), Ok(false), "one build cell overlaps");
            prop_assert_eq!(map.content_hash(), alone.content_hash());
        }
        building::vacate(&mut map, &moved(IVec2::ZERO)).unwrap();
        prop_assert!(map.pages().is_empty());
    }

    #[test]
    fn a_building_takes_the_parts_whose_centres_it_covers(grid in grids(), place in place(), size in sizes()) {
        let mut map = flat(17, 17, 1.0);
        let (centre, half) = (at(&map, place).at_height(0.0), size.as_dvec2() * grid.build_cell_size() / 2.0);
        let plot = laid(&map, &grid, Footprint::new(&grid, centre, size.as_dvec2()).unwrap());
        let Ok(is_taken) = building::occupy(&mut map, &plot) else { return Ok(()) };
        prop_assert_eq!(map.may_hold::<Occupied>(map.layout().cells()), is_taken);
        let is_on_map = |margin| probes(&grid, plot.footprint, margin).all(|at| query::height(&map, at).is_some());
        prop_assert_eq!(is_on_map(if is_taken { -0.005 } else { 0.005 }), is_taken);
        for part in Area::with_size(Cell::new(0, 0), IVec2::splat(128)).iter().filter(|_| is_taken) {
            let at = Local((part.as_dvec2() + 0.5) / 8.0);
            let outside = (grid.frame.direction_to_local(at.at_height(0.0) - centre).xz().abs() - half).max_element();
            prop_assert!(outside.abs() < 0.005 || building::is_occupied(&map, at) == (outside < 0.0));
        }
    }

    #[test]
    fn a_drape_is_the_ground_with_no_gaps_and_no_walls(map in rugged(), grid in grids(), is_cliff_grid: bool) {
        let map = if is_cliff_grid { cliff_grid() } else { map };
        let cell_size = f64::from(map.layout().cell_size());
        let grid = BuildGrid { cell_size: grid.cell_size * cell_size, ..grid };
        let side = (map.layout().extent().length() / grid.build_cell_size()) as i32 + 3;
        let drape = Drape::over(&map, &snapped(&map, &grid, DVec2::splat(0.5), IVec2::splat(side)), |_| Some(()));
        let ground = map.layout().cells().iter().filter(|&cell| map.get::<Holes>(cell) == 0).count();
        let covered = triangles(&drape).map(area).sum::<f64>() / (cell_size * cell_size);
        prop_assert!((covered - ground as f64).abs() < 0.01, "{covered} of {ground}");
        for corners in triangles(&drape).filter(|&it| area(it) > 2e-3 * cell_size * cell_size) {
            let middle = corners.into_iter().sum::<DVec3>() / 3.0;
            prop_assert!((query::height(&map, Local::under(middle)).unwrap() - middle.y).abs() < 1e-3 * cell_size);
        }
    }
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn a_run_of_edits_leaves_the_sheets_equal_to_fresh_ones(
        grid in grids(),
        edits in edits(8),
        extras in prop::collection::vec((0..6, place()), 8),
    ) {
        let (mut map, grid) = (flat(41, 41, 1.0), BuildGrid { cell_size: grid.cell_size.max(1.0), subdivisions: 1, ..grid });
        let (mut sheets, mut shown) = (Sheets::default(), std::collections::BTreeMap::new());
        let mut cover = Cover::Map;
        for (edit, (extra, place)) in edits.iter().zip(extras) {
            for is_extra in [false, true] {
                let (at, plot) = (at(&map, place), snapped(&map, &grid, place, IVec2::splat(3)));
                match extra {
                    _ if !is_extra => edit.apply(&mut map),
                    0 => plant(&mut map, 0, at),
                    1 => drop(building::occupy(&mut map, &plot)),
                    2 => map.update::<Blocked>(plot.cells(map.layout()), |_, _| 1),
                    3 => map.update::<Heights>(plot.cells(map.layout()).cast(), |_, height| height + 1.0),
                    4 => cover = Cover::Around { centre: at, radius: 9.0 },
                    _ => cover = Cover::Region(Region::circle(at.0, 11.0).unwrap()),
                }
                let scene = Scene { map: map.clone(), frame: Frame::IDENTITY, grid, cover: cover.clone(), rules: Some(rules(20.0)) };
                shown.extend(sheets.update(scene.clone()).unwrap().into_iter().map(|it| (it.index, it.drape)));
                shown.retain(|&index, _| sheets.has(index));
                prop_assert!(sheets.update(scene.clone()).unwrap().is_empty());
                let fresh = Sheets::default().update(scene).unwrap().into_iter().map(|it| (it.index, it.drape));
                prop_assert!(shown.clone().into_iter().eq(fresh));
            }
        }
    }
}
