use std::collections::BTreeSet;

use glam::{DVec3, Vec3, Vec3Swizzles};
use highground_core::dress::{
    Dressing, Finish, Geometry, Kit, Pattern, Piece, Rock, Set, Shape, Solid, Style, Vertex,
};
use highground_core::grid::{Area, Local, Sample};
use highground_core::map::{Heights, Holes, Levels, Looks, Map};
use highground_core::query;
use highground_core::surface::Tile;
use proptest::prelude::*;

use crate::oracle::{self, Triangle};
use crate::random::{cases, drawn, flat, rugged};

pub fn dress(map: &Map, styles: &[Style]) -> Dressing {
    Dressing::build_over(None, map, map.layout().cells(), styles, |_, _| None)
}

pub fn triangles(dressing: &Dressing) -> Vec<Triangle> {
    oracle::triangles(&dressing.surfaces.values().flat_map(Geometry::faces).collect::<Vec<_>>())
}

pub fn plain_walls(map: &Map) -> Vec<Triangle> {
    oracle::surface(map).into_iter().filter(|&triangle| oracle::normal(triangle).y.abs() < 1e-4).collect()
}

/// Seen from above.
pub fn distance_to_wall(point: DVec3, walls: &[Triangle]) -> f64 {
    let distance = |&[a, b, c]: &Triangle| {
        let (from, to) = (a.xz(), if a.xz() == b.xz() { c.xz() } else { b.xz() });
        let along = ((point.xz() - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        point.xz().distance(from.lerp(to, along))
    };
    walls.iter().map(distance).fold(f64::INFINITY, f64::min)
}

pub fn styles() -> impl Strategy<Value = Style> {
    let share = || prop_oneof![Just(0.0f32), Just(1.0), 0.0f32..1.0];
    [share(), share(), share()].prop_map(|[relief, strata, rim]| Style {
        rock: Some(Rock { relief, strata, rim, uv_scale: 1.0 }),
        has_own_rim: rim > relief,
        ..Style::default()
    })
}

/// Whether some plain wall of the map can be seen bare from in front.
pub fn bare_wall(map: &Map, dressing: &Dressing) -> Option<DVec3> {
    let cell = f64::from(map.layout().cell_size());
    let mut cover = [triangles(dressing), oracle::surface(map)].concat();
    cover.retain(|&[a, b, c]| (b - a).cross(c - a) != DVec3::ZERO);
    plain_walls(map).into_iter().find_map(|triangle| {
        let [a, b, c] = triangle;
        [[0.33, 0.33], [0.05, 0.13], [0.83, 0.11], [0.07, 0.87]].into_iter().find_map(|[u, v]| {
            let (point, outward) = (a + (b - a) * u + (c - a) * v, oracle::normal(triangle));
            let eye = (outward + DVec3::Y * 0.4).normalize();
            let (distance, _) = oracle::raycast(&cover, point + eye * 0.6 * cell, -eye)?;
            let (from_above, _) =
                oracle::raycast(&cover, point + eye * 0.6 * cell + DVec3::Y * 50.0, DVec3::NEG_Y)?;
            let is_in_the_open = from_above > 50.0;
            (is_in_the_open && distance > 0.5999 * cell).then_some(point)
        })
    })
}

#[test]
fn there_are_14_standard_14_double_and_36_transitional_patterns() {
    let count = |set| Pattern::all().filter(|pattern| pattern.set() == set).count();
    assert_eq!([Set::Standard, Set::Double, Set::Transitional].map(count), [14, 14, 36]);
    assert_eq!(Kit::default().missing().count(), 17);
}

#[test]
fn a_name_holds_a_pattern_as_four_digits_on_their_own() {
    let read = |name| Pattern::in_name(name).map(|pattern| pattern.to_string());
    assert_eq!(read("rock2_2100.001"), Some("2100".into()));
    assert_eq!(["wall", "wall_11000", "1111", "2111", "3000"].map(read), [const { None }; 5]);
}

#[test]
fn rock_hides_the_plain_wall_of_every_pattern() {
    for (pattern, looks) in Pattern::all().flat_map(|pattern| [(pattern, 0), (pattern, 1)]) {
        let mut map = flat(4, 4, 2.0).with_square_looks(looks);
        map.update::<Heights>(map.layout().samples(), |at, _| ((at.x * 7 + at.z * 13) % 5) as f32 * 0.15);
        let (digits, corners) =
            (pattern.to_string().into_bytes(), Area::new(Sample::new(1, 1), Sample::new(3, 3)));
        map.update::<Levels>(corners, |at, _| (digits[[0, 1, 3, 2][corners.position_of(at)]] - b'0').into());
        assert_eq!(bare_wall(&map, &dress(&map, &[Style::default()])), None, "{pattern}, square {looks}");
        assert!(bare_wall(&map, &Dressing::default()).is_some());
    }
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn rock_stands_at_most_a_quarter_of_a_cell_off_the_plain_wall(map in rugged(), style in styles()) {
        let walls = plain_walls(&map);
        for point in triangles(&dress(&map, &[style])).into_iter().flatten() {
            let nearest = distance_to_wall(point, &walls);
            prop_assert!(nearest <= 0.25 * f64::from(map.layout().cell_size()), "{point} is {nearest} off");
        }
    }

    /// Any free edge of the rock must be buried, in the ground or in the plain wall.
    #[test]
    fn rock_on_single_steps_and_ramps_leaves_no_open_edge(mut map in rugged(), styles in [styles(), styles()]) {
        let samples = map.layout().samples();
        map.update::<Levels>(samples, |_, level| level.clamp(0, 1));
        map.update::<Heights>(samples, |_, height| height * 0.2);
        map.update::<Holes>(samples.cast(), |_, _| 0);
        map.update::<Looks>(samples, |at, _| (at.x > 3).into());
        // Where half levels stack two storeys, the upper one's foot is buried in the lower rock instead.
        let has_storeys = |cell| {
            let walls = Tile::read(&map, cell).0.terraces.into_iter().flat_map(|it| it.walls().collect::<Vec<_>>());
            let posts: Vec<_> = walls.flat_map(|wall| wall.ends).collect();
            posts.iter().any(|a| posts.iter().any(|b| a.place == b.place && a.foot != b.foot))
        };
        prop_assume!(!map.layout().cells().iter().any(has_storeys));
        let slack = 0.012 * f64::from(map.layout().cell_size());
        for [a, b] in oracle::open_edges(&triangles(&dress(&map, &styles))) {
            let point = a.midpoint(b);
            let around = Area::single(Sample::new(0, 0)).grown(1).iter().map(|way| Local(point.xz() + way.as_dvec2() * slack));
            let ground = around.filter_map(|at| query::height(&map, at)).fold(f64::MIN, f64::max);
            prop_assert!(ground + slack >= point.y, "{a} to {b} is open, over {ground}");
        }
    }
}

/// A piece for `1000` that is one triangle, with a vertex over its high corner.
fn marker(material: i64) -> Piece {
    let points = [Vec3::new(-2.0, 3.0, -2.0), Vec3::ZERO, Vec3::Y];
    let vertices = points.map(|position| Vertex { position, normal: Vec3::X, ..Vertex::default() }).into();
    let parts = vec![(Some(material), Geometry { vertices, indices: vec![0, 1, 2] })];
    Piece { size: Vec3::new(4.0, 3.0, 4.0), parts, solids: vec![Solid::Hull(points.into())] }
}

#[test]
fn a_kits_piece_is_turned_scaled_and_bent_and_missing_ones_are_rock() {
    let mut map = drawn(&["33333", "34333", "33344", "33344"]);
    map.update::<Heights>(map.layout().samples(), |at, _| at.x as f32 * 0.25);
    let mut style = Style::default();
    style.kit.add(Shape::in_name("1000").unwrap(), marker(7));
    let dressing = dress(&map, &[style]);
    let tips: Vec<_> =
        dressing.surfaces[&Finish::Own(7)].vertices.iter().step_by(3).map(|it| it.position).collect();
    let pillar = Vec3::new(1.0, 4.25, 1.0);
    assert_eq!(tips, [pillar, pillar, pillar, pillar, Vec3::new(3.0, 4.75, 2.0)]);
    assert_eq!(dressing.solids.iter().map(|solid| solid.points()[0]).collect::<Vec<_>>(), tips);
    assert!(dressing.surfaces[&Finish::Wall(0)].faces().all(|point| point.x >= 2.0));
}

#[test]
fn every_variation_of_a_piece_is_used() {
    let mut map = flat(12, 12, 1.0);
    map.update::<Levels>(map.layout().samples(), |at, _| (at.x % 3 == 1 && at.z % 3 == 1).into());
    let mut style = Style::default();
    (0..3).for_each(|material| style.kit.add(Shape::in_name("0010").unwrap(), marker(material)));
    let used: BTreeSet<_> = dress(&map, &[style]).surfaces.into_keys().collect();
    assert_eq!(used, [0, 1, 2].map(Finish::Own).into());
}
