//! Deformers, and what their tests share.

mod operations;
mod shapes;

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
