//! A stamp shown through its terrains' overlays.

use std::sync::Arc;

use glam::DAffine3;
use godot::prelude::*;
use highground_core::overlay::PreviewKey;
use highground_core::roads::{Effect, Stamp};
use highground_core::solids::Triangle;

use super::known::KnownRoad;
use super::recipe::{self, Recipe, Source};
use crate::link::Link;
use crate::report::Outcome;
use crate::terrain::TileTerrain;
use crate::watch::Watch;

/// It keeps what it has read and built for as long as the recipe allows.
#[derive(Default)]
pub struct Preview {
    read: Option<Read>,
    watch: Watch,
    laid: Vec<Laid>,
}

struct Read {
    source: Source,
    triangles: Vec<Triangle>,
    bounds: Aabb,
}

/// A stamp that lies on a terrain until this is dropped.
struct Laid {
    terrain: Link<TileTerrain>,
    made_of: (DAffine3, Effect),
    stamp: Arc<Stamp>,
    /// `None` while the map holds the stamp itself.
    key: Option<PreviewKey>,
    _known: Option<KnownRoad>,
}

impl Preview {
    /// After a mesh or a shape has changed.
    pub fn forget(&mut self) {
        self.read = None;
    }

    pub fn hide(&mut self) {
        self.laid.clear();
    }

    pub fn follow(&mut self, node: &Gd<Node3D>, recipe: &Recipe) -> Outcome<()> {
        let read = match self.read.take().filter(|read| read.source == recipe.source) {
            Some(read) => read,
            None => {
                self.hide();
                self.watch.follow(recipe.source.resources(), &node.callable("_on_source_changed"));
                let triangles = recipe.source.triangles()?;
                Read { source: recipe.source.clone(), bounds: recipe::bounds(&triangles), triangles }
            }
        };
        let read = self.read.insert(read);
        let mut earlier = std::mem::take(&mut self.laid);
        for terrain in recipe.terrains(read.bounds)? {
            let (link, map) = (Link::to(Some(terrain.clone())), terrain.bind().own_map()?);
            let made_of = (recipe.placement(&terrain.bind().frame())?, recipe.effect);
            let found =
                earlier.iter().position(|laid| laid.terrain == link).map(|at| earlier.swap_remove(at));
            let mut laid = match found.filter(|laid| laid.made_of == made_of) {
                Some(laid) => laid,
                None => {
                    let stamp = Arc::new(Stamp::new(&read.triangles, made_of.0, made_of.1)?);
                    stamp.check_size(map.layout())?;
                    Laid {
                        terrain: link,
                        made_of,
                        _known: KnownRoad::new(&terrain, &stamp),
                        stamp,
                        key: None,
                    }
                }
            };
            laid.show_as((!laid.stamp.is_applied(&map)).then(|| place_in_tree(node)));
            self.laid.push(laid);
        }
        Ok(())
    }
}

impl Laid {
    fn show_as(&mut self, key: Option<PreviewKey>) {
        let Some(mut terrain) = self.terrain.get().filter(|_| key != self.key) else { return };
        let (mut terrain, earlier) = (terrain.bind_mut(), std::mem::replace(&mut self.key, key.clone()));
        earlier.into_iter().for_each(|key| terrain.set_preview(key, None));
        key.into_iter().for_each(|key| terrain.set_preview(key, Some(&self.stamp)));
    }
}

impl Drop for Laid {
    fn drop(&mut self) {
        self.show_as(None);
    }
}

/// It sorts in tree order. The id keeps two nodes apart while one takes the other's place.
fn place_in_tree(node: &Gd<Node3D>) -> PreviewKey {
    let line = std::iter::successors(Some(node.clone().upcast::<Node>()), |node| node.get_parent());
    let mut key: Vec<i64> =
        line.map(|node| node.get_index_ex().include_internal(true).done().into()).collect();
    key.reverse();
    key.extend([-1, node.instance_id().to_i64()]);
    key
}
