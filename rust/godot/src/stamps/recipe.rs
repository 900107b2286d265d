//! What a stamp node would do, in a form that is cheap to compare from frame to frame.

use glam::{DAffine3, DVec2, DVec3};
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::grid::Frame;
use highground_core::map::Layer;
use highground_core::roads::{Coat, Effect, Knot, Ribbon, points_along};
use highground_core::solids::{self, Triangle};
use highground_core::{Error, Result};

use super::foundation::TerrainFoundation;
use super::hole::TerrainHole;
use super::road::TerrainRoad;
use crate::convert::{dvec2, optional, vector3};
use crate::link::Link;
use crate::report::{Outcome, Refusal};
use crate::terrain::{self, TileTerrain};
use crate::triangles::{self, Piece};

pub const SHAPE_RECTANGLE: i64 = 0;
pub const SHAPE_ELLIPSE: i64 = 1;
pub const SHAPE_CHILDREN: i64 = 2;
pub const SHAPE_PARENT: i64 = 3;

pub struct Recipe {
    pub source: Source,
    pub effect: Effect,
    /// The node in whose space the source is.
    pub space: Gd<Node3D>,
    pub terrain: Link<TileTerrain>,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    Path(Path),
    Rectangle(DVec2),
    Ellipse(DVec2),
    Pieces(Vec<Piece>),
}

#[derive(Clone, PartialEq)]
pub struct Path {
    pub knots: Vec<Knot>,
    pub is_closed: bool,
    pub width: f64,
}

impl Path {
    pub fn ribbon(&self, uv_scale: f64) -> Outcome<Ribbon> {
        if self.knots.len() < 2 {
            return Err(Refusal::State("the road's curve has fewer than two points; add some"));
        }
        Ok(Ribbon::along(&points_along(&self.knots, self.is_closed, self.width), self.width, uv_scale)?)
    }
}

impl Source {
    /// That of a foundation or a hole, and the node in whose space it is.
    pub fn shaped(node: Gd<Node3D>, shape: i64, size: Vector2) -> Outcome<(Self, Gd<Node3D>)> {
        let root = match shape {
            SHAPE_RECTANGLE => return Ok((Self::Rectangle(dvec2(size)), node)),
            SHAPE_ELLIPSE => return Ok((Self::Ellipse(dvec2(size)), node)),
            SHAPE_CHILDREN => node,
            _ => (node.get_parent().and_then(|parent| parent.try_cast().ok())).ok_or(Refusal::State(
                "its parent is no Node3D; move it under one, or choose another `shape`",
            ))?,
        };
        Ok((Self::Pieces(triangles::pieces(&root.clone().upcast(), |it| !is_stamp(it))), root))
    }

    pub fn triangles(&self) -> Outcome<Vec<Triangle>> {
        match self {
            Self::Path(path) => Ok(path.ribbon(1.0)?.triangles()),
            Self::Rectangle(size) => Ok(solids::rectangle(*size)),
            Self::Ellipse(size) => Ok(solids::ellipse(*size)),
            Self::Pieces(pieces) => {
                Some(triangles::of_pieces(pieces)).filter(|it| !it.is_empty()).ok_or(Refusal::State(
                    "its `shape` finds no triangles; add a mesh or a collision shape, or choose another",
                ))
            }
        }
    }

    pub fn resources(&self) -> Vec<Gd<Resource>> {
        let Self::Pieces(pieces) = self else { return Vec::new() };
        let mut resources: Vec<_> = pieces.iter().map(|piece| piece.source.clone()).collect();
        resources.dedup();
        resources
    }
}

impl Recipe {
    /// The terrains that it is meant for. `bounds` is the box round its triangles.
    pub fn terrains(&self, bounds: Aabb) -> Outcome<Vec<Gd<TileTerrain>>> {
        let candidates = match self.terrain.get() {
            Some(terrain) => terrain.bind().own_data().map(|_| vec![terrain.clone()])?,
            None if self.terrain.is_set() => Vec::new(),
            None => terrain::in_world_of(&self.space),
        };
        let reach = match self.effect {
            Effect::Surface(fit, coat) | Effect::Model(fit, coat) => {
                fit.falloff.max(coat.map_or(0.0, |it| it.falloff))
            }
            Effect::Hole => 0.0,
        };
        let found = terrain::under(&candidates, (self.transform()? * bounds).grow(reach as f32));
        if found.is_empty() && !self.terrain.is_set() && terrain::any_without_map(&self.space) {
            return Err(Refusal::NoData);
        }
        let none = Refusal::State("there is no terrain under it; move it over one, and check `terrain`");
        Some(found).filter(|it| !it.is_empty()).ok_or(none)
    }

    /// From its own space to that of a map that stands at `frame`.
    pub fn placement(&self, frame: &Frame) -> Outcome<DAffine3> {
        let global = triangles::affine(self.transform()?);
        let [x, y, z] = DVec3::AXES.map(|axis| frame.direction_to_local(global.transform_vector3(axis)));
        Ok(DAffine3::from_cols(x, y, z, frame.to_local(global.translation)))
    }

    pub fn transform(&self) -> Outcome<Transform3D> {
        let transform = crate::scene::global_transform(&self.space);
        match transform.is_finite() && transform.basis.determinant() != 0.0 {
            true => Ok(transform),
            false => Err(Refusal::State("its transform has a scale of zero, or is not finite")),
        }
    }
}

pub fn bounds(triangles: &[Triangle]) -> Aabb {
    let points = triangles.as_flattened().iter().map(|&it| Aabb::new(vector3(it), Vector3::ZERO));
    points.reduce(|all, point| all.expand(point.position)).unwrap_or_default()
}

pub fn coat(layer: i64, falloff: f64) -> Result<Option<Coat>> {
    let falloff = distance("paint_falloff", falloff)?;
    Ok(optional(layer, Layer::new)?.map(|layer| Coat { layer, falloff }))
}

pub fn shape(shape: i64) -> Result<i64> {
    within("shape", shape, SHAPE_RECTANGLE..=SHAPE_PARENT)
}

pub fn size(size: Vector2) -> Result<Vector2> {
    let is_valid = size.is_finite() && size.x > 0.0 && size.y > 0.0;
    is_valid.then_some(size).ok_or_else(|| Error::invalid("size", size, "finite and above 0"))
}

fn is_stamp(node: &Gd<Node>) -> bool {
    let classes = [TerrainRoad::class_id(), TerrainFoundation::class_id(), TerrainHole::class_id()];
    classes.iter().any(|class| node.is_class(&class.to_gstring()))
}
