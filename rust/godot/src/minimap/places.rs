//! Between global positions and the control's own pixels.

use glam::DVec2;
use godot::prelude::*;
use highground_core::minimap::Fit;
use highground_core::{Error, query};

use super::TerrainMinimap;
use super::source::Source;
use crate::convert::{dvec2, vector3};
use crate::report::{Outcome, Refusal, attempt};

#[godot_api(secondary)]
impl TerrainMinimap {
    /// Returns the part of this control that the map fills, or an empty rectangle if there is no map. Clicks outside it pass through.
    #[func]
    pub fn get_map_rect(&self) -> Rect2 {
        self.fitted().map(|(_, fit)| Rect2::new(vector2(fit.corner), vector2(fit.size()))).unwrap_or_default()
    }

    /// Returns the point of this control that shows the global position `at`. For a place off the map it is outside `get_map_rect`.
    #[func]
    fn world_to_minimap(&self, at: Vector3) -> Vector2 {
        let point = attempt("TerrainMinimap.world_to_minimap", || {
            let (source, fit) = self.fitted()?;
            Ok(vector2(fit.to_panel(source.ground().under(at)?)))
        });
        point.unwrap_or(Vector2::splat(f32::NAN))
    }

    /// Returns the global position on the ground that a `point` of this control shows. A point outside the map gives the nearest place on its edge, and one in a hole the height that the ground would have.
    #[func]
    fn minimap_to_world(&self, point: Vector2) -> Vector3 {
        attempt("TerrainMinimap.minimap_to_world", || self.ground_at(point))
            .unwrap_or(Vector3::splat(f32::NAN))
    }

    /// Returns `world_to_minimap` as a transform of `Vector2(at.x, at.z)`, which is far quicker for many units, and turns and scales their headings and ranges too.
    #[func]
    fn get_map_transform(&self) -> Transform2D {
        let transform = attempt("TerrainMinimap.get_map_transform", || {
            let (source, fit) = self.fitted()?;
            let origin = fit.to_panel(source.frame.under(glam::DVec3::ZERO));
            let x = DVec2::from_angle(source.frame.turn()) * fit.scale;
            Ok(Transform2D::from_cols(vector2(x), vector2(x.perp()), vector2(origin)))
        });
        transform.unwrap_or_default()
    }
}

impl TerrainMinimap {
    pub(super) fn fitted(&self) -> Outcome<(Source, Fit)> {
        let missing =
            Refusal::State("there is no map; set `terrain` to a terrain that has data, or set `fog`");
        let source = self.source().ok_or(missing)?;
        let fit = Fit::new(source.map.layout(), dvec2(self.base().get_size()));
        Ok((source, fit))
    }

    pub(super) fn ground_at(&self, point: Vector2) -> Outcome<Vector3> {
        if !point.is_finite() {
            return Err(Error::invalid("point", point, "finite").into());
        }
        let (source, fit) = self.fitted()?;
        let no_size = Refusal::State("the minimap has no size; set `size` or `custom_minimum_size`");
        let at = fit.to_map(dvec2(point)).ok_or(no_size)?;
        let height = query::height_over_holes(&source.map, at).unwrap_or_default();
        Ok(vector3(source.frame.to_global(at.at_height(height))))
    }
}

pub fn vector2(vector: DVec2) -> Vector2 {
    Vector2::from_array(vector.as_vec2().to_array())
}
