use super::Selection;
use crate::error::Result;
use crate::map::{Holes, Map};

/// Opens or closes the cells whose centres are selected.
pub fn set_hole(map: &mut Map, selection: &Selection, open: bool) -> Result<()> {
    selection.update::<Holes>(map, |_, _, _| open.into())
}
