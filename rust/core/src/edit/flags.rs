use super::Selection;
use crate::error::Result;
use crate::map::{Blocked, Holes, Map, SightBlockers};

/// Opens or closes the cells whose centres are selected.
pub fn set_hole(map: &mut Map, selection: &Selection, open: bool) -> Result<()> {
    selection.update::<Holes>(map, |_, _, _| open.into())
}

/// Makes the selected samples block sight, or not.
pub fn set_sight_blocker(map: &mut Map, selection: &Selection, blocks: bool) -> Result<()> {
    selection.update::<SightBlockers>(map, |_, _, _| blocks.into())
}

/// Blocks or frees the cells whose centres are selected.
pub fn set_blocked(map: &mut Map, selection: &Selection, is_blocked: bool) -> Result<()> {
    selection.update::<Blocked>(map, |_, _, _| is_blocked.into())
}
