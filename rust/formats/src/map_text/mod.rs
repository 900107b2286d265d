//! The `.ron` form of a map, for people and for version control. Each line holds at most a page's width of one
//! row, so an edit changes only the lines that it touches.

mod reading;
mod values;
mod writing;

pub use reading::{MAX_BYTES, is_map, read};
pub use writing::write;

const VERSION: u32 = 1;
/// The most cells that a map in text may have.
pub const MAX_CELLS: usize = 4096 * 4096;

/// A prop's fields, laid out as `docs/formats.md` gives them.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct PropRecord {
    id: [u8; 8],
    parts: [u32; 2],
    kind: u32,
    turn: f32,
    scale: f32,
    lift: f32,
}

/// Of a cell, in a prop's place.
const PARTS: f64 = 65536.0;
