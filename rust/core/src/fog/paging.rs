//! The mask as images for the shader. Godot cannot update part of a texture, so a large mask is cut into pages.

use glam::IVec2;

use crate::grid::{Area, Chunk, Chunks, FogCells, Index};

/// How far a page reaches into its neighbours, so that a blur of that radius needs only the one page.
pub const APRON: i32 = 6;
/// The layers that every GPU allows in a texture array.
pub const MAX_PAGES: usize = 256;

const LONGEST_WHOLE_SIDE: i32 = 513;
const LONGEST_STRIDE: i32 = 257;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paging {
    cells: IVec2,
    stride: IVec2,
}

impl Paging {
    pub fn new(cells: Area<FogCells>) -> Self {
        let stride = |side| {
            if side <= LONGEST_WHOLE_SIDE { side } else { parts(side, parts(side, LONGEST_STRIDE)) }
        };
        let cells = IVec2::new(cells.end.x, cells.end.z);
        Self { cells, stride: cells.map(stride) }
    }

    /// Whether each page can have a layer. If not, see [`super::sparse`].
    pub fn fits(&self) -> bool {
        self.pages().count() <= MAX_PAGES
    }

    pub(super) fn cells(&self) -> Area<FogCells> {
        Area::with_size(Index::new(0, 0), self.cells)
    }

    /// If they fit, the layers of the texture array, in the order of their `position_of`.
    pub fn pages(&self) -> Area<Chunks> {
        let end = Index::new(parts(self.cells.x, self.stride.x), parts(self.cells.y, self.stride.y));
        Area::new(Index::new(0, 0), end)
    }

    /// Cells from one page to the next.
    pub fn stride(&self) -> IVec2 {
        self.stride
    }

    pub fn image_size(&self) -> IVec2 {
        (self.stride + 2 * APRON).min(self.cells)
    }

    /// The cells in a page's image. At the grid's edges it is pushed inwards, so it is always whole.
    pub fn window(&self, page: Chunk) -> Area<FogCells> {
        let size = self.image_size();
        let start = (IVec2::new(page.x, page.z) * self.stride - APRON).clamp(IVec2::ZERO, self.cells - size);
        Area::with_size(Index::new(start.x, start.y), size)
    }

    /// The pages that show any of the `changed` cells, each once.
    pub fn outdated(&self, changed: impl Iterator<Item = Area<FogCells>>) -> impl Iterator<Item = Chunk> {
        let pages = self.pages();
        let mut is_outdated = vec![false; pages.count()];
        for page in changed.flat_map(|area| self.showing(area).iter()) {
            is_outdated[pages.position_of(page)] = true;
        }
        pages.iter().filter(move |&page| is_outdated[pages.position_of(page)])
    }

    pub(super) fn showing(&self, cells: Area<FogCells>) -> Area<Chunks> {
        let reach = cells.grown(APRON);
        Area::new(self.page_of(reach.start), self.page_of(reach.last()).offset(1, 1))
            .intersection(self.pages())
    }

    pub(super) fn page_of(&self, cell: Index<FogCells>) -> Chunk {
        Chunk::new(cell.x.div_euclid(self.stride.x), cell.z.div_euclid(self.stride.y))
    }
}

fn parts(length: i32, part: i32) -> i32 {
    (length + part - 1) / part
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(width: i32, depth: i32) -> Area<FogCells> {
        Area::with_size(Index::new(0, 0), IVec2::new(width, depth))
    }

    #[test]
    fn a_small_grid_is_one_page_and_the_largest_just_fits() {
        let pages = |width, depth| {
            Some(Paging::new(grid(width, depth))).filter(Paging::fits).map(|it| it.pages().count())
        };
        assert_eq!(pages(2, 513), Some(1));
        assert_eq!(pages(514, 40), Some(2));
        assert_eq!(pages(4097, 4097), Some(MAX_PAGES));
        assert_eq!(pages(4200, 4200), None);
    }

    #[test]
    fn a_page_holds_the_apron_of_each_of_its_cells_and_is_outdated_by_it() {
        for cells in [grid(3, 2), grid(514, 3), grid(9, 1025), grid(772, 530), grid(4097, 2)] {
            let paging = Paging::new(cells);
            for cell in cells.iter().filter(|cell| cell.x.abs_diff(cell.z) < 3 || cell.x.min(cell.z) == 0) {
                let page = Chunk::new(cell.x / paging.stride().x, cell.z / paging.stride().y);
                let apron = Area::single(cell).grown(APRON).intersection(cells);
                assert!(cells.encloses(paging.window(page)) && paging.window(page).encloses(apron));
                for corner in [apron.start, apron.last()] {
                    assert!(paging.outdated([Area::single(corner)].into_iter()).any(|other| other == page));
                }
            }
        }
    }

    #[test]
    fn a_change_inside_a_page_outdates_no_other() {
        let paging = Paging::new(grid(1025, 1025));
        let tile = Area::with_size(Index::new(320, 576), IVec2::splat(64));
        assert_eq!(paging.outdated([tile, tile].into_iter()).collect::<Vec<_>>(), [Chunk::new(1, 2)]);
    }
}
