use super::{Pixels, Projection};
use crate::grid::{Area, Chunks};

const BLOCK_SIDE: i32 = 64;

/// The pixels to redo, as one box in each block, so that none is done twice however many changes touch it.
pub(super) struct Stale {
    blocks: Area<Chunks>,
    boxes: Vec<Area<Pixels>>,
}

impl Stale {
    pub fn none(projection: &Projection) -> Self {
        let blocks = projection.pixels().blocks(BLOCK_SIDE);
        Self { blocks, boxes: vec![Area::EMPTY; blocks.count()] }
    }

    /// `area` must lie in the picture.
    pub fn add(&mut self, area: Area<Pixels>) {
        for block in area.blocks::<Chunks>(BLOCK_SIDE).iter() {
            let known = &mut self.boxes[self.blocks.position_of(block)];
            *known = known.union(area.intersection(Area::of_block(block, BLOCK_SIDE)));
        }
    }

    pub fn into_boxes(mut self) -> Vec<Area<Pixels>> {
        self.boxes.retain(|area| !area.is_empty());
        self.boxes
    }
}
