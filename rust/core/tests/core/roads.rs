use glam::{DVec2, DVec3, Vec3Swizzles};
use highground_core::edit::{self, Region, Selection};
use highground_core::grid::{Frame, Local, Sample};
use highground_core::map::{Heights, Levels, Map};
use highground_core::query;
use highground_core::roads::{Conform, Fit, Mode, Ribbon};
use highground_core::solids::{self, Triangle};
use proptest::prelude::*;

use crate::random::{cases, drawn, flat, rugged};

pub const FIT: Fit = Fit { offset: 0.05, falloff: 4.0, mode: Mode::Both };

pub fn road(points: &[[f64; 3]], width: f64) -> Vec<Triangle> {
    Ribbon::along(&points.iter().copied().map(DVec3::from).collect::<Vec<_>>(), width, 1.0)
        .unwrap()
        .triangles()
}

pub fn hills(width: i32, depth: i32) -> Map {
    let mut map = flat(width, depth, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| {
        4.0 * (at.x as f32 * 0.3).sin() * (at.z as f32 * 0.2).cos()
    });
    map
}

fn conformed(map: &Map, triangles: &[Triangle], fit: Fit) -> Map {
    let mut edited = map.clone();
    Conform::to_surface(triangles.to_vec(), fit).unwrap().apply(&mut edited, map).unwrap();
    edited
}

fn moved(triangles: Vec<Triangle>, by: [f64; 3]) -> Vec<Triangle> {
    triangles.into_iter().map(|it| it.map(|corner| corner + DVec3::from(by))).collect()
}

fn height(map: &Map, x: f64, z: f64) -> f64 {
    query::height(map, Local::new(x, z)).unwrap()
}

fn points_on(triangles: &[Triangle]) -> impl Iterator<Item = DVec3> {
    let shares = || (0..=40).flat_map(|u| (0..=40 - u).map(move |v| DVec2::new(u.into(), v.into()) / 40.0));
    triangles.iter().flat_map(move |&[a, b, c]| shares().map(move |it| a + (b - a) * it.x + (c - a) * it.y))
}

/// The least and the most that the triangles stand above the ground.
pub fn clearance(map: &Map, triangles: &[Triangle]) -> [f64; 2] {
    let gaps = points_on(triangles).filter_map(|it| Some(it.y - query::height(map, Local::under(it))?));
    gaps.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], gap| [low.min(gap), high.max(gap)])
}

fn distance_to(triangles: &[Triangle], point: DVec2) -> f64 {
    let region = |it: &Triangle| Region::polygon(it.map(|corner| corner.xz()).into()).unwrap();
    triangles.iter().map(|it| region(it).distance(point)).fold(f64::INFINITY, f64::min)
}

fn path() -> impl Strategy<Value = Vec<[f64; 3]>> {
    prop::collection::vec([-0.1..1.1, -0.3..0.3, -0.1..1.1], 2..7)
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn no_ground_shows_through_a_road_over_cliffs_and_ramps(
        map in rugged(), path in path(), width in 0.05..3.0, cuts_only: bool, falloff in 0.0..3.0,
    ) {
        let (extent, cell) = (map.layout().extent(), f64::from(map.layout().cell_size()));
        let points: Vec<_> = path.iter().map(|&[x, y, z]| [x * extent.x, y * extent.x, z * extent.y]).collect();
        let (road, mode) = (road(&points, width * cell), if cuts_only { Mode::Cut } else { Mode::Both });
        let edited = conformed(&map, &road, Fit { falloff: falloff * cell, mode, ..FIT });
        // A query within 0.0002 of a cell of a wall gives its upper side, so each point is tried a little inwards too.
        let is_clear = |point: DVec3| query::height(&edited, Local::under(point)).is_none_or(|it| it < point.y - 0.045);
        for triangle in &road {
            let middle = triangle.iter().sum::<DVec3>() / 3.0;
            for point in points_on(&[*triangle]) {
                prop_assert!(is_clear(point) || is_clear(point.move_towards(middle, 0.01 * cell)), "at {point}");
            }
        }
        prop_assert_eq!(edited.read::<Levels>(map.layout().samples()), map.read::<Levels>(map.layout().samples()));
    }

    #[test]
    fn a_ribbon_faces_up_and_covers_its_path_and_little_more(path in path(), width in 0.5..12.0) {
        let points: Vec<_> = path.iter().flat_map(|&it| [DVec3::from(it) * 30.0; 2]).collect();
        let ribbon = Ribbon::along(&points, width, 1.0).unwrap();
        let triangles = ribbon.triangles();
        prop_assert!(triangles.iter().all(|&[a, b, c]| (c - a).cross(b - a).y > 0.0));
        for (normal, tangent) in ribbon.normals.iter().zip(&ribbon.tangents) {
            prop_assert!(normal.is_normalized() && tangent.is_normalized() && normal.dot(*tangent).abs() < 1e-5);
        }
        let legs: Vec<Triangle> = points.windows(2).map(|it| [it[0], it[1], it[1]]).collect();
        for &[from, to, _] in legs.iter().filter(|leg| leg[0] != leg[1]) {
            let side = (to - from).xz().normalize().perp() * width * 0.48;
            for (step, across) in (1..10).flat_map(|step| [-1.0, 0.0, 1.0].map(|across| (step, across))) {
                let point = from.lerp(to, f64::from(step) / 10.0).xz() + side * across;
                prop_assert!(distance_to(&triangles, point) < 1e-4, "{point} is bare");
            }
        }
        let outer = ribbon.positions.iter().filter(|it| distance_to(&legs, it.as_dvec3().xz()) > 0.51 * width);
        prop_assert_eq!(outer.count(), 0);
    }

    #[test]
    fn a_footprint_is_as_far_as_its_nearest_triangle(
        corners in prop::collection::vec(([-20.0..20.0, 0.0..9.0, -20.0..20.0], prop::array::uniform3(prop::array::uniform3(-2.0..2.0))), 1..70),
        points in prop::collection::vec([-30.0..30.0, -30.0..30.0], 20),
    ) {
        let triangles: Vec<Triangle> = corners.iter().map(|(at, own)| own.map(|it| DVec3::from(*at) + DVec3::from(it))).collect();
        let frame = Frame::new(DVec3::new(3.0, 1.0, -7.0), DVec3::new(0.6, 0.0, 0.8));
        let region = Region::footprint(triangles.clone()).unwrap().to_local(&frame);
        for point in points.into_iter().map(DVec2::from).chain(triangles.iter().map(|it| it.iter().sum::<DVec3>().xz() / 3.0)) {
            let local = frame.under(Local(point).at_height(0.0)).0;
            prop_assert!((region.distance(local) - distance_to(&triangles, point)).abs() < 1e-9);
        }
    }

    #[test]
    fn a_hull_holds_its_points_and_has_no_other_corners(points in prop::collection::vec([-3..4, -3..4, -3..4], 5..40)) {
        let points: Vec<_> = points.iter().map(|it| DVec3::from(it.map(f64::from))).collect();
        let hull = solids::hull(&points);
        prop_assert!(hull.as_flattened().iter().all(|corner| points.contains(corner)));
        prop_assert!(hull.iter().all(|&[a, b, c]| points.iter().all(|&it| (b - a).cross(c - a).dot(it - a) < 1e-9)));
        prop_assert!(points.iter().all(|it| distance_to(&hull, it.xz()) < 1e-9));
    }
}

#[test]
fn sags_crests_diagonals_and_hairpins_are_clear_of_the_ground_and_near_it() {
    let bend = |climb: f64| {
        (0..=60)
            .map(|it| f64::from(it) * 1.3)
            .map(|it| [30.0 + it, climb * (it - 39.0).powi(2), 40.0 + 0.6 * it])
            .collect()
    };
    let hairpin =
        vec![[40.0, 0.0, 60.3], [70.2, 3.0, 60.3], [73.0, 3.3, 64.0], [70.2, 3.6, 67.7], [40.0, 6.0, 67.7]];
    for points in [bend(0.004), bend(-0.004), hairpin] {
        for width in [0.2, 1.0, 5.0] {
            let road = road(&points, width);
            let [least, most] = clearance(&conformed(&hills(130, 130), &road, FIT), &road);
            assert!(least > 0.0499 && most < 0.25, "from {least} to {most} m at a width of {width}");
        }
    }
}

#[test]
fn an_even_slope_is_met_exactly_and_fades_by_smoothstep() {
    let road = road(&[[10.0, 1.0, 64.0], [110.0, 11.0, 64.0]], 4.0);
    let map = conformed(&flat(130, 130, 1.0), &road, Fit { falloff: 5.0, ..FIT });
    let weights = [1.0, 1.0, 1.0, 1.0, 0.84375, 0.5, 0.15625, 0.0, 0.0];
    for (x, (away, weight)) in (20..100).flat_map(|x| (0..).zip(weights).map(move |it| (f64::from(x), it))) {
        for z in [64 - away, 64 + away] {
            assert!((height(&map, x, z.into()) - (x / 10.0 - 0.05) * weight).abs() < 1e-5, "at {x}, {z}");
        }
    }
}

#[test]
fn a_cut_only_lowers_and_a_fill_only_raises_and_together_they_are_both() {
    let (map, road) = (hills(70, 70), road(&[[5.0, -1.0, 8.0], [66.0, 1.0, 50.0]], 3.0));
    let heights = |map: &Map| map.read::<Heights>(map.layout().samples()).values;
    let [both, cut, fill] = Mode::ALL.map(|mode| heights(&conformed(&map, &road, Fit { mode, ..FIT })));
    assert!(both != cut && both != fill);
    for (at, old) in heights(&map).into_iter().enumerate() {
        assert_eq!([cut[at], fill[at]], [both[at].min(old), both[at].max(old)]);
    }
}

#[test]
fn a_road_up_a_ramp_lies_on_it() {
    let road = road(&[[0.0, 0.3, 2.0], [7.0, 1.0, 2.0]], 1.5);
    let [least, most] = clearance(&conformed(&drawn(&["000ab111"; 5]), &road, FIT), &road);
    assert!((least - 0.05).abs() < 1e-5 && (most - 0.05).abs() < 1e-5, "from {least} to {most}");
}

#[test]
fn there_is_no_step_between_the_legs_of_a_hairpin() {
    let legs = [0.0, 6.0].map(|y| road(&[[5.0, y, 20.0 + 2.0 * y], [60.0, y, 20.0 + 2.0 * y]], 2.0)).concat();
    let map = conformed(&flat(65, 65, 0.5), &legs, Fit { falloff: 30.0, ..FIT });
    let steps =
        (42..62).map(|z| map.get::<Heights>(Sample::new(40, z + 1)) - map.get::<Heights>(Sample::new(40, z)));
    // The nearest leg alone would give one step of 6 m, and an even slope steps of 0.3 m.
    let tallest = steps.fold(0.0, f32::max);
    assert!(tallest < 3.0 * 0.3, "a step of {tallest} m");
}

#[test]
fn a_diagonal_road_across_the_largest_map_takes_only_its_own_pages() {
    let road = road(&[[0.0, 1.0, 0.0], [32768.0, 1.0, 32768.0]], 2.0);
    let map = conformed(&flat(32769, 32769, 1.0), &road, Fit { falloff: 0.0, ..FIT });
    assert!(map.pages().len() <= 3 * 513);
    assert!((height(&map, 20000.3, 20000.9) - 0.95).abs() < 1e-6);
}

#[test]
fn two_maps_that_adjoin_get_the_same_edge() {
    let road = road(&[[2.0, 6.0, 3.0], [15.7, 1.0, 9.2], [30.0, 7.0, 12.0]], 3.0);
    let [west, east] =
        [0.0, -16.0].map(|x| conformed(&flat(17, 17, 1.0), &moved(road.clone(), [x, 0.0, 0.0]), FIT));
    for z in (0..17).map(f64::from) {
        assert!((height(&west, 16.0, z) - height(&east, 0.0, z)).abs() < 1e-5, "at {z}");
    }
}

#[test]
fn a_house_with_eaves_and_a_balcony_stands_on_level_ground_with_or_without_a_floor() {
    let part = |size: [f64; 3], at| moved(solids::cuboid(size.into()), at);
    let walls = part([8.0, 4.0, 6.0], [20.0, 4.0, 20.0]);
    let above =
        [part([11.0, 0.3, 9.0], [20.0, 6.1, 20.0]), part([2.5, 0.2, 3.0], [25.2, 5.0, 20.0])].concat();
    let floorless = walls.iter().filter(|it| it.iter().any(|corner| corner.y > 2.0)).copied().collect();
    for walls in [walls.clone(), floorless] {
        let (mut map, house) = (hills(41, 41), [walls, above.clone()].concat());
        Conform::to_model(house.clone(), FIT).unwrap().apply(&mut map, &hills(41, 41)).unwrap();
        assert!(points_on(&house).all(|it| (height(&map, it.x, it.z) - 1.95).abs() < 1e-5));
    }
}

#[test]
fn a_sloping_slab_with_a_sunken_post_is_still_followed() {
    let top = road(&[[5.0, 1.0, 20.0], [35.0, 7.0, 20.0]], 4.0);
    let post = moved(solids::cuboid(DVec3::new(0.2, 4.0, 0.2)), [5.0, 1.0, 17.5]);
    let (mut map, model) = (flat(41, 41, 1.0), [top.clone(), moved(top, [0.0, -0.2, 0.0]), post].concat());
    Conform::to_model(model, FIT).unwrap().apply(&mut map, &flat(41, 41, 1.0)).unwrap();
    assert!((height(&map, 30.0, 21.0) - 5.75).abs() < 1e-4);
}

#[test]
fn a_footprint_of_many_triangles_edits_as_its_outline_does() {
    let sheet = moved(solids::height_field(161, &[0.0; 161 * 161]), [100.0, 0.0, 100.0]);
    let regions = [Region::footprint(sheet), Region::rect(DVec2::splat(20.0), DVec2::splat(160.0))];
    let [by_triangles, by_outline] = regions.map(|region| {
        let mut map = flat(200, 200, 1.0);
        edit::raise(&mut map, &Selection::new(region.unwrap(), 6.0).unwrap(), 2.0).unwrap();
        map.content_hash()
    });
    assert_eq!(by_triangles, by_outline);
}

#[test]
fn a_ribbon_s_uvs_count_widths_and_a_loop_has_no_gap() {
    let ribbon = Ribbon::along(&[DVec3::ZERO, DVec3::new(0.0, 6.0, 8.0)], 2.0, 0.5).unwrap();
    assert_eq!(ribbon.uvs, [(0.0, 0.0), (1.0, 0.0), (0.0, 2.5), (1.0, 2.5)].map(glam::Vec2::from));
    assert_eq!((ribbon.positions[1], ribbon.tangents[1]), (glam::Vec3::X, glam::Vec3::X));
    assert!(ribbon.normals[0].abs_diff_eq(glam::Vec3::new(0.0, 0.8, -0.6), 1e-6));
    let square = road(&[[0.0; 3], [9.0, 0.0, 0.0], [9.0, 0.0, 9.0], [0.0, 0.0, 9.0], [0.0; 3]], 2.0);
    assert_eq!(distance_to(&square, DVec2::new(-0.6, -0.7)), 0.0);
    let back = road(&[[0.0; 3], [9.0, 0.0, 0.0], [0.0; 3]], 2.0);
    assert_eq!(distance_to(&back, DVec2::new(9.9, 0.1)), 0.0);
}
