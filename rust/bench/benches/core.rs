use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::{DVec2, DVec3, IVec2};
use highground_core::edit::{self, Region, Selection};
use highground_core::grid::{Area, Cell, Local, Sample};
use highground_core::map::{Heights, Layout, MAX_SIDE, Map, Occupied};
use highground_core::navigation::{MERGE_RASTER, Mesher, Rules, Settings};
use highground_core::props::Kinds;
use highground_core::query::{self, HoleRule, Ray, Slopes};
use highground_core::surface::{Chunking, Collider, Mesh};
use highground_formats::map_bytes;

/// A map with hills over at most its first 4097 samples each way.
fn hills(side: i32) -> Map {
    let mut map = Map::new(Layout::new(IVec2::splat(side), 1.0).unwrap());
    let area = Area::new(Sample::new(0, 0), Sample::new(4097, 4097));
    map.update::<Heights>(area, |at, _| 6.0 * (at.x as f32 * 0.05).sin() * (at.z as f32 * 0.04).cos());
    map
}

fn craters(criterion: &mut Criterion) {
    let crater = Selection::new(Region::circle(DVec2::new(100.0, 110.0), 2.0).unwrap(), 2.0).unwrap();
    for side in [257, 4097, MAX_SIDE] {
        let before = hills(side);
        criterion.bench_function(&format!("crater, its meshes, colliders and hash/{side}"), |bencher| {
            bencher.iter(|| {
                let mut map = before.clone();
                edit::raise(&mut map, &crater, -1.0).unwrap();
                let changes = map.changes_since(&before);
                Chunking::meshes(32).derive(&map, changes.as_ref(), Mesh::build, |_, it| drop(black_box(it)));
                Chunking::COLLIDERS
                    .derive(&map, changes.as_ref(), Collider::build, |_, it| drop(black_box(it)));
                map.content_hash()
            });
        });
    }
}

fn reading(criterion: &mut Criterion) {
    let map = hills(1025);
    let ray = Ray::new(DVec3::new(300.2, 30.0, 400.7), DVec3::new(0.7, -0.5, 0.5), f64::INFINITY).unwrap();
    let bytes = map_bytes::encode(&map);
    criterion
        .bench_function("height", |it| it.iter(|| query::height(&map, black_box(Local::new(300.2, 400.7)))))
        .bench_function("ray of 60 m", |it| it.iter(|| query::raycast(&map, black_box(ray), HoleRule::Open)))
        .bench_function("to bytes/1025", |it| it.iter(|| map_bytes::encode(&map)))
        .bench_function("from bytes/1025", |it| it.iter(|| map_bytes::decode(&bytes)));
}

fn navigation(criterion: &mut Criterion) {
    let rules = Rules { kinds: Kinds::default(), slopes: Slopes::new(0.0, 45.0).unwrap() };
    let settings = Settings { rules, agent_radius: 0.5, height_tolerance: 0.6, raster: MERGE_RASTER };
    let map = hills(257);
    criterion.bench_function("navigation/257", |it| it.iter(|| Mesher::default().update(&map, &settings)));
    for side in [257, 2049] {
        let (mut map, mut mesher) = (hills(side), Mesher::default());
        mesher.update(&map, &settings);
        let footprint = Area::with_size(Cell::new(110, 110), IVec2::splat(3));
        criterion.bench_function(&format!("navigation round a building/{side}"), |bencher| {
            bencher.iter(|| {
                map.update::<Occupied>(footprint, |_, parts| parts.map(|row| !row));
                mesher.update(&map, &settings)
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    targets = craters, reading, navigation
}
criterion_main!(benches);
