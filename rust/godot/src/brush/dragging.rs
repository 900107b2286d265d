//! Strokes, and finding where they go.

use glam::DVec3;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::brush::{self, Brush, Layers, Placed, Stroke, Tool};
use highground_core::error::within;
use highground_core::map::{Map, Scale};
use highground_core::query::{self, HoleRule};

use super::{Subject, TerrainBrush};
use crate::convert::{self, vector3};
use crate::data::TileTerrainData;
use crate::ground::Ground;
use crate::report::{Outcome, Refusal, attempt, attempt_with_code, required};
use crate::stroke::TerrainStroke;
use crate::terrain::Target;

const NO_STROKE: Refusal = Refusal::State("no stroke is under way; call begin_stroke first");

/// A stroke under way. It keeps the map, not the node, so it can be ended after the node is freed.
#[derive(Clone)]
pub(super) struct Drag {
    stroke: Stroke,
    /// The terrain as it was at the start.
    start: Target,
    ground: Placed,
    /// What scripts know the map as.
    resource: Gd<Resource>,
    before: Map,
    /// `before` with this stroke alone on it, whatever else has edited the map meanwhile.
    after: Map,
}

#[godot_api(secondary)]
impl TerrainBrush {
    /// Returns where a ray meets the ground, as `TileTerrain.raycast` does, except that holes count as ground. During a stroke it meets the ground as it was at the start, so that the brush does not chase its own work.
    #[func]
    fn pick(&self, terrain: Option<Gd<Node3D>>, from: Vector3, direction: Vector3) -> VarDictionary {
        let hit = attempt("TerrainBrush.pick", || {
            let subject = Subject::of(terrain)?;
            let (now, resource) = (subject.layers()?.ground, subject.resource()?);
            let start = self.drag.as_ref().filter(|drag| drag.resource == resource).map(|drag| &drag.ground);
            let ground = Ground { map: &start.unwrap_or(&now).map, frame: now.frame };
            Ok(ground.raycast(from, direction, f64::INFINITY, HoleRule::Solid)?)
        });
        hit.unwrap_or_default()
    }

    /// Returns a closed loop of global points on the ground round the brush at `at`, for a cursor. `scale` shrinks it: pass `hardness` for the part that has full effect.
    #[func]
    fn get_outline(
        &self,
        terrain: Option<Gd<Node3D>>,
        at: Vector3,
        #[opt(default = 1.0)] scale: f64,
    ) -> PackedVector3Array {
        let outline = attempt("TerrainBrush.get_outline", || {
            let layers = Subject::of(terrain)?.layers()?;
            let at = layers.cells.frame.under(convert::place("at", at)?);
            let scale = within("scale", scale, 0.0..=1.0)?;
            Ok(on_ground(&layers, &brush::outline(&self.brush, &layers.cells.map, at, scale)))
        });
        outline.unwrap_or_default()
    }

    /// Returns pairs of global points, as lines on the ground round what a dab at `at` would take hold of: the ramps that fit there, or the prop that would be moved. It is empty for the other tools.
    #[func]
    fn get_preview(&self, terrain: Option<Gd<Node3D>>, at: Vector3) -> PackedVector3Array {
        self.preview("TerrainBrush.get_preview", terrain, at).and_then(Result::ok).unwrap_or_default()
    }

    /// Returns why a dab at `at` would find nothing to take hold of, as a sentence for the user, or `""`.
    #[func]
    fn get_problem(&self, terrain: Option<Gd<Node3D>>, at: Vector3) -> GString {
        GString::from(
            &self.preview("TerrainBrush.get_problem", terrain, at).and_then(Result::err).unwrap_or_default(),
        )
    }

    /// Starts a stroke on `terrain` with one dab at the global position `at`.
    #[func(gd_self)]
    fn begin_stroke(mut this: Gd<Self>, terrain: Option<Gd<Node3D>>, at: Vector3) -> Code {
        attempt_with_code("TerrainBrush.begin_stroke", || {
            if this.bind().is_stroking() {
                return Err(Refusal::State("a stroke is under way; call end_stroke first"));
            }
            let subject = Subject::of(terrain)?;
            let (ground, resource) = (subject.layers()?.ground, subject.resource()?);
            let (brush, start) = this.bind().aimed_at(&subject)?;
            TileTerrainData::edit(&start.data.clone(), |map| {
                let before = map.clone();
                let at = start.frame.under(convert::place("at", at)?);
                let stroke = as_seen(map, &start.seen, |map| Stroke::begin(brush, map, &start.seen, at))?;
                this.bind_mut().drag =
                    Some(Drag { stroke, start, ground, resource, before, after: map.clone() });
                Ok(())
            })
        })
    }

    /// Drags the brush to the global position `at`, leaving no gaps however far that is. With `delta`, the seconds since the last call, a brush that is held still goes on working.
    #[func(gd_self)]
    fn continue_stroke(mut this: Gd<Self>, at: Vector3, #[opt(default = 0.0)] delta: f64) -> Code {
        attempt_with_code("TerrainBrush.continue_stroke", || {
            let mut drag = this.bind().drag.clone().ok_or(NO_STROKE)?;
            drag.stroke.follow(&this.bind().brush);
            let to = drag.start.frame.under(convert::place("at", at)?);
            TileTerrainData::edit(&drag.start.data.clone(), |map| {
                drag.record(map, |stroke, map, seen| stroke.advance(map, seen, to, delta))?;
                this.bind_mut().drag = Some(drag);
                Ok(())
            })
        })
    }

    /// Ends the stroke and returns it for undoing, or `null` if it changed nothing.
    #[func(gd_self)]
    fn end_stroke(mut this: Gd<Self>) -> Option<Gd<TerrainStroke>> {
        let mut drag = attempt("TerrainBrush.end_stroke", || this.bind_mut().drag.take().ok_or(NO_STROKE))?;
        attempt("TerrainBrush.end_stroke", || {
            TileTerrainData::edit(&drag.start.data.clone(), |map| {
                drag.record(map, |stroke, map, _| stroke.finish(map))
            })
        });
        (drag.before.content_hash() != drag.after.content_hash()).then(|| Gd::from_object(drag.into_step()))
    }

    /// Ends the stroke and takes it back.
    #[func(gd_self)]
    fn cancel_stroke(mut this: Gd<Self>) {
        if let Some(drag) =
            attempt("TerrainBrush.cancel_stroke", || this.bind_mut().drag.take().ok_or(NO_STROKE))
        {
            drag.into_step().undo();
        }
    }

    /// Returns `true` between `begin_stroke` and the end of the stroke.
    #[func]
    fn is_stroking(&self) -> bool {
        self.drag.is_some()
    }
}

impl TerrainBrush {
    /// The core's brush for this terrain.
    fn aimed_at(&self, subject: &Subject) -> Outcome<(Brush, Target)> {
        let terrain = &subject.keeper;
        let places_props = matches!(self.brush.tool, Tool::PlaceProp | Tool::ScatterProps);
        let needs_props = places_props || self.brush.tool == Tool::MoveProp;
        let target = if needs_props { Target::with_props(terrain) } else { Target::of(terrain) }?;
        let scatter = places_props.then(|| required("scatter", self.scatter.clone())).transpose()?;
        let brush = Brush {
            target_height: self.brush.target_height - target.frame.origin().y,
            sculpt_range: Some(terrain.bind().sculpt_range).filter(|&range| range > 0.0),
            double_steps: self.double_steps,
            keeps_tiles_over: self.keep_tiles_over,
            scatter: scatter.map(|scatter| scatter.bind().rules()).unwrap_or_default(),
            kinds: target.kinds.clone(),
            ..self.brush.clone()
        };
        Ok((brush, target))
    }

    fn preview(
        &self,
        method: &str,
        terrain: Option<Gd<Node3D>>,
        at: Vector3,
    ) -> Option<Result<PackedVector3Array, String>> {
        attempt(method, || {
            let subject = Subject::of(terrain)?;
            let ((brush, target), layers) = (self.aimed_at(&subject)?, subject.layers()?);
            let points = brush::preview(&brush, &target.seen, target.frame.under(convert::place("at", at)?));
            Ok(points.map(|points| on_ground(&layers, &points)))
        })
    }
}

impl Drag {
    /// Lets the stroke change `map`, and keeps that change apart from any others.
    fn record(
        &mut self,
        map: &mut Map,
        change: impl FnOnce(&mut Stroke, &mut Map, &Map) -> highground_core::Result<()>,
    ) -> highground_core::Result<()> {
        let previous = map.clone();
        as_seen(map, &self.start.seen, |map| change(&mut self.stroke, map, &self.start.seen))?;
        if map.is_same(&previous) { Ok(()) } else { self.after.replay(&previous, map) }
    }

    fn into_step(self) -> TerrainStroke {
        TerrainStroke {
            resource: self.resource,
            data: self.start.data,
            before: self.before,
            after: self.after,
        }
    }
}

/// A cliff grid is stored at one scale, and painted at that of `seen`.
fn as_seen<T>(
    map: &mut Map,
    seen: &Map,
    change: impl FnOnce(&mut Map) -> highground_core::Result<T>,
) -> highground_core::Result<T> {
    let mut scaled = map.with_grid_scale(seen.layout().scale());
    change(&mut scaled).inspect(|_| *map = scaled.with_grid_scale(Scale::UNIT))
}

/// Global positions for points on the painted map, on the real ground wherever there is any.
pub(super) fn on_ground(Layers { cells, ground }: &Layers, points: &[DVec3]) -> PackedVector3Array {
    convert::packed(points, |&point| {
        let global = cells.frame.to_global(point);
        let height = query::height_over_holes(&ground.map, ground.frame.under(global));
        vector3(height.map_or(global, |height| global.with_y(height + ground.frame.origin().y)))
    })
}
