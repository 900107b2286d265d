use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles, vec3};

use super::mesh::Model;
use super::{masonry, props};

fn positions(model: &Model) -> impl Iterator<Item = Vec3> {
    model.mesh.triangles.as_flattened().iter().map(|vertex| vertex.position)
}

/// Each piece in each rotation, as its corners' levels and its vertices.
fn rotated_pieces() -> Vec<([u8; 4], Vec<Vec3>)> {
    let mut rotated = Vec::new();
    for piece in masonry::pieces() {
        let mut levels = [5, 6, 7, 8].map(|index| piece.name.as_bytes()[index] - b'0');
        let mut vertices: Vec<_> = positions(&piece).collect();
        for _ in 0..4 {
            rotated.push((levels, vertices.clone()));
            levels.rotate_right(1);
            vertices.iter_mut().for_each(|at| *at = vec3(-at.z, at.y, at.x));
        }
    }
    rotated
}

#[test]
fn props_are_light_and_reach_below_their_feet() {
    for prop in props::all() {
        let (name, triangles) = (&prop.name, prop.mesh.triangles.len());
        assert!((60..=350).contains(&triangles), "{name} has {triangles} triangles");
        let lowest = positions(&prop).map(|at| at.y).fold(0.0, f32::min);
        assert!((lowest + 0.3).abs() < 0.05, "{name} reaches {lowest}");
    }
}

#[test]
fn every_normal_is_a_unit_vector() {
    for model in props::all().into_iter().chain(masonry::pieces()).chain(masonry::wall_pieces()) {
        let vertices = model.mesh.triangles.as_flattened();
        assert!(vertices.iter().all(|vertex| vertex.normal.is_normalized()), "{}", model.name);
    }
}

#[test]
fn the_kit_has_all_64_patterns_and_stays_on_its_tile() {
    let pieces = rotated_pieces();
    assert_eq!(BTreeSet::from_iter(pieces.iter().map(|piece| piece.0)).len(), 64);
    for (levels, vertices) in pieces {
        assert!(vertices.iter().all(|at| at.xz().abs().max_element() < 1.001), "{levels:?}");
    }
}

#[test]
fn wall_pieces_stay_under_their_tops_and_within_a_quarter_of_a_cell_when_mitred() {
    for piece in masonry::wall_pieces() {
        let top = |x: f32| match piece.name.as_str() {
            "ramp_rising" => 1.0 + 2.0 * x,
            "ramp_falling" => 1.0 - 2.0 * x,
            _ => 2.0,
        };
        for at in positions(&piece) {
            let corner = at.xz().with_x((at.x.abs() * (1.0 + 2.0 * at.z) - 0.5).max(0.0));
            assert!(at.y < top(at.x) + 0.14 && corner.length() <= 0.25, "{} has {at}", piece.name);
        }
    }
}

#[test]
fn pieces_that_may_be_neighbours_have_the_same_outline_where_they_meet() {
    let outline = |vertices: &[Vec3], x: f32, foot: u8| -> BTreeSet<[i32; 2]> {
        let millimetres =
            |at: &Vec3| [at.y - 2.0 * f32::from(foot), at.z].map(|at| (at * 1e3).round() as i32);
        vertices.iter().filter(|at| (at.x - x).abs() < 1e-4).map(millimetres).collect()
    };
    let pieces = rotated_pieces();
    for (west, west_vertices) in &pieces {
        let ours = outline(west_vertices, 1.0, west[1].min(west[2]));
        assert_eq!(ours.is_empty(), west[1] == west[2], "{west:?}");
        for (east, east_vertices) in pieces.iter().filter(|(east, _)| west[1] + east[3] == west[2] + east[0])
        {
            assert_eq!(ours, outline(east_vertices, -1.0, east[0].min(east[3])), "{west:?} by {east:?}");
        }
    }
}
