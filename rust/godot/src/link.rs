use std::marker::PhantomData;

use godot::prelude::*;

/// A reference to a node that may be freed at any time.
pub struct Link<T>(Option<InstanceId>, PhantomData<T>);

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Link<T> {}

impl<T> PartialEq for Link<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T: GodotClass> Link<T> {
    pub fn to(node: Option<Gd<T>>) -> Self {
        Self(node.map(|node| node.instance_id()), PhantomData)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// Whether it was given a node, freed since or not.
    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }
}
