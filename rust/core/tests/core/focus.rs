use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use highground_core::edit::{self, Step};
use highground_core::focus::{Budget, Coverage, Focus, Interest, Supply, anchored};
use highground_core::fog::paging::{APRON, Paging};
use highground_core::fog::sparse::{self, Sparse};
use highground_core::fog::{Rates, State};
use highground_core::grid::{Area, Cell, Cells, Chunk, FogCell, FogCells, Local, PageIndex, Sample, Samples};
use highground_core::map::{Heights, Layout, Levels, MAX_SIDE, Map, PAGE_SIDE, Pager};
use highground_core::navigation::{Islands, MERGE_RASTER, Mesher, NavigationMesh, Rules, Scope, Settings};
use highground_core::overlay::{Modifier, Overlay};
use highground_core::props::Kinds;
use highground_core::query::{self, HoleRule, Ray, Slopes};
use highground_core::stream::OffAreas;
use highground_core::surface::Collider;
use proptest::prelude::*;

use crate::fog::{Game, team, viewer};
use crate::random::{block, cases, circle, edited, edits, flat, place, step};

const AMPLE: Budget = Budget { bodies: 7680, bodies_in: &|_| 1 };

fn focus(x: f64, z: f64, distance: f64) -> Focus {
    Focus { at: Local::new(x, z), distance }
}

fn cells(x: i32, z: i32, width: i32, depth: i32) -> Area<Cells> {
    Area::with_size(Cell::new(x, z), IVec2::new(width, depth))
}

fn covering(map: &Map, earlier: &Coverage, focuses: &[Focus]) -> Arc<Coverage> {
    Arc::new(earlier.next(&Interest::new(map.layout(), focuses.iter().copied(), []), AMPLE))
}

/// In cells.
fn away(layout: &Layout, page: PageIndex, at: Local) -> f64 {
    let (cells, at) = (Area::of_block(page, PAGE_SIDE).intersection(layout.cells()), layout.in_cells(at));
    at.clamp(cells.start.as_dvec2(), cells.end.as_dvec2()).distance(at)
}

fn rules() -> Rules {
    Rules { kinds: Kinds::new(Vec::new()), slopes: Slopes::new(0.0, 45.0).unwrap() }
}

fn settings() -> Settings {
    Settings { rules: rules(), agent_radius: 0.5, height_tolerance: 0.6, raster: MERGE_RASTER }
}

fn keep(held: &mut BTreeMap<Chunk, NavigationMesh>, meshes: Vec<(Chunk, NavigationMesh)>) {
    held.extend(meshes);
    held.retain(|_, mesh| !mesh.is_empty());
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn a_coverage_has_all_in_reach_and_little_more(
        cell_size in prop::sample::select(vec![0.3f32, 1.0, 4.0]),
        walk in prop::collection::vec(prop::collection::vec((place(), 0.0..300.0), 0..4), 1..6),
    ) {
        let map = flat(1000, 700, cell_size);
        let (layout, mut coverage) = (map.layout(), Arc::default());
        let cell = f64::from(cell_size);
        for places in walk {
            let focuses: Vec<_> = (places.iter())
                .map(|&(place, reach)| Focus { at: crate::random::at(&map, place), distance: reach * cell })
                .collect();
            coverage = covering(&map, &coverage, &focuses);
            for page in layout.cells().blocks(PAGE_SIDE).iter() {
                let nearest = |beyond: &dyn Fn(&Focus) -> f64| {
                    focuses.iter().map(|it| away(layout, page, it.at) - beyond(it)).fold(f64::INFINITY, f64::min)
                };
                let short_by = nearest(&|it| it.distance / cell);
                let is_right = if coverage.contains(page) { short_by < 38.0 } else { short_by > 0.0 };
                prop_assert!(is_right, "{page:?} is {short_by} cells out of reach");
                prop_assert!(coverage.underfoot.contains(&page) || nearest(&|_| 0.0) >= 8.0);
            }
            prop_assert!(coverage.order.starts_with(&coverage.underfoot) && !coverage.is_short);
        }
    }

    #[test]
    fn streamed_navigation_ends_as_the_whole_does_whatever_came_between(
        mut map in edited(),
        edits in edits(8),
        places in prop::collection::vec(place(), 8),
    ) {
        let (mut mesher, mut held, mut coverage) = (Mesher::default(), BTreeMap::new(), Arc::default());
        let mut off = OffAreas::default();
        for (edit, place) in edits.iter().zip(places) {
            let at = crate::random::at(&map, place);
            coverage = covering(&map, &coverage, &[Focus { at, distance: 20.0 }]);
            keep(&mut held, mesher.follow(&coverage));
            edit.apply(&mut map);
            off = off.switched(Area::single(map.layout().nearest(at)).grown(9), place.x < 0.4).unwrap();
            let scope = Scope { off: off.clone(), coverage: Some(coverage.clone()) };
            keep(&mut held, mesher.update_in(&map, &settings(), &scope));
            keep(&mut held, mesher.follow(&coverage));
            prop_assert!(held.keys().all(|chunk| coverage.contains(chunk.block(2))));
        }
        coverage = covering(&map, &coverage, &[focus(0.0, 0.0, 999.0)]);
        keep(&mut held, mesher.follow(&coverage));
        while !mesher.is_settled() {
            keep(&mut held, mesher.follow(&coverage));
            std::thread::yield_now();
        }
        off.areas().iter().for_each(|&area| map.update::<highground_core::map::Holes>(area, |_, _| 1));
        let mut whole = BTreeMap::new();
        keep(&mut whole, Mesher::default().update(&map, &settings()));
        prop_assert!(held == whole);
    }
}

#[test]
fn pacing_over_a_border_changes_nothing() {
    let map = flat(1000, 1000, 1.0);
    let there = covering(
        &map,
        &covering(&map, &Coverage::default(), &[focus(250.0, 300.0, 64.0)]),
        &[focus(266.0, 300.0, 64.0)],
    );
    let back = covering(&map, &there, &[focus(250.0, 300.0, 64.0)]);
    assert_eq!(back.solid(), there.solid());
    assert!(there.contains(PageIndex::new(5, 4)) && there.contains(PageIndex::new(2, 4)));
}

#[test]
fn a_short_budget_goes_on_footing_then_areas_then_the_nearest() {
    let map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    let focuses = [focus(30_000.0, 30_000.0, 1e30), focus(f64::NAN, 0.0, 5.0)];
    let interest = Interest::new(map.layout(), focuses, [cells(0, 0, 128, 128)]);
    let budget = Budget { bodies: 100, bodies_in: &|_| 2 };
    let coverage = Coverage::default().next(&interest, budget);
    assert!(coverage.is_short && coverage.order.len() == 50);
    let (near, area) = coverage.order.split_at(46);
    assert_eq!(area, [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| PageIndex::new(x, z)));
    assert!(near.iter().all(|&page| away(map.layout(), page, focuses[0].at) < 4.0 * 64.0));
    assert!(budget.covers([cells(0, 0, 640, 320)]) && !budget.covers([cells(0, 0, 640, 321)]));
}

#[test]
fn an_edit_in_every_frame_does_not_hold_a_page_up() {
    let map = flat(65, 65, 1.0);
    let (mut supply, mut version) = (Supply::new(map.layout(), 32), 0);
    supply.want(&covering(&map, &Coverage::default(), &[focus(1.0, 1.0, 1.0)]));
    let chunks = loop {
        supply.start(move |_| version);
        version += 1;
        assert_eq!(supply.outdate([cells(40, 3, 1, 1)]), []);
        if let Some(chunks) = supply.take(|_| version) {
            break chunks;
        }
        std::thread::yield_now();
    };
    assert_eq!(Vec::from_iter(chunks.iter().map(|it| it.1)), [0, version, 0, 0]);
    assert_eq!(supply.outdate([cells(40, 3, 1, 1)]), [Chunk::new(1, 0)]);
}

#[test]
fn an_anchored_collider_far_out_is_the_one_near_the_origin() {
    let [near, far] = [0, 31 * 1024].map(|start| {
        let mut map = flat(MAX_SIDE, MAX_SIDE, 0.7);
        let area = cells(start + 16, start + 16, 16, 16);
        let pattern = |at: Sample| (at.x - start) * 7 + (at.z - start) * (at.x - start);
        map.update::<Levels>(area.grown(-4).corners(), |at, _| (pattern(at) % 3) as i16);
        let (collider, anchor) = (Collider::build(&map, area), map.layout().anchor(area.start));
        let shift = anchor.as_dvec3() - map.layout().position(Sample::new(start, start)).at_height(0.0);
        let Collider { field, triangles } =
            if start == 0 { collider } else { anchored(collider, map.layout(), anchor) };
        Vec::from_iter(triangles.iter().chain([&field.unwrap().centre]).map(|it| it.as_dvec3() + shift))
    });
    assert!(near.len() > 500 && near.len() == far.len());
    assert!(near.iter().zip(&far).all(|(near, far)| near.distance(*far) < 1e-5));
}

#[test]
fn a_ray_across_the_map_loads_only_the_pages_that_it_could_hit() {
    let layout = Layout::new(IVec2::new(MAX_SIDE, 65), 1.0).unwrap();
    let mut map = Map::with_pager(layout, Some(Pager::new(1 << 18)));
    map.update::<Heights>(Area::single(Sample::new(32_000, 30)).grown(3), |_, _| 50.0);
    (0..500).for_each(|page| map.update::<Heights>(Area::single(Sample::new(page * 64, 30)), |_, _| 2.0));
    let loaded =
        |map: &Map| BTreeSet::from_iter((0..495).filter(|page| map.is_loaded(cells(page * 64, 0, 1, 1))));
    map.surface_bounds();
    let before = loaded(&map);
    let ray = Ray::new(DVec3::new(0.0, 10.0, 30.5), DVec3::X, f64::INFINITY).unwrap();
    let hit = query::raycast(&map, ray, HoleRule::Open).unwrap();
    assert!(hit.position.xz().distance(DVec2::new(31_996.2, 30.5)) < 1e-6);
    assert!(before.len() < 50 && loaded(&map).is_subset(&before));
    assert!(before.is_empty() || !loaded(&map).is_empty(), "no page was pushed out by others");
}

#[test]
fn islands_are_told_apart_on_the_largest_map() {
    let mut map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    step(&mut map, &circle(30_000.0, 30_000.0, 20.0, 0.0), Step::Up).unwrap();
    let mut islands = Islands::default();
    let mut ask =
        |a: f64, b: f64| islands.are_joined(&map, &rules(), 0.5, [a, b].map(|it| Local::new(it, it)));
    assert_eq!([ask(30_000.0, 5.0), ask(29_900.0, 30_100.0)], [Ok(false), Ok(true)]);
    assert!(ask(5.0, 29_000.0).unwrap_err().to_string().contains("nearer places"));
}

/// Like a long road: its area is the whole map, and it changes one sample.
struct Spike;

impl Modifier for Spike {
    fn area(&self, layout: &Layout) -> Area<Samples> {
        layout.samples()
    }

    fn apply(&self, map: &mut Map, part: Area<Samples>) {
        map.update::<Heights>(part.intersection(Area::single(Sample::new(70, 70))), |_, height| height + 5.0);
    }
}

#[test]
fn an_overlay_on_a_large_map_shares_all_but_a_bounded_number_of_pages() {
    let (mut map, mut overlay) = (flat(2049, 2049, 1.0), Overlay::default());
    overlay.set(0, Some(Box::new(Spike)));
    for page in map.layout().cells().blocks::<Cells>(PAGE_SIDE).iter() {
        map.update::<Heights>(Area::single(Sample::new(page.x * 64 + 6, page.z * 64 + 6)), |_, _| 1.0);
        assert!(overlay.view(&map).pages_unshared_with(&map).len() < 300);
    }
    let mut expected = map.clone();
    Spike.apply(&mut expected, map.layout().samples());
    assert_eq!(overlay.view(&map).content_hash(), expected.content_hash());
}

fn in_mask(game: &mut Game, cell: FogCell) -> [u8; 2] {
    let mut texel = [[0; 2]];
    game.fog.mask().read(Area::single(cell), &mut texel);
    texel[0]
}

fn in_state(game: &Game, cell: FogCell) -> [u8; 2] {
    [State::Visible, State::Explored].map(|least| 255 * u8::from(game.fog.state(team(0), cell) >= least))
}

#[test]
fn a_long_march_keeps_the_fog_small_and_exact() {
    let mut game = Game::on(flat(MAX_SIDE, MAX_SIDE, 1.0));
    game.fog.mask();
    let stop = |turn: i32| FogCell::new(64 + turn % 200 * 128, 192 + turn / 200 * 128);
    for turn in 0..700 {
        let Local(at) = game.fog.grid().position(stop(turn));
        game.update(&[viewer(30.0, 30.0, 9.0), viewer(at.x, at.y, 9.0)], 0.0);
        game.fog.fade(0.3, Rates { rise: 4.0, fall: 2.0 });
        let [ground, counts, mask] = game.fog.working_tiles();
        assert!(ground < 600 && counts < 1200 && mask < 1200, "{ground}, {counts} and {mask} of 2800 tiles");
    }
    // The guard's ground has outlived the sweeps, and so an edit there still counts.
    edit::set_sight_blocker(&mut game.map, &block((33, 20), (33, 40)), true).unwrap();
    game.update(&[viewer(30.0, 30.0, 9.0)], 0.0);
    assert_eq!(
        [32, 35].map(|x| game.fog.state(team(0), FogCell::new(x, 30))),
        [State::Visible, State::Explored]
    );

    for number in [1, 0] {
        game.fog.view(team(number));
    }
    assert!(game.fog.working_tiles()[2] < 1200);
    for cell in (0..700).step_by(7).flat_map(|turn| Area::single(stop(turn)).grown(11).iter()) {
        assert_eq!(in_mask(&mut game, cell), in_state(&game, cell), "{cell:?}");
    }
}

/// The layers on the graphics card, read as the shader reads them, without the blur.
struct Card {
    paging: Paging,
    sparse: Sparse,
    layers: Vec<Vec<[u8; 2]>>,
}

impl Card {
    fn follow(&mut self, game: &mut Game, cameras: &[FogCell]) {
        game.update(&[], 0.0);
        game.fog.end_fades();
        for _ in 0..20 {
            for layer in self.sparse.update(game.fog.mask(), cameras) {
                self.sparse.read(game.fog.mask(), layer, &mut self.layers[layer]);
            }
        }
    }

    /// The texel for a cell, and whether it is the cell's own.
    fn at(&self, cell: FogCell) -> ([u8; 2], bool) {
        let (stride, width) = (self.paging.stride(), self.paging.image_size().x);
        let texel = |layer: usize, at: IVec2| self.layers[layer][(at.y * width + at.x) as usize];
        let cell = IVec2::new(cell.x, cell.z);
        let page = cell / stride;
        match texel(0, page)[0] {
            sparse::DARK => ([0; 2], true),
            sparse::IN_OVERVIEW => {
                let part = page / sparse::OVERVIEW_SCALE;
                let layer = 1 + part.y * sparse::OVERVIEW_COLUMNS + part.x;
                (texel(layer as usize, cell / sparse::OVERVIEW_SCALE - part * stride + APRON), false)
            }
            layer => {
                let corner = self.paging.window(Chunk::new(page.x, page.y)).start;
                (texel(layer.into(), cell - IVec2::new(corner.x, corner.z)), true)
            }
        }
    }
}

#[test]
fn the_picture_of_a_huge_fog_is_exact_near_each_camera_and_a_mean_far_away() {
    let mut game = Game::on(flat(MAX_SIDE, 20_000, 1.0));
    game.fog.mask();
    game.update(&[], 0.0);
    let paging = Paging::new(game.fog.grid().cells());
    let image = vec![[0; 2]; paging.image_size().element_product() as usize];
    let mut card = Card { paging, sparse: Sparse::new(paging), layers: vec![image; sparse::LAYERS] };
    let spots: Vec<_> = (0..200).map(|it| FogCell::new(32_700 - it * 163, 50 + it * 99)).collect();
    for spot in &spots {
        let lit = circle(spot.x.into(), spot.z.into(), 30.0, 0.0);
        game.fog.reveal(game.map.layout(), &lit, team(0), f64::INFINITY, true).unwrap();
    }
    for (cameras, far) in [([0, 199], 100), ([100, 101], 199), ([199, 199], 0)] {
        card.follow(&mut game, &cameras.map(|it| spots[it]));
        for cell in cameras.into_iter().flat_map(|it| Area::single(spots[it]).grown(40).iter()) {
            assert_eq!(card.at(cell), (in_state(&game, cell), true), "{cell:?}");
        }
        let square = Area::<FogCells>::of_block(spots[far].block::<FogCells>(32), 32);
        let lit = square.iter().filter(|&cell| in_state(&game, cell)[0] != 0).count();
        assert_eq!(card.at(spots[far]), ([(255 * lit / 1024) as u8; 2], false));
    }
    assert_eq!(card.at(FogCell::new(5, 5)), ([0; 2], true));
}
