use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use highground_core::dress::{Dressing, Style};
use highground_core::grid::{Area, Cells, Chunk, Local, Sample};
use highground_core::map::{Changes, Heights, Holes, Levels, Map};
use highground_core::query;
use highground_core::surface::{Chunking, Collider, HeightField, Mesh, PaintTiling, Quarter, WaterMesh};
use proptest::prelude::*;

use crate::oracle;
use crate::random::{cases, edited, edits, flat, rugged};

pub fn derive_into<T: Send>(
    chunks: &mut BTreeMap<Chunk, T>,
    chunking: Chunking,
    map: &Map,
    changes: Option<&Changes>,
    build: impl Fn(&Map, Area<Cells>) -> T + Sync,
) {
    chunking.derive(map, changes, build, |chunk, built| drop(chunks.insert(chunk, built)));
}

pub fn derive<T: Send>(
    chunking: Chunking,
    map: &Map,
    build: impl Fn(&Map, Area<Cells>) -> T + Sync,
) -> BTreeMap<Chunk, T> {
    let mut chunks = BTreeMap::new();
    derive_into(&mut chunks, chunking, map, None, build);
    chunks
}

#[test]
fn every_pattern_of_four_levels_is_closed_over_uneven_ground() {
    for pattern in 0..512 {
        let mut map = flat(4, 4, 0.3).with_square_looks(pattern as u32 >> 8);
        map.update::<Heights>(map.layout().samples(), |at, _| ((at.x * 7 + at.z * 13) % 5) as f32 * 0.11);
        let corners = Area::new(Sample::new(1, 1), Sample::new(3, 3));
        map.update::<Levels>(corners, |at, _| [-2, 0, 1, 40][pattern >> (2 * corners.position_of(at)) & 3]);
        let triangles = oracle::surface(&map);
        assert_eq!(oracle::cracks(&map, &triangles).len(), 0, "pattern {pattern}");
        assert!(triangles.iter().all(|&triangle| oracle::normal(triangle).y >= 0.0), "pattern {pattern}");
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn chunks_meet_without_cracks_or_lighting_seams(mut map in rugged(), side in 1..4) {
        map.update::<Holes>(map.layout().cells(), |_, _| 0);
        let meshes = derive(Chunking::meshes(side), &map, Mesh::build);
        let faces: Vec<Vec3> = meshes.values().flat_map(Mesh::faces).collect();
        prop_assert_eq!(oracle::cracks(&map, &oracle::triangles(&faces)).len(), 0);

        let mut normals = BTreeMap::new();
        for mesh in meshes.values() {
            for (position, normal) in mesh.positions.iter().zip(&mesh.normals).filter(|(_, normal)| normal.y > 0.0) {
                let first = normals.entry(position.to_array().map(f32::to_bits)).or_insert(*normal);
                prop_assert_eq!(first, normal);
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn updating_what_changed_equals_a_full_rebuild(mut map in edited(), edits in edits(8), side in 8..40) {
        let (chunking, tiling) = (Chunking::meshes(side), PaintTiling::new(map.layout()));
        let all_paint = |map: &Map| -> BTreeMap<_, _> {
            tiling.tiles().iter().map(|tile| (tile, tiling.planes(map, tile))).collect()
        };
        let mut meshes = derive(chunking, &map, Mesh::build);
        let mut colliders = derive(Chunking::COLLIDERS, &map, Collider::build);
        let mut paint = all_paint(&map);
        for edit in edits {
            let before = map.clone();
            edit.apply(&mut map);
            let changes = map.changes_since(&before);
            derive_into(&mut meshes, chunking, &map, changes.as_ref(), Mesh::build);
            derive_into(&mut colliders, Chunking::COLLIDERS, &map, changes.as_ref(), Collider::build);
            paint.extend(tiling.outdated(&map, changes.as_ref()).into_iter().map(|tile| (tile, tiling.planes(&map, tile))));
        }
        prop_assert!(meshes == derive(chunking, &map, Mesh::build));
        prop_assert!(colliders == derive(Chunking::COLLIDERS, &map, Collider::build));
        prop_assert!(paint == all_paint(&map));
    }

    #[test]
    fn an_edit_of_heights_moves_only_vertices_and_leaves_far_rock_and_water_alone(mut map in edited(), edits in edits(24)) {
        let chunking = Chunking::meshes(8);
        let with_rows = |map: &Map, cells| Mesh::with_rows(map, cells, Vec3::ZERO);
        let dress = |map: &Map, cells| Dressing::build_over(None, map, cells, &[Style::default()], |_, _| None);
        let mut meshes = derive(chunking, &map, with_rows);
        let mut rocks = derive(Chunking::DRESSING, &map, dress);
        let mut waters = derive(Chunking::WATER, &map, WaterMesh::build);
        for edit in edits {
            let before = map.clone();
            edit.apply(&mut map);
            let changes = map.changes_since(&before).unwrap();
            let (reshaped, wetted) = (changes.reshaping([&map, &before]), changes.near_water([&map, &before]));
            let rebuilt = chunking.outdated(map.layout(), Some(&reshaped));
            for chunk in chunking.outdated(map.layout(), Some(&changes)).into_iter().filter(|it| !rebuilt.contains(it)) {
                let cells = chunking.outdated_rows(chunking.cells(map.layout(), chunk), &changes);
                let (moved, (mesh, rows)) = (Mesh::vertices(&map, cells), meshes.get_mut(&chunk).unwrap());
                for (run, first) in rows.runs(cells, moved.positions.len()) {
                    mesh.positions[first..][..run.len()].copy_from_slice(&moved.positions[run.clone()]);
                    mesh.normals[first..][..run.len()].copy_from_slice(&moved.normals[run]);
                }
            }
            derive_into(&mut meshes, chunking, &map, Some(&reshaped), with_rows);
            derive_into(&mut rocks, Chunking::DRESSING, &map, Some(&changes.moving_walls(&map, &reshaped)), dress);
            let recut = wetted.recutting_water(&reshaped);
            let rebuilt = Chunking::WATER.outdated(map.layout(), Some(&recut));
            for chunk in Chunking::WATER.outdated(map.layout(), Some(&wetted)).into_iter().filter(|it| !rebuilt.contains(it)) {
                let (all, mesh) = (Chunking::WATER.cells(map.layout(), chunk), waters.get_mut(&chunk).unwrap());
                let rows = Chunking::WATER.outdated_rows(all, &wetted);
                if let Some(&first) = mesh.row_starts.get((rows.start.z - all.start.z) as usize) {
                    let depths = WaterMesh::build(&map, rows).corner_depths;
                    mesh.corner_depths[first..][..depths.len()].copy_from_slice(&depths);
                }
            }
            derive_into(&mut waters, Chunking::WATER, &map, Some(&recut), WaterMesh::build);
        }
        prop_assert!(meshes.into_values().map(|it| it.0).eq(derive(chunking, &map, Mesh::build).into_values()));
        prop_assert!(rocks == derive(Chunking::DRESSING, &map, dress));
        prop_assert!(waters == derive(Chunking::WATER, &map, WaterMesh::build));
    }

    #[test]
    fn quarters_share_out_every_triangle_and_hash_alike_only_when_equal(mut map in edited(), edits in edits(3)) {
        let (cells, middle) = (Chunking::COLLIDERS.cells(map.layout(), Chunk::new(0, 0)), Vec3::new(8.0, 0.0, 8.0));
        let before = Quarter::all(&Mesh::build(&map, cells).faces(), middle);
        edits.iter().for_each(|edit| edit.apply(&mut map));
        let faces = Mesh::build(&map, cells).faces();
        let quarters = Quarter::all(&faces, middle);
        prop_assert_eq!(quarters.iter().map(|it| it.triangles.len()).sum::<usize>(), faces.len());
        for (index, (now, then)) in quarters.iter().zip(before).enumerate() {
            let way = Vec3::new([-1.0, 1.0][index % 2], 0.0, [-1.0, 1.0][index / 2]);
            prop_assert!(now.triangles.iter().all(|&at| ((at - middle) * way).min_element() >= 0.0));
            prop_assert_eq!(now.hash == then.hash, now.triangles == then.triangles);
        }
    }

    #[test]
    fn height_fields_stand_where_the_ground_does(map in edited()) {
        let fields = |chunking| derive(chunking, &map, Collider::build).into_values().filter_map(|it| it.field);
        let known = |field: &HeightField| field.heights.iter().filter(|it| !it.is_nan()).count();
        let squared = fields(Chunking::JOLT_COLLIDERS).map(|field| {
            let square = field.clone().squared(1.0);
            assert_eq!((square.size.x, known(&square)), (square.size.y, known(&field)));
            square
        });
        for HeightField { size, centre, heights, .. } in fields(Chunking::COLLIDERS).chain(squared) {
            let corner = centre.xz().as_dvec2() - (size - 1).as_dvec2() / 2.0;
            let samples = Area::with_size(Sample::new(0, 0), size);
            for (sample, height) in samples.iter().zip(heights).filter(|(_, height)| !height.is_nan()) {
                let ground = query::height_over_holes(&map, Local(corner + sample.as_dvec2())).unwrap();
                prop_assert!((ground - f64::from(height)).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn a_small_edit_outdates_as_few_chunks_on_the_largest_map_as_on_a_small_one() {
    for side in [257, 32769] {
        let before = flat(side, side, 1.0);
        let mut map = before.clone();
        map.update::<Heights>(Area::single(Sample::new(100, 110)), |_, _| 1.0);
        let outdated = Chunking::meshes(32).outdated(map.layout(), map.changes_since(&before).as_ref());
        assert_eq!(outdated, [Chunk::new(3, 3)]);
    }
}
