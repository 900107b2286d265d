//! The props' bodies: one for each chunk, or sixteen for a dense one, as a change costs what its whole body does.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::prelude::*;
use highground_core::grid::{Area, Cells, Chunk, Chunks};
use highground_core::map::Layout;
use highground_core::surface::Chunking;

use crate::view::bodies::Bodies;
use crate::view::shapes::Shape;

/// Patches along the side of a chunk.
const PATCHES: i32 = 4;
const PATCH_CELLS: i32 = Chunking::PROPS.side() / PATCHES;
/// The most shapes that are left on one body.
const CROWD: usize = 96;
/// Jolt's bodies are limited, so only this many chunks are split.
const MOST_SPLIT: usize = 64;

#[derive(Default)]
pub struct Colliders {
    /// By patch. A chunk that is not split has all its shapes on its first.
    pub bodies: Bodies<1>,
    split: BTreeSet<Chunk>,
}

impl Colliders {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.split.clear();
    }

    /// Takes the shapes off the chunks that are not kept.
    pub fn retain(&mut self, is_kept: impl Fn(Chunk) -> bool) {
        self.bodies.retain(|patch| is_kept(patch.block(PATCHES)));
        self.split.retain(|&chunk| is_kept(chunk));
    }

    /// `shapes` are placed from `anchor`.
    pub fn set(&mut self, layout: &Layout, chunk: Chunk, anchor: Vec3, shapes: Vec<Shape>, may_split: bool) {
        let patches = Area::<Chunks>::of_block(chunk, PATCHES);
        if may_split && shapes.len() > CROWD && self.split.len() < MOST_SPLIT {
            self.split.insert(chunk);
        }
        if !self.split.contains(&chunk) {
            return self.bodies.set_shapes_at(patches.start, patch_metres(layout), anchor, shapes);
        }
        let share = shapes.len() / 8;
        let mut shared = Vec::from_iter(patches.iter().map(|_| Vec::with_capacity(share)));
        for shape in shapes {
            shared[patches.position_of(patches.clamp(patch_under(layout, anchor, &shape)))].push(shape);
        }
        patches.iter().zip(shared).for_each(|(patch, shapes)| {
            self.bodies.set_shapes_at(patch, patch_metres(layout), anchor, shapes)
        });
    }

    /// Moves one of the shapes that `chunk` was given. It stays on its body, even if it now leans over another patch.
    pub fn shift(&mut self, layout: &Layout, chunk: Chunk, anchor: Vec3, shape: &Shape, to: Transform3D) {
        let patches = Area::<Chunks>::of_block(chunk, PATCHES);
        let mut likeliest_first =
            [patches.clamp(patch_under(layout, anchor, shape))].into_iter().chain(patches.iter());
        likeliest_first.any(|patch| self.bodies.move_shape(patch, shape, to));
    }

    /// The bodies that hold any of the props in `cells`.
    pub fn over(&self, cells: Area<Cells>) -> impl Iterator<Item = Rid> {
        Chunking::PROPS.under(cells).iter().flat_map(move |chunk| {
            let patches = Area::<Chunks>::of_block(chunk, PATCHES);
            self.bodies.over(match self.split.contains(&chunk) {
                true => patches.intersection(cells.blocks(PATCH_CELLS)),
                false => Area::single(patches.start),
            })
        })
    }
}

fn patch_metres(layout: &Layout) -> f32 {
    layout.cell_size() * PATCH_CELLS as f32
}

fn patch_under(layout: &Layout, anchor: Vec3, (_, transform): &Shape) -> Chunk {
    let (Vector3 { x, z, .. }, metres) = (transform.origin, patch_metres(layout));
    Chunk::new(((anchor.x + x) / metres) as i32, ((anchor.z + z) / metres) as i32)
}
