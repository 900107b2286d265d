//! How large things look to a camera.

use glam::{DMat3, DVec2, DVec3};

/// A camera in a map's local metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    pub position: DVec3,
    /// Its right, up and backward axes.
    pub axes: DMat3,
    pub lens: Lens,
    /// It sees nothing beyond this many metres ahead.
    pub far: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// The pixels that a metre takes at a distance of one metre.
    Perspective { focal_pixels: f64 },
    /// `half_size` is that of the picture, in metres.
    Orthographic { pixels_per_metre: f64, half_size: DVec2 },
}

impl Viewer {
    /// The most pixels that a metre takes anywhere in a box.
    ///
    /// It is the same whichever way a perspective camera looks, so that turning builds nothing. Outside an
    /// orthographic picture it falls off with the distance, so that shadows and panning find something there.
    pub fn pixels_per_metre(&self, low: DVec3, high: DVec3) -> f64 {
        match self.lens {
            Lens::Perspective { focal_pixels } => {
                focal_pixels / self.position.clamp(low, high).distance(self.position).max(1e-3)
            }
            Lens::Orthographic { pixels_per_metre, half_size } => {
                let (centre, reach) = (low.midpoint(high) - self.position, (high - low) / 2.0);
                let gap = |axis: DVec3, half: f64| centre.dot(axis).abs() - reach.dot(axis.abs()) - half;
                let across = gap(self.axes.x_axis, half_size.x).max(gap(self.axes.y_axis, half_size.y));
                let beyond = -centre.dot(self.axes.z_axis) - reach.dot(self.axes.z_axis.abs()) - self.far;
                pixels_per_metre / (1.0 + across.max(beyond).max(0.0) / half_size.min_element())
            }
        }
    }
}
