use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use highground_core::cliff_grid;
use highground_core::edit::{self, Step};
use highground_core::grid::{Area, Cell, Chunk, Direction, Local, Sample};
use highground_core::map::{
    Blocked, Heights, Levels, Map, Occupied, Pose, Prop, Ramps, Scale, Water, Waters,
};
use highground_core::navigation::{self, Islands, MERGE_RASTER, Mesher, NavigationMesh, Rules, Settings};
use highground_core::props::{Blocking, Kind, Kinds};
use highground_core::query::{self, Slopes};
use proptest::prelude::*;

use crate::navigation_oracle::{Graph, Grid};
use crate::random::{cases, circle, drawn, flat, rugged, step};

/// The polygons that Godot looks at before it gives up.
const SEARCH_LIMIT: usize = 4096;

struct Dice(u64);

impl Dice {
    fn below(&mut self, end: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i32 % end
    }

    fn cell(&mut self, map: &Map) -> Cell {
        let end = map.layout().cells().end;
        Cell::new(self.below(end.x), self.below(end.z))
    }

    fn open_cell(&mut self, map: &Map, grid: &Grid) -> Cell {
        std::iter::repeat_with(|| self.cell(map)).find(|&cell| grid.is_open(cell)).unwrap()
    }

    fn plant(&mut self, map: &mut Map, kind: i64, near: Cell, spread: i32) {
        let cell = near.offset(self.below(2 * spread + 1) - spread, self.below(2 * spread + 1) - spread);
        let at = map.layout().position(map.layout().cells().clamp(cell));
        // A second prop in the same place may be refused.
        let _ = map
            .add_prop(Prop::new(map.layout(), kind, Pose { at, turn: 0.0, scale: 1.0, lift: 0.0 }).unwrap());
    }

    fn edit(&mut self, map: &mut Map) {
        let cell = self.cell(map);
        let patch = Area::with_size(cell, IVec2::new(1 + self.below(6), 1 + self.below(6)));
        let (Local(at), size) = (map.layout().position(cell), f64::from(map.layout().cell_size()));
        let disc = circle(at.x, at.y, f64::from(2 + self.below(8)) * size, 2.0 * size);
        match (self.below(10), map.layout().is_cliff_grid()) {
            (0, _) => map.update::<Blocked>(patch, |_, flag| 1 - flag),
            (1, _) => map.update::<Occupied>(patch, |_, _| [u8::MAX; 8]),
            (2, _) => self.plant(map, i64::from(cell.x % 2), cell, 0),
            (3, _) => map.remove_props(&Vec::from_iter(map.props_in(patch.grown(9)))).unwrap(),
            (4..7, true) => cliff_grid::set_level(map, patch.grown(2), |_, level| level + 1),
            (_, true) => cliff_grid::set_ramp(map, patch, |_, _| true),
            (4, _) => edit::raise(map, &disc, f64::from(self.below(7) - 3) * size).unwrap(),
            (5, _) => map.update::<Waters>(patch.corners(), |_, _| Water::new(1, 0.3 * size as f32)),
            (6, _) => edit::set_hole(map, &circle(at.x, at.y, 2.0 * size, 0.0), true).unwrap(),
            (7, _) => edit::set_ramp(map, &disc, true).unwrap(),
            _ => step(map, &disc, Step::Up).unwrap(),
        }
    }

    /// A terrain for an even seed, and a cliff grid for an odd one.
    fn map(seed: u64, edits: usize) -> (Self, Map) {
        let (mut dice, size) = (Self(seed), [1.0, 1.0, 2.5][seed as usize % 3]);
        let mut map = if seed.is_multiple_of(2) { hills(97, size) } else { blocks(96, 70, size) };
        (0..edits).for_each(|_| dice.edit(&mut map));
        (dice, map)
    }
}

fn hills(side: i32, cell_size: f32) -> Map {
    let mut map = flat(side, side, cell_size);
    let height = |at: Sample| 4.0 * cell_size * (at.x as f32 * 0.06).sin() * (at.z as f32 * 0.05).cos();
    map.update::<Heights>(map.layout().samples(), |at, _| height(at));
    map
}

fn blocks(width: i32, depth: i32, cell_size: f32) -> Map {
    let grid = cliff_grid::create(IVec2::new(width, depth), 15).unwrap();
    grid.with_grid_scale(Scale::new(cell_size, 2.0).unwrap())
}

fn rules() -> Rules {
    let kind = |radius| Kind { radius, blocking: Blocking::WALKING, ..Kind::default() };
    Rules { kinds: Kinds::new(vec![kind(0.4), kind(3.0)]), slopes: Slopes::new(0.0, 45.0).unwrap() }
}

fn settings(agent_radius: f64) -> Settings {
    Settings { rules: rules(), agent_radius, height_tolerance: 0.6, raster: MERGE_RASTER }
}

fn meshes(map: &Map, radius: f64) -> BTreeMap<Chunk, NavigationMesh> {
    Mesher::default().update(map, &settings(radius)).into_iter().collect()
}

fn graph(map: &Map, radius: f64) -> Graph {
    Graph::new(meshes(map, radius).values())
}

fn centre(map: &Map, cell: Cell) -> Vec3 {
    let at = map.layout().position(cell);
    at.at_height(query::height(map, at).unwrap_or_default()).as_vec3()
}

fn length(map: &Map, radius: f64, from: (i32, i32), to: (i32, i32)) -> Option<f32> {
    let [from, to] = [from, to].map(|(x, z)| centre(map, Cell::new(x, z)));
    graph(map, radius).route(from, to).map(|route| route.length)
}

/// Checks who can reach whom, and returns the sorted lengths as shares of the grid's and the longest search.
fn compare_routes(map: &Map, dice: &mut Dice, starts: usize) -> (Vec<f32>, usize) {
    let (grid, graph, mut islands) = (Grid::new(map, &rules()), graph(map, 0.5), Islands::default());
    let (mut shares, mut searched) = (Vec::new(), 0);
    for _ in 0..starts {
        let from = dice.open_cell(map, &grid);
        let distances = grid.distances(from);
        for _ in 0..25 {
            let to = dice.open_cell(map, &grid);
            let (route, distance) = (graph.route(centre(map, from), centre(map, to)), distances(to));
            assert_eq!(route.is_some(), distance.is_some(), "from {from:?} to {to:?}");
            let places = [from, to].map(|cell| map.layout().position(cell));
            assert_eq!(islands.are_joined(map, &rules(), 0.0, places), Ok(distance.is_some()));
            if let Some((route, distance)) = route.zip(distance).filter(|_| from != to) {
                shares.push(route.length / distance);
                searched = route.searched.max(searched);
            }
        }
    }
    shares.sort_by(f32::total_cmp);
    (shares, searched)
}

#[test]
fn reachability_equals_a_flood_fill_and_paths_are_near_the_shortest() {
    for seed in 0..12 {
        let (mut dice, map) = Dice::map(seed, 130);
        let (shares, _) = compare_routes(&map, &mut dice, 8);
        assert!((20..200).contains(&shares.len()), "seed {seed} joins {} of 200", shares.len());
        assert!(shares[shares.len() / 2] < 1.05, "seed {seed}: {}", shares[shares.len() / 2]);
    }
}

#[test]
fn a_run_of_edits_equals_a_full_rebuild() {
    for (seed, radius) in [(0, 0.5), (1, 0.5), (2, 3.0), (3, 2.0)] {
        let (mut dice, mut map) = Dice::map(seed, 40);
        let (mut mesher, mut kept, mut islands) = (Mesher::default(), BTreeMap::new(), Islands::default());
        for _ in 0..80 {
            dice.edit(&mut map);
            kept.extend(mesher.update(&map, &settings(radius)));
            kept.retain(|_, mesh: &mut NavigationMesh| !mesh.is_empty());
            assert!(kept == meshes(&map, radius), "seed {seed}");
            let places = [dice.cell(&map), dice.cell(&map)].map(|cell| map.layout().position(cell));
            let afresh = Islands::default().are_joined(&map, &rules(), radius, places);
            assert_eq!(islands.are_joined(&map, &rules(), radius, places), afresh);
        }
    }
}

#[test]
fn a_building_rebuilds_only_its_own_chunk() {
    let (mut map, mut mesher) = (flat(257, 257, 1.0), Mesher::default());
    assert_eq!(mesher.update(&map, &settings(0.5)).len(), 64);
    assert_eq!(mesher.update(&map, &settings(0.5)), []);
    map.update::<Occupied>(Area::with_size(Cell::new(110, 110), IVec2::splat(3)), |_, _| [u8::MAX; 8]);
    let chunks: Vec<Chunk> = mesher.update(&map, &settings(0.5)).into_iter().map(|it| it.0).collect();
    // Its neighbours take new vertices on their seams.
    assert!(chunks.contains(&Chunk::new(3, 3)) && chunks.len() <= 5, "{chunks:?}");
}

#[test]
fn the_mesh_keeps_its_radius_and_lies_near_the_ground() {
    for (seed, radius) in [(0, 0.5), (1, 0.5), (2, 1.3), (3, 0.8), (4, 0.2)] {
        let (mut dice, mut map) = Dice::map(seed, 70);
        for _ in 0..100 {
            let (bits, rows) = (0b111 << dice.below(6), dice.below(8) as usize);
            let cell = Area::single(dice.cell(&map));
            map.update::<Occupied>(cell, |_, _| {
                std::array::from_fn(|row| if row <= rows { bits } else { 0 })
            });
        }
        let (Rules { kinds, slopes }, reach) = (rules(), radius - 0.08);
        for polygon in graph(&map, radius).polygons {
            let lead = (polygon[1] - polygon[0]).cross(polygon[2] - polygon[0]);
            assert!(lead.y < -1e-4, "{polygon:?} does not begin with a clockwise corner");
            let middles = polygon[1..].windows(2).map(|pair| (polygon[0] + pair[0] + pair[1]) / 3.0);
            for point in middles.chain(polygon.iter().copied()) {
                let (at, height) = (point.xz().as_dvec2(), f64::from(point.y));
                assert!(
                    (query::height(&map, Local(at)).unwrap() - height).abs() < 0.75,
                    "seed {seed}, {point}"
                );
                for turn in 0..16 {
                    let near =
                        Local(at + DVec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_8) * reach);
                    assert!(query::is_walkable(&map, &kinds, slopes, near), "seed {seed}, {point}");
                }
            }
        }
    }
}

#[test]
fn a_gap_lets_through_an_agent_as_wide_as_itself_and_no_wider() {
    let mut map = flat(41, 41, 1.0);
    let wall = Area::new(Cell::new(31, 0), Cell::new(32, 30));
    map.update::<Blocked>(wall, |cell, _| (cell.z != 10).into());
    assert_eq!(length(&map, 0.5, (25, 10), (36, 10)), Some(11.0));
    assert!(length(&map, 0.6, (25, 10), (36, 10)).unwrap() > 40.0);
    // An eighth of the cell is built on.
    map.update::<Occupied>(Area::single(Cell::new(31, 10)), |_, _| [1, 0, 0, 0, 0, 0, 0, 0]);
    assert!(length(&map, 0.5, (25, 10), (36, 10)).unwrap() > 40.0);
    assert!(length(&map, 0.4, (25, 10), (36, 10)).unwrap() < 11.1);
}

#[test]
fn a_cliff_grids_ramp_is_entered_only_at_its_ends() {
    let mut map = blocks(12, 12, 1.0);
    cliff_grid::set_level(&mut map, Area::new(Cell::new(6, 0), Cell::new(12, 12)), |_, _| 1);
    assert_eq!(length(&map, 0.5, (2, 5), (9, 5)), None);
    cliff_grid::set_ramp(&mut map, Area::single(Cell::new(5, 5)), |_, _| true);
    assert_eq!(length(&map, 0.5, (2, 5), (9, 5)), Some(7.0));
    assert_eq!(length(&map, 0.7, (2, 5), (9, 5)), None);
    assert!(length(&map, 0.5, (5, 4), (5, 5)).unwrap() > 2.5);
    let heights = |x: f32| {
        graph(&map, 0.5).polygons.concat().into_iter().filter(move |it| it.xz() == Vec2::new(x, 5.4375))
    };
    assert!(
        heights(5.0).count() > 0 && heights(5.0).all(|it| it.y == 0.0) && heights(6.0).all(|it| it.y == 2.0)
    );
}

#[test]
fn a_diagonal_ramp_is_climbed() {
    let rows =
        ["00000011", "00000111", "000ab111", "00aabb11", "00abb111", "00bb1111", "01111111", "11111111"];
    let mut map = drawn(&rows);
    assert!(length(&map, 0.5, (0, 0), (6, 6)).is_some());
    map.update::<Ramps>(map.layout().samples(), |_, _| 0);
    assert_eq!(length(&map, 0.5, (0, 0), (6, 6)), None);
}

fn check_cells(map: &Map) {
    let (grid, cells) = (Grid::new(map, &rules()), map.layout().cells());
    let walkable: Vec<u8> = cells.iter().map(|cell| grid.is_open(cell).into()).collect();
    assert_eq!(navigation::walkable_grid(map, &rules(), cells), Ok(walkable));
    let sides = |cell| (0..4).map(|side| u8::from(grid.can_go(cell, Direction::ALL[side])) << side).sum();
    assert_eq!(navigation::step_grid(map, &rules(), cells), Ok(cells.iter().map(sides).collect()));
    for from in cells.iter().step_by(1 + cells.count() / 500) {
        for to in Area::single(from).grown(2).iter() {
            let expected = if to == from { grid.is_open(to) } else { grid.steps(from).any(|it| it.0 == to) };
            assert_eq!(navigation::can_step(map, &rules(), from, to), expected, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn cells_agree_with_is_walkable() {
    (0..4).for_each(|seed| check_cells(&Dice::map(seed, 130).1));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn rugged_cells_agree_with_is_walkable(mut map in rugged()) {
        map.update::<Heights>(map.layout().samples(), |_, height| height * 0.2);
        check_cells(&map);
    }
}

fn check_crossing(map: &Map) {
    let (shares, searched) = compare_routes(map, &mut Dice(7), 3);
    assert!(shares[shares.len() / 2] < 1.05 && searched < SEARCH_LIMIT, "{shares:?}, {searched}");
    let (grid, graph) = (Grid::new(map, &rules()), graph(map, 0.5));
    let ends = (0..128).map(|at| [at, 255 - at].map(|it| Cell::new(it, it)));
    let mut open = ends.filter(|ends| ends.iter().all(|&cell| grid.is_open(cell)));
    let across = open.find_map(|[from, to]| graph.route(centre(map, from), centre(map, to))).unwrap();
    assert!(across.searched < SEARCH_LIMIT, "{}", across.searched);
}

fn woods(clumps: usize, trees: usize, spread: i32) -> Map {
    let (mut map, mut dice) = (hills(257, 1.0), Dice(1));
    for _ in 0..clumps {
        let middle = dice.cell(&map);
        (0..trees).for_each(|_| dice.plant(&mut map, 0, middle, spread));
    }
    map
}

/// A real map, mirrored until it fills 256 x 256 cells.
fn mirrored(name: &str) -> Map {
    let (real, mut map) = (crate::real_maps::ground(name), flat(257, 257, 1.0));
    let last = real.layout().size().x - 1;
    let source = |at: Sample| {
        let [x, z] = [at.x, at.z].map(|it| last - (last - it % (2 * last)).abs());
        Sample::new(x, z)
    };
    let samples = map.layout().samples();
    map.update::<Heights>(samples, |at, _| real.get::<Heights>(source(at)));
    map.update::<Levels>(samples, |at, _| real.get::<Levels>(source(at)));
    map.update::<Ramps>(samples, |at, _| real.get::<Ramps>(source(at)));
    map
}

#[test]
fn wooded_hills_are_crossed_within_the_search_limit() {
    check_crossing(&woods(40, 100, 8));
    check_crossing(&woods(1500, 1, 0));
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn a_real_map_is_crossed_within_the_search_limit() {
    check_crossing(&mirrored("wc3libs_128.w3e"));
}
