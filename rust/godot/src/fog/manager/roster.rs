use std::collections::HashMap;

use godot::obj::InstanceId;

/// What a manager keeps of each node that reports to it, side by side, so that an update need not bind any.
pub struct Roster<T> {
    entries: Vec<(InstanceId, T)>,
    positions: HashMap<InstanceId, usize>,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: HashMap::new() }
    }
}

impl<T> Roster<T> {
    pub fn get(&self, id: InstanceId) -> Option<&T> {
        self.positions.get(&id).map(|&position| &self.entries[position].1)
    }

    pub fn set(&mut self, id: InstanceId, value: Option<T>) {
        match (self.positions.get(&id).copied(), value) {
            (Some(position), Some(value)) => self.entries[position].1 = value,
            (None, Some(value)) => {
                self.positions.insert(id, self.entries.len());
                self.entries.push((id, value));
            }
            (Some(position), None) => {
                self.entries.swap_remove(position);
                self.positions.remove(&id);
                self.positions.extend(self.entries.get(position).map(|moved| (moved.0, position)));
            }
            (None, None) => {}
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.entries.iter().map(|entry| &entry.1)
    }

    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut T> {
        self.entries.iter_mut().map(|entry| &mut entry.1)
    }
}
