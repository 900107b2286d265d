//! Each operation against a closed form, and each solid against a search along the vertical.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};
use highground_core::deform::{
    Deformation, Faceted, Fit, Form, Land, Operation, Path, Primitive, Settings, Solid, Traces,
};
use highground_core::edit::{self, Depth, Step};
use highground_core::grid::{Frame, Local, Sample, Texel};
use highground_core::map::{Heights, Levels, Map, Paint};
use highground_core::surface::Mesh;
use highground_core::{query, solids};
use proptest::prelude::*;

use crate::random::{block, cases, flat, layer, step};

fn settings() -> Settings {
    Settings {
        smooth_strength: 1.0,
        embrace_depth: 0.25,
        layer: layer(2),
        opacity: 1.0,
        ..Default::default()
    }
}

fn solid(form: Form) -> Solid {
    Solid::new(vec![(form, DAffine3::IDENTITY)]).unwrap()
}

fn ball(radius: f64) -> Solid {
    solid(Form::Primitive(Primitive::Sphere { radius }))
}

fn brick(x: f64, y: f64, z: f64) -> Solid {
    solid(Form::Primitive(Primitive::Box { size: DVec3::new(x, y, z) }))
}

fn faceted(triangles: Vec<[DVec3; 3]>) -> Form {
    Form::Faceted(Arc::new(Faceted::new(triangles).unwrap()))
}

fn at(x: f64, y: f64, z: f64) -> DAffine3 {
    DAffine3::from_translation(DVec3::new(x, y, z))
}

fn still(solid: Solid, pose: DAffine3, settings: Settings) -> Deformation {
    Deformation { solid, path: Path::still(pose).unwrap(), settings }
}

fn swept(solid: Solid, from: DAffine3, to: DAffine3) -> Deformation {
    Deformation { solid, path: Path::still(to).unwrap().coming_from(from, 100.0), settings: settings() }
}

fn land(map: &Map, frame: Frame) -> Land {
    Land { map: map.clone(), seen: map.clone(), frame, limit: None }
}

fn done(map: &Map, deformation: &Deformation, operation: Operation) -> Map {
    deformation.apply(operation, &[land(map, Frame::IDENTITY)]).unwrap().remove(0)
}

fn heights(map: &Map) -> impl Iterator<Item = (DVec2, f64)> {
    map.layout().samples().iter().map(|it| (map.layout().position(it).0, map.get::<Heights>(it).into()))
}

#[track_caller]
fn check(map: &Map, tolerance: f64, expected: impl Fn(DVec2) -> f64) {
    for (place, height) in heights(map) {
        assert!(
            (height - expected(place)).abs() <= tolerance,
            "{height} at {place}, not {}",
            expected(place)
        );
    }
}

fn filled(mut map: Map, height: impl Fn(DVec2) -> f64) -> Map {
    let layout = *map.layout();
    map.update::<Heights>(layout.samples(), |it, _| height(layout.position(it).0) as f32);
    map
}

fn hills(place: DVec2) -> f64 {
    (place.x * 0.4).sin() * (place.y * 0.3).cos() + 0.1 * (place.x * place.y).sin()
}

/// Under the triangles that are drawn.
fn volume(map: &Map) -> f64 {
    let faces = Mesh::build(map, map.layout().cells()).faces();
    let prism = |[a, b, c]: [DVec3; 3]| (b - a).xz().perp_dot((c - a).xz()).abs() * (a.y + b.y + c.y) / 6.0;
    faces.as_chunks().0.iter().map(|face| prism(face.map(|it| it.as_dvec3()))).sum()
}

/// How far a point is outside, by a measure that is convex.
fn excess(primitive: Primitive, point: DVec3) -> f64 {
    match primitive {
        Primitive::Box { size } => (point.abs() - size / 2.0).max_element(),
        Primitive::Sphere { radius } => point.length() - radius,
        Primitive::Capsule { radius, height } => {
            point.with_y((point.y.abs() - height / 2.0 + radius).max(0.0)).length() - radius
        }
        Primitive::Cylinder { radius, height } => {
            (point.xz().length() - radius).max(point.y.abs() - height / 2.0)
        }
    }
}

/// The least excess on the vertical through `place`, and the lowest height that is inside.
fn searched(primitive: Primitive, inverse: &DAffine3, place: DVec2) -> (f64, f64) {
    let excess = |y| excess(primitive, inverse.transform_point3(Local(place).at_height(y)));
    let (mut low, mut high) = (-50.0, 50.0);
    for _ in 0..50 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if excess(a) < excess(b) { high = b } else { low = a }
    }
    let (least, mut outside) = (excess(high), -50.0);
    for _ in 0..40 {
        let middle = f64::midpoint(outside, high);
        if excess(middle) < 0.0 { high = middle } else { outside = middle }
    }
    (least, high)
}

fn primitives() -> impl Strategy<Value = Primitive> {
    (0..4, 0.2..2.0, 0.2..3.0, 0.2..3.0).prop_map(|(kind, radius, a, b): (_, f64, _, _)| match kind {
        0 => Primitive::Box { size: DVec3::new(2.0 * radius, a, b) },
        1 => Primitive::Sphere { radius },
        2 => Primitive::Capsule { radius, height: 2.0 * radius + a },
        _ => Primitive::Cylinder { radius, height: a },
    })
}

/// Turned, scaled unevenly, sheared and at times mirrored, near the middle of a 12 m map.
fn poses() -> impl Strategy<Value = DAffine3> {
    let triple = |low: f64, high: f64| prop::array::uniform3(low..high).prop_map(DVec3::from_array);
    (triple(-2.0, 2.0), triple(-2.0, 2.0), triple(0.5, 1.6), triple(-1.0, 1.0), any::<bool>()).prop_map(
        |(before, after, scale, offset, is_mirrored)| {
            let [before, after] = [before, after].map(|it| DMat3::from_quat(DQuat::from_scaled_axis(it)));
            let basis = after * DMat3::from_diagonal(if is_mirrored { -scale } else { scale }) * before;
            DAffine3::from_mat3_translation(basis, offset + DVec3::new(6.0, 0.0, 6.0))
        },
    )
}

const HIGH: f64 = 30.0;

/// The solid's underside, dug out of high ground.
fn cast(deformation: &Deformation, side: i32, cell_size: f32) -> Map {
    done(&filled(flat(side, side, cell_size), |_| HIGH), deformation, Operation::Subtract)
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_primitive_is_exact_at_any_pose(primitive in primitives(), pose in poses()) {
        let deformation = still(solid(Form::Primitive(primitive)), pose, settings());
        let tops = done(&filled(flat(25, 25, 0.5), |_| -HIGH), &deformation, Operation::Add);
        let mirror = DAffine3::from_scale(DVec3::new(1.0, -1.0, 1.0));
        for (map, inverse, sign) in [(cast(&deformation, 25, 0.5), pose.inverse(), 1.0), (tops, pose.inverse() * mirror, -1.0)] {
            for (place, height) in heights(&map) {
                match searched(primitive, &inverse, place) {
                    (least, _) if least > 1e-3 => prop_assert_eq!(height * sign, HIGH),
                    (least, bottom) if least < -1e-3 => prop_assert!((height * sign - bottom).abs() < 1e-5),
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn a_column_takes_the_lowest_point_in_its_square(primitive in primitives(), pose in poses()) {
        let solid = solid(Form::Primitive(primitive));
        let coarse = cast(&still(solid.clone(), pose, Settings { height_fit: Fit::Column, ..settings() }), 13, 1.0);
        let fine = cast(&still(solid.clone(), pose, settings()), 12 * 32 + 1, 1.0 / 32.0);
        // Fine columns reach a little further than the square, and fine lines do not fill it.
        let wide = cast(&still(solid, pose, Settings { height_fit: Fit::Column, ..settings() }), 12 * 32 + 1, 1.0 / 32.0);
        for sample in coarse.layout().samples().grown(-1).iter() {
            let square = highground_core::grid::Area::single(Sample::new(sample.x * 32, sample.z * 32)).grown(16);
            let lowest = |map: &Map| map.read::<Heights>(square).values.into_iter().fold(f32::MAX, f32::min);
            let height = coarse.get::<Heights>(sample);
            prop_assert!(lowest(&wide) - 1e-4 <= height && height <= lowest(&fine) + 1e-4, "{sample:?}");
        }
    }

    #[test]
    fn a_hull_gives_what_its_box_does(pose in poses(), is_column in any::<bool>()) {
        let size = DVec3::new(3.0, 2.0, 4.0);
        let corners = solids::cuboid(size).into_flattened();
        let points = [corners.iter().map(|&it| it * 0.5).collect(), corners].concat();
        // On the raster's own points it is exact.
        let pose = DAffine3 { translation: (pose.translation * 8.0).round() / 8.0, ..pose };
        let settings = Settings { height_fit: if is_column { Fit::Column } else { Fit::Vertex }, ..settings() };
        let hull = solid(Form::Faceted(Arc::new(Faceted::hull_of(&points).unwrap())));
        let exact = |cell_size| cast(&still(brick(3.0, 2.0, 4.0), pose, settings), 25, cell_size);
        let (exact, rasterised) = (exact(0.5), cast(&still(hull, pose, settings), 25, 0.5));
        let pairs = || heights(&exact).zip(heights(&rasterised)).map(|((_, a), (_, b))| (a, b));
        let (taken, off) = (pairs().filter(|&(a, _)| a < HIGH).count(), pairs().filter(|(a, b)| (a - b).abs() > 0.01));
        if is_column {
            // Its squares reach up to an eighth of a cell further.
            prop_assert!(pairs().all(|(exact, rasterised)| rasterised <= exact + 1e-4));
            prop_assert!(pairs().filter(|&(_, b)| b < HIGH).count() * 10 <= taken * 13);
        } else {
            prop_assert!(taken > 5 && off.count() <= 1);
        }
    }

    #[test]
    fn displacing_keeps_the_volume(primitive in primitives(), pose in poses(), shift in -7.0..3.0, rim_width in 0.0..3.0) {
        let before = filled(flat(41, 41, 0.5), hills);
        let pose = at(shift, -0.5, 0.0) * pose;
        let deformation = still(solid(Form::Primitive(primitive)), pose, Settings { rim_width, ..settings() });
        let (dug, displaced) = (done(&before, &deformation, Operation::Subtract), done(&before, &deformation, Operation::Displace));
        let removed = volume(&before) - volume(&dug);
        prop_assert!((volume(&displaced) - volume(&before)).abs() <= 1e-3 * removed + 1e-5);
        // The pit is the same, and the rim stays out of the solid.
        prop_assert_eq!(done(&displaced, &deformation, Operation::Subtract).content_hash(), displaced.content_hash());
        prop_assert!(heights(&displaced).zip(heights(&dug)).all(|((_, a), (_, b))| a >= b));
    }
}

#[test]
fn a_ball_digs_a_bowl_and_raises_a_dome() {
    let (map, deformation) = (flat(41, 41, 0.5), still(ball(4.0), at(10.2, 1.0, 9.9), settings()));
    let half = |place: DVec2| {
        Some((16.0 - place.distance_squared(DVec2::new(10.2, 9.9))).sqrt()).filter(|it| !it.is_nan())
    };
    check(&done(&map, &deformation, Operation::Subtract), 1e-6, |it| {
        half(it).map_or(0.0, |half| (1.0 - half).min(0.0))
    });
    check(&done(&map, &deformation, Operation::Add), 1e-6, |it| half(it).map_or(0.0, |half| 1.0 + half));
}

#[test]
fn a_box_takes_the_samples_on_its_edges_even_after_a_quarter_turn() {
    let turn = DAffine3::from_mat3(glam::Mat3::from_rotation_y(std::f32::consts::FRAC_PI_2).as_dmat3());
    for solid in [brick(4.0, 2.0, 2.0), solid(faceted(solids::cuboid(DVec3::new(4.0, 2.0, 2.0))))] {
        let raised =
            done(&flat(17, 17, 1.0), &still(solid, at(8.0, 0.0, 8.0) * turn, settings()), Operation::Add);
        check(&raised, 1e-6, |it| ((it - 8.0).abs().cmple(DVec2::new(1.0, 2.0)).all() as u8).into());
    }
}

#[test]
fn a_mesh_is_rasterised_again_only_when_turned_or_scaled() {
    let mesh = Arc::new(Faceted::new(solids::capsule(3.0, 0.0)).unwrap());
    let dig = |pose| {
        done(
            &flat(41, 41, 0.5),
            &still(solid(Form::Faceted(mesh.clone())), pose, settings()),
            Operation::Subtract,
        )
    };
    for x in [5.0, 7.03, 11.41] {
        let bowl = dig(at(x, 0.0, 10.17));
        let inner = heights(&bowl).filter(|(place, _)| place.distance(DVec2::new(x, 10.17)) < 2.7);
        inner.for_each(|(it, height)| {
            assert!((height + (9.0 - it.distance_squared(DVec2::new(x, 10.17))).sqrt()).abs() < 0.02)
        });
    }
    assert_eq!(mesh.rasterisations(), 1);
    dig(at(9.0, 0.0, 9.0) * DAffine3::from_rotation_x(0.3));
    dig(at(9.0, 0.0, 9.0) * DAffine3::from_scale(DVec3::splat(2.0)));
    assert_eq!(mesh.rasterisations(), 3);
}

#[test]
fn a_concave_mesh_leaves_its_gap_and_a_flat_hull_is_a_plate() {
    let leg = |x: f64| {
        solids::cuboid(DVec3::splat(2.0)).into_iter().map(move |it| it.map(|point| point + DVec3::X * x))
    };
    let legs = still(solid(faceted(leg(-3.0).chain(leg(3.0)).collect())), at(8.0, 0.0, 8.0), settings());
    let is_under = |it: DVec2| ((it.x - 8.0).abs() - 3.0).abs() <= 1.0 && (it.y - 8.0).abs() <= 1.0;
    check(
        &done(&flat(17, 17, 1.0), &legs, Operation::Subtract),
        1e-6,
        |it| if is_under(it) { -1.0 } else { 0.0 },
    );

    let points =
        [(-2.0, -2.0), (0.0, 0.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)].map(|(x, z)| DVec3::new(x, 0.0, z));
    let plate = still(
        solid(Form::Faceted(Arc::new(Faceted::hull_of(&points).unwrap()))),
        at(8.0, 3.0, 8.0),
        settings(),
    );
    let expected = |it: DVec2| if (it - 8.0).abs().max_element() <= 2.0 { 3.0 } else { 0.0 };
    check(&done(&flat(17, 17, 1.0), &plate, Operation::Add), 1e-6, expected);
}

#[test]
fn flattening_aims_between_the_bottom_and_the_top() {
    let map = filled(flat(21, 21, 1.0), hills);
    for (flatten_to, level) in [(0.0, -2.0), (0.25, -0.5), (1.0, 4.0)] {
        let settings = Settings { flatten_to, padding: 2.0, ..settings() };
        let flattened =
            |settings| done(&map, &still(ball(3.0), at(10.0, 1.0, 10.0), settings), Operation::Flatten);
        check(&flattened(settings), 1e-6, |it| if (it - 10.0).length() <= 3.0 { level } else { hills(it) });
        let whole = flattened(Settings { flattens_area: true, ..settings });
        check(&whole, 1e-6, |it| if (it - 10.0).abs().max_element() <= 5.0 { level } else { hills(it) });
    }
}

#[test]
fn smoothing_averages_nine_samples_over_the_padded_area() {
    let map = filled(flat(21, 21, 1.0), |it| it.x * it.x / 10.0);
    let deformation =
        still(ball(2.0), at(10.0, 50.0, 10.0), Settings { padding: 1.0, smooth_strength: 0.5, ..settings() });
    let gain = |it: DVec2| if (it - 10.0).abs().max_element() <= 3.0 { 0.5 * 2.0 / 30.0 } else { 0.0 };
    check(&done(&map, &deformation, Operation::Smooth), 1e-5, |it| it.x * it.x / 10.0 + gain(it));
}

#[test]
fn embracing_meets_the_bottom_and_holds_the_sides() {
    let deformation =
        still(brick(4.0, 4.0, 4.0), at(15.0, 5.0, 15.0), Settings { rim_width: 4.0, ..settings() });
    check(&done(&flat(31, 31, 1.0), &deformation, Operation::Embrace), 1e-6, |it| {
        match ((it - 15.0).abs() - 2.0).max(DVec2::ZERO).length() {
            0.0 => 3.0,
            away => {
                Some(((away - 1.0) / 4.0).min(1.0)).map_or(0.0, |t| 4.0 * (1.0 - t * t * (3.0 - 2.0 * t)))
            }
        }
    });
    let high = filled(flat(31, 31, 1.0), |_| 9.0);
    assert!(done(&high, &deformation, Operation::Embrace).is_same(&high));
}

#[test]
fn a_rim_holds_the_volume_of_half_a_ball_even_under_an_overhang() {
    let map = flat(161, 161, 0.25);
    let heaped = |map: &Map| heights(map).map(|(_, height)| height.max(0.0) / 16.0).sum::<f64>();
    let crater = done(&map, &still(ball(4.0), at(20.0, 0.0, 20.0), settings()), Operation::Displace);
    assert!((heaped(&crater) / (2.0 / 3.0 * PI * 64.0) - 1.0).abs() < 0.01);
    assert!(heights(&crater).all(|(it, height)| height == 0.0 || (it - 20.0).abs().max_element() <= 13.0));

    // A shallow cap, whose narrow rim has no room beside the pit.
    let dent = done(
        &map,
        &still(ball(12.0), at(20.0, 11.0, 20.0), Settings { rim_width: 0.5, ..settings() }),
        Operation::Displace,
    );
    assert!((heaped(&dent) / (PI * (36.0 - 1.0) / 3.0) - 1.0).abs() < 0.01);
}

#[test]
fn shelling_one_field_builds_no_towers() {
    for rim_width in [0.0, 2.0] {
        let mut map = flat(129, 129, 0.5);
        for shell in 0..60 {
            let place =
                Local::new(25.0 + f64::from(shell * 37 % 29) / 2.0, 28.0 + f64::from(shell * 11 % 17) / 2.0);
            let pose = at(place.0.x, query::height(&map, place).unwrap() + 1.0, place.0.y);
            map = done(
                &map,
                &still(ball(3.0), pose, Settings { rim_width, ..settings() }),
                Operation::Displace,
            );
        }
        assert!(map.height_range().high < 5.0, "{:?}", map.height_range());
        assert!(volume(&map).abs() < 0.01);
    }
}

#[test]
fn a_limit_keeps_repeated_digging_shallow_on_both_of_two_terrains() {
    let first = filled(flat(21, 21, 1.0), |it| it.y / 10.0);
    let mut lands = [0.0, 20.0].map(|x| Land {
        limit: Some((Arc::new(first.clone()), 0.25)),
        ..land(&first, Frame::new(DVec3::X * x, DVec3::X))
    });
    for operation in [Operation::Displace, Operation::Subtract] {
        let maps =
            still(brick(6.0, 9.0, 6.0), at(19.0, 0.0, 10.0), settings()).apply(operation, &lands).unwrap();
        lands.iter_mut().zip(maps).for_each(|(land, map)| (land.map, land.seen) = (map.clone(), map));
        assert_eq!(query::height(&lands[0].map, Local::new(18.0, 10.0)), Some(0.75));
        assert_eq!(query::height(&lands[1].map, Local::new(1.0, 10.0)), Some(0.75));
        assert!((volume(&lands[0].map) + volume(&lands[1].map) - 2.0 * volume(&first)).abs() < 1e-3);
    }
}

#[test]
fn paint_has_its_own_fit_padding_and_resolution() {
    let map = Map::new(flat(17, 17, 1.0).layout().with_paint_resolution(4).unwrap());
    let weights = |y, settings| {
        let painted = done(&map, &still(brick(2.1, 1.0, 2.1), at(8.0, y, 8.0), settings), Operation::Paint);
        (32..48)
            .map(|x| (painted.get::<Paint>(Texel::new(x, 32)).weight(layer(2)) * 255.0).round())
            .take_while(|&it| it > 0.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(weights(0.0, Settings { opacity: 0.4, ..settings() }), [102.0; 5]);
    assert_eq!(
        weights(0.0, Settings { paint_padding: 0.5, height_fit: Fit::Column, ..settings() }),
        [255.0; 7]
    );
    assert_eq!(weights(0.0, Settings { paint_falloff: 1.0, ..settings() })[4..], [255.0, 215.0, 128.0, 40.0]);
    assert_eq!(weights(0.54, Settings { paint_needs_contact: true, ..settings() }).len(), 5);
    assert_eq!(weights(0.56, Settings { paint_needs_contact: true, ..settings() }).len(), 0);

    let thin = |paint_fit| {
        done(
            &map,
            &still(brick(0.1, 1.0, 0.1), at(8.1, 0.0, 8.1), Settings { paint_fit, ..settings() }),
            Operation::Paint,
        )
    };
    assert!(thin(Fit::Vertex).is_same(&map));
    let painted =
        map.layout().texels().iter().filter(|&it| thin(Fit::Column).get::<Paint>(it).weight(layer(2)) == 1.0);
    assert_eq!(
        painted.collect::<Vec<_>>(),
        [(32, 32), (33, 32), (32, 33), (33, 33)].map(|(x, z)| Texel::new(x, z))
    );
}

#[test]
fn a_swept_ball_digs_a_capsule() {
    let (from, to) = (DVec2::new(4.3, 5.1), DVec2::new(15.2, 13.7));
    let trench = done(
        &flat(41, 41, 0.5),
        &swept(ball(2.0), at(from.x, 1.0, from.y), at(to.x, 1.0, to.y)),
        Operation::Subtract,
    );
    check(&trench, 1e-3, |it| {
        let nearest = from.lerp(to, ((it - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0));
        (1.0 - (4.0 - it.distance_squared(nearest)).max(0.0).sqrt()).min(0.0)
    });
}

#[test]
fn a_thin_blade_misses_nothing_as_it_moves_or_turns() {
    for blade in [brick(0.01, 2.0, 8.2), solid(faceted(solids::cuboid(DVec3::new(0.01, 2.0, 8.2))))] {
        let furrow = done(
            &flat(21, 21, 1.0),
            &swept(blade.clone(), at(2.4, 0.0, 10.0), at(17.7, 0.0, 10.0)),
            Operation::Subtract,
        );
        check(&furrow, 1e-6, |it| {
            if (3.0..=17.0).contains(&it.x) && (it.y - 10.0).abs() <= 4.0 { -1.0 } else { 0.0 }
        });

        let turned = |angle| at(10.0, 0.0, 10.0) * DAffine3::from_rotation_y(angle);
        let fan = done(&flat(21, 21, 1.0), &swept(blade, turned(0.0), turned(PI / 2.0)), Operation::Subtract);
        for (place, height) in heights(&fan)
            .map(|(place, height)| (place - 10.0, height))
            .filter(|(it, _)| (it.length() - 4.15).abs() > 0.1)
        {
            assert_eq!(height < 0.0, place.length() < 4.1 && place.x * place.y >= 0.0, "{place}");
        }
    }
}

#[test]
fn two_terrains_get_what_one_would() {
    let whole = filled(flat(41, 21, 1.0), hills);
    // The second stands higher and is turned round.
    let turned = Frame::new(DVec3::new(40.0, 2.0, 20.0), DVec3::NEG_X);
    let second = filled(flat(21, 21, 1.0), |it| hills(DVec2::new(40.0, 20.0) - it) - 2.0);
    let lands = [land(&filled(flat(21, 21, 1.0), hills), Frame::IDENTITY), land(&second, turned)];
    let settings = Settings { padding: 2.0, paint_padding: 2.0, ..settings() };
    for (x, y) in [(19.3, 0.5), (23.6, 2.5)] {
        let deformation = still(ball(3.0), at(x, y, 10.2), settings);
        for operation in Operation::ALL {
            let expected = done(&whole, &deformation, operation);
            for (map, land) in deformation.apply(operation, &lands).unwrap().iter().zip(&lands) {
                for sample in map.layout().samples().iter() {
                    let global = land.frame.to_global(
                        map.layout().position(sample).at_height(map.get::<Heights>(sample).into()),
                    );
                    let same: Sample = expected.layout().nearest(Local::under(global));
                    assert!(
                        (global.y - f64::from(expected.get::<Heights>(same))).abs() < 1e-5,
                        "{operation:?} at {same:?}"
                    );
                    assert_eq!(map.get::<Paint>(sample.cast()), expected.get::<Paint>(same.cast()));
                }
            }
        }
    }
}

#[test]
fn levels_stay_and_lakes_keep_their_shores() {
    let mut map = flat(33, 33, 1.0);
    step(&mut map, &block((16, 0), (32, 12)), Step::Up).unwrap();
    let flattened =
        done(&map, &still(brick(8.0, 2.0, 8.0), at(16.0, 4.0, 6.0), settings()), Operation::Flatten);
    assert_eq!([13.0, 19.0].map(|x| query::height(&flattened, Local::new(x, 6.0))), [Some(3.0); 2]);
    assert_eq!(flattened.read::<Levels>(map.layout().samples()), map.read::<Levels>(map.layout().samples()));

    let lake = edit::lake_at(&map, Local::new(7.0, 24.0));
    edit::add_water(&mut map, &block((4, 20), (10, 28)), lake, Depth::Shallow).unwrap();
    let crater = still(ball(3.0), at(12.0, 0.0, 24.0), settings());
    let (dug, water) = (
        done(&map, &crater, Operation::Displace),
        query::water::height_and_depth(&map, Local::new(7.0, 24.0)),
    );
    assert!(query::height(&dug, Local::new(11.0, 24.0)).unwrap() >= water.unwrap().0);
    assert_eq!(query::height(&dug, Local::new(12.0, 24.0)), Some(-3.0));
    assert!((volume(&dug) - volume(&map)).abs() < 0.05);
}

#[test]
fn traces_put_back_their_own_ground_in_any_order() {
    let original = Arc::new(filled(flat(100, 40, 1.0), hills));
    for order in [[0, 1], [1, 0]] {
        let (mut map, mut traces) = (Map::clone(&original), [(); 2].map(|()| Traces::new(original.clone())));
        for (turn, operation) in Operation::ALL.into_iter().enumerate() {
            let after =
                done(&map, &still(ball(4.0), at(50.0 + 4.0 * turn as f64, 0.0, 20.0), settings()), operation);
            traces[turn % 2].note(&map, &after);
            map = after;
        }
        let mut expected = Map::clone(&original);
        [&mut map, &mut expected]
            .into_iter()
            .for_each(|map| edit::raise(map, &block((0, 0), (9, 9)), 1.0).unwrap());
        traces[order[0]].restore(&mut map);
        assert_ne!(map.content_hash(), expected.content_hash());
        traces[order[1]].restore(&mut map);
        assert_eq!(map.content_hash(), expected.content_hash());
    }
}

#[test]
fn bad_poses_and_huge_work_are_refused() {
    let refusal = |pose| Path::still(pose).unwrap_err().to_string();
    assert!(refusal(DAffine3::from_scale(DVec3::new(1.0, 0.0, 1.0))).starts_with("the scale is [1, 0, 1]"));
    assert!(refusal(at(f64::NAN, 0.0, 0.0)).starts_with("the position"));
    assert!(
        Solid::new(vec![(Form::Primitive(Primitive::Sphere { radius: 0.0 }), DAffine3::IDENTITY)]).is_err()
    );
    assert!(Faceted::hull_of(&[DVec3::ZERO, DVec3::X, DVec3::X * 2.0]).is_err());

    let huge = still(ball(5000.0), at(5000.0, 0.0, 5000.0), settings());
    let error = huge.apply(Operation::Add, &[land(&flat(16385, 16385, 1.0), Frame::IDENTITY)]).unwrap_err();
    assert!(error.to_string().contains("at most 4198401"), "{error}");
    assert!(
        done(&flat(9, 9, 1.0), &still(ball(5000.0), at(0.0, 0.0, 0.0), settings()), Operation::Add)
            .height_range()
            .low
            > 4999.0
    );
    for operation in Operation::ALL {
        let map = flat(9, 9, 1.0);
        assert!(done(&map, &still(ball(1.0), at(9e6, 0.0, -9e6), settings()), operation).is_same(&map));
    }
}
