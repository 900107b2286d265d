//! Each solid against a search along the vertical, or a closed form.

use super::*;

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
