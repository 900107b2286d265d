use glam::{DVec2, DVec3, Vec3Swizzles};

/// A position seen from above, in metres from the map's first sample. Its `y` runs along Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local(pub DVec2);

impl Local {
    pub const fn new(x: f64, z: f64) -> Self {
        Self(DVec2::new(x, z))
    }

    pub fn under(point: DVec3) -> Self {
        Self(point.xz())
    }

    pub fn at_height(self, height: f64) -> DVec3 {
        DVec3::new(self.0.x, height, self.0.y)
    }
}

/// Where a map stands in the world: moved and turned about Y, never tilted or scaled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    origin: DVec3,
    x_axis: DVec2,
}

impl Default for Frame {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Frame {
    pub const IDENTITY: Self = Self { origin: DVec3::ZERO, x_axis: DVec2::X };

    /// Takes only the heading from `x_axis`, so any tilt and scale are dropped.
    #[inline]
    pub fn new(origin: DVec3, x_axis: DVec3) -> Self {
        let heading = x_axis.xz();
        Self { origin, x_axis: if heading == DVec2::X { DVec2::X } else { heading.normalize_or(DVec2::X) } }
    }

    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// This frame with its origin at a place of its own.
    pub fn moved(&self, to: Local) -> Self {
        Self { origin: self.to_global(to.at_height(0.0)), ..*self }
    }

    pub fn at_height(&self, height: f64) -> Self {
        Self { origin: self.origin.with_y(height), ..*self }
    }

    /// Radians about Y.
    pub fn turn(&self) -> f64 {
        libm::atan2(-self.x_axis.y, self.x_axis.x)
    }

    #[inline]
    pub fn direction_to_local(&self, direction: DVec3) -> DVec3 {
        let flat = direction.xz();
        DVec3::new(self.x_axis.dot(flat), direction.y, self.x_axis.perp_dot(flat))
    }

    pub fn direction_to_global(&self, direction: DVec3) -> DVec3 {
        Local(self.x_axis.rotate(direction.xz())).at_height(direction.y)
    }

    #[inline]
    pub fn to_local(&self, point: DVec3) -> DVec3 {
        self.direction_to_local(point - self.origin)
    }

    pub fn to_global(&self, point: DVec3) -> DVec3 {
        self.direction_to_global(point) + self.origin
    }

    /// The place on the map under a global point.
    #[inline]
    pub fn under(&self, point: DVec3) -> Local {
        Local::under(self.to_local(point))
    }
}
