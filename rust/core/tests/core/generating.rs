use glam::{DVec2, DVec3, IVec2};
use highground_core::Error;
use highground_core::brush::{Dab, DabMode};
use highground_core::edit;
use highground_core::generate::{
    self, Band, Blend, Fractal, FractalSettings, HeightImage, HeightStamp, PaintRules,
};
use highground_core::grid::{Frame, Local, Sample, Texel};
use highground_core::map::{Heights, Layout, Levels, Map, Paint};
use highground_core::progress::Progress;
use highground_core::query;

use crate::random::{circle, drawn, flat, layer};

const OFF: Band = Band { layer: None, from: 0.0, to: 0.0 };

fn smoothstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    3.0 * t * t - 2.0 * t * t * t
}

fn land(side: i32, cell_size: f32, height: impl Fn(DVec2) -> f64) -> Map {
    let layout = Layout::new(IVec2::splat(side), cell_size).unwrap().with_paint_resolution(2).unwrap();
    generate::from_function(layout, |at| Ok(height(at))).unwrap()
}

/// With a plateau two levels high east of x = 12.
fn stepped(height: impl Fn(DVec2) -> f64) -> Map {
    let mut map = land(25, 1.0, height);
    map.update::<Levels>(map.layout().samples(), |at, _| if at.x > 12 { 2 } else { 0 });
    map
}

#[track_caller]
fn assert_ground(map: &Map, expected: impl Fn(DVec2) -> f64) {
    for at in map.layout().samples().iter().map(|sample| map.layout().position(sample)) {
        let (height, expected) = (query::height(map, at).unwrap(), expected(at.0));
        assert!((height - expected).abs() < 1e-4, "{height} at {at:?} is not {expected}");
    }
}

/// Each coat is rounded to a 255th.
#[track_caller]
fn assert_paint(map: &Map, index: i64, expected: impl Fn(DVec2) -> f64) {
    for texel in map.layout().texels().iter() {
        let weight = f64::from(map.get::<Paint>(texel).weight(layer(index)));
        let expected = expected(map.layout().position(texel).0);
        assert!((weight - expected).abs() < 0.008, "{weight} at {texel:?} is not {expected}");
    }
}

const DAB_CENTRE: DVec2 = DVec2::new(11.3, 12.0);

fn dabbed(start: &Map, mode: DabMode, amount: f64) -> Map {
    let mut map = start.clone();
    Dab { at: Local(DAB_CENTRE), radius: 8.0, mode, amount, hardness: 0.25 }.apply(&mut map, start).unwrap();
    map
}

fn profile(at: DVec2) -> f64 {
    1.0 - smoothstep((at.distance(DAB_CENTRE) - 2.0) / 6.0)
}

#[test]
fn a_dab_moves_the_ground_by_its_amount_times_the_profile() {
    assert_ground(&dabbed(&flat(50, 50, 0.5), DabMode::Raise, 7.0), |at| 7.0 * profile(at));
    assert_ground(&dabbed(&flat(50, 50, 0.5), DabMode::Lower, 7.0), |at| -7.0 * profile(at));
}

#[test]
fn a_flattening_dab_goes_no_further_than_its_amount_and_counts_levels() {
    let start = stepped(|at| at.x / 2.0);
    let ground = |at: DVec2| at.x / 2.0 + if at.x > 12.5 { 2.0 } else { 0.0 };
    for (target, goal, amount) in [(None, 5.65, f64::INFINITY), (Some(7.0), 7.0, 1.5)] {
        assert_ground(&dabbed(&start, DabMode::Flatten(target), amount), |at| {
            ground(at) + (goal - ground(at)).clamp(-amount, amount) * profile(at)
        });
    }
}

#[test]
fn a_smoothing_dab_spreads_a_spike() {
    let spike = DVec2::new(11.0, 12.0);
    let start = land(25, 1.0, |at| if at == spike { 9.0 } else { 0.0 });
    let is_near = |at: DVec2| f64::from((at - spike).abs().max_element() <= 1.0);
    assert_ground(&dabbed(&start, DabMode::Smooth, f64::INFINITY), is_near);
    assert_ground(
        &dabbed(&start, DabMode::Smooth, 0.5),
        |at| if at == spike { 8.5 } else { is_near(at) / 2.0 },
    );
}

fn image(size: i32, pixel: impl Fn(f32, f32) -> [f32; 2]) -> HeightImage {
    let pixels = (0..size * size).map(|at| pixel((at % size) as f32, (at / size) as f32));
    HeightImage::new(IVec2::splat(size), pixels).unwrap()
}

const STAMP: HeightStamp = HeightStamp {
    centre: DVec3::new(12.0, 1.0, 12.0),
    size: DVec2::new(16.0, 8.0),
    turn: 0.0,
    height_scale: 2.0,
    blend: Blend::Add,
    edge_fade: 0.0,
};

fn stamped(start: &Map, frame: &Frame, stamp: HeightStamp, image: &HeightImage) -> Map {
    let mut map = start.clone();
    stamp.press(&mut map, start, frame, image).unwrap();
    map
}

#[test]
fn a_turned_stamp_on_a_turned_map_is_bilinear_and_fades_in() {
    let frame = Frame::new(DVec3::new(40.0, 3.0, -9.0), DVec3::new(0.6, 0.0, 0.8));
    let centre = frame.to_global(DVec3::new(12.0, 0.0, 11.0));
    let stamp = HeightStamp { centre, turn: 0.5, edge_fade: 3.0, ..STAMP };
    let map = stamped(&flat(50, 50, 0.5), &frame, stamp, &image(3, |x, y| [x * y + x, 1.0]));
    assert_ground(&map, |at| {
        let own = glam::DQuat::from_rotation_y(-0.5) * (frame.to_global(Local(at).at_height(0.0)) - centre);
        let (x, y) = (own.x / 8.0 + 1.0, own.z / 4.0 + 1.0);
        2.0 * (x * y + x) * smoothstep((8.0 - own.x.abs()) / 3.0) * smoothstep((4.0 - own.z.abs()) / 3.0)
    });
}

#[test]
fn blends_aim_at_global_heights_with_levels_counted() {
    let (start, frame) = (stepped(|_| 0.0), Frame::IDENTITY.at_height(-0.5));
    for blend in [Blend::Add, Blend::Replace, Blend::Highest, Blend::Lowest] {
        let map =
            stamped(&start, &frame, HeightStamp { blend, ..STAMP }, &image(2, |_, y| [2.0 * y - 1.0, 1.0]));
        assert_ground(&map, |at| {
            let (old, lift) = (if at.x > 12.5 { 2.0 } else { 0.0 }, (at.y - 12.0) / 2.0);
            match blend {
                _ if (at.x - 12.0).abs() > 8.0 || (at.y - 12.0).abs() > 4.0 => old,
                Blend::Add => old + lift,
                Blend::Replace => 1.5 + lift,
                Blend::Highest => old.max(1.5 + lift),
                Blend::Lowest => old.min(1.5 + lift),
            }
        });
    }
}

#[test]
fn what_a_stamp_masks_out_does_not_bleed_in() {
    let masked = image(2, |x, y| if x == 0.0 { [3.0, 1.0] } else { [[99.0, f32::NAN][y as usize], 0.0] });
    let stamp = HeightStamp { size: DVec2::splat(24.0), blend: Blend::Replace, ..STAMP };
    assert_ground(&stamped(&flat(25, 25, 1.0), &Frame::IDENTITY, stamp, &masked), |at| {
        7.0 * (1.0 - at.x / 24.0)
    });
}

#[test]
fn a_function_is_asked_row_by_row_until_it_fails() {
    let (layout, mut asked) = (Layout::new(IVec2::new(70, 130), 0.5).unwrap(), 0.0);
    let count = |_| {
        asked += 1.0;
        Ok(asked)
    };
    assert_ground(&generate::from_function(layout, count).unwrap(), |at| 1.0 + 2.0 * at.x + 140.0 * at.y);
    let mut last = DVec2::ZERO;
    let failing = |at: DVec2| {
        last = at;
        Ok((3.0 - at.x).sqrt())
    };
    assert!(generate::from_function(layout, failing).is_err());
    assert_eq!(last, DVec2::new(3.5, 0.0));
}

fn noisy(settings: FractalSettings) -> Map {
    let layout = Layout::new(IVec2::new(150, 70), 2.0).unwrap();
    generate::fractal_map(layout, layout.samples(), &Fractal::new(settings).unwrap(), Progress::UNHEARD)
        .unwrap()
}

#[test]
fn noise_is_frozen() {
    let settings = FractalSettings { seed: 7, offset: DVec2::splat(-99.0), ..Default::default() };
    let hashes =
        [false, true].map(|is_ridged| noisy(FractalSettings { is_ridged, ..settings }).content_hash());
    assert_eq!(hashes, [13767243801434840479, 1566188485275279078]);
}

#[test]
fn noise_follows_its_settings() {
    let usual = FractalSettings { feature_size: 40.0, ..Default::default() };
    let fractal = Fractal::new(usual).unwrap();
    assert_ground(&noisy(usual), |at| fractal.height(at));
    let offset = DVec2::new(-300.0, 8.0);
    assert_ground(&noisy(FractalSettings { height: -5.0, feature_size: 80.0, offset, ..usual }), |at| {
        fractal.height((at + offset) / 2.0) / -4.0
    });
    let hash = |settings| noisy(settings).content_hash();
    assert_eq!(
        hash(FractalSettings { roughness: 0.0, ..usual }),
        hash(FractalSettings { octaves: 1, ..usual })
    );
    assert_ne!(hash(FractalSettings { seed: 1, ..usual }), hash(usual));
}

#[test]
fn noise_fills_its_height_with_hills_as_far_apart_as_asked() {
    for is_ridged in [false, true] {
        let settings = FractalSettings { octaves: 1, feature_size: 50.0, is_ridged, ..Default::default() };
        let fractal = Fractal::new(settings).unwrap();
        let line: Vec<f64> =
            (-10_000..10_000).map(|x| fractal.height(DVec2::new(1.0, 0.1) * f64::from(x))).collect();
        let furthest = line.iter().fold(0.0, |furthest, height| height.abs().max(furthest));
        assert!((17.0..=20.0).contains(&furthest), "{furthest}");
        assert!(line.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 7.0), "it has a step");
        let hills = line.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((280..520).contains(&hills), "{hills} hills in 400 times their size");
    }
}

#[test]
fn added_noise_fades_as_any_edit_does() {
    let fractal = Fractal::new(FractalSettings::default()).unwrap();
    let (start, selection) = (land(100, 1.0, |at| at.x), circle(60.0, 60.0, 10.0, 20.0));
    let (mut on_workers, mut here) = (start.clone(), start.clone());
    generate::add_fractal(&mut on_workers, &selection, &fractal).unwrap();
    generate::add_heights(&mut here, &selection, |at| fractal.height(at)).unwrap();
    let weight = |at: DVec2| 1.0 - smoothstep((at.distance(DVec2::splat(60.0)) - 10.0) / 20.0);
    for map in [&on_workers, &here] {
        assert_ground(map, |at| at.x + fractal.height(at) * weight(at));
    }
    let before = here.clone();
    assert!(generate::add_heights(&mut here, &selection, |at| (70.0 - at.x).sqrt()).is_err());
    assert!(here.is_same(&before));
}

fn painted(start: &Map, frame: &Frame, rules: PaintRules) -> Map {
    let mut map = start.clone();
    generate::paint_auto(&mut map, start, frame, None, &rules).unwrap();
    map
}

fn band(index: i64, from: f64, to: f64) -> Band {
    Band { layer: Some(layer(index)), from, to }
}

#[test]
fn rules_lie_over_each_other_at_global_heights() {
    // A slope of 36.87 degrees, across several pages.
    let start = land(140, 0.5, |at| 0.45 * at.x + 0.6 * at.y);
    let rules = PaintRules {
        base: Some(layer(1)),
        low: band(3, 130.0, 110.0),
        height: band(4, 150.0, 125.0),
        slope: band(2, 30.0, 50.0),
        ..Default::default()
    };
    let map = painted(&start, &Frame::IDENTITY.at_height(100.0), rules);
    let height = |at: DVec2| 100.0 + 0.45 * at.x + 0.6 * at.y;
    let rock = smoothstep((0.75f64.atan().to_degrees() - 30.0) / 20.0);
    let snow = |at| smoothstep((height(at) - 125.0) / 25.0);
    let sand = |at| smoothstep((130.0 - height(at)) / 20.0);
    assert_paint(&map, 2, |_| rock);
    assert_paint(&map, 4, |at| snow(at) * (1.0 - rock));
    assert_paint(&map, 3, |at| sand(at) * (1.0 - snow(at)) * (1.0 - rock));
    assert_paint(&map, 1, |at| (1.0 - sand(at)) * (1.0 - snow(at)) * (1.0 - rock));
    assert!(painted(&map, &Frame::IDENTITY.at_height(100.0), rules).is_same(&map));
}

#[test]
fn a_wall_is_no_slope_but_a_ramp_is() {
    let rules = PaintRules { slope: band(2, 1.0, 2.0), height: band(4, 1.0, 1.0), ..Default::default() };
    let map = painted(&stepped(|_| 0.0), &Frame::IDENTITY, rules);
    assert_paint(&map, 2, |_| 0.0);
    assert_paint(&map, 4, |at| f64::from(at.x >= 12.5));

    let ramp = painted(&drawn(&["000aab11"; 4]), &Frame::IDENTITY, rules);
    let rock = [1, 4, 7].map(|x| ramp.get::<Paint>(Texel::new(x, 1)).weight(layer(2)));
    assert_eq!(rock, [0.0, 1.0, 0.0]);
}

#[test]
fn an_overlay_counts_for_height_but_not_for_slope() {
    let (mut map, seen) = (land(9, 1.0, |_| 0.0), land(9, 1.0, |at| 4.0 * at.x));
    let rules = PaintRules { height: band(4, 15.0, 15.0), ..Default::default() };
    generate::paint_auto(&mut map, &seen, &Frame::IDENTITY, None, &rules).unwrap();
    assert_paint(&map, 4, |at| f64::from(at.x >= 4.0));
}

#[test]
fn a_region_mixes_with_the_paint_round_it_and_no_base_keeps_it() {
    let mut start = land(25, 1.0, |at| at.x);
    edit::paint(&mut start, &circle(0.0, 0.0, 99.0, 0.0), Some(layer(5)), 1.0).unwrap();
    let high = |at: DVec2| smoothstep((at.x - 8.0) / 8.0);
    for base in [None, Some(layer(1))] {
        let (mut map, rules) = (
            start.clone(),
            PaintRules { base, slope: OFF, height: band(4, 8.0, 16.0), ..Default::default() },
        );
        generate::paint_auto(&mut map, &start, &Frame::IDENTITY, Some(&circle(11.3, 12.0, 2.0, 6.0)), &rules)
            .unwrap();
        assert_paint(&map, 4, |at| high(at) * profile(at));
        assert_paint(&map, 5, |at| 1.0 - profile(at) * if base.is_some() { 1.0 } else { high(at) });
    }
}

#[test]
fn a_noisy_border_wanders_within_its_band() {
    let rules =
        PaintRules { slope: OFF, height: band(4, 20.0, 40.0), border_noise: 1.0, ..Default::default() };
    let map = painted(&land(61, 1.0, |at| at.x), &Frame::IDENTITY, rules);
    let column = |x: i32| {
        let weights = (0..121).map(|z| map.get::<Paint>(Texel::new(2 * x, z)).weight(layer(4)));
        weights.fold((1.0, 0.0), |(low, high), weight| (weight.min(low), weight.max(high)))
    };
    assert_eq!([20, 30, 40].map(column), [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]);
}

#[test]
fn too_much_at_once_is_refused() {
    let (mut huge, fractal) = (flat(32769, 32769, 1.0), Fractal::new(FractalSettings::default()).unwrap());
    let (seen, all) = (huge.clone(), circle(0.0, 0.0, 1e5, 0.0));
    let refusals = [
        generate::paint_auto(&mut huge, &seen, &Frame::IDENTITY, Some(&all), &PaintRules::default()),
        generate::add_fractal(&mut huge, &all, &fractal),
        HeightImage::new(IVec2::splat(9000), std::iter::from_fn(|| unreachable!())).map(drop),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Err(Error::TooLarge { .. }))), "{refusals:?}");
    assert_eq!(huge.get::<Heights>(Sample::new(0, 0)), 0.0);
}
