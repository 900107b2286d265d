use crate::grid::{Area, Cell, Cells, Chunk, Chunks};
use crate::map::{Changes, Layout, Levels, Map};
use crate::workers;

/// Below this many cells, waking other threads costs more than it saves.
const PARALLEL_CELLS: usize = 16_384;
/// How many times dearer a cell is to dress, among cliffs, than to mesh.
const DRESSING_WORK: usize = 32;
/// Chunks are handed on in batches of this many cells, so that a whole map's worth is never held at once.
const BATCH_CELLS: usize = 1 << 16;

/// How a map is cut into squares that are derived, and derived again, one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chunking {
    /// Cells along the side of a chunk.
    side: i32,
    /// How many cells beyond itself a chunk depends on.
    margin: i32,
    follows: Follows,
}

/// What is derived, which decides the changes that outdate it besides those of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Follows {
    Ground,
    Cliffs,
    Water,
    Props,
}

impl Chunking {
    /// For meshes, whose normals at the rim depend on the ground beyond it.
    pub const fn meshes(side: i32) -> Self {
        Self { side, margin: 1, follows: Follows::Ground }
    }

    pub const COLLIDERS: Self = Self { side: super::COLLIDER_SIDE, margin: 0, follows: Follows::Ground };
    /// Jolt pads a height map to an even number of samples, and its tree to a power of two. These need neither.
    pub const JOLT_COLLIDERS: Self = Self { side: super::COLLIDER_SIDE - 1, ..Self::COLLIDERS };
    /// A cliff's dressing has many triangles to a cell, so its chunks are small.
    pub const DRESSING: Self = Self { side: 16, margin: 1, follows: Follows::Cliffs };
    pub const WATER: Self = Self { side: 32, margin: 1, follows: Follows::Water };
    pub const PROPS: Self = Self { side: 32, margin: 1, follows: Follows::Props };

    pub const fn side(&self) -> i32 {
        self.side
    }

    pub fn metres(&self, layout: &Layout) -> f32 {
        self.side as f32 * layout.cell_size()
    }

    pub fn cells(&self, layout: &Layout, chunk: Chunk) -> Area<Cells> {
        Area::of_block(chunk, self.side).intersection(layout.cells())
    }

    /// The whole rows of a chunk's `cells` that hold all that `changes` outdate of it.
    pub fn outdated_rows(&self, cells: Area<Cells>, changes: &Changes) -> Area<Cells> {
        let parts = changes.cells.iter().map(|area| area.grown(self.margin).intersection(cells));
        let Area { start, end } = parts.fold(Area::EMPTY, Area::union);
        Area::new(Cell::new(cells.start.x, start.z), Cell::new(cells.end.x, end.z))
    }

    /// Cells whose change outdates this chunk and no other.
    pub(super) fn middle(&self, chunk: Chunk) -> Area<Cells> {
        Area::of_block(chunk, self.side).grown(-self.margin)
    }

    pub fn under(&self, cells: Area<Cells>) -> Area<Chunks> {
        cells.blocks(self.side)
    }

    /// The chunks that `changes` outdate, in order; all of them for `None`.
    pub fn outdated(&self, layout: &Layout, changes: Option<&Changes>) -> Vec<Chunk> {
        let whole = [layout.cells()];
        let areas: [&[Area<Cells>]; 2] = match (changes, self.follows) {
            (None, _) => [&whole, &[]],
            (Some(changes), Follows::Ground | Follows::Cliffs) => [&changes.cells, &[]],
            (Some(changes), Follows::Water) => [&changes.cells, &changes.water],
            (Some(changes), Follows::Props) => [&changes.cells, &changes.props],
        };
        let chunks =
            |area: &Area<Cells>| area.grown(self.margin).intersection(layout.cells()).blocks(self.side);
        chunks_under(areas.into_iter().flatten().map(chunks))
    }

    /// Derives something for each chunk that `changes` outdate, on several threads if that pays.
    pub fn derive<T: Send>(
        &self,
        map: &Map,
        changes: Option<&Changes>,
        build: impl Fn(&Map, Area<Cells>) -> T + Sync,
        mut take: impl FnMut(Chunk, T),
    ) {
        let chunk_cells = (self.side * self.side) as usize;
        let work = |&chunk: &Chunk| {
            let has_cliffs = || map.may_hold::<Levels>(self.cells(map.layout(), chunk).corners());
            chunk_cells * if self.follows == Follows::Cliffs && has_cliffs() { DRESSING_WORK } else { 1 }
        };
        let build = |&chunk: &Chunk| (chunk, build(map, self.cells(map.layout(), chunk)));
        let mut built = Vec::new();
        for batch in self.outdated(map.layout(), changes).chunks(BATCH_CELLS.div_ceil(chunk_cells)) {
            let hand_on = || built.into_iter().for_each(|(chunk, value)| take(chunk, value));
            built = if batch.len() > 1 && batch.iter().map(work).sum::<usize>() >= PARALLEL_CELLS {
                workers::map_during(batch, build, hand_on)
            } else {
                hand_on();
                batch.iter().map(build).collect()
            };
        }
        built.into_iter().for_each(|(chunk, value)| take(chunk, value));
    }
}

pub(super) fn chunks_under(areas: impl Iterator<Item = Area<Chunks>>) -> Vec<Chunk> {
    let mut chunks: Vec<Chunk> = areas.flat_map(Area::iter).collect();
    chunks.sort_unstable();
    chunks.dedup();
    chunks
}
