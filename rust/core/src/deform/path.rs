//! The way that a solid takes from one global pose to another. It needs no trigonometry, so it is the same
//! on every machine.

use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3Swizzles};

use super::Solid;
use super::solid::check_pose;
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    from: DAffine3,
    to: DAffine3,
}

impl Path {
    pub fn still(pose: DAffine3) -> Result<Self> {
        check_pose(&pose).map(|()| Self { from: pose, to: pose })
    }

    /// This path from an earlier pose. It stays as it is if that is no sound pose, or is mirrored, or is
    /// further than `longest` metres away.
    pub fn coming_from(self, from: DAffine3, longest: f64) -> Self {
        let is_joined = check_pose(&from).is_ok()
            && from.translation.distance(self.to.translation) <= longest
            && from.matrix3.determinant() * self.to.matrix3.determinant() > 0.0;
        if is_joined { Self { from, ..self } } else { self }
    }

    pub fn end(&self) -> DAffine3 {
        self.to
    }

    /// The low and the high corner of a global box round `solid` all along the way.
    pub fn bounds(&self, solid: &Solid) -> [DVec3; 2] {
        let bounds = solid.bounds(&self.from).union(solid.bounds(&self.to));
        let swing = self.swing(solid) / 2.0;
        [bounds.low - swing, bounds.high + swing]
    }

    pub(super) fn is_turning(&self) -> bool {
        self.from.matrix3 != self.to.matrix3
    }

    /// At least the metres that any point of `solid` would cover at its fastest, seen from above.
    pub(super) fn length(&self, solid: &Solid) -> f64 {
        self.from.translation.xz().distance(self.to.translation.xz()) + self.swing(solid)
    }

    /// Both ends, and the poses between them in `steps` steps.
    pub(super) fn poses(&self, steps: usize) -> Vec<DAffine3> {
        if self.from == self.to {
            return vec![self.to];
        }
        let ([from, to], [before, after]) = self.turns_and_stretches();
        let between = (1..steps).map(|step| {
            let share = step as f64 / steps as f64;
            let turned = || DMat3::from_quat(from.lerp(to, share)) * (before * (1.0 - share) + after * share);
            let basis = if self.is_turning() { turned() } else { self.to.matrix3 };
            DAffine3::from_mat3_translation(basis, self.from.translation.lerp(self.to.translation, share))
        });
        [self.from].into_iter().chain(between).chain([self.to]).collect()
    }

    /// The part of [`Self::length`] that comes of turning and scaling.
    fn swing(&self, solid: &Solid) -> f64 {
        if !self.is_turning() {
            return 0.0;
        }
        let own = solid.bounds(&DAffine3::IDENTITY);
        let corner = own.low.abs().max(own.high.abs());
        let reach = |stretch: DMat3| (stretch.abs() * corner).length();
        let ([from, to], [before, after]) = self.turns_and_stretches();
        // A linear blend of two turns is fastest half way, at four times the tangent of a quarter of their angle.
        let (apart, together) = ((from - to).length(), (from + to).length());
        let radians = 4.0 * apart.min(together) / apart.max(together);
        radians * reach(before).max(reach(after)) + reach(after - before)
    }

    fn turns_and_stretches(&self) -> ([DQuat; 2], [DMat3; 2]) {
        let bases = [self.from.matrix3, self.to.matrix3];
        let turns = bases.map(|basis| {
            let (x, z) = (basis.x_axis.normalize(), basis.x_axis.cross(basis.y_axis).normalize());
            DMat3::from_cols(x, z.cross(x), z)
        });
        (turns.map(|turn| DQuat::from_mat3(&turn)), [0, 1].map(|end| turns[end].transpose() * bases[end]))
    }
}
