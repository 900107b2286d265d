//! One viewer's footprint beside the field-of-view crates, and whole updates with no engine.

use std::hint::black_box;
use std::time::Duration;

use coord_2d::{ICoord, UCoord};
use criterion::{Criterion, criterion_group, criterion_main};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, FovRestrictive, MapData};
use glam::IVec2;
use highground_core::fog::{
    Eye, Fog, Footprint, Grid, Obstacles, Rates, Stance, Team, Update, Viewer, sight,
};
use highground_core::grid::{Local, Sample};
use highground_core::map::{Layout, Levels, Map};
use highground_core::props::Kinds;

const SIDE: i32 = 256;
const RADIUS: i32 = 12;

/// Winding plateaus on four levels.
fn plateaus() -> Map {
    let mut map = Map::new(Layout::new(IVec2::splat(SIDE), 1.0).unwrap());
    map.update::<Levels>(map.layout().samples(), |at, _| {
        let (x, z) = (at.x as f32, at.z as f32);
        let waves =
            (x * 0.11 + (z * 0.07).sin() * 2.0).sin() * (z * 0.09).cos() + 0.4 * (x * 0.23 - z * 0.19).sin();
        (2.0 + waves).clamp(0.0, 3.0) as i16
    });
    map
}

/// Scattered places without end, so that no branch predictor learns them.
fn places() -> impl FnMut() -> Sample {
    let mut state = 1u32;
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Sample::new((state >> 24) as i32, (state >> 16 & 255) as i32)
    }
}

/// A grid of walls for `shadowcast`.
struct Walls;

impl shadowcast::InputGrid for Walls {
    type Grid = MapData;
    type Opacity = u8;

    fn size(&self, _: &MapData) -> UCoord {
        UCoord::new(SIDE as u32, SIDE as u32)
    }

    fn get_opacity(&self, grid: &MapData, at: ICoord) -> u8 {
        if grid.is_transparent(at.x as usize, at.y as usize) { 0 } else { u8::MAX }
    }
}

/// The crates are given their walls ready made for each level, and their results are never cleared.
fn footprints(criterion: &mut Criterion) {
    let (map, mut place) = (plateaus(), places());
    let (samples, levels) = (map.layout().samples(), map.read::<Levels>(map.layout().samples()));
    let mut walls = [0, 1, 2, 3].map(|level| MapData {
        transparent: levels.values.iter().map(|&it| it <= level).collect(),
        ..MapData::new(SIDE as usize, SIDE as usize)
    });
    let mut group = criterion.benchmark_group("fog footprint");
    for (radius, eye_height) in [(RADIUS, None), (30, None), (128, None), (RADIUS, Some(512))] {
        let mut obstacles =
            Obstacles::new(Grid::new(map.layout(), 1).unwrap(), map.clone(), eye_height.is_some());
        let mut seen = Footprint::default();
        group.bench_function(
            format!("Highground/{radius}{}", eye_height.map_or("", |_| " with hills")),
            |it| {
                it.iter(|| {
                    let at = place();
                    let eye = Eye {
                        cell: at.cast(),
                        range: radius * radius,
                        level: Some(levels.get(at).into()),
                        cone: None,
                    };
                    sight::look(&mut obstacles, &Kinds::default, &eye, eye_height, black_box(&mut seen));
                });
            },
        );
    }
    let mut peer = |name: &str, look: &mut dyn FnMut(&mut MapData, Sample)| {
        group.bench_function(format!("{name}/{RADIUS}"), |it| {
            it.iter(|| {
                let at = place();
                look(black_box(&mut walls[levels.get(at) as usize]), at);
            });
        });
    };
    let algorithms: [(_, &mut dyn FovAlgorithm); 2] =
        [("recursive", &mut FovRecursiveShadowCasting::new()), ("restrictive", &mut FovRestrictive::new())];
    for (name, algorithm) in algorithms {
        peer(&format!("doryen-fov, {name}"), &mut |walls, at| {
            algorithm.compute_fov(walls, at.x as usize, at.z as usize, RADIUS as usize, false);
        });
    }
    let (mut context, mut lit) = (shadowcast::Context::<u8>::default(), vec![false; samples.count()]);
    peer("shadowcast", &mut |walls, at| {
        let disc = shadowcast::vision_distance::Circle::new(RADIUS as u32);
        context.for_each_visible(ICoord::new(at.x, at.z), &Walls, walls, disc, u8::MAX, |seen, _, _| {
            lit[(seen.y * SIDE + seen.x) as usize] = true;
        });
    });
    peer("symmetric-shadowcasting", &mut |walls, at| {
        let position = |(x, z): (isize, isize)| {
            let (x, z) = (x as i32, z as i32);
            let is_near = (x - at.x).pow(2) + (z - at.z).pow(2) <= RADIUS * RADIUS;
            (is_near && samples.contains(Sample::new(x, z))).then(|| (z * SIDE + x) as usize)
        };
        symmetric_shadowcasting::compute_fov(
            (at.x as isize, at.z as isize),
            &mut |cell| position(cell).is_none_or(|it| !walls.transparent[it]),
            &mut |cell| position(cell).into_iter().for_each(|it| lit[it] = true),
        );
    });
}

fn updates(criterion: &mut Criterion) {
    let (map, mut place) = (plateaus(), places());
    let grid = Grid::new(map.layout(), 1).unwrap();
    for has_mask in [false, true] {
        let mut fog = Fog::default();
        fog.fit(grid);
        if has_mask {
            fog.mask();
        }
        criterion.bench_function(&format!("fog update of 500 new viewers/mask {has_mask}"), |it| {
            it.iter(|| {
                let viewers =
                    (0..500).map(|_| Viewer::new(Local(place().as_dvec2()), RADIUS.into(), Team::default()));
                fog.set_viewers(0, viewers.map(|viewer| Stance::new(&grid, &viewer).ok()));
                let update =
                    Update { map: &map, kinds: &Kinds::default, eye_height: None, elapsed: 0.0, snaps: true };
                fog.update(&update).unwrap();
                fog.fade(1.0 / 60.0, Rates { rise: 4.0, fall: 2.0 });
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    targets = footprints, updates
}
criterion_main!(benches);
