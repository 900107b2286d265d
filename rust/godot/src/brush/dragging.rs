//! Strokes, and finding where they go.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::brush::{self, Brush, Stroke};
use highground_core::error::within;
use highground_core::map::Map;
use highground_core::query::HoleRule;

use super::TerrainBrush;
use crate::convert::{self, vector3};
use crate::data::TileTerrainData;
use crate::ground::Ground;
use crate::report::{Outcome, Refusal, attempt, attempt_with_code, required};
use crate::stroke::TerrainStroke;
use crate::terrain::{Target, TileTerrain};

const NO_STROKE: Refusal = Refusal::State("no stroke is under way; call begin_stroke first");

/// A stroke under way. It keeps the map, not the node, so it can be ended after the node is freed.
#[derive(Clone)]
pub(super) struct Drag {
    stroke: Stroke,
    /// The terrain as it was at the start.
    start: Target,
    before: Map,
    /// `before` with this stroke alone on it, whatever else has edited the map meanwhile.
    after: Map,
}

#[godot_api(secondary)]
impl TerrainBrush {
    /// Returns where a ray meets the ground, as `TileTerrain.raycast` does, except that holes count as ground. During a stroke it meets the ground as it was at the start, so that the brush does not chase its own work.
    #[func]
    fn pick(&self, terrain: Option<Gd<TileTerrain>>, from: Vector3, direction: Vector3) -> VarDictionary {
        let hit = attempt("TerrainBrush.pick", || {
            let now = Target::of(&required("terrain", terrain)?)?;
            let start = self.drag.as_ref().map(|drag| &drag.start).filter(|start| start.data == now.data);
            let ground = Ground { map: &start.unwrap_or(&now).seen, frame: now.frame };
            Ok(ground.raycast(from, direction, f64::INFINITY, HoleRule::Solid)?)
        });
        hit.unwrap_or_default()
    }

    /// Returns a closed loop of global points on the ground round the brush at `at`, for a cursor. `scale` shrinks it: pass `hardness` for the part that has full effect.
    #[func]
    fn get_outline(
        &self,
        terrain: Option<Gd<TileTerrain>>,
        at: Vector3,
        #[opt(default = 1.0)] scale: f64,
    ) -> PackedVector3Array {
        let outline = attempt("TerrainBrush.get_outline", || {
            required("terrain", terrain)?.bind().with_ground(|ground| {
                let points = brush::outline(
                    &self.brush,
                    ground.map,
                    ground.under(at)?,
                    within("scale", scale, 0.0..=1.0)?,
                );
                Ok(convert::packed(&points, |&point| vector3(ground.frame.to_global(point))))
            })
        });
        outline.unwrap_or_default()
    }

    /// Starts a stroke on `terrain` with one dab at the global position `at`.
    #[func(gd_self)]
    fn begin_stroke(mut this: Gd<Self>, terrain: Option<Gd<TileTerrain>>, at: Vector3) -> Code {
        attempt_with_code("TerrainBrush.begin_stroke", || {
            if this.bind().is_stroking() {
                return Err(Refusal::State("a stroke is under way; call end_stroke first"));
            }
            let terrain = required("terrain", terrain)?;
            let start = Target::of(&terrain)?;
            let settings = this.bind().brush;
            let brush = Brush {
                target_height: settings.target_height - start.frame.origin().y,
                sculpt_range: Some(terrain.bind().sculpt_range).filter(|&range| range > 0.0),
                ..settings
            };
            TileTerrainData::edit(&start.data.clone(), |map| {
                let before = map.clone();
                let stroke =
                    Stroke::begin(brush, map, &start.seen, start.frame.under(convert::place("at", at)?))?;
                this.bind_mut().drag = Some(Drag { stroke, start, before, after: map.clone() });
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
            TileTerrainData::edit(&drag.start.data.clone(), |map| {
                let previous = map.clone();
                drag.stroke.advance(
                    map,
                    &drag.start.seen,
                    drag.start.frame.under(convert::place("at", at)?),
                    delta,
                )?;
                drag.after.replay(&previous, map)?;
                this.bind_mut().drag = Some(drag);
                Ok(())
            })
        })
    }

    /// Ends the stroke and returns it for undoing, or `null` if it changed nothing.
    #[func]
    fn end_stroke(&mut self) -> Option<Gd<TerrainStroke>> {
        let stroke = attempt("TerrainBrush.end_stroke", || self.finish())?;
        (stroke.before.content_hash() != stroke.after.content_hash()).then(|| Gd::from_object(stroke))
    }

    /// Ends the stroke and takes it back.
    #[func(gd_self)]
    fn cancel_stroke(mut this: Gd<Self>) {
        let stroke = attempt("TerrainBrush.cancel_stroke", || this.bind_mut().finish());
        if let Some(stroke) = stroke {
            stroke.undo();
        }
    }

    /// Returns `true` between `begin_stroke` and the end of the stroke.
    #[func]
    fn is_stroking(&self) -> bool {
        self.drag.is_some()
    }
}

impl TerrainBrush {
    fn finish(&mut self) -> Outcome<TerrainStroke> {
        let Drag { start, before, after, .. } = self.drag.take().ok_or(NO_STROKE)?;
        Ok(TerrainStroke { data: start.data, before, after })
    }
}
