//! Each operation against a closed form.

use super::*;

proptest! {
    #![proptest_config(cases(40))]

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
