//! Which nodes are shown, from frame to frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3, IVec2};
use highground_core::grid::{Area, Cell, Cells};
use highground_core::lod::{self, GROUND, Maker, Measure, Node, Tree};
use highground_core::map::{HeightRange, Heights, Layout, Map};
use highground_core::stream::{Lens, OffAreas, Viewer};
use highground_core::surface::Mesh;
use proptest::prelude::*;

use crate::lod::hills;
use crate::random::cases;

const PIXEL_ERROR: f64 = 2.0;
const FOCAL_PIXELS: f64 = 700.0;

/// Does what a tree asks of its caller.
struct Stage<T> {
    layout: Layout,
    tree: Tree<T>,
    held: BTreeMap<Node, T>,
    shown: BTreeSet<Node>,
}

impl<T: Send + 'static> Stage<T> {
    fn new(layout: Layout, make: Maker<T>) -> Self {
        let mut tree = Tree::new(GROUND, &layout, make);
        Self { layout, held: tree.hurry().into_iter().collect(), tree, shown: [GROUND.root(&layout)].into() }
    }

    fn switch(&mut self, viewers: &[Viewer]) {
        let switch = self.tree.follow(viewers, PIXEL_ERROR);
        switch.hidden.iter().for_each(|node| assert!(self.shown.remove(node)));
        switch.shown.iter().for_each(|&node| assert!(self.shown.insert(node)));
        switch.dropped.iter().for_each(|node| assert!(self.held.remove(node).is_some()));
        assert!(self.shown.iter().all(|node| self.held.contains_key(node)));
    }

    /// A frame in which a few nodes are built.
    fn step(&mut self, viewers: &[Viewer]) {
        self.switch(viewers);
        self.held.extend(self.tree.hurry());
    }

    fn settle(&mut self, viewers: &[Viewer]) {
        for _ in 0..2000 {
            self.step(viewers);
        }
        assert!(self.tree.is_settled() && self.tree.is_settled_over(self.layout.cells()));
    }

    /// A frame with the workers.
    fn stream(&mut self, viewers: &[Viewer]) {
        self.switch(viewers);
        self.held.extend(self.tree.take().into_iter().flatten());
        self.tree.start();
        std::thread::yield_now();
    }

    /// Every cell is shown once, and no more than a level from its neighbours.
    fn check_cover(&self) {
        let squares = self.layout.cells().blocks::<Cells>(GROUND.side);
        let mut levels = vec![None; squares.count()];
        for &node in &self.shown {
            for square in GROUND.cells(&self.layout, node).blocks(GROUND.side).iter() {
                assert_eq!(levels[squares.position_of(square)].replace(node.level), None);
            }
        }
        let level = |square| levels[squares.position_of(squares.clamp(square))].expect("a node");
        assert!(
            squares
                .iter()
                .all(|it| it.sides().into_iter().all(|other| level(it).abs_diff(level(other)) <= 1))
        );
    }
}

/// Flat ground whose nodes are wrong by a part of a quad that differs from one to the next.
fn pretend(side: i32, roughness: f64) -> Stage<f64> {
    let make = move |node: Node| {
        let luck = f64::from((node.at.x * 7 + node.at.z * 13 + node.level as i32) % 5 + 1) / 5.0;
        let error = if node.level == 0 { 0.0 } else { roughness * luck * f64::from(node.step()) };
        (Measure { error, heights: HeightRange::of([0.0]), weight: 1.0 + luck }, error)
    };
    Stage::new(Layout::new(IVec2::splat(side), 1.0).unwrap(), Arc::new(make))
}

fn camera(position: DVec3) -> Viewer {
    Viewer {
        position,
        axes: DMat3::IDENTITY,
        lens: Lens::Perspective { focal_pixels: FOCAL_PIXELS },
        far: 1e5,
    }
}

fn places() -> impl Strategy<Value = Vec<DVec3>> {
    prop::collection::vec((-300.0..3300.0, 1.0..200.0, -300.0..3300.0).prop_map(DVec3::from), 1..3)
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_map_is_covered_once_in_every_frame_and_ends_within_the_error(
        side in 600..3000,
        jumps in prop::collection::vec((places(), 1..30), 1..6),
    ) {
        let mut stage = pretend(side, 0.15);
        for (places, frames) in &jumps {
            for _ in 0..*frames {
                stage.step(&places.iter().copied().map(camera).collect::<Vec<_>>());
                stage.check_cover();
            }
        }
        let places = &jumps[jumps.len() - 1].0;
        stage.settle(&places.iter().copied().map(camera).collect::<Vec<_>>());
        stage.check_cover();
        for (node, place) in stage.shown.iter().flat_map(|node| places.iter().map(move |place| (node, place))) {
            let corners = GROUND.cells(&stage.layout, *node).corners();
            let nearest = DVec2::new(place.x, place.z).clamp(corners.start.as_dvec2(), corners.last().as_dvec2());
            let distance = place.distance(DVec3::new(nearest.x, 0.0, nearest.y));
            prop_assert!(stage.held[node] * FOCAL_PIXELS / distance <= PIXEL_ERROR + 1e-9);
        }
    }

    #[test]
    fn the_budget_holds_and_the_choice_comes_to_rest_however_rough_the_map(places in places(), roughness in 1.0..50.0) {
        let mut stage = pretend(8193, roughness);
        stage.settle(&places.into_iter().map(camera).collect::<Vec<_>>());
        stage.check_cover();
        prop_assert!((300..GROUND.budget as usize).contains(&stage.held.len()), "{}", stage.held.len());
    }
}

#[test]
fn each_doubling_of_the_map_adds_a_like_number_of_nodes() {
    let counts = [2049, 4097, 8193, 16385, 32769].map(|side| {
        let mut stage = pretend(side, 0.15);
        stage.settle(&[camera(DVec3::new(0.43 * f64::from(side), 2.0, 0.61 * f64::from(side)))]);
        stage.shown.len()
    });
    assert!(counts[4] > counts[0] && counts[4] <= counts[0] + 4 * 30, "{counts:?}");
}

#[test]
fn an_orthographic_camera_gets_detail_under_its_picture_from_any_distance() {
    let mut stage = pretend(32769, 0.15);
    let lens = Lens::Orthographic { pixels_per_metre: 40.0, half_size: DVec2::new(24.0, 13.5) };
    let axes = DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y);
    stage.settle(&[Viewer { position: DVec3::new(30_000.0, 9000.0, 20_010.0), axes, lens, far: 1e4 }]);
    let picture = Area::new(Cell::new(29_976, 19_996), Cell::new(30_024, 20_024));
    assert!(picture.blocks(GROUND.side).iter().all(|at| stage.shown.contains(&Node { level: 0, at })));
    assert!(stage.shown.len() < 150, "{}", stage.shown.len());
}

#[test]
fn a_camera_that_sways_switches_nothing() {
    let mut stage = pretend(4097, 0.15);
    let ends = [2000.0, 2006.0].map(|x| [camera(DVec3::new(x, 30.0, 1500.0))]);
    ends.iter().for_each(|end| stage.settle(end));
    ends.iter().for_each(|end| stage.settle(end));
    let shown = stage.shown.clone();
    stage.settle(&ends[0]);
    assert_eq!(stage.shown, shown);
}

#[test]
fn after_edits_while_streaming_every_node_is_what_a_new_build_gives() {
    let maker =
        |map: Map| -> Maker<Mesh> { Arc::new(move |node| lod::ground(&map, &OffAreas::default(), node)) };
    let mut map = hills(IVec2::new(1100, 700), 1.0, 1);
    let mut stage = Stage::new(*map.layout(), maker(map.clone()));
    let viewers =
        [Viewer { lens: Lens::Perspective { focal_pixels: 40.0 }, ..camera(DVec3::new(200.0, 30.0, 200.0)) }];
    let is_fresh =
        |map: &Map, (node, mesh): (&Node, &Mesh)| *mesh == lod::ground(map, &OffAreas::default(), *node).1;
    stage.settle(&viewers);
    for turn in 0..60 {
        // On and beside the borders of nodes of every level.
        let at = Cell::new(turn * 5 % 17 * 64 + turn % 5 - 2, turn * 3 % 11 * 64 - (turn % 3) * 4).cast();
        let before = map.clone();
        map.update::<Heights>(Area::single(at).grown(turn % 2), |_, height| height - 9.0);
        let changes = map.changes_since(&before).unwrap();
        stage.held.extend(stage.tree.edit(&changes.cells, maker(map.clone())));
        assert!(stage.held.iter().filter(|it| it.0.level == 0).all(|it| is_fresh(&map, it)), "turn {turn}");
        stage.stream(&viewers);
    }
    while !stage.tree.is_settled() {
        stage.stream(&viewers);
    }
    let levels: BTreeSet<u32> = stage.shown.iter().map(|node| node.level).collect();
    assert!(levels.contains(&0) && levels.len() > 2, "{levels:?}");
    assert_eq!(stage.held.iter().find(|&it| !is_fresh(&map, it)).map(|it| it.0), None);
}
