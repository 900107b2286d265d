//! One texel of the colour map and of the normal map, and what all channels of texels share.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::Splat;

/// A value that is resampled when the texels change size.
pub(crate) trait Mix: Sized {
    /// The average of texels, each counted as often as it says.
    fn mix(parts: [(Self, u32); 4]) -> Self;
}

impl Mix for Splat {
    fn mix(parts: [(Self, u32); 4]) -> Self {
        Self::mix(parts)
    }
}

/// sRGB red, green and blue, and how much of the ground they cover, all in 255ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// From parts between 0 and 1.
    pub fn of(color: Vec4) -> Self {
        Self(color.to_array().map(|part| (part * 255.0 + 0.5) as u8)).canonical()
    }

    pub fn to_vec4(self) -> Vec4 {
        Vec4::from(self.0.map(f32::from)) / 255.0
    }

    /// The colour times its coverage, in which form it can be blended.
    pub fn premultiplied(self) -> Vec4 {
        let color = self.to_vec4();
        (color.truncate() * color.w).extend(color.w)
    }

    /// This texel under a coat of `color`, or of no colour for `None`, that is `opacity` opaque.
    pub fn coated(self, color: Option<Vec3>, opacity: f64) -> Self {
        let (old, opacity) = (self.to_vec4(), opacity as f32);
        let Some(color) = color else { return Self::of(old.with_w(old.w * (1.0 - opacity))) };
        let cover = old.w + (1.0 - old.w) * opacity;
        if cover == 0.0 {
            return self;
        }
        Self::of((old.truncate() + (color - old.truncate()) * (opacity / cover)).extend(cover))
    }

    pub(super) fn canonical(self) -> Self {
        if self.0[3] == 0 { Self::default() } else { self }
    }
}

impl Mix for Rgba {
    fn mix(parts: [(Self, u32); 4]) -> Self {
        let covered = parts.map(|(color, count)| (color, u64::from(color.0[3]) * u64::from(count)));
        let count: u64 = parts.iter().map(|&(_, count)| u64::from(count)).sum();
        let cover: u64 = covered.iter().map(|(_, cover)| cover).sum();
        let part =
            |at: usize| covered.iter().map(|(color, cover)| u64::from(color.0[at]) * cover).sum::<u64>();
        let mean = |sum: u64, count: u64| ((sum + count / 2) / count.max(1)) as u8;
        Self([mean(part(0), cover), mean(part(1), cover), mean(part(2), cover), mean(cover, count)])
    }
}

/// What a normal map adds to the ground's own lean, which is its normal's X and Z over its Y. As it is only the
/// difference, the ground can be sculpted under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Lean([i16; 2]);

impl Lean {
    const STEPS: f32 = 1024.0;

    pub fn of(lean: Vec2) -> Self {
        Self((lean * Self::STEPS).to_array().map(|part| part.round() as i16))
    }

    /// What turns level ground to face along `normal`. One that does not point up is made very steep.
    pub fn of_normal(normal: Vec3) -> Self {
        Self::of(Self::measure(normal))
    }

    pub(crate) fn measure(normal: Vec3) -> Vec2 {
        let normal = normal.normalize_or(Vec3::Y);
        Vec2::new(normal.x, normal.z) / normal.y.max(1.0 / 30.0)
    }

    pub fn to_vec2(self) -> Vec2 {
        Vec2::from(self.0.map(f32::from)) / Self::STEPS
    }

    /// The normal of level ground that leans so.
    pub fn normal(self) -> Vec3 {
        let lean = self.to_vec2();
        Vec3::new(lean.x, 1.0, lean.y).normalize()
    }
}

impl Mix for Lean {
    fn mix(parts: [(Self, u32); 4]) -> Self {
        let count: i64 = parts.iter().map(|&(_, count)| i64::from(count)).sum();
        Self([0, 1].map(|at| {
            let sum: i64 = parts.iter().map(|&(lean, count)| i64::from(lean.0[at]) * i64::from(count)).sum();
            (sum + count / 2).div_euclid(count) as i16
        }))
    }
}
