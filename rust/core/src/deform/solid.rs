use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::spans::{Bounds, Spans};
use super::{Faceted, Primitive};
use crate::error::{Error, Result};
use crate::grid::Space;

/// The furthest that a solid may stand from the origin, and the most that it may measure, in metres.
const MAX_EXTENT: f64 = 1e7;

#[derive(Clone, Debug)]
pub enum Form {
    Primitive(Primitive),
    Faceted(Arc<Faceted>),
}

/// Forms that move as one, each at a place of its own.
#[derive(Clone, Debug)]
pub struct Solid {
    parts: Vec<(Form, DAffine3)>,
}

impl Form {
    fn size(&self) -> DVec3 {
        match self {
            Self::Primitive(primitive) => primitive.size(),
            Self::Faceted(faceted) => faceted.size(),
        }
    }

    /// Its three measures under `basis`, the least first.
    fn measures(&self, basis: DMat3) -> [f64; 3] {
        let mut measures = [0, 1, 2].map(|axis| self.size()[axis] * basis.col(axis).length());
        measures.sort_by(f64::total_cmp);
        measures
    }
}

impl Solid {
    pub fn new(parts: Vec<(Form, DAffine3)>) -> Result<Self> {
        if parts.is_empty() {
            return Err(Error::invalid("the number of shapes", 0, "at least 1"));
        }
        for (form, place) in &parts {
            check_pose(place)?;
            let (size, is_flat_allowed) = (form.size(), matches!(form, Form::Faceted(_)));
            if !size.cmple(DVec3::splat(MAX_EXTENT)).all() || size.min_element() <= 0.0 && !is_flat_allowed {
                let allowed = format_args!("above 0 and at most {MAX_EXTENT} m each way");
                return Err(Error::invalid("the shape's size", size.as_vec3(), allowed));
            }
        }
        Ok(Self { parts })
    }

    /// At most about `most` lines that show it, in its own space.
    pub fn edges(&self, most: usize) -> Vec<[DVec3; 2]> {
        let of_part = |(form, place): &(Form, DAffine3)| {
            let edges: Vec<_> = match form {
                Form::Primitive(primitive) => primitive.edges(),
                Form::Faceted(faceted) => {
                    let triangles =
                        faceted.triangles().iter().step_by((3 * self.triangle_count()).div_ceil(most));
                    triangles.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect()
                }
            };
            edges.into_iter().map(|edge| edge.map(|point| place.transform_point3(point))).collect::<Vec<_>>()
        };
        self.parts.iter().flat_map(of_part).collect()
    }

    pub(super) fn bounds(&self, pose: &DAffine3) -> Bounds {
        let of_part = |(form, place): &(Form, DAffine3)| match form {
            Form::Primitive(primitive) => primitive.bounds(&(pose * place)),
            Form::Faceted(faceted) => faceted.bounds(&(pose * place)),
        };
        self.parts.iter().map(of_part).fold(Bounds::NONE, Bounds::union)
    }

    /// The middle measure of its largest part: a ball's or a wheel's diameter, or a blade's height.
    pub(super) fn girth(&self, basis: DMat3) -> f64 {
        self.parts.iter().map(|(form, place)| form.measures(basis * place.matrix3)[1]).fold(0.0, f64::max)
    }

    /// Whether it is known to be at least `metres` thick everywhere, which triangles never are.
    pub(super) fn is_thicker(&self, basis: DMat3, metres: f64) -> bool {
        self.parts.iter().all(|(form, place)| {
            matches!(form, Form::Primitive(_)) && form.measures(basis * place.matrix3)[0] >= metres
        })
    }

    pub(super) fn triangle_count(&self) -> usize {
        let count =
            |form: &Form| if let Form::Faceted(faceted) = form { faceted.triangles().len() } else { 0 };
        self.parts.iter().map(|(form, _)| count(form)).sum()
    }

    pub(super) fn press<S: Space>(&self, spans: &mut Spans<S>, pose: &DAffine3, half: f64, is_turning: bool) {
        for (form, place) in &self.parts {
            match form {
                Form::Primitive(primitive) => primitive.press(spans, &(pose * place), half),
                Form::Faceted(faceted) => faceted.press(spans, &(pose * place), half, is_turning),
            }
        }
    }
}

pub(super) fn check_pose(pose: &DAffine3) -> Result<()> {
    if !pose.translation.abs().cmple(DVec3::splat(MAX_EXTENT)).all() {
        let allowed = format_args!("within {MAX_EXTENT} m of the origin");
        return Err(Error::invalid("the position", pose.translation.as_vec3(), allowed));
    }
    let scale = DVec3::from_array([0, 1, 2].map(|axis| pose.matrix3.col(axis).length()));
    let is_solid = pose.matrix3.determinant().abs() > 1e-6 * scale.element_product();
    if !is_solid || !(scale.cmpge(DVec3::splat(1e-6)) & scale.cmple(DVec3::splat(1e6))).all() {
        return Err(Error::invalid("the scale", scale.as_vec3(), "finite and not zero on any axis"));
    }
    Ok(())
}
