//! Showing what a deformer would touch, and in the editor its shape.

use glam::{DVec3, Vec3};
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{Engine, StandardMaterial3D};
use godot::prelude::*;
use highground_core::deform::{Contact, Path, Survey};
use highground_core::grid::{Frame, Local};

use super::TerrainDeformer;
use super::operations::Job;
use crate::convert::{packed, vector3};
use crate::report::{Outcome, attempt};
use crate::triangles::affine;
use crate::view::{Instance, InstanceSettings, Surface};

const BESIDE: Color = Color::from_rgb(0.8, 0.8, 0.8);
const IN_LINE: Color = Color::from_rgb(1.0, 0.8, 0.1);
const TOUCHING: Color = Color::from_rgb(1.0, 0.15, 0.1);
const PAINTED: Color = Color::from_rgb(0.1, 0.45, 1.0);
const SHAPE: Color = Color::from_rgb(1.0, 0.55, 0.2);
/// More marks of one kind than this are thinned out.
const MOST_MARKS: usize = 20_000;

#[derive(Default)]
pub(super) struct DebugView {
    material: Option<Gd<StandardMaterial3D>>,
    drawn: [(Sketch, Option<Instance>); 2],
}

/// Global vertices, and their colours.
#[derive(Default, PartialEq)]
struct Sketch(Vec<(Vec3, Color)>);

#[godot_api(secondary)]
impl TerrainDeformer {
    /// Returns a global box round the shape, with `area_padding` on each side.
    #[func(gd_self)]
    fn get_area(this: Gd<Self>) -> Aabb {
        let area = attempt("TerrainDeformer.get_area", || {
            let shapes = this.bind().tracked_shapes()?;
            let path = Path::still(affine(shapes.pose))?;
            let [low, high] = path.bounds(&Self::solid(&this, &shapes)?);
            let padding = DVec3::splat(this.bind().area_padding).with_y(0.0);
            Ok(Aabb::new(vector3(low - padding), vector3(high - low + 2.0 * padding)))
        });
        area.unwrap_or_default()
    }

    /// Returns the global positions on the ground of the samples that the shape takes where it stands. With `touching_only`, those at which the ground is inside it or within 5 cm of it.
    #[func(gd_self)]
    fn get_samples(this: Gd<Self>, #[opt(default = false)] touching_only: bool) -> PackedVector3Array {
        let least = if touching_only { Contact::Touching } else { Contact::InLine };
        let surveys = attempt("TerrainDeformer.get_samples", || surveys(&Self::still_job(&this)?));
        let samples = surveys.into_iter().flatten().flat_map(|survey| survey.samples);
        samples.filter(|&(_, contact)| contact >= least).map(|(at, _)| vector3(at)).collect()
    }

    /// Returns the global positions on the ground of the texels that `paint` would take where it stands.
    #[func(gd_self)]
    fn get_texels(this: Gd<Self>) -> PackedVector3Array {
        let surveys = attempt("TerrainDeformer.get_texels", || surveys(&Self::still_job(&this)?));
        surveys.into_iter().flatten().flat_map(|survey| survey.texels).map(|(at, _)| vector3(at)).collect()
    }
}

impl TerrainDeformer {
    /// What cannot be drawn is left out in silence: the operations and the warnings say why.
    pub(super) fn draw_debug_view(this: &Gd<Self>) {
        let shows = [this.bind().debug_samples, this.bind().debug_texels];
        let (mut marks, mut lines) = (Sketch::default(), Sketch::default());
        if this.is_visible_in_tree() && (shows.contains(&true) || Engine::singleton().is_editor_hint()) {
            let _ = Self::outline(this, &mut lines);
            if shows.contains(&true) {
                let _ = Self::still_job(this).and_then(|job| sketch(&job, shows, &mut marks, &mut lines));
            }
        }
        let scenario = this.get_world_3d().map_or(Rid::Invalid, |world| world.get_scenario());
        this.clone().bind_mut().debug_view.show([marks, lines], scenario);
    }

    fn still_job(this: &Gd<Self>) -> Outcome<Job> {
        let shapes = this.bind().tracked_shapes()?;
        Self::job(this, &shapes, shapes.pose)
    }

    fn outline(this: &Gd<Self>, lines: &mut Sketch) -> Outcome<()> {
        let shapes = this.bind().tracked_shapes()?;
        let (pose, edges) = (affine(shapes.pose), Self::solid(this, &shapes)?.edges(MOST_MARKS));
        lines.extend(edges.into_iter().flatten().map(|point| pose.transform_point3(point)), SHAPE);
        Ok(())
    }
}

fn surveys(job: &Job) -> Outcome<Vec<Survey>> {
    job.lands.iter().map(|land| Ok(job.deformation.survey(land, &job.lands)?)).collect()
}

fn sketch(
    job: &Job,
    [shows_samples, shows_texels]: [bool; 2],
    marks: &mut Sketch,
    lines: &mut Sketch,
) -> Outcome<()> {
    for (survey, land) in surveys(job)?.into_iter().zip(&job.lands) {
        let (layout, frame) = (land.map.layout(), &land.frame);
        let cell = f64::from(layout.cell_size());
        let texel = cell / f64::from(layout.paint_resolution());
        for &(at, share) in thinned(&survey.texels).filter(|_| shows_texels) {
            marks.square(frame, at, 0.4 * texel, PAINTED.with_alpha(0.15 + 0.5 * share as f32));
        }
        for &(at, contact) in thinned(&survey.samples).filter(|_| shows_samples) {
            marks.gem(at, 0.14 * cell, [BESIDE, IN_LINE, TOUCHING][contact as usize]);
        }
        lines.extend(survey.border.into_iter().flatten().filter(|_| shows_samples), BESIDE);
    }
    Ok(())
}

fn thinned<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(MOST_MARKS).max(1))
}

impl Sketch {
    fn extend(&mut self, points: impl IntoIterator<Item = DVec3>, colour: Color) {
        self.0.extend(points.into_iter().map(|point| (point.as_vec3(), colour)));
    }

    fn square(&mut self, frame: &Frame, at: DVec3, half: f64, colour: Color) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        self.extend(
            corners.map(|(x, z)| at + frame.direction_to_global(Local::new(x, z).at_height(0.0) * half)),
            colour,
        );
    }

    fn gem(&mut self, at: DVec3, radius: f64, colour: Color) {
        for face in 0..8 {
            let sign = |axis: usize| if face >> axis & 1 == 0 { radius } else { -radius };
            self.extend([0, 1, 2].map(|axis| at + DVec3::AXES[axis] * sign(axis)), colour);
        }
    }
}

impl DebugView {
    fn show(&mut self, sketches: [Sketch; 2], scenario: Rid) {
        let kinds = [PrimitiveType::TRIANGLES, PrimitiveType::LINES];
        for ((sketch, kind), (drawn, instance)) in sketches.into_iter().zip(kinds).zip(&mut self.drawn) {
            if sketch == *drawn {
                continue;
            }
            *instance = (!sketch.0.is_empty()).then(|| {
                let settings = InstanceSettings::of_overlay(scenario, Transform3D::IDENTITY, 1);
                let surface = Surface::of(&sketch.0.iter().map(|(at, _)| *at).collect::<Vec<_>>())
                    .with(ArrayType::COLOR, packed(&sketch.0, |(_, colour)| *colour));
                let mut instance = Instance::new(surface.mesh_of(kind).upcast(), false, Some(&settings));
                instance.set_material(Some(&self.material.get_or_insert_with(material).clone().upcast()));
                instance
            });
            *drawn = sketch;
        }
    }
}

/// It shows through the ground, which the shape is mostly under.
fn material() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    for flag in [
        Flags::ALBEDO_FROM_VERTEX_COLOR,
        Flags::SRGB_VERTEX_COLOR,
        Flags::DISABLE_DEPTH_TEST,
        Flags::DISABLE_FOG,
    ] {
        material.set_flag(flag, true);
    }
    material
}
