use godot::prelude::*;
use highground_core::error::within;
use highground_core::map::KIND_COUNT;
use highground_core::props::Kinds;

use super::TerrainProp;
use crate::setters::setters;
use crate::shipped;
use crate::watch::Watch;

const DEFAULT_PATH: &str = "res://addons/highground/default_props/props.tres";

type Entries = Vec<Option<Gd<TerrainProp>>>;

/// The kinds of prop that stand on a `TileTerrain`.
///
/// A map stores only each prop's number in `props`, so add new kinds at the end, and empty an entry instead of removing it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TerrainPropPalette {
    base: Base<Resource>,
    /// With the entries that they were read from, because `props.append()` gives no notice.
    kinds: Option<(Array<Option<Gd<TerrainProp>>>, Kinds)>,
    /// Goes up whenever the entries are read again.
    revision: u64,
    watch: Watch,

    /// Up to 4096 kinds. A change made inside the array, as by `append`, shows at the terrain's next `commit`.
    #[export]
    #[var(set)]
    props: Array<Option<Gd<TerrainProp>>>,
}

#[godot_api]
impl IResource for TerrainPropPalette {
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        crate::convert::set_array("TerrainPropPalette.props", &property, &value, |items| {
            self.set_props(items)
        })
    }
}

setters! { TerrainPropPalette;
    set_props(props: Array<Option<Gd<TerrainProp>>>) =>
        within("the number of props", props.len(), 0..=KIND_COUNT as usize).map(|_| props);
}

#[godot_api(secondary)]
impl TerrainPropPalette {
    #[func]
    fn _on_entry_changed(&mut self) {
        self.changed();
    }
}

impl TerrainPropPalette {
    pub fn load_default() -> Gd<Self> {
        shipped::load_or_empty(DEFAULT_PATH, "there are no props", "a prop palette")
    }

    pub fn entries(&self) -> Entries {
        self.props.iter_shared().collect()
    }

    /// The rules, and a number that differs whenever any entry does.
    pub fn kinds(&mut self) -> (Kinds, u64) {
        if self.kinds.as_ref().is_none_or(|(read, _)| *read != self.props) {
            let entries = self.entries();
            let method = self.base().callable("_on_entry_changed");
            self.watch.follow(entries.iter().flatten().map(|entry| entry.clone().upcast()), &method);
            let kinds = entries
                .iter()
                .map(|entry| entry.as_ref().map(|entry| entry.bind().kind()).unwrap_or_default());
            self.kinds = Some((self.props.duplicate_shallow(), Kinds::new(kinds.collect())));
            self.revision += 1;
        }
        (self.kinds.as_ref().map(|(_, kinds)| kinds.clone()).unwrap_or_default(), self.revision)
    }

    pub fn problems(&self) -> impl Iterator<Item = String> + use<> {
        let blank = (0..)
            .zip(self.entries())
            .filter(|(_, entry)| entry.as_ref().is_some_and(|it| it.bind().is_blank()));
        blank.map(|(index, _)| {
            format!("Prop {index} of the prop palette is invisible. Give it a scene or a mesh.")
        })
    }

    fn changed(&mut self) {
        self.kinds = None;
        self.base_mut().emit_changed();
    }
}
