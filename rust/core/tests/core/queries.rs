use glam::DVec3;
use highground_core::grid::{Area, Cell, Frame, Local, Sample};
use highground_core::map::{Heights, Holes, Levels, MAX_SIDE, Map};
use highground_core::query::{self, Hit, HoleRule, Ray};
use proptest::prelude::*;

use crate::oracle;
use crate::random::{at, cases, edited, flat, place, rugged};

fn cast(map: &Map, from: DVec3, direction: DVec3) -> Option<Hit> {
    query::raycast(map, Ray::new(from, direction, f64::INFINITY).unwrap(), HoleRule::Open)
}

/// Two ends of a ray: places, and heights in cells.
pub fn rays(count: usize) -> impl Strategy<Value = Vec<[(glam::DVec2, f64); 2]>> {
    prop::collection::vec([(place(), -3.0..8.0), (place(), -4.0..4.0)], count)
}

pub fn check_rays(map: &Map, rays: &[[(glam::DVec2, f64); 2]]) {
    let (triangles, cell) = (oracle::surface(map), f64::from(map.layout().cell_size()));
    for ray in rays {
        let [from, to] = ray.map(|(place, height)| at(map, place).at_height(height * cell));
        let direction = (to - from).normalize();
        match (cast(map, from, direction), oracle::raycast(&triangles, from, direction)) {
            (None, None) => {}
            (Some(hit), Some((distance, normal))) => {
                assert!((hit.distance - distance).abs() < 0.005 * cell, "{hit:?}, not at {distance}");
                // On the line where two triangles meet, either's normal will do.
                let beside = DVec3::AXES
                    .into_iter()
                    .flat_map(|axis| [axis, -axis])
                    .map(|way| from + way * 0.001 * cell);
                let mut normals = [from]
                    .into_iter()
                    .chain(beside)
                    .filter_map(|from| oracle::raycast(&triangles, from, direction));
                assert!(
                    normals.any(|(_, it)| hit.normal.distance(it) < 1e-3),
                    "{hit:?}, not facing {normal}"
                );
            }
            (hit, expected) => panic!("from {from} along {direction}: {hit:?}, not {expected:?}"),
        }
    }
}

pub fn check_heights(map: &Map, places: &[glam::DVec2]) {
    let triangles = oracle::surface(map);
    for place in places.iter().map(|&place| at(map, place)) {
        // Edges are a little wide for the queries, and have tests of their own.
        if (map.layout().in_cells(place) + 0.001).fract_gl().min_element() < 0.002 {
            continue;
        }
        let expected = oracle::raycast(&triangles, place.at_height(100.0), DVec3::NEG_Y);
        let found = query::height(map, place).zip(query::face_normal(map, place));
        assert_eq!(found.is_some(), expected.is_some(), "at {place:?}");
        if let Some(((height, normal), (distance, facing))) = found.zip(expected) {
            assert!(
                (height - (100.0 - distance)).abs() < 1e-4,
                "at {place:?}: {height}, not {}",
                100.0 - distance
            );
            assert!(normal.distance(facing) < 1e-4, "at {place:?}: {normal}, not {facing}");
            let hit = cast(map, place.at_height(100.0), DVec3::NEG_Y).unwrap();
            assert!((hit.position.y - height).abs() < 1e-5);
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn heights_and_normals_are_those_of_the_triangles(map in rugged(), places in prop::collection::vec(place(), 20)) {
        check_heights(&map, &places);
    }

    #[test]
    fn rays_meet_the_nearest_triangle(map in rugged(), rays in rays(30)) {
        check_rays(&map, &rays);
    }

    #[test]
    fn no_ray_slips_through_at_a_vertex_or_along_an_edge(mut map in rugged(), (x, z) in (-1..2i32, -1..2i32)) {
        map.update::<Holes>(map.layout().cells(), |_, _| 0);
        let (layout, direction) = (*map.layout(), DVec3::new(x.into(), -40.0, z.into()).normalize());
        for sample in layout.samples().grown(-1).iter() {
            let place = layout.position(sample);
            let from = place.at_height(query::height(&map, place).unwrap()) - direction * 15.0 * f64::from(layout.cell_size());
            prop_assert!(cast(&map, from, direction).is_some(), "{sample:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(5))]

    #[test]
    fn long_rays_cross_pages(map in edited(), rays in rays(20)) {
        check_rays(&map, &rays);
    }
}

#[test]
fn exactly_on_a_wall_is_the_upper_side() {
    for (high, level) in [(0, 3), (1, 3), (0, -3)] {
        let mut map = flat(2, 2, 0.3);
        map.update::<Levels>(map.layout().samples(), |at, _| if at.x == high { level } else { 0 });
        assert_eq!(query::level(&map, Local::new(0.15f32.into(), 0.1)), Some(level.max(0)));
    }
}

#[test]
fn a_ray_stops_at_its_length_and_brushes_pick_across_holes() {
    let mut map = flat(9, 9, 1.0);
    let down = |length| Ray::new(DVec3::new(4.5, 2.0, 4.5), DVec3::NEG_Y * 7.0, length).unwrap();
    assert!(query::raycast(&map, down(1.99), HoleRule::Open).is_none());
    assert_eq!(query::raycast(&map, down(2.0), HoleRule::Open).unwrap().distance, 2.0);
    map.update::<Holes>(Area::single(Cell::new(4, 4)), |_, _| 1);
    assert!(query::raycast(&map, down(9.0), HoleRule::Open).is_none());
    assert!(query::raycast(&map, down(9.0), HoleRule::Solid).is_some());
}

#[test]
fn a_ray_finds_one_spike_across_the_largest_map() {
    let mut map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    map.update::<Heights>(Area::single(Sample::new(32000, 32000)), |_, _| 10.0);
    let hit = cast(&map, DVec3::new(0.0, 5.0, 32000.0), DVec3::X).unwrap();
    assert!((hit.distance - 31999.5).abs() < 1e-6, "{hit:?}");
}

#[test]
fn the_smooth_normal_of_a_bowl_points_at_its_axis() {
    let mut map = flat(33, 33, 2.0);
    map.update::<Heights>(map.layout().samples(), |at, _| {
        ((at.x - 16).pow(2) + (at.z - 16).pow(2)) as f32 * 0.04
    });
    let normal = query::smooth_normal(&map, Local::new(43.1, 25.7)).unwrap();
    assert!(normal.distance(DVec3::new(-0.02 * 11.1, 1.0, 0.02 * 6.3).normalize()) < 1e-3, "{normal}");
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn short_cuts_give_the_height_of_the_triangles(mut map in edited(), is_hilly in any::<bool>(), turn in 0.0..6.0) {
        if is_hilly {
            map = flat(200, 131, 0.7);
            map.update::<Heights>(map.layout().samples(), |at, _| ((at.x * 7 + at.z * 13) % 5) as f32 * 0.11);
            map.update::<Holes>(Area::single(Cell::new(128, 64)), |_, _| 1);
        }
        let frame = Frame::new(DVec3::new(3.0, 5.0, -7.0), DVec3::X.rotate_y(turn));
        // Enough for several workers, over every page's edge and off the map.
        let place = |at: Cell| (at.as_dvec2() - 2.0) / 187.0 * map.layout().extent();
        let places = Area::new(Cell::new(0, 0), Cell::new(193, 193)).iter().map(place);
        let points = Vec::from_iter(places.map(|at| frame.to_global(Local(at).at_height(0.0))));
        let mut heights = vec![0.0; points.len()];
        query::heights(&map, &frame, &points, |&point| point, &mut heights);
        for (point, height) in points.into_iter().zip(heights) {
            let at = frame.under(point);
            let general = query::face_normal(&map, at).and(query::height_over_holes(&map, at));
            prop_assert_eq!(query::height(&map, at).is_some(), general.is_some());
            prop_assert!(query::height(&map, at).zip(general).is_none_or(|(a, b)| (a - b).abs() < 1e-3));
            let single = query::height(&map, at).map_or(f32::NAN, |it| (it + 5.0) as f32);
            prop_assert_eq!(height.to_bits(), single.to_bits(), "at {:?}", at);
        }
    }
}
