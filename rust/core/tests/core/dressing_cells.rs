//! The dressing of cliff grids.

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};
use highground_core::cliff_grid::{self, Mode, Stamp, Underlay};
use highground_core::dress::{Dressing, Finish, Geometry, Piece, Shape, Style, Vertex, WallPiece};
use highground_core::grid::{Area, Cell, Frame, Local};
use highground_core::map::{Heights, Looks, Map, Scale};
use highground_core::query;
use highground_core::surface::Chunking;
use proptest::prelude::*;

use crate::dressing::{bare_wall, distance_to_wall, dress, plain_walls, styles, triangles};
use crate::oracle;
use crate::random::{cases, flat};
use crate::surface::{derive, derive_into};

/// Cells of 1 m and levels of 2 m. A digit is a cell's level, and a letter from `a` a level with a ramp flag.
fn drawn(rows: &[impl AsRef<str>]) -> Map {
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    let mut grid = cliff_grid::create(IVec2::new(rows[0].len() as i32, rows.len() as i32), 9).unwrap();
    let marks = rows.concat().into_bytes();
    let levels: Vec<i32> =
        marks.iter().map(|&it| (it - if it >= b'a' { b'a' } else { b'0' }).into()).collect();
    let ramps: Vec<u8> = marks.iter().map(|&it| (it >= b'a').into()).collect();
    cliff_grid::load(&mut grid, &levels, &ramps, None).unwrap();
    grid.with_grid_scale(Scale::new(1.0, 2.0).unwrap())
}

fn grids(marks: &'static str) -> impl Strategy<Value = Vec<String>> {
    let row = prop::collection::vec(prop::sample::select(marks.chars().collect::<Vec<_>>()), 5);
    prop::collection::vec(row.prop_map(String::from_iter), 1..6)
}

/// Hills under a grid, with `fineness` cells to each of its own, and the same with the grid stamped on.
fn hills(grid: &Map, fineness: i32, shift: f64) -> (Underlay, Map) {
    let size = (grid.layout().size() + 3) * fineness + 1;
    let mut terrain = flat(size.x, size.y, 1.0 / fineness as f32);
    terrain.update::<Heights>(terrain.layout().samples(), |at, _| {
        let at = at.as_dvec2() / f64::from(fineness);
        (3.0 + 0.5 * (at.x * 0.6).sin() + 0.4 * (at.y * 0.5).cos()) as f32
    });
    let frame = Frame::new(DVec3::new(2.0 + shift, 0.0, 2.0 + shift), DVec3::X);
    let (stamp, mut stamped) =
        (Stamp { grid: grid.clone(), frame, mode: Mode::Walls, terrain: *terrain.layout() }, terrain.clone());
    stamp.apply_all(&mut stamped).unwrap();
    (Underlay { terrain, frame, rim_depth: stamp.rim_depth() }, stamped)
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn rock_hides_every_wall_and_stands_at_most_a_quarter_of_a_cell_off(rows in grids("00aa11bb24"), style in styles()) {
        let grid = drawn(&rows);
        let (walls, dressing) = (plain_walls(&grid), dress(&grid, &[style]));
        prop_assert_eq!(bare_wall(&grid, &dressing), None);
        for point in triangles(&dressing).into_iter().flatten() {
            prop_assert!(distance_to_wall(point, &walls) <= 0.25, "{point} is too far off");
        }
    }

    /// Any free edge of the rock must be buried, in the ground or in the plain wall.
    #[test]
    fn rock_leaves_no_open_edge(rows in grids("00aaa11b23"), styles in [styles(), styles()]) {
        let mut grid = drawn(&rows);
        grid.update::<Looks>(grid.layout().cells().cast(), |at, _| (at.x > 2).into());
        for [a, b] in oracle::open_edges(&triangles(&dress(&grid, &styles))) {
            let point = a.midpoint(b);
            let around = Area::single(Cell::new(0, 0)).grown(1).iter().map(|way| Local(point.xz() + way.as_dvec2() * 0.012));
            let ground = around.filter_map(|at| query::height(&grid, at)).fold(f64::MIN, f64::max);
            // Where storeys meet at a vertex, the upper one's skirt is in the lower rock instead.
            let vertex = point.xz().round();
            let meeting = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|way| Local(vertex + DVec2::from(way) * 0.01));
            let is_a_skirt = meeting.into_iter().filter_map(|at| query::height(&grid, at)).any(|it| (0.55..0.65).contains(&(it - a.y.min(b.y))));
            let is_past_the_edge = point.xz().min_element() < 0.0 || point.xz().cmpgt(grid.layout().extent()).any();
            prop_assert!(is_past_the_edge || is_a_skirt || ground + 0.012 >= point.y, "{a} to {b} is open, over {ground}");
        }
    }
}

proptest! {
    #![proptest_config(cases(16))]

    /// Rock is off, so this is the cap and the plain wall alone.
    #[test]
    fn over_a_terrain_the_slope_is_hidden_and_the_ground_is_where_the_grid_has_it(
        rows in grids("0aa11122"), fineness in prop::sample::select(vec![1, 2, 8]), shift in prop::sample::select(vec![0.0, 0.07]),
    ) {
        let inner = drawn(&rows);
        // A margin on level 0, because the grid's edge has no wall.
        let mut grid = cliff_grid::create(inner.layout().size() + 1, 9).unwrap().with_grid_scale(Scale::new(1.0, 2.0).unwrap());
        let cells = grid.layout().cells();
        cliff_grid::set_level(&mut grid, cells, |cell, _| cliff_grid::level(&inner, cell.offset(-1, -1)).into());
        // A coarse terrain cannot keep a ramp's sides behind its walls.
        cliff_grid::set_ramp(&mut grid, cells, |cell, _| fineness == 8 && cliff_grid::is_flagged(&inner, cell.offset(-1, -1)));
        let (underlay, stamped) = hills(&grid, fineness, shift);
        let styles = [Style { rock: None, ..Style::default() }];
        let cover = triangles(&Dressing::build_over(Some(&underlay), &grid, cells, &styles, |_, _| None));
        let places = [[0.03, 0.04], [0.96, 0.11], [0.51, 0.97], [0.17, 0.79], [0.43, 0.56]];
        for at in cells.iter().flat_map(|cell| places.map(|place| Local(cell.as_dvec2() + DVec2::from(place)))) {
            let wanted = query::height(&grid, at).unwrap() + f64::from(underlay.height(at));
            let terrain = query::height(&stamped, Local(at.0 + 2.0 + shift)).unwrap();
            let cap = oracle::raycast(&cover, at.at_height(50.0), DVec3::NEG_Y).map_or(f64::MIN, |hit| 50.0 - hit.0);
            prop_assert!((terrain.max(cap) - wanted).abs() < 0.08, "{at:?}: {terrain} and {cap}, not {wanted}");
        }
        for wall in plain_walls(&grid) {
            let (middle, outward) = (wall.into_iter().sum::<DVec3>() / 3.0, oracle::normal(wall));
            let from = middle + outward * 0.1 + DVec3::Y * f64::from(underlay.height(Local::under(middle)));
            prop_assert!(oracle::raycast(&cover, from, -outward).is_some_and(|hit| (hit.0 - 0.1).abs() < 1e-3), "{middle}");
        }
    }

    #[test]
    fn edits_to_a_grid_leave_its_dressing_equal_to_a_rebuild(
        edits in prop::collection::vec((9..23, 0..4, 0i64..3, any::<bool>()), 1..25), is_over in any::<bool>(),
    ) {
        let mut grid = drawn(&["1".repeat(24).as_str(); 4]);
        let underlay = is_over.then(|| Underlay { rim_depth: 4.0, ..hills(&grid, 1, 0.0).0 });
        let build = |grid: &Map, cells| Dressing::build_over(underlay.as_ref(), grid, cells, &[Style::default()], |_, _| None);
        let mut kept = derive(Chunking::DRESSING, &grid, build);
        for (x, z, level, is_ramp) in edits {
            let (before, cell) = (grid.clone(), Area::single(Cell::new(x, z)));
            cliff_grid::set_level(&mut grid, cell, |_, _| level);
            cliff_grid::set_ramp(&mut grid, cell, |_, _| is_ramp);
            let changes = grid.changes_since(&before).unwrap();
            let changes = underlay.as_ref().map_or(changes.clone(), |it| Dressing::changes_over(it, &grid, &changes));
            derive_into(&mut kept, Chunking::DRESSING, &grid, Some(&changes), build);
        }
        prop_assert!(kept == derive(Chunking::DRESSING, &grid, build));
    }
}

#[test]
fn the_grids_edge_has_no_rock_and_a_wall_has_its_cells_look() {
    let styles = [Style::default(), Style::default()];
    assert_eq!(dress(&drawn(&["22", "22"]), &styles), Dressing::default());
    let mut grid = drawn(&["1111", "0000"]);
    grid.update::<Looks>(grid.layout().cells().cast(), |at, _| (at.x >= 2 || at.z == 1).into());
    let dressing = dress(&grid, &styles);
    assert!(dressing.surfaces[&Finish::Wall(0)].faces().all(|at| (0.0..=2.0).contains(&at.x)));
    assert!(dressing.surfaces[&Finish::Wall(1)].faces().all(|at| (2.0..=4.0).contains(&at.x)));
}

/// Each piece is one triangle, a tenth of a cell out: its foot's left end, its top's middle and its foot's right end.
fn marked(pieces: &[WallPiece]) -> Style {
    let mut style = Style::default();
    for &piece in pieces {
        let points = [Vec3::new(-2.0, 0.0, 1.0), Vec3::new(0.0, 3.0, 1.0), Vec3::new(2.0, 0.0, 1.0)];
        let vertices =
            points.map(|position| Vertex { position, normal: Vec3::Z, ..Vertex::default() }).into();
        let parts = vec![(Some(piece as i64), Geometry { vertices, indices: vec![0, 1, 2] })];
        style
            .kit
            .add(Shape::Wall(piece), Piece { size: Vec3::new(4.0, 3.0, 10.0), parts, solids: Vec::new() });
    }
    style
}

/// In centimetres.
fn placed(dressing: &Dressing, piece: WallPiece) -> Vec<[[i32; 3]; 3]> {
    let vertices = dressing.surfaces[&Finish::Own(piece as i64)].vertices.chunks(3);
    vertices.map(|it| [0, 1, 2].map(|at| (it[at].position * 100.0).round().as_ivec3().to_array())).collect()
}

#[test]
fn wall_pieces_are_stacked_and_meet_at_every_corner() {
    let dressing = dress(&drawn(&["00000", "02200", "02010", "00000"]), &[marked(&[WallPiece::Wall])]);
    let pieces = placed(&dressing, WallPiece::Wall);
    assert_eq!((pieces.len(), dressing.surfaces.len()), (2 * 8 + 4, 1));
    assert!(pieces.contains(&[[90, 200, 310], [150, 400, 310], [210, 200, 310]]));
    for [_, _, right] in &pieces {
        assert!(pieces.iter().any(|[left, ..]| left == right), "nothing goes on from {right:?}");
    }
}

#[test]
fn a_ramps_sides_rise_and_fall_and_are_rock_without_their_pieces() {
    let grid = drawn(&["111", "0a0", "000"]);
    let dressing = dress(&grid, &[marked(&WallPiece::ALL)]);
    assert_eq!(placed(&dressing, WallPiece::RampRising), [[[210, 0, 200], [210, 200, 155], [210, 0, 110]]]);
    assert_eq!(placed(&dressing, WallPiece::RampFalling), [[[90, 0, 110], [90, 200, 155], [90, 0, 200]]]);
    assert!(!dressing.surfaces.contains_key(&Finish::Wall(0)));

    let dressing = dress(&grid, &[marked(&[WallPiece::Wall, WallPiece::RampRising])]);
    assert!(dressing.surfaces[&Finish::Wall(0)].faces().all(|at| at.x < 1.3 && at.z > 0.7));
}

#[test]
fn a_name_holds_a_wall_piece_as_two_words() {
    let names =
        ["mossy_cell_wall.001", "OldCellWall2", "Ramp Rising", "ramp-falling_b", "cell_walls", "wall"];
    let [wall, rising, falling] = WallPiece::ALL.map(Some);
    assert_eq!(names.map(WallPiece::in_name), [wall, wall, rising, falling, None, None]);
}
