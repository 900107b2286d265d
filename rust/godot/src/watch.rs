use godot::prelude::*;

/// Keeps one method connected to the `changed` signals of a changing set of resources.
#[derive(Default)]
pub struct Watch(Vec<Gd<Resource>>);

impl Watch {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `method` is named, not a closure, so that the connection survives a reload of the library.
    pub fn follow(&mut self, resources: impl IntoIterator<Item = Gd<Resource>>, method: &Callable) {
        let resources: Vec<_> = resources.into_iter().collect();
        for mut old in self.0.drain(..).filter(|old| !resources.contains(old)) {
            if old.is_connected("changed", method) {
                old.disconnect("changed", method);
            }
        }
        self.0 = resources;
        for resource in &mut self.0 {
            if !resource.is_connected("changed", method) {
                resource.connect("changed", method);
            }
        }
    }
}
