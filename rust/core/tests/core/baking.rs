//! Atlases, checked by rasterising them.

use std::collections::HashSet;

use glam::{IVec2, Vec2};
use highground_core::bake::Atlas;
use highground_core::dress::{Dressing, Geometry, Style, Vertex};
use highground_core::map::Map;
use highground_core::surface::Mesh;
use proptest::prelude::*;

use crate::random::{cases, edited, flat};

/// The ground with its walls, and the rock.
fn surfaces(map: &Map) -> Vec<Geometry> {
    let cells = map.layout().cells();
    let mesh = Mesh::build(map, cells);
    let vertices = mesh.positions.iter().map(|&position| Vertex { position, ..Vertex::default() }).collect();
    let rock =
        Dressing::build_over(None, map, cells, &[Style::default()], |_, _| None).surfaces.into_values();
    [Geometry { vertices, indices: mesh.indices }].into_iter().chain(rock).collect()
}

/// The points of a lattice, three to a texel, that lie inside a triangle.
fn points_in(corners: [Vec2; 3]) -> impl Iterator<Item = IVec2> {
    let corners = corners.map(|corner| 3.0 * corner.as_dvec2() + 0.137);
    let (low, high) =
        (corners[0].min(corners[1]).min(corners[2]), corners[0].max(corners[1]).max(corners[2]));
    let all = (low.y as i32..=high.y as i32)
        .flat_map(move |y| (low.x as i32..=high.x as i32).map(move |x| IVec2::new(x, y)));
    all.filter(move |point| {
        let inset = |at: usize| {
            (corners[(at + 1) % 3] - corners[at]).normalize().perp_dot(point.as_dvec2() - corners[at])
        };
        (0..3).all(|at| inset(at) > 0.01) || (0..3).all(|at| inset(at) < -0.01)
    })
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn no_two_triangles_share_a_place_and_none_is_squashed(map in edited()) {
        let (surfaces, texel) = (surfaces(&map), map.layout().cell_size() / 2.0);
        let atlas = Atlas::of(&surfaces.iter().collect::<Vec<_>>(), texel);
        let mut covered = HashSet::new();
        for (number, surface) in surfaces.iter().enumerate() {
            let laid = atlas.apply(number, surface, |vertex, place| vertex.uv2 = place * atlas.size.as_vec2());
            prop_assert!(laid.faces().eq(surface.faces()));
            for triangle in laid.indices.as_chunks::<3>().0 {
                let vertices = triangle.map(|index| laid.vertices[index as usize]);
                let ([a, b, c], corners) = (vertices.map(|it| it.position / texel), vertices.map(|it| it.uv2));
                let is_inside = |it: &Vec2| it.min_element() > 1.0 && (atlas.size.as_vec2() - it).min_element() > 1.0;
                prop_assert!(corners.iter().all(is_inside));
                let (area, flat_area) = ((b - a).cross(c - a).length(), (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]));
                prop_assert!((0.34 * area - 0.02..=1.01 * area + 0.02).contains(&flat_area), "{flat_area} for {area}");
                prop_assert!(points_in(corners).all(|point| covered.insert(point)));
            }
        }
    }
}

#[test]
fn level_ground_is_one_chart_that_never_passes_4096_texels() {
    let ground = &surfaces(&flat(33, 17, 1.0))[0];
    let atlas = Atlas::of(&[ground], 0.5);
    assert_eq!(atlas.size, IVec2::new(68, 36));
    assert_eq!(atlas.apply(0, ground, |_, _| {}).vertices.len(), ground.vertices.len());
    assert!((2048..=4096).contains(&Atlas::of(&[ground], 1e-4).size.x));
}
