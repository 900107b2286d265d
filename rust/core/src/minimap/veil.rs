//! The fog over the ground's picture.

use glam::Vec4;

use super::filter::Placement;
use super::{Pixels, Projection, Stale};
use crate::edit::smoothstep;
use crate::fog::Mask;
use crate::grid::{Area, Frame};

/// The blurred values between which the fog clears, which narrows its edge again.
const CLEARING: [f64; 2] = [0.12, 0.85];

/// One team's fog, and how it is drawn.
pub struct FogView<'a> {
    /// Tells one fog's masks from another's, whose revisions are unrelated.
    pub id: i64,
    pub mask: &'a Mask,
    pub frame: Frame,
    /// In sRGB, with how much they cover as alpha.
    pub hidden_color: Vec4,
    pub explored_color: Vec4,
}

/// Any change of these changes every pixel.
#[derive(PartialEq)]
struct Settings {
    id: i64,
    placement: Placement,
    colors: [Vec4; 2],
    floor: [u8; 2],
}

pub(super) struct Veil {
    settings: Settings,
    revision: u64,
    /// Premultiplied RGBA: the fog over ground that is explored by so much, and what seeing it takes away.
    by_explored: [u32; 256],
    by_visible: [u32; 256],
}

impl Veil {
    /// Brings `veil` up to date, and marks the pixels that this changes.
    pub fn follow(
        veil: &mut Option<Self>,
        fog: Option<&FogView>,
        map: &Frame,
        projection: &Projection,
        stale: &mut Stale,
    ) {
        let settings = fog.map(|fog| Settings {
            id: fog.id,
            placement: Placement::new(*fog.mask.grid(), &fog.frame, map),
            colors: [fog.hidden_color, fog.explored_color],
            floor: fog.mask.floor(),
        });
        let revision = fog.map_or(0, |fog| fog.mask.revision());
        if veil.as_ref().map(|veil| &veil.settings) != settings.as_ref() {
            *veil = settings.map(|settings| Self::new(settings, revision));
            stale.add(projection.pixels());
        } else if let (Some(veil), Some(fog)) = (veil, fog) {
            for cells in fog.mask.changed_since(std::mem::replace(&mut veil.revision, revision)) {
                stale.add(projection.touching(veil.settings.placement.reach(cells.start, cells.end), 0));
            }
        }
    }

    fn new(settings: Settings, revision: u64) -> Self {
        let [hidden, explored] = settings.colors.map(|color| {
            let color = color.max(Vec4::ZERO).min(Vec4::ONE);
            (color.with_w(1.0) * color.w * 255.0).round()
        });
        let part =
            |color: Vec4, share: f32| u32::from_le_bytes((color * share).to_array().map(|it| it as u8));
        let cleared = |value: usize, floor: u8| {
            let along = (value as f64 / 255.0 - CLEARING[0]) / (CLEARING[1] - CLEARING[0]);
            (smoothstep(along.clamp(0.0, 1.0)) as f32).max(f32::from(floor) / 255.0)
        };
        let [least_visible, least_explored] = settings.floor;
        let by_explored = std::array::from_fn(|value| {
            let share = cleared(value, least_explored.max(least_visible));
            part(hidden, 1.0 - share) + part(explored, share)
        });
        let by_visible = std::array::from_fn(|value| part(explored, cleared(value, least_visible)));
        Self { settings, revision, by_explored, by_visible }
    }

    /// Lays the fog over `pixels` of `ground`, into `picture`. Both are premultiplied. It covers holes too, so
    /// that they give nothing away.
    pub fn cover(
        &self,
        mask: &Mask,
        projection: &Projection,
        pixels: Area<Pixels>,
        ground: &[u32],
        picture: &mut [u32],
    ) {
        self.settings.placement.filter(mask, projection, pixels, |start, sights| {
            for sight in sights.iter_mut() {
                let [visible, _, explored, _] = sight.to_le_bytes().map(usize::from);
                *sight = self.by_explored[explored].wrapping_sub(self.by_visible[visible]);
            }
            let start = projection.pixels().position_of(start);
            let row = &mut picture[start..][..sights.len()];
            for ((pixel, ground), fog) in row.iter_mut().zip(&ground[start..]).zip(&*sights) {
                *pixel = dimmed(*ground, 256 - (fog >> 24));
            }
            let fog: &[u8] = bytemuck::cast_slice(sights);
            let bytes: &mut [u8] = bytemuck::cast_slice_mut(row);
            bytes.iter_mut().zip(fog).for_each(|(byte, fog)| *byte = byte.saturating_add(*fog));
        });
    }
}

/// Each byte times `share`, which is in 256ths.
fn dimmed(color: u32, share: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    (color & EVEN).wrapping_mul(share) >> 8 & EVEN | (color >> 8 & EVEN).wrapping_mul(share) & !EVEN
}
