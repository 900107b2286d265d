use std::collections::BTreeMap;

use highground_core::brush::{Brush, Tool};
use highground_core::edit::{self, Depth, Step};
use highground_core::grid::{Area, Cell, Chunk, Local, Sample};
use highground_core::map::{Heights, Levels, Map, Pose, Prop, PropId};
use highground_core::props::{self, Blocking, Kinds, Placed, Scatter};
use highground_core::query;
use highground_core::stream::OffAreas;
use proptest::prelude::*;

use crate::brushes::{drag, tool};
use crate::random::{block, cases, circle, edited, edits, flat, step};
use crate::strokes::kinds;

fn prop(map: &Map, kind: i64, x: f64, z: f64) -> Prop {
    Prop::new(map.layout(), kind, Pose { at: Local::new(x, z), turn: 0.0, scale: 1.0, lift: 0.0 }).unwrap()
}

fn add(map: &mut Map, kind: i64, x: f64, z: f64) -> PropId {
    map.add_prop(prop(map, kind, x, z)).unwrap()
}

/// Runs an edit as a terrain does.
fn settled(map: &mut Map, edit: impl FnOnce(&mut Map)) {
    let before = map.clone();
    edit(map);
    props::settle(map, &before, &kinds()).unwrap();
}

fn places(map: &Map) -> Vec<glam::DVec2> {
    map.props_in(map.layout().cells()).map(|prop| prop.pose(map.layout()).at.0).collect()
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn props_behave_like_a_plain_table(steps in prop::collection::vec((0..4, any::<prop::sample::Index>(), 0..=400, 0..=300), 60)) {
        let mut map = flat(201, 151, 1.0);
        let mut table: BTreeMap<PropId, (f64, f64)> = BTreeMap::new();
        let mut gone = Vec::new();
        for (what, which, x, z) in steps {
            let (x, z, before) = (f64::from(x) / 2.0, f64::from(z) / 2.0, map.clone());
            let id = (!table.is_empty()).then(|| *table.keys().nth(which.index(table.len())).unwrap());
            match (what, id) {
                (0, Some(id)) => {
                    map.remove_props(&[map.prop(id).unwrap()]).unwrap();
                    table.remove(&id);
                    gone.push(id);
                }
                (1, Some(id)) => {
                    map.replace_prop(id, prop(&map, 0, x, z)).unwrap();
                    table.insert(id, (x, z));
                }
                _ => prop_assert!(table.insert(add(&mut map, 0, x, z), (x, z)).is_none()),
            }
            map.check_props().unwrap();
            let mut undone = map.clone();
            let other = add(&mut undone, 1, x, z);
            undone.replay(&map, &before).unwrap();
            undone.remove_props(&[undone.prop(other).unwrap()]).unwrap();
            prop_assert_eq!(undone.content_hash(), before.content_hash());

            let mut found: Vec<_> = props::selected(&map, &circle(x, z, 70.0, 0.0)).iter().map(Prop::id).collect();
            found.sort();
            let inside = table.iter().filter(|(_, at)| (at.0 - x).hypot(at.1 - z) <= 70.0).map(|(&id, _)| id);
            prop_assert_eq!(found, inside.collect::<Vec<_>>());
        }
        prop_assert!(gone.into_iter().all(|id| map.prop(id).is_none()));
        for (id, (x, z)) in table {
            prop_assert_eq!(map.prop(id).unwrap().pose(map.layout()).at, Local::new(x, z));
        }
    }
}

#[test]
fn two_props_on_one_spot_have_two_ids_and_wild_ids_name_nothing() {
    let mut map = flat(9, 9, 1.0);
    assert_ne!(add(&mut map, 0, 3.0, 3.0), add(&mut map, 0, 3.0, 3.0));
    assert!([-1, 0, i64::MAX, i64::MIN].into_iter().all(|id| map.prop(id.into()).is_none()));
}

#[test]
fn a_prop_follows_the_ground_and_hides_over_a_hole() {
    let mut map = flat(9, 9, 1.0);
    add(&mut map, 0, 4.5, 4.5);
    edit::raise(&mut map, &block((0, 0), (8, 8)), 0.25).unwrap();
    step(&mut map, &block((3, 3), (6, 6)), Step::Up).unwrap();
    let placed = |map: &Map| Placed::all_in(map, &kinds(), map.layout().cells());
    assert_eq!(placed(&map)[0].transform.translation.to_array(), [4.5, 1.25, 4.5]);
    edit::set_hole(&mut map, &block((4, 4), (5, 5)), true).unwrap();
    assert_eq!(placed(&map), []);
}

#[test]
fn a_footing_moves_in_one_piece() {
    let mut map = flat(12, 12, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| at.x as f32);
    settled(&mut map, |map| _ = add(map, 1, 5.0, 5.0));
    assert_eq!([3, 4, 5, 6, 7].map(|x| map.get::<Heights>(Sample::new(x, 5))), [3.0, 5.0, 5.0, 5.0, 7.0]);
    for (way, level) in [(Step::Up, 1), (Step::Down, 0), (Step::Down, -1)] {
        settled(&mut map, |map| step(map, &block((6, 6), (6, 6)), way).unwrap());
        assert_eq!([3, 4, 6].map(|x| map.get::<Levels>(Sample::new(x, 4))), [0, level, level]);
    }
}

#[test]
fn dragging_a_house_levels_only_where_it_lands() {
    let mut map = flat(30, 12, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| at.x as f32);
    let id = add(&mut map, 1, 5.0, 5.0);
    let path = [(5.5, 5.0), (10.5, 5.0), (15.5, 5.0), (20.5, 5.0)];
    drag(&mut map, Brush { kinds: kinds(), ..tool(Tool::MoveProp) }, &path, 0.1);
    assert_eq!(map.prop(id).unwrap().pose(map.layout()).at, Local::new(20.0, 5.0));
    assert_eq!([11, 16, 21].map(|x| map.get::<Heights>(Sample::new(x, 5))), [11.0, 16.0, 20.0]);
}

#[test]
fn a_prop_blocks_its_footprint_across_a_page_border() {
    let mut map = flat(80, 9, 1.0);
    let pose = Pose { at: Local::new(63.5, 4.5), turn: 0.0, scale: 3.0, lift: 0.0 };
    map.add_prop(Prop::new(map.layout(), 0, pose).unwrap()).unwrap();
    let cells = Area::new(Cell::new(55, 0), Cell::new(70, 8)).iter();
    let blocked: Vec<_> = cells.filter(|&cell| kinds().blocking(&map, cell) == Blocking::WALKING).collect();
    assert_eq!(blocked, [(63, 3), (62, 4), (63, 4), (64, 4), (63, 5)].map(|(x, z)| Cell::new(x, z)));
}

#[test]
fn scatter_has_its_density_and_adds_nothing_the_second_time() {
    let (mut map, everywhere) = (flat(101, 101, 1.0), block((0, 0), (100, 100)));
    let scatter = Scatter { density: 7.0, spacing: 0.0, kinds: vec![2, 5], ..Scatter::default() };
    let ids = scatter.strew(&mut map, &everywhere, &Kinds::default()).unwrap();
    assert!((680..720).contains(&ids.len()), "{}", ids.len());
    assert_eq!(scatter.strew(&mut map, &everywhere, &Kinds::default()).unwrap(), []);
    let props: Vec<_> = ids.iter().map(|&id| map.prop(id).unwrap()).collect();
    assert!((300..400).contains(&props.iter().filter(|prop| prop.kind() == 5).count()));
    assert!(props.iter().all(|prop| (0.8..=1.2).contains(&prop.pose(map.layout()).scale)));
    assert!(props.iter().any(|prop| prop.pose(map.layout()).turn > 6.0));
}

#[test]
fn scatter_keeps_its_spacing_and_avoids_slopes_water_and_cliffs() {
    let mut map = flat(41, 21, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| (at.x - 30).max(0) as f32);
    let (lake, water) = (block((0, 0), (9, 20)), edit::lake_at(&map, Local::new(1.0, 1.0)));
    edit::add_water(&mut map, &lake, water, Depth::Shallow).unwrap();
    step(&mut map, &block((20, 0), (40, 20)), Step::Up).unwrap();
    Scatter { density: 200.0, spacing: 1.1, ..Scatter::default() }
        .strew(&mut map, &block((0, 0), (40, 20)), &kinds())
        .unwrap();
    let places = places(&map);
    assert!(places.len() > 100);
    for (index, place) in places.iter().enumerate() {
        assert!((10.0..=19.0).contains(&place.x) || (20.0..=30.0).contains(&place.x), "{place}");
        assert!(places[..index].iter().all(|other| other.distance(*place) > 1.099));
        assert!(query::height(&map, Local(*place)).is_some());
    }
}

#[test]
fn scatter_keeps_off_houses_and_avoided_layers() {
    let mut map = flat(21, 21, 1.0);
    let house = Pose { at: Local::new(5.0, 10.0), turn: 0.0, scale: 3.0, lift: 0.0 };
    map.add_prop(Prop::new(map.layout(), 1, house).unwrap()).unwrap();
    edit::paint_tile(&mut map, &block((14, 0), (16, 20)), crate::random::layer(1), false).unwrap();
    let scatter = Scatter { density: 100.0, spacing: 0.0, avoided_layers: vec![1], ..Scatter::default() };
    let ids = scatter.strew(&mut map, &block((0, 0), (20, 20)), &kinds()).unwrap();
    assert!(ids.len() > 200);
    for at in ids.into_iter().map(|id| map.prop(id).unwrap().pose(map.layout()).at.0) {
        assert!(at.distance(house.at.0) >= 3.6 && !(14.0..=16.0).contains(&at.x), "{at}");
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn placing_again_what_changed_equals_placing_all(mut map in edited(), edits in edits(6)) {
        let (cells, off) = (map.layout().cells(), OffAreas::default());
        let ids = Vec::from_iter((0..300).map(|at| add(&mut map, at % 2, at as f64 * 0.2, (at * 7 % 19) as f64)));
        for (edit, id) in edits.iter().zip(ids) {
            let (before, old) = (map.clone(), Placed::shown_in(&map, &kinds(), &off, cells, |_| true));
            edit.apply(&mut map);
            map.exchange_props(&[id], &[]).unwrap();
            let by_kind = [0, 1].map(|kind| Vec::from_iter(old.iter().copied().filter(|it| it.kind == kind)));
            let (earlier, changes) = (by_kind.iter().map(Vec::as_slice).enumerate(), map.changes_since(&before).unwrap());
            let again = Placed::shown_again(&map, &kinds(), &off, cells, &changes, earlier.collect());
            prop_assert_eq!(again, Placed::shown_in(&map, &kinds(), &off, cells, |_| true));
            for part in cells.blocks(8).iter().map(|chunk: Chunk| Area::of_block(chunk, 8)) {
                let [was, is] = [&before, &map].map(|map| Placed::all_in(map, &kinds(), part));
                prop_assert!(was == is || !Placed::are_undisturbed(&map, part, &changes));
            }
        }
    }

    #[test]
    fn moving_what_an_edit_reaches_equals_placing_all(mut map in edited(), edits in edits(6)) {
        let (cells, off) = (map.layout().cells(), OffAreas::default());
        (0..300).for_each(|at| _ = add(&mut map, at % 2, at as f64 * 0.2, (at * 7 % 19) as f64));
        let all = |map: &Map| BTreeMap::from_iter(Placed::shown_in(map, &kinds(), &off, cells, |_| true).into_iter().map(|it| (it.id, it)));
        for edit in edits {
            let before = map.clone();
            edit.apply(&mut map);
            let (mut placed, changes) = (all(&before), map.changes_since(&before).unwrap());
            match Placed::moved(&map, &kinds(), &off, cells, &changes) {
                Some(moved) => {
                    placed.extend(moved.into_iter().map(|it| (it.id, it)));
                    prop_assert_eq!(placed, all(&map));
                }
                None => prop_assert!(all(&map).len() < map.props_in(cells).count() || !changes.props.is_empty()),
            }
        }
    }
}
