//! What gameplay asks of a map whose pages are not in memory: the same answers, for few loads.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, IVec2};
use highground_core::cliff_grid::{self, Mode};
use highground_core::focus::Coverage;
use highground_core::fog::State;
use highground_core::grid::{Area, Cell, FogCell, Frame, Local, Pages, Sample, Samples};
use highground_core::map::{
    Heights, Layout, Levels, MAX_SIDE, Map, PAGE_SIDE, Pager, Pose, Prop, Scale, Stamps,
};
use highground_core::navigation::{Islands, MERGE_RASTER, Mesher, Rules, Scope, Settings};
use highground_core::overlay::{Modifier, Overlay};
use highground_core::props::{self, Blocking, Kind, Kinds};
use highground_core::query::{self, HoleRule, Ray, Slopes};
use highground_core::roads::{Effect, Stamp};
use highground_core::solids;
use proptest::prelude::*;

use crate::fog::{Game, team, viewer};
use crate::random::{at, cases, circle, edits, flat, layer, place};
use crate::roads::{FIT, hills, road};

fn paged(width: i32, depth: i32, budget: usize) -> (Map, Arc<Pager>) {
    let pager = Pager::new(budget);
    (Map::with_pager(Layout::new(IVec2::new(width, depth), 1.0).unwrap(), Some(pager.clone())), pager)
}

/// The bytes of pages that `work` has to load.
fn loaded_by(pager: &Pager, work: impl FnOnce()) -> usize {
    pager.set_budget(0);
    pager.set_budget(usize::MAX);
    let before = pager.held_bytes();
    work();
    pager.held_bytes().saturating_sub(before)
}

fn plant(map: &mut Map, at: Local) {
    map.add_prop(Prop::new(map.layout(), 0, Pose { at, turn: 0.0, scale: 1.0, lift: 0.0 }).unwrap()).unwrap();
}

fn rules() -> Rules {
    let tree = Kind { radius: 1.0, blocking: Blocking::WALKING, ..Kind::default() };
    Rules { kinds: Kinds::new(vec![tree]), slopes: Slopes::new(0.0, 45.0).unwrap() }
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn a_map_with_room_for_two_pages_answers_as_a_whole_one(
        edits in edits(10),
        rays in prop::collection::vec((place(), place(), 0.0..9.0), 40),
    ) {
        let (mut whole, (mut map, _pager)) = (hills(300, 200), paged(300, 200, 40_000));
        map.update::<Heights>(whole.layout().samples(), |sample, _| whole.get::<Heights>(sample));
        for edit in edits {
            edit.apply(&mut whole);
            edit.apply(&mut map);
        }
        prop_assert!(!map.is_loaded(map.layout().cells()));
        for (from, to, height) in rays {
            let [from, to] = [from, to].map(|place| at(&map, place));
            let ray = Ray::new(from.at_height(height), to.at_height(0.0) - from.at_height(height), 1e9).unwrap();
            let ask = |map: &Map| {
                let is_walkable = query::is_walkable(map, &rules().kinds, rules().slopes, to);
                (query::raycast(map, ray, HoleRule::Open), query::height(map, to), is_walkable)
            };
            prop_assert_eq!(ask(&map), ask(&whole));
        }
    }

    #[test]
    fn the_nearest_prop_is_that_of_a_plain_search(
        trees in prop::collection::vec((0.0..1.0, 0.0..1.0), 0..9),
        questions in prop::collection::vec((place(), prop_oneof![0.0..900.0, Just(1e30)]), 30),
    ) {
        let mut map = flat(1500, 900, 0.7);
        let extent = map.layout().extent();
        trees.iter().for_each(|&tree| plant(&mut map, Local(DVec2::from(tree) * extent)));
        for (place, radius) in questions {
            let away = |prop: Prop| prop.pose(map.layout()).at.0.distance(at(&map, place).0);
            let least = map.props_in(map.layout().cells()).map(away).filter(|&it| it <= radius).reduce(f64::min);
            prop_assert_eq!(props::nearest(&map, at(&map, place), radius).map(away), least);
        }
    }
}

#[test]
fn a_search_for_props_loads_only_the_near_ones_or_is_refused() {
    let (mut map, pager) = paged(MAX_SIDE, MAX_SIDE, usize::MAX);
    (0..300).for_each(|it| plant(&mut map, Local(DVec2::splat(100.0 * f64::from(it) + 5.0))));
    let all = loaded_by(&pager, || map.load(map.layout().cells()));
    let found = || props::nearest(&map, Local::new(20_040.0, 19_900.0), 1e9).unwrap().pose(map.layout()).at;
    assert!(loaded_by(&pager, || assert_eq!(found(), Local::new(20_005.0, 20_005.0))) < all / 30);
    assert_eq!(props::selected_within_limit(&map, &circle(0.0, 0.0, 300.0, 0.0)).unwrap().len(), 3);
    assert!(props::selected_within_limit(&map, &circle(0.0, 0.0, 9000.0, 0.0)).is_err());
}

#[test]
fn fog_and_navigation_follow_a_change_of_the_whole_map_without_loading_it() {
    let (mut changed, pager) = paged(8257, 8257, usize::MAX);
    let (blank, mut game) = (changed.clone(), Game::on(changed.clone()));
    for page in Area::<Pages>::of_block(Cell::new(0, 0), 48).iter() {
        let corner = Sample::new(page.x * PAGE_SIDE + 40, page.z * PAGE_SIDE + 40);
        changed.update::<Levels>(Area::single(corner).grown(3), |_, _| 1);
        plant(&mut changed, Local(corner.as_dvec2()));
    }
    let settings =
        Settings { rules: rules(), agent_radius: 0.5, height_tolerance: 0.6, raster: MERGE_RASTER };
    let scope = Scope { coverage: Some(Arc::new(Coverage::default())), ..Scope::default() };
    let (mut mesher, mut islands) = (Mesher::default(), Islands::default());
    let mut follow = |map: &Map| {
        game.map = map.clone();
        game.update(&[viewer(30.0, 40.0, 20.0)], 0.0);
        mesher.update_in(map, &settings, &scope);
        let places = [Local::new(30.0, 40.0), Local::new(42.5, 42.5)];
        (
            game.fog.state(team(0), FogCell::new(47, 40)),
            islands.are_joined(map, &rules(), 0.1, places).unwrap(),
        )
    };
    assert_eq!(follow(&blank), (State::Visible, true));
    let all = loaded_by(&pager, || changed.load(changed.layout().cells()));
    let loaded = loaded_by(&pager, || assert_eq!(follow(&changed), (State::Explored, false)));
    assert!(loaded < all / 100, "{loaded} of {all} bytes");
}

#[test]
fn a_long_diagonal_road_is_previewed_as_it_is_applied() {
    let map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    let along = |points: &[[f64; 3]]| {
        Arc::new(Stamp::new(&road(points, 3.0), DAffine3::IDENTITY, Effect::Surface(FIT, None)).unwrap())
    };
    let (earlier, stamp) = (
        along(&[[31_000.0, 2.0, 30_000.0], [30_000.0, 2.0, 31_000.0]]),
        along(&[[30_000.0, 2.0, 30_000.0], [31_000.0, 5.0, 31_000.0]]),
    );
    let (mut overlay, mut applied) = (Overlay::default(), map.clone());
    overlay.set_preview(vec![0], Some(&earlier));
    assert!(overlay.view(&map).get::<Heights>(Sample::new(30_900, 30_100)) > 1.9);
    overlay.set_preview(vec![0], Some(&stamp));
    stamp.apply(&mut applied, &map, &[]).unwrap();
    applied.update::<Stamps>(Area::single(Cell::new(30_500, 30_500)).grown(40), |_, _| 0);
    assert_eq!(overlay.view(&map).content_hash(), applied.content_hash());

    assert!(along(&[[0.0, 2.0, 0.0], [32_000.0, 2.0, 32_000.0]]).check_size(map.layout()).is_ok());
    let vast =
        Stamp::new(&solids::rectangle(DVec2::splat(18_000.0)), DAffine3::IDENTITY, Effect::Hole).unwrap();
    assert!(vast.check_size(map.layout()).is_err());
}

fn cliffs_over(terrain: &Map, cell_size: f32, frame: Frame, plateaus: &[(i32, i32)]) -> cliff_grid::Stamp {
    let mut grid = cliff_grid::create(IVec2::splat(4096), 15).unwrap();
    for &(x, z) in plateaus {
        grid.update::<Levels>(Area::with_size(Sample::new(x, z), IVec2::splat(4)), |_, _| 1);
    }
    let mode = Mode::Slopes { width: 1.0, padding: 1.0, layer: Some(layer(2)) };
    let grid = grid.with_grid_scale(Scale::new(cell_size, 2.0).unwrap());
    cliff_grid::Stamp { grid, frame, mode, terrain: *terrain.layout() }
}

#[test]
fn a_cliff_grid_is_laid_where_it_has_cliffs_as_it_would_be_everywhere() {
    let map = hills(450, 450);
    let frame = Frame::new(DVec3::new(60.0, 0.0, -30.0), DVec3::new(0.96, 0.0, 0.28));
    // At the edges of the grid's pages, beside empty ones.
    let stamp = cliffs_over(&map, 2.0, frame, &[(60, 60), (128, 64), (0, 124)]);
    let (mut everywhere, mut applied, mut overlay) = (map.clone(), map.clone(), Overlay::default());
    for page in map.layout().pages().iter() {
        let part = Area::<Samples>::of_block(page, PAGE_SIDE).intersection(stamp.area(map.layout()));
        (!part.is_empty()).then(|| stamp.apply(&mut everywhere, part));
    }
    stamp.apply_all(&mut applied).unwrap();
    overlay.set(0, Some(Box::new(stamp)));
    assert_ne!(everywhere.content_hash(), map.content_hash());
    assert_eq!([applied.content_hash(), overlay.view(&map).content_hash()], [everywhere.content_hash(); 2]);
}

#[test]
fn cliffs_all_over_the_largest_terrain_are_refused_and_a_few_are_not() {
    let mut map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    let many: Vec<_> = (0..400).map(|it| (it % 20 * 64, it / 20 * 64)).collect();
    assert!(cliffs_over(&map, 8.0, Frame::default(), &many).apply_all(&mut map).is_err());
    cliffs_over(&map, 8.0, Frame::default(), &[(3750, 3750)]).apply_all(&mut map).unwrap();
    assert_eq!(query::height(&map, Local::new(30_016.0, 30_016.0)), Some(2.0));
}
