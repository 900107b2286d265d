use super::{Area, Index, Space};

/// The values of an area, copied out of the pages into rows of Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch<T, S> {
    pub area: Area<S>,
    pub values: Vec<T>,
}

impl<T: Copy, S: Space> Patch<T, S> {
    pub fn get(&self, index: Index<S>) -> T {
        debug_assert!(self.area.contains(index), "{index:?} is outside {:?}", self.area);
        self.values[self.area.position_of(index)]
    }
}
