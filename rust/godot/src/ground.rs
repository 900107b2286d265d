//! The queries in Godot's types. A terrain asks them in its frame, and its data in the identity frame.

use glam::DVec3;
use godot::prelude::*;
use highground_core::grid::{Area, Cells, Frame, Local};
use highground_core::map::Map;
use highground_core::query::{self, HoleRule, Ray};
use highground_core::surface::Mesh;
use highground_core::{Error, Result};

use crate::convert::{self, dvec3, vector3};
use crate::names::{dictionary, static_key};

/// The most cells whose triangles fit comfortably in one array: 300 MB of it.
const MAX_FACE_CELLS: usize = 2048 * 2048;

pub struct Ground<'a> {
    pub map: &'a Map,
    pub frame: Frame,
}

impl Ground<'_> {
    pub fn under(&self, at: Vector3) -> Result<Local> {
        Ok(self.frame.under(convert::place("at", at)?))
    }

    pub fn height(&self, at: Vector3) -> Result<f32> {
        Ok(query::height(self.map, self.under(at)?)
            .map_or(f32::NAN, |height| (height + self.frame.origin().y) as f32))
    }

    /// Bad points do not spoil the rest: they get `NAN`, and the first is returned as the error.
    pub fn heights(&self, points: &PackedVector3Array, heights: &mut PackedFloat32Array) -> Result<()> {
        let points = points.as_slice();
        heights.resize(points.len());
        query::heights(self.map, &self.frame, points, |&point| dvec3(point), heights.as_mut_slice());
        let mut missed = heights.as_slice().iter().zip(points).filter(|(height, _)| height.is_nan());
        missed.try_for_each(|(_, &point)| convert::place("a point", point).map(drop))
    }

    pub fn normal(&self, at: Vector3) -> Result<Vector3> {
        Ok(self.direction(query::face_normal(self.map, self.under(at)?)))
    }

    pub fn smooth_normal(&self, at: Vector3) -> Result<Vector3> {
        Ok(self.direction(query::smooth_normal(self.map, self.under(at)?)))
    }

    pub fn layer(&self, at: Vector3) -> Result<i64> {
        Ok(query::dominant_layer(self.map, self.under(at)?).map_or(-1, |layer| layer as i64))
    }

    pub fn layer_weights(&self, at: Vector3) -> Result<PackedFloat32Array> {
        Ok(query::layer_weights(self.map, self.under(at)?).map(PackedArray::from).unwrap_or_default())
    }

    pub fn cliff_level(&self, at: Vector3) -> Result<i64> {
        Ok(query::level(self.map, self.under(at)?).map_or(0, i64::from))
    }

    pub fn water_height(&self, at: Vector3) -> Result<f32> {
        let water = query::water::height_and_depth(self.map, self.under(at)?);
        Ok(water.map_or(f32::NAN, |(height, _)| (height + self.frame.origin().y) as f32))
    }

    pub fn water_depth(&self, at: Vector3) -> Result<f32> {
        Ok(query::water::height_and_depth(self.map, self.under(at)?).map_or(0.0, |(_, depth)| depth as f32))
    }

    pub fn raycast(
        &self,
        from: Vector3,
        direction: Vector3,
        length: f64,
        holes: HoleRule,
    ) -> Result<VarDictionary> {
        let ray = Ray::new(dvec3(from), dvec3(direction), length)?.to_local(&self.frame);
        Ok(query::raycast(self.map, ray, holes).map_or_else(VarDictionary::new, |hit| {
            dictionary([
                (static_key!(c"position"), vector3(self.frame.to_global(hit.position)).to_variant()),
                (static_key!(c"normal"), self.direction(Some(hit.normal)).to_variant()),
                (static_key!(c"distance"), hit.distance.to_variant()),
            ])
        }))
    }

    pub fn extent(&self) -> Vector2 {
        Vector2::from_array(self.map.layout().extent().as_vec2().to_array())
    }

    pub fn height_range(&self) -> Vector2 {
        let range = self.map.height_range();
        Vector2::new(range.low, range.high) + Vector2::splat(self.frame.origin().y as f32)
    }

    pub fn faces(&self) -> Result<PackedVector3Array> {
        let cells = self.map.layout().cells();
        if cells.count() > MAX_FACE_CELLS {
            return Err(Error::TooLarge { count: cells.count(), unit: "cells", limit: MAX_FACE_CELLS });
        }
        let faces = Mesh::build(self.map, cells).faces();
        Ok(convert::packed(&faces, |point| vector3(self.frame.to_global(point.as_dvec3()))))
    }

    /// The box round `cells`, from `low` to `high` in local metres.
    pub fn bounds(&self, cells: Area<Cells>, low: f32, high: f32) -> Aabb {
        let (layout, corners) = (self.map.layout(), cells.corners());
        let start = vector3(layout.position(corners.start).at_height(low.into()));
        let end = vector3(layout.position(corners.last()).at_height(high.into()));
        convert::transform(&self.frame) * Aabb::new(start, end - start)
    }

    fn direction(&self, local: Option<DVec3>) -> Vector3 {
        local.map_or(Vector3::ZERO, |local| vector3(self.frame.direction_to_global(local)))
    }
}
