use glam::{DVec3, IVec2, Vec3};
use highground_core::cliff_grid::{self, Mode, Stamp};
use highground_core::grid::{Area, Cell, Direction, Frame, Local};
use highground_core::map::{Map, Scale};
use highground_core::overlay::Overlay;
use highground_core::props::Kinds;
use highground_core::query::{self, HoleRule, Ray, Slopes};
use highground_core::surface::{Chunking, Collider, Mesh};
use proptest::prelude::*;

use crate::oracle;
use crate::queries::{check_heights, check_rays, rays};
use crate::random::{cases, flat, layer, place};
use crate::surface::{derive, derive_into};

fn empty(width: i32, depth: i32, cell_size: f32) -> Map {
    cliff_grid::create(IVec2::new(width, depth), 15)
        .unwrap()
        .with_grid_scale(Scale::new(cell_size, 1.5 * cell_size).unwrap())
}

/// A small grid in which every cell has its own level and ramp flag.
fn rugged() -> impl Strategy<Value = Map> {
    let cell = (prop_oneof![5 => Just(0i64), 4 => Just(1), 2 => 2i64..5], prop::bool::weighted(0.6));
    ((1..8, 1..8), prop::sample::select(vec![0.3f32, 1.0, 4.0]), prop::collection::vec(cell, 49)).prop_map(
        |((width, depth), cell_size, values)| {
            let mut grid = empty(width, depth, cell_size);
            let cells = grid.layout().cells();
            cliff_grid::set_level(&mut grid, cells, |at, _| values[cells.position_of(at)].0);
            cliff_grid::set_ramp(&mut grid, cells, |at, _| values[cells.position_of(at)].1);
            grid
        },
    )
}

/// Cells near `middle`, each with a new level and flag.
fn dabs(middle: i32) -> impl Strategy<Value = Vec<(Cell, i64, bool)>> {
    let near = || middle - 3..middle + 3;
    prop::collection::vec(((near(), near()).prop_map(|(x, z)| Cell::new(x, z)), 0i64..3, any::<bool>()), 40)
}

fn dab(grid: &mut Map, (cell, level, is_ramp): (Cell, i64, bool)) {
    cliff_grid::set_level(grid, Area::single(cell), |_, _| level);
    cliff_grid::set_ramp(grid, Area::single(cell), |_, _| is_ramp);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn queries_answer_from_a_grid_s_triangles(grid in rugged(), places in prop::collection::vec(place(), 20), rays in rays(30)) {
        check_heights(&grid, &places);
        check_rays(&grid, &rays);
    }

    #[test]
    fn a_grid_s_chunks_meet_without_cracks(grid in rugged(), side in 1..4) {
        let faces: Vec<Vec3> = derive(Chunking::meshes(side), &grid, Mesh::build).values().flat_map(Mesh::faces).collect();
        // Where two ramps cross, their walls end in the middle of the ground's edge, so only those edges may be open.
        let mut cracks = oracle::cracks(&grid, &oracle::triangles(&faces));
        let cell_size = f64::from(grid.layout().cell_size());
        let is_in_mid_edge = |at: &DVec3| ((at.x + at.z) / cell_size).fract().abs().min(1.0 - ((at.x + at.z) / cell_size).fract()) > 0.4;
        let crossings: Vec<DVec3> = cracks.as_flattened().iter().copied().filter(is_in_mid_edge).collect();
        cracks.retain(|&[a, b]| !crossings.iter().any(|&it| [a, b, a.midpoint(b)].iter().any(|end| end.distance(it) < 1e-4)));
        prop_assert!(cracks.is_empty(), "{cracks:?}");
    }

    #[test]
    fn a_wall_is_where_the_ground_jumps(grid in rugged()) {
        let layout = grid.layout();
        for (cell, side) in layout.cells().iter().flat_map(|cell| Direction::ALL.map(|side| (cell, side))) {
            let (across, size) = (side.step().as_dvec2(), f64::from(layout.cell_size()));
            let jumps = |along: f64| {
                let height = |out: f64| query::height(&grid, Local(layout.position(cell).0 + (across * out + across.perp() * along) * size));
                height(0.499).zip(height(0.501)).is_some_and(|(inside, outside)| (inside - outside).abs() > 0.05 * size)
            };
            prop_assert_eq!(cliff_grid::has_wall(&grid, cell, side), jumps(-0.4) || jumps(0.4));
        }
    }

    #[test]
    fn on_a_terrain_every_ramp_can_be_walked_and_no_wall(grid in rugged(), width in 0.0..1.2, has_walls in any::<bool>()) {
        let (layout, size) = (*grid.layout(), f64::from(grid.layout().cell_size()));
        let mut terrain = flat(8 * (layout.size().x - 1) + 1, 8 * (layout.size().y - 1) + 1, layout.cell_size() / 8.0);
        let mode = if has_walls { Mode::Walls } else { Mode::Slopes { width: width * size, padding: 0.0, layer: None } };
        Stamp { grid: grid.clone(), frame: Frame::IDENTITY, mode, terrain: *terrain.layout() }.apply_all(&mut terrain).unwrap();
        let is_walkable = |at| query::is_walkable(&terrain, &Kinds::default(), Slopes::new(0.0, 45.0).unwrap(), at);
        for cell in layout.cells().iter() {
            let towards = |side: Direction, cells: f64| {
                Local(layout.position(cell).0 + (side.step().as_dvec2() * cells + 0.01) * size)
            };
            prop_assert_eq!(query::level(&terrain, layout.position(cell)), Some(cliff_grid::level(&grid, cell)));
            let is_plain = |side: &Direction| !cliff_grid::has_wall(&grid, cell, *side);
            if let Some(up) = cliff_grid::uphill(&grid, cell).filter(|up| is_plain(up) && is_plain(&up.opposite())) {
                for at in (-4..=4).map(|step| towards(up, f64::from(step) / 8.0)).filter(|&at| query::height(&grid, at).is_some()) {
                    prop_assert!(is_walkable(at), "{cell:?} at {at:?}");
                }
            }
            let is_step = |side: &Direction| (cliff_grid::level_beside(&grid, cell, *side) - cliff_grid::level(&grid, cell)).abs() > 1;
            for side in Direction::ALL.into_iter().filter(|side| is_step(side) && !is_plain(side)) {
                prop_assert!(!(is_walkable(towards(side, 0.44)) && is_walkable(towards(side, 0.56))), "{cell:?} {side:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn updating_a_grid_equals_a_full_rebuild(dabs in dabs(64)) {
        let (mut grid, chunking) = (empty(70, 70, 1.0), Chunking::COLLIDERS);
        let mut colliders = derive(chunking, &grid, Collider::build);
        for one in dabs {
            let before = grid.clone();
            dab(&mut grid, one);
            derive_into(&mut colliders, chunking, &grid, grid.changes_since(&before).as_ref(), Collider::build);
        }
        prop_assert!(colliders == derive(chunking, &grid, Collider::build));
    }

    #[test]
    fn amending_a_stamp_equals_stamping_afresh(dabs in dabs(11), turn in -0.3..0.3f64, padding in 0.0..3.0) {
        let (terrain, mut overlay) = (flat(140, 140, 0.2), Overlay::default());
        let frame = Frame::new(DVec3::new(0.3, 0.0, -0.1), DVec3::X.rotate_y(turn));
        let mode = Mode::Slopes { width: 0.8, padding, layer: Some(layer(2)) };
        let mut stamp = Stamp { grid: empty(20, 20, 1.0), frame, mode, terrain: *terrain.layout() };
        overlay.set(0, Some(Box::new(stamp.clone())));
        for one in dabs.into_iter().take(12) {
            overlay.view(&terrain);
            let before = stamp.clone();
            dab(&mut stamp.grid, one);
            overlay.amend(0, Some(Box::new(stamp.clone())), stamp.changes_since(&before).unwrap());
        }
        let mut fresh = terrain.clone();
        stamp.apply_all(&mut fresh).unwrap();
        prop_assert_eq!(overlay.view(&terrain).content_hash(), fresh.content_hash());
    }
}

#[test]
fn a_ray_meets_a_wall_on_a_page_s_edge_at_either_scale() {
    let mut grid = empty(130, 64, 1.0);
    cliff_grid::set_level(&mut grid, Area::new(Cell::new(64, 0), Cell::new(130, 64)), |_, _| 3);
    for cell_size in [1.0, 10.0] {
        let grid = grid.with_grid_scale(Scale::new(cell_size, cell_size).unwrap());
        let ray =
            Ray::new(DVec3::new(1.0, 2.5, 7.5) * f64::from(cell_size), DVec3::X, f64::INFINITY).unwrap();
        let hit = query::raycast(&grid, ray, HoleRule::Open).unwrap();
        assert_eq!((hit.distance, hit.normal), (63.0 * f64::from(cell_size), DVec3::NEG_X));
    }
}
