use std::collections::BTreeSet;
use std::sync::Arc;

use crate::grid::{Cell, PageIndex};
use crate::map::PAGE_SIDE;

/// Where a map has colliders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Solid {
    #[default]
    Everywhere,
    Pages(Arc<BTreeSet<PageIndex>>),
}

impl Solid {
    pub fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Pages(pages) => pages.contains(&cell.block(PAGE_SIDE)),
        }
    }
}
