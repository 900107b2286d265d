//! The meshes of levels of detail, against the map that they stand for.

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};
use highground_core::grid::{Area, Cell, Chunk, Local, PageIndex, Sample};
use highground_core::lod::{self, GROUND, Landform, Node, Occluder, Shape, WATER};
use highground_core::map::{Digest, Heights, Holes, Levels, Map, Ramps, Region, Water, Waters};
use highground_core::query;
use highground_core::stream::OffAreas;
use highground_core::surface::Mesh;
use proptest::prelude::*;

use crate::oracle::{self, Triangle};
use crate::random::{cases, flat};

/// From 0 to 1.
fn chance(seed: u64, at: Sample) -> f64 {
    let mixed = (seed ^ ((at.x as u64) << 32 | at.z as u64)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as f64 / f64::from(1 << 24)
}

/// Waves of several sizes with a few spikes. The north-west region is left empty.
pub fn hills(size: IVec2, cell_size: f32, seed: u64) -> Map {
    let mut map = flat(size.x, size.y, cell_size);
    let phase = (seed % 100) as f64;
    map.update::<Heights>(map.layout().samples(), |at, _| {
        let DVec2 { x, y } = at.as_dvec2();
        let wave = |length: f64| 0.2 * length * (x / length + phase).sin() * (y / length - phase).cos();
        let spike = if chance(seed, at) < 2e-5 { 40.0 * (chance(!seed, at) - 0.5) } else { 0.0 };
        let is_empty = seed.is_multiple_of(3) && at.x < 256 && at.z < 256;
        if is_empty { 0.0 } else { (wave(90.0) + wave(17.0) + wave(3.0) + spike) as f32 * cell_size }
    });
    map
}

/// Terraces with ramps, and pits and pillars of one sample.
fn with_cliffs(mut map: Map, seed: u64) -> Map {
    let samples = map.layout().samples();
    map.update::<Levels>(samples, |at, _| {
        let DVec2 { x, y } = at.as_dvec2();
        let stray = if chance(seed + 1, at) < 0.002 { 9.0 * (chance(seed + 2, at) - 0.5) } else { 0.0 };
        (3.0 * (x / 31.0).sin() * (y / 23.0 + (seed % 7) as f64).sin() + stray) as i16
    });
    map.update::<Ramps>(samples, |at, _| (chance(seed + 3, at.block(8)) < 0.2).into());
    map.with_square_looks(seed as u32 & 1)
}

fn any_hills() -> impl Strategy<Value = (Map, u64)> {
    let side = || prop_oneof![prop::sample::select(vec![257, 258, 513, 1025, 1026]), 70..1100];
    (side(), 66..300, any::<bool>(), prop::sample::select(vec![0.3f32, 1.0, 4.0]), 0..1000u64).prop_map(
        |(long, short, is_wide, cell_size, seed)| {
            let size = if is_wide { IVec2::new(long, short) } else { IVec2::new(short, long) };
            (hills(size, cell_size, seed), seed)
        },
    )
}

fn nodes(shape: Shape, map: &Map, level: u32) -> impl Iterator<Item = Node> {
    map.layout().cells().blocks(shape.side << level).iter().map(move |at: Chunk| Node { level, at })
}

fn placed(mesh: &Mesh, anchor: Vec3) -> Vec<Triangle> {
    oracle::triangles(&mesh.faces()).into_iter().map(|it| it.map(|at| at + anchor.as_dvec3())).collect()
}

fn ground(map: &Map, off: &OffAreas, node: Node) -> Vec<Triangle> {
    placed(&lod::ground(map, off, node).1, GROUND.anchor(map.layout(), node))
}

/// Calls `each` with the triangles' height over every sample, shifted by `inset` cells, that they cover.
fn rasterize(map: &Map, triangles: &[Triangle], inset: DVec2, mut each: impl FnMut(Sample, f64)) {
    let cell_size = f64::from(map.layout().cell_size());
    for triangle in triangles {
        let [a, b, c] = triangle.map(|at| at.xz() / cell_size - inset);
        let area = (b - a).perp_dot(c - a);
        let (low, high) = (a.min(b).min(c).floor().as_ivec2(), a.max(b).max(c).ceil().as_ivec2());
        let around = Area::new(Sample::new(low.x, low.y), Sample::new(high.x + 1, high.y + 1));
        for sample in around.iter().filter(|_| area > 1e-2) {
            let at = sample.as_dvec2();
            let weights = [(b, c), (c, a), (a, b)].map(|(p, q)| (q - p).perp_dot(at - p) / area);
            if weights.iter().all(|&weight| weight > -1e-4) {
                each(sample, weights.iter().zip(triangle).map(|(weight, at)| weight * at.y).sum());
            }
        }
    }
}

/// Checks that a level ray meets a triangle wherever it passes between two nodes' ground. Returns how many do.
fn check_seam(map: &Map, sides: [&[Triangle]; 2], from: Sample, to: Sample) -> usize {
    let cell_size = f64::from(map.layout().cell_size());
    let [from, to] = [from, to].map(|at| map.layout().position(at).at_height(0.0));
    let across = (to - from).normalize().cross(DVec3::Y).abs() * 0.002 * cell_size;
    let touches =
        |it: &&Triangle| it.iter().any(|at| (*at - from).dot(across).abs() < across.length_squared());
    let near: Vec<Triangle> = sides.into_iter().flatten().filter(touches).copied().collect();
    let mut gaps = 0;
    for place in (0..97).map(|step| from.lerp(to, (f64::from(step) + 0.37) / 97.0)) {
        let top = |at: DVec3| 1e4 - oracle::raycast(&near, at.with_y(1e4), DVec3::NEG_Y).expect("ground").0;
        let tops = [top(place - across), top(place + across)];
        let uphill = if tops[0] < tops[1] { across } else { -across };
        if (tops[0] - tops[1]).abs() > 0.02 * cell_size {
            gaps += 1;
            for share in [0.01, 0.5, 0.99] {
                let start = (place - uphill).with_y(tops[0] + (tops[1] - tops[0]) * share);
                let hit = oracle::raycast(&near, start, uphill.normalize());
                assert!(hit.is_some_and(|it| it.0 <= 2.0 * across.length()), "a crack at {start}, {tops:?}");
            }
        }
    }
    gaps
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn every_sample_is_within_a_nodes_error_of_its_mesh((map, _) in any_hills()) {
        let (layout, off) = (map.layout(), OffAreas::default());
        let (rounding, heights) = (2e-3 * f64::from(layout.cell_size()), map.read::<Heights>(layout.samples()));
        for node in (1..=GROUND.root(layout).level).flat_map(|level| nodes(GROUND, &map, level)) {
            let (measure, mesh) = lod::ground(&map, &off, node);
            let samples = GROUND.cells(layout, node).corners();
            let (mut worst, mut is_covered) = (0.0f64, vec![false; samples.count()]);
            rasterize(&map, &placed(&mesh, GROUND.anchor(layout, node)), DVec2::ZERO, |at, height| {
                worst = worst.max((height - f64::from(heights.get(at))).abs());
                is_covered[samples.position_of(at)] = true;
                assert!((measure.heights.low..=measure.heights.high).contains(&heights.get(at)));
            });
            prop_assert!(!is_covered.contains(&false), "{:?}", node);
            prop_assert!(worst <= measure.error + rounding, "{:?}: {} > {}", node, worst, measure.error);
        }
    }

    #[test]
    fn nodes_a_level_apart_have_no_crack_between_them((map, seed) in any_hills(), has_cliffs: bool) {
        let map = if has_cliffs { with_cliffs(map, seed) } else { map };
        let (layout, off, mut gaps) = (map.layout(), OffAreas::default(), 0);
        for node in (0..GROUND.root(layout).level).flat_map(|level| nodes(GROUND, &map, level)) {
            let (own, cells) = (ground(&map, &off, node), GROUND.cells(layout, node));
            let [first, last] = [cells.corners().start, cells.corners().last()];
            let [north_east, south_west] = [Sample::new(last.x, first.z), Sample::new(first.x, last.z)];
            let edges = [(0, -1, first, north_east), (0, 1, south_west, last), (-1, 0, first, south_west), (1, 0, north_east, last)];
            for (x, z, from, to) in edges {
                let beside = Node { at: node.at.offset(x, z), ..node };
                let coarser = Node { level: node.level + 1, at: beside.at.block(2) };
                for other in [beside, coarser] {
                    let theirs = GROUND.cells(layout, other);
                    if !theirs.is_empty() && theirs.intersection(cells).is_empty() && !GROUND.cells(layout, beside).is_empty() {
                        gaps += check_seam(&map, [&own, &ground(&map, &off, other)], from, to);
                    }
                }
            }
        }
        prop_assert!(gaps > 0 || GROUND.root(layout).level < 2);
    }

    #[test]
    fn an_occluder_lies_under_the_ground_and_leaves_holes_open((map, seed) in any_hills(), level in 0..3u32) {
        let mut map = with_cliffs(map, seed);
        map.update::<Holes>(Area::new(Cell::new(20, 20), Cell::new(44, 36)), |_, _| 1);
        let (layout, node) = (map.layout(), Node { level, at: Chunk::new(0, 0) });
        let (cells, mesh) = (GROUND.cells(layout, node), lod::ground(&map, &OffAreas::default(), node).1);
        let Occluder { positions, indices } = Occluder::under(&mesh, layout, cells, node.step(), Vec3::ZERO);
        let (inset, mut drawn) = (DVec2::new(0.3, 0.4), vec![f64::NAN; cells.count()]);
        rasterize(&map, &placed(&mesh, Vec3::ZERO), inset, |at, height| drawn[cells.position_of(at.cast())] = height);
        let (sheet, mut covered) = (Mesh { positions, indices, normals: Vec::new() }, 0);
        rasterize(&map, &placed(&sheet, Vec3::ZERO), inset, |at, height| {
            assert!(height < drawn[cells.position_of(at.cast())], "{at:?}");
            covered += 1;
        });
        prop_assert!(covered > cells.count() / 2);
    }
}

#[test]
fn full_detail_is_the_maps_own_mesh_and_keeps_its_precision_far_from_the_origin() {
    let mut map = flat(32769, 32769, 0.9);
    let node = Node::from(Chunk::new(500, 470));
    let (cells, anchor) = (GROUND.cells(map.layout(), node), GROUND.anchor(map.layout(), node));
    map.update::<Heights>(cells.corners(), |at, _| chance(1, at) as f32);
    let mesh = lod::ground(&map, &OffAreas::default(), node).1;
    assert!(mesh.indices.starts_with(&Mesh::build(&map, cells).indices));
    for (sample, vertex) in cells.corners().iter().zip(mesh.positions) {
        let truth = map.layout().position(sample).at_height(map.get::<Heights>(sample).into());
        assert!((vertex.as_dvec3() + anchor.as_dvec3()).distance(truth) < 1e-4);
    }
}

#[test]
fn a_cliff_stays_an_upright_wall_on_its_outline() {
    let (mut map, centre, radius) = (flat(1025, 1025, 1.0), DVec2::new(500.0, 530.0), 333.0);
    map.update::<Levels>(map.layout().samples(), |at, _| {
        6 * i16::from(at.as_dvec2().distance(centre) < radius)
    });
    for level in 1..=4 {
        let mut length = 0.0;
        for triangle in nodes(GROUND, &map, level).flat_map(|node| ground(&map, &OffAreas::default(), node)) {
            let normal = oracle::normal(triangle);
            assert!(normal.y == 0.0 || normal.y > 0.9999, "a slope at level {level}");
            let is_skirt = triangle.iter().any(|at| at.y.fract() != 0.0);
            if normal.y == 0.0 && !is_skirt {
                let off_by = |at: &DVec3| (at.xz().distance(centre) - radius).abs();
                assert!(triangle.iter().all(|at| off_by(at) <= f64::from(1 << level)));
                length += (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]).length() / 2.0 / 6.0;
            }
        }
        assert!(
            (1.0..1.2).contains(&(length / (std::f64::consts::TAU * radius))),
            "{length} at level {level}"
        );
    }
}

#[test]
fn whatever_falls_between_the_points_counts_as_error() {
    let error = |change: &dyn Fn(&mut Map, Area<_>), at: Sample| {
        let mut map = flat(4097, 4097, 1.0);
        change(&mut map, Area::single(at));
        let over = |level| Node { level, at: at.block(GROUND.side << level) };
        [1, 2, 3, 4, 5, 6].map(|level| lod::ground(&map, &OffAreas::default(), over(level)).0.error)
    };
    for at in
        [(1001, 2003), (255, 255), (1023, 1024), (1024, 1), (4095, 4095)].map(|(x, z)| Sample::new(x, z))
    {
        let spike = error(&|map, area| map.update::<Heights>(area, |_, _| 50.0), at);
        let pit = error(&|map, area| map.update::<Levels>(area, |_, _| -50), at);
        let hole = error(&|map, area| map.update::<Holes>(area.cast(), |_, _| 1), at);
        assert!(spike.iter().chain(&pit).all(|&it| it >= 50.0), "{at:?}: {spike:?} {pit:?}");
        assert!(hole.iter().all(|&it| it >= 1.0), "{at:?}: {hole:?}");
    }
}

#[test]
fn smooth_ground_is_not_taken_for_rough() {
    let mut map = flat(1100, 1100, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| (at.x + 2 * at.z) as f32);
    for node in (1..=5).flat_map(|level| nodes(GROUND, &map, level)) {
        assert!(
            lod::ground(&map, &OffAreas::default(), node).0.error < 0.1 * f64::from(node.step()),
            "{node:?}"
        );
    }
}

#[test]
fn holes_and_disabled_areas_are_open_at_every_level_and_nothing_else_is() {
    let mut map = hills(IVec2::new(700, 500), 1.0, 1);
    let (hole, area) = (
        Area::new(Cell::new(90, 201), Cell::new(301, 290)),
        Area::new(Cell::new(403, 37), Cell::new(700, 333)),
    );
    map.update::<Holes>(hole, |_, _| 1);
    let (off, cells) = (OffAreas::new(vec![area]).unwrap(), map.layout().cells());
    for level in 0..=4 {
        let mut is_drawn = vec![false; cells.count()];
        for node in nodes(GROUND, &map, level) {
            let draw = |at: Sample, _| is_drawn[cells.position_of(at.cast())] = true;
            rasterize(&map, &ground(&map, &off, node), DVec2::new(0.3, 0.4), draw);
        }
        let slack = (1 << level) - 1;
        for (cell, is_drawn) in cells.iter().zip(is_drawn) {
            let is_within = |margin| [hole, area].iter().any(|it| it.grown(margin).contains(cell));
            assert!(
                if is_drawn { !is_within(-slack) } else { is_within(slack) },
                "{cell:?} at level {level}"
            );
        }
    }
}

#[test]
fn a_lake_keeps_its_height_and_its_shore_at_every_level() {
    let (mut map, centre, radius) = (flat(900, 700, 1.0), DVec2::new(410.0, 333.0), 200.0);
    let (samples, is_wet) = (map.layout().samples(), |at: Sample| at.as_dvec2().distance(centre) < radius);
    map.update::<Levels>(samples, |at, _| if is_wet(at) { 1 } else { 3 });
    map.update::<Waters>(samples, |at, _| if is_wet(at) { Water::new(3, 0.0) } else { Water::DRY });
    let surface = f64::from(Water::new(3, 0.0).surface(map.layout()));
    assert!(query::height_over_holes(&map, Local(centre)).unwrap() < surface);
    for level in 0..=5 {
        let mut covered = vec![false; samples.count()];
        for node in nodes(WATER, &map, level) {
            let mesh = lod::water(&map, &OffAreas::default(), node).1;
            let mesh = Mesh { positions: mesh.positions, indices: mesh.indices, normals: Vec::new() };
            rasterize(&map, &placed(&mesh, WATER.anchor(map.layout(), node)), DVec2::ZERO, |at, height| {
                assert!((height - surface).abs() < 1e-5);
                assert!(at.as_dvec2().distance(centre) < radius + 1.5 * f64::from(node.step()));
                covered[samples.position_of(at)] = true;
            });
        }
        let is_inside =
            |at: Sample| at.as_dvec2().distance(centre) < radius - 0.1 * f64::from((1 << level) - 1);
        assert!(
            samples.iter().zip(covered).all(|(at, is_covered)| is_covered || !is_inside(at)),
            "level {level}"
        );
    }
}

#[test]
fn a_landform_survives_its_bytes_and_no_truncation_is_taken() {
    let mut map = with_cliffs(hills(IVec2::new(300, 200), 1.0, 1), 1);
    map.update::<Holes>(Area::new(Cell::new(20, 20), Cell::new(44, 36)), |_, _| 1);
    map.update::<Waters>(Area::new(Sample::new(90, 20), Sample::new(144, 76)), |_, _| Water::new(1, 0.5));
    for height in [1, 2] {
        let landform = map.digest::<Landform>(Region { height, at: PageIndex::new(0, 0) }).unwrap();
        let mut bytes = landform.to_bytes();
        assert_eq!(Landform::from_bytes(&bytes).as_ref(), Some(&*landform));
        assert!((0..bytes.len()).all(|length| Landform::from_bytes(&bytes[..length]).is_none()));
        bytes[..4].copy_from_slice(&f32::NAN.to_le_bytes());
        assert_eq!(Landform::from_bytes(&bytes), None);
    }
}
