//! What a manager draws: its mask on the graphics card, a pass over everything opaque, and the uniforms of
//! transparent materials.

mod pages;
mod pass;
mod uniforms;

use glam::{DVec2, DVec3, Vec3Swizzles};
use godot::classes::{ShaderMaterial, Texture2DArray};
use godot::prelude::*;
use highground_core::fog::{Grid, paging};
use highground_core::grid::{FogCell, Local};
use highground_core::stream::{Lens, Viewer};
use pages::Pages;
use pass::Pass;
use uniforms::{FoggedMaterials, Uniforms};

use super::Shown;
use crate::view;

/// In fog cells. Any less would show the cells' corners.
const LEAST_BLUR_RADIUS: f64 = 1.5;
pub const MAX_BLUR: f64 = 4.0;
const _: () = assert!(LEAST_BLUR_RADIUS + MAX_BLUR <= paging::APRON as f64);
/// Cameras have only these, and a float holds them exactly.
pub const ALL_LAYERS: i64 = (1 << 20) - 1;

#[derive(Clone, Copy, PartialEq)]
pub enum BeyondEdge {
    Hidden,
    Explored,
    Clear,
}

impl BeyondEdge {
    pub const ALL: [Self; 3] = [Self::Hidden, Self::Explored, Self::Clear];
}

/// Where and how the fog is drawn.
pub struct Drawing {
    pub scenario: Rid,
    pub layers: u32,
    pub priority: i32,
    /// The map's corners in the fog's local metres.
    pub bounds: [DVec2; 2],
    pub blur: f64,
    pub beyond_edge: BeyondEdge,
    pub colors: [Color; 2],
    pub materials: Vec<Gd<ShaderMaterial>>,
}

#[derive(Default)]
pub struct Picture {
    // Before the pages, so that the materials let go of those first.
    materials: FoggedMaterials,
    pass: Option<Pass>,
    pages: Option<Pages>,
    /// The grid that `pages` is for.
    grid: Option<Grid>,
}

impl Picture {
    /// Uploads what has changed, and with a `drawing` puts it on the screen.
    pub fn show(&mut self, manager: &Gd<Node3D>, shown: Option<Shown>, drawing: Option<Drawing>) {
        let Some(shown) = shown else { return drop(std::mem::take(self)) };
        if self.grid.replace(*shown.mask.grid()) != self.grid {
            self.materials = FoggedMaterials::default();
            self.pages = Some(Pages::new(paging::Paging::new(shown.mask.grid().cells())));
        }
        let cameras = || {
            view::viewers(manager, shown.frame, u32::MAX)
                .iter()
                .map(|it| looked_at(it, shown.mask.grid()))
                .collect()
        };
        self.pages.iter_mut().for_each(|pages| pages.update(shown.mask, cameras));
        let Some((pages, drawing)) = self.pages.as_ref().zip(drawing) else {
            self.materials = FoggedMaterials::default();
            return self.pass.iter_mut().for_each(|pass| pass.place(Rid::Invalid, 0));
        };
        let pass = self.pass.get_or_insert_with(Pass::new);
        pass.place(drawing.scenario, drawing.layers);
        if pass.material.get_render_priority() != drawing.priority {
            pass.material.set_render_priority(drawing.priority);
        }
        let uniforms =
            Uniforms { mask: pages.texture.get_rid(), settings: settings(&shown, pages, &drawing) };
        // The pass fogs those that are drawn before it.
        let later = drawing.materials.into_iter().filter(|it| it.get_render_priority() >= drawing.priority);
        self.materials.update(later.chain([pass.material.clone()]), uniforms);
    }

    pub fn texture(&self) -> Option<Gd<Texture2DArray>> {
        self.pages.as_ref().map(|pages| pages.texture.clone())
    }

    pub fn uploads(&self) -> u64 {
        self.pages.as_ref().map_or(0, |pages| pages.uploads)
    }
}

/// Where a camera shows the fog largest. An orthographic one may stand anywhere along its line of sight.
fn looked_at(viewer: &Viewer, grid: &Grid) -> FogCell {
    let back = viewer.axes.z_axis;
    let ahead = match viewer.lens {
        Lens::Orthographic { .. } if back.y > 0.0 => {
            (viewer.position.y / back.y).clamp(0.0, viewer.far.max(0.0))
        }
        _ => 0.0,
    };
    grid.nearest(Local::under(viewer.position - back * ahead))
}

/// The rows that `fog_of_war.gdshaderinc` describes.
fn settings(shown: &Shown, pages: &Pages, drawing: &Drawing) -> [Vector4; 7] {
    let (grid, frame) = (shown.mask.grid(), shown.frame);
    let flag = |state| f64::from(drawing.beyond_edge == state);
    let floor = DVec2::from(shown.mask.floor().map(f64::from)) / 255.0;
    let [place, bounds, paging, filter, reach] = [
        (frame.origin().xz(), frame.direction_to_global(DVec3::X).xz() / grid.spacing()),
        (drawing.bounds[0] / grid.spacing(), drawing.bounds[1] / grid.spacing()),
        (grid.size().as_dvec2(), pages.paging.stride().as_dvec2()),
        (floor, DVec2::new(LEAST_BLUR_RADIUS + drawing.blur, paging::APRON.into())),
        (
            DVec2::new(0.0, flag(BeyondEdge::Explored)),
            DVec2::new(flag(BeyondEdge::Clear), drawing.layers.into()),
        ),
    ]
    .map(|(xy, zw)| Vector4::new(xy.x as f32, xy.y as f32, zw.x as f32, zw.y as f32));
    let [hidden, explored] = drawing.colors.map(|it| Vector4::new(it.r, it.g, it.b, it.a.clamp(0.0, 1.0)));
    [place, bounds, paging, filter, reach, hidden, explored]
}
