//! Props, by id and by area.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::edit::Selection;
use highground_core::error::distance;
use highground_core::map::{Map, Pose, Prop};
use highground_core::props::{self, Kinds, Placed};
use highground_core::{Error, Result, query};

use super::{Target, TileTerrain};
use crate::convert::{self, packed};
use crate::prop::{TerrainPropPalette, TerrainScatter};
use crate::region::TerrainRegion;
use crate::report::{attempt, attempt_with_code, required};

#[godot_api(secondary)]
impl TileTerrain {
    /// Stands a prop of `kind`, an entry of `prop_palette`, on the ground under `at`. `turn` is its global rotation about Y in radians, `scale` is from 0.01 to 8, and `lift` is metres above the ground. Returns its id, which stays the same through moves, saves and on every peer, or -1 if it is refused.
    #[func(gd_self)]
    fn add_prop(
        this: Gd<Self>,
        kind: i64,
        at: Vector3,
        #[opt(default = 0.0)] turn: f64,
        #[opt(default = 1.0)] scale: f32,
        #[opt(default = 0.0)] lift: f32,
    ) -> i64 {
        let id = attempt("TileTerrain.add_prop", || {
            let target = Target::with_props(&this)?;
            let at = target.frame.under(convert::place("at", at)?);
            let pose = Pose { at, turn: (turn - target.frame.turn()) as f32, scale, lift };
            target.edit(|map| map.add_prop(Prop::new(map.layout(), target.kinds.check(kind)?, pose)?))
        });
        id.map_or(-1, i64::from)
    }

    /// Moves a prop to the ground under `at`.
    #[func(gd_self)]
    fn move_prop(this: Gd<Self>, id: i64, at: Vector3) -> Code {
        Self::repose(&this, "TileTerrain.move_prop", id, |target, pose| {
            Ok(Pose { at: target.frame.under(convert::place("at", at)?), ..pose })
        })
    }

    /// Gives a prop another `turn`, `scale` and `lift`, as `add_prop` takes them.
    #[func(gd_self)]
    fn set_prop_pose(
        this: Gd<Self>,
        id: i64,
        turn: f64,
        #[opt(default = 1.0)] scale: f32,
        #[opt(default = 0.0)] lift: f32,
    ) -> Code {
        Self::repose(&this, "TileTerrain.set_prop_pose", id, |target, pose| {
            Ok(Pose { turn: (turn - target.frame.turn()) as f32, scale, lift, ..pose })
        })
    }

    /// Removes a prop. Its id is refused from then on.
    #[func(gd_self)]
    fn remove_prop(this: Gd<Self>, id: i64) -> Code {
        attempt_with_code("TileTerrain.remove_prop", || {
            Target::of(&this)?.edit(|map| map.remove_props(&[find(map, id)?]))
        })
    }

    /// Strews props over `region`, thinning out over a further `falloff` metres, and returns their ids.
    #[func(gd_self)]
    fn scatter_props(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        scatter: Option<Gd<TerrainScatter>>,
        #[opt(default = 0.0)] falloff: f64,
    ) -> PackedInt64Array {
        let ids = attempt("TileTerrain.scatter_props", || {
            let target = Target::with_props(&this)?;
            let (selection, scatter) =
                (target.select(region, falloff)?, required("scatter", scatter)?.bind().rules());
            scatter.check_for(&target.kinds)?;
            target.edit(|map| scatter.strew(map, &selection, &target.kinds))
        });
        packed(&ids.unwrap_or_default(), |&id| id.into())
    }

    /// Removes the props that stand in `region`.
    #[func(gd_self)]
    fn erase_props(this: Gd<Self>, region: Option<Gd<TerrainRegion>>) {
        Self::edit(&this, "TileTerrain.erase_props", region, 0.0, |map, selection, _| {
            map.remove_props(&props::selected_within_limit(map, selection)?)
        });
    }

    /// Returns the ids of the props that stand in `region`, in the same order on every peer.
    #[func]
    fn get_props(&self, region: Option<Gd<TerrainRegion>>) -> PackedInt64Array {
        let found = attempt("TileTerrain.get_props", || {
            let region = required("region", region)?;
            self.with_ground(|ground| {
                let selection = Selection::new(region.bind().region.to_local(&ground.frame), 0.0)?;
                props::selected_within_limit(ground.map, &selection)
            })
        });
        packed(&found.unwrap_or_default(), |prop| prop.id().into())
    }

    /// Returns the id of the prop nearest to `at`, seen from above, or -1 if there is none within `radius`.
    #[func]
    fn get_nearest_prop(&self, at: Vector3, radius: f64) -> i64 {
        let found = self.ask("TileTerrain.get_nearest_prop", |ground| {
            Ok(props::nearest(ground.map, ground.under(at)?, distance("radius", radius)?))
        });
        found.flatten().map_or(-1, |prop| prop.id().into())
    }

    /// Returns `true` if a prop has this id.
    #[func]
    fn has_prop(&self, id: i64) -> bool {
        self.ask("TileTerrain.has_prop", |ground| Ok(ground.map.prop(id.into()).is_some()))
            .unwrap_or_default()
    }

    /// Returns a prop's entry in `prop_palette`.
    #[func]
    fn get_prop_kind(&self, id: i64) -> i64 {
        self.ask("TileTerrain.get_prop_kind", |ground| Ok(find(ground.map, id)?.kind() as i64)).unwrap_or(-1)
    }

    /// Returns a prop's global transform on the ground as it is now.
    #[func]
    fn get_prop_transform(&self, id: i64) -> Transform3D {
        let transform = self.ask("TileTerrain.get_prop_transform", |ground| {
            let placed = Placed::new(ground.map, &self.kinds(), &find(ground.map, id)?);
            Ok(convert::transform(&ground.frame) * convert::placement(placed.transform))
        });
        transform.unwrap_or_default()
    }

    /// Returns the node of a prop that is an instanced scene, from the `commit` after it was added; otherwise `null`. The node's own `get_meta("prop_id")` is its id.
    #[func]
    fn get_prop_node(&self, id: i64) -> Option<Gd<Node>> {
        self.view.props.nodes.get(id.into())
    }

    /// Returns what the props over the cell under `at` block, as a sum of `TerrainProp`'s `BLOCKS_` constants.
    #[func]
    fn get_prop_blocking(&self, at: Vector3) -> i64 {
        let blocking = self.ask("TileTerrain.get_prop_blocking", |ground| {
            Ok(query::cell(ground.map, ground.under(at)?).map(|cell| self.kinds().blocking(ground.map, cell)))
        });
        blocking.flatten().unwrap_or_default().0.into()
    }
}

impl TileTerrain {
    /// The default is loaded when this is first called without a palette.
    pub(super) fn prop_palette_in_use(&self) -> impl Fn() -> Gd<TerrainPropPalette> + use<> {
        let (own, default) = (self.prop_palette.clone(), self.default_props.clone());
        move || own.clone().unwrap_or_else(|| default.get_or_init(TerrainPropPalette::load_default).clone())
    }

    pub fn kinds(&self) -> Kinds {
        self.prop_palette_in_use()().bind_mut().kinds().0
    }

    fn repose(
        this: &Gd<Self>,
        method: &str,
        id: i64,
        change: impl FnOnce(&Target, Pose) -> Result<Pose>,
    ) -> Code {
        attempt_with_code(method, || {
            let target = Target::of(this)?;
            target.edit(|map| {
                let (old, layout) = (find(map, id)?, *map.layout());
                map.replace_prop(
                    old.id(),
                    Prop::new(&layout, old.kind() as i64, change(&target, old.pose(&layout))?)?,
                )
            })
        })
    }
}

fn find(map: &Map, id: i64) -> Result<Prop> {
    map.prop(id.into()).ok_or(Error::NoProp(id))
}
