mod debug_view;
mod operations;
mod restoring;
mod shapes;
mod trail;

use std::sync::Arc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, Mesh, Shape3D};
use godot::prelude::*;
use highground_core::deform::{Fit, Settings};
use highground_core::error::{distance, within};
use highground_core::map::{Layer, Map};

use crate::link::Link;
use crate::scene::crossing;
use crate::setters::setters;
use crate::terrain::TileTerrain;

/// Presses a shape into the ground: a crater, a wheel's rut, a plough's furrow or a building's pad.
///
/// Give it a `shape` or a `mesh`, or make it a child of a body, and call `subtract`, `add`, `displace` and so on. It works at any rotation and scale. It aims at the final height and changes only the sculpted one, so cliff levels and their walls stay. It changes the map in memory, and never its file.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TerrainDeformer {
    base: Base<Node3D>,
    terrain_link: Link<TileTerrain>,
    forms: shapes::Forms,
    trail: trail::Trail,
    ledger: restoring::Ledger,
    /// What `max_depth` counts from. Each map remembers its own for as long as it is held here.
    first_maps: Vec<Arc<Map>>,
    debug_view: debug_view::DebugView,
    /// The terrains that it has changed since its last `commit`.
    edited: Vec<Link<TileTerrain>>,

    /// The terrain to change. If empty: whichever are under the shape, so it works across terrains that adjoin.
    #[export]
    #[var(get, set)]
    terrain: PhantomVar<Option<Gd<TileTerrain>>>,
    /// A box, sphere, capsule, cylinder, convex or concave shape. If this and `mesh` are empty: the parent's collision shapes, or its mesh.
    #[export]
    #[var(set)]
    shape: Option<Gd<Shape3D>>,
    /// Used if there is no `shape`. It is rasterised, and again only when it is turned, scaled or changed.
    #[export]
    #[var(set)]
    mesh: Option<Gd<Mesh>>,

    /// Which samples the shape takes: a `FIT_` constant.
    #[export_group(name = "Heights")]
    #[export(enum = (Vertex, Column))]
    #[var(set)]
    height_fit: i64,
    /// How far the area reaches beyond the box round the shape, for `smooth` and `flatten_area`.
    #[export(range = (0.0, 16.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.0)]
    area_padding: f64,
    /// The height that `flatten` aims at, from 0 at the shape's bottom to 1 at its top.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    flatten_to: f64,
    /// If `true`, `flatten` takes the whole area, and not only what is under the shape.
    #[export]
    #[var(set)]
    flatten_area: bool,
    /// How far `smooth` moves each height towards the average round it, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    smooth_strength: f64,
    /// How much of the shape's height `embrace` holds, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 0.25)]
    embrace_depth: f64,
    /// About how wide the rim of `displace` and the mound of `embrace` are. At 0 they suit the shape: three quarters of a ball's or a wheel's diameter. They are from 2 to 256 cells wide, and a rim that would be too steep is made up to 3.5 times as wide.
    #[export(range = (0.0, 16.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    rim_width: f64,
    /// If above 0, it lowers the ground by no more than this in all, however often it works there, so that a wheel does not dig itself in. That counts from the ground as it was when the first deformer with a limit began on this map.
    #[export(range = (0.0, 4.0, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    max_depth: f64,

    /// The palette's layer that `paint` lays on, from 0 to 15.
    #[export_group(name = "Paint", prefix = "paint_")]
    #[export(range = (0.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = 1)]
    paint_layer: i64,
    /// The opacity of each coat, from 0 to 1.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    paint_opacity: f64,
    /// Which texels the shape takes: a `FIT_` constant.
    #[export(enum = (Vertex, Column))]
    #[var(set)]
    paint_fit: i64,
    /// How far the paint reaches beyond the texels that the shape takes.
    #[export(range = (0.0, 16.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    paint_padding: f64,
    /// Over how much further the paint fades out. With the padding it may be at most 256 texels.
    #[export(range = (0.0, 16.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    paint_falloff: f64,
    /// If `true`, the shape paints only where it comes within 5 cm of the ground or is below it, so that a wheel in the air leaves no track.
    #[export]
    #[var(set)]
    paint_needs_contact: bool,

    /// If `true`, it works where it stands. If `false`, where it stood at the last `update_transform`.
    #[export_group(name = "Motion")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_update_transform: bool,
    /// If `true`, each operation covers the whole way that the shape has moved and turned since the last frame, so that a fast wheel leaves no gaps.
    #[export]
    #[var(set)]
    continuous: bool,
    /// A longer move than this is a jump, and is not swept. See also `reset_sweep`.
    #[export(range = (0.0, 256.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 64.0)]
    max_sweep_distance: f64,
    /// The `OPERATION_` flags that it carries out by itself, in their order, in each physics frame in which it has moved. It does not in the editor.
    #[export(flags = (Add, Subtract, Displace, Embrace, Flatten, Smooth, Paint))]
    #[var(set)]
    auto_operations: i64,

    /// If `true`, each operation commits its terrains at once. If `false`, operations are batched until `commit`, or until the terrain commits by itself at the end of the frame.
    #[export_group(name = "Updates")]
    #[export]
    #[var(set)]
    commit_immediately: bool,
    /// If above 0, colliders and navigation wait until this long after the last operation, which makes a long burst cheaper. See `TileTerrain.defer_updates`.
    #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    defer_time: f64,
    /// If `true`, the heights and paint that it changes from now on are put back when it leaves the tree.
    #[export]
    #[var(set)]
    restore_on_exit: bool,

    /// Shows the area and its samples: red where the shape touches the ground, yellow elsewhere in line with it, and grey beside it.
    #[export_group(name = "Debug", prefix = "debug_")]
    #[export]
    #[var(set)]
    debug_samples: bool,
    /// Shows the texels that `paint` would take, in blue.
    #[export]
    #[var(set)]
    debug_texels: bool,
}

#[godot_api]
impl INode3D for TerrainDeformer {
    fn on_notification(&mut self, what: Node3DNotification) {
        match crossing(self, what) {
            Some(true) => self.changed(),
            Some(false) => self.exit_world(),
            None => {}
        }
        if matches!(what, Node3DNotification::INTERNAL_PROCESS | Node3DNotification::INTERNAL_PHYSICS_PROCESS)
        {
            let this = self.to_gd();
            let _base = self.base_mut();
            Self::note_pose(&this);
            match what {
                Node3DNotification::INTERNAL_PROCESS => Self::draw_debug_view(&this),
                _ => Self::run_auto_operations(&this),
            }
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let problem = self.shapes().and_then(|shapes| shapes.check()).err();
        problem.iter().map(|problem| GString::from(&format!("It cannot work yet: {problem}."))).collect()
    }
}

setters! { TerrainDeformer;
    set_shape(shape: Option<Gd<Shape3D>>) => Ok(shape);
    set_mesh(mesh: Option<Gd<Mesh>>) => Ok(mesh);
    set_height_fit(height_fit: i64) => within("height_fit", height_fit, 0..=1);
    set_area_padding(area_padding: f64) => distance("area_padding", area_padding);
    set_flatten_to(flatten_to: f64) => within("flatten_to", flatten_to, 0.0..=1.0);
    set_flatten_area(flatten_area: bool) => Ok(flatten_area);
    set_smooth_strength(smooth_strength: f64) => within("smooth_strength", smooth_strength, 0.0..=1.0);
    set_embrace_depth(embrace_depth: f64) => within("embrace_depth", embrace_depth, 0.0..=1.0);
    set_rim_width(rim_width: f64) => distance("rim_width", rim_width);
    set_max_depth(max_depth: f64) => distance("max_depth", max_depth);
    set_paint_layer(paint_layer: i64) => Layer::new(paint_layer).map(|_| paint_layer);
    set_paint_opacity(paint_opacity: f64) => within("paint_opacity", paint_opacity, 0.0..=1.0);
    set_paint_fit(paint_fit: i64) => within("paint_fit", paint_fit, 0..=1);
    set_paint_padding(paint_padding: f64) => distance("paint_padding", paint_padding);
    set_paint_falloff(paint_falloff: f64) => distance("paint_falloff", paint_falloff);
    set_paint_needs_contact(paint_needs_contact: bool) => Ok(paint_needs_contact);
    set_auto_update_transform(auto_update_transform: bool) => Ok(auto_update_transform);
    set_continuous(continuous: bool) => Ok(continuous);
    set_max_sweep_distance(max_sweep_distance: f64) => distance("max_sweep_distance", max_sweep_distance);
    set_auto_operations(auto_operations: i64) => within("auto_operations", auto_operations, 0..=127);
    set_commit_immediately(commit_immediately: bool) => Ok(commit_immediately);
    set_defer_time(defer_time: f64) => within("defer_time", defer_time, 0.0..=f64::INFINITY);
    set_restore_on_exit(restore_on_exit: bool) => Ok(restore_on_exit);
    set_debug_samples(debug_samples: bool) => Ok(debug_samples);
    set_debug_texels(debug_texels: bool) => Ok(debug_texels);
    {
        /// The samples or texels straight under the shape, at its heights there.
        #[constant]
        const FIT_VERTEX: i64 = 0;
        /// Those with any of the shape in the square round them, at its lowest and highest in that square. It misses no thin shape.
        #[constant]
        const FIT_COLUMN: i64 = 1;
        /// For `auto_operations`: `add`.
        #[constant]
        const OPERATION_ADD: i64 = 1;
        /// For `auto_operations`: `subtract`.
        #[constant]
        const OPERATION_SUBTRACT: i64 = 2;
        /// For `auto_operations`: `displace`.
        #[constant]
        const OPERATION_DISPLACE: i64 = 4;
        /// For `auto_operations`: `embrace`.
        #[constant]
        const OPERATION_EMBRACE: i64 = 8;
        /// For `auto_operations`: `flatten`.
        #[constant]
        const OPERATION_FLATTEN: i64 = 16;
        /// For `auto_operations`: `smooth`.
        #[constant]
        const OPERATION_SMOOTH: i64 = 32;
        /// For `auto_operations`: `paint`.
        #[constant]
        const OPERATION_PAINT: i64 = 64;

        #[func]
        fn get_terrain(&self) -> Option<Gd<TileTerrain>> {
            self.terrain_link.get()
        }

        #[func]
        fn set_terrain(&mut self, terrain: Option<Gd<TileTerrain>>) {
            self.terrain_link = Link::to(terrain);
        }
    }
}

impl TerrainDeformer {
    fn changed(&mut self) {
        let is_editor = Engine::singleton().is_editor_hint();
        let is_drawn = is_editor || self.debug_samples || self.debug_texels;
        let (is_swept, is_automatic) = (self.continuous, self.auto_operations != 0 && !is_editor);
        if !is_drawn {
            self.debug_view = Default::default();
        }
        if !self.restore_on_exit {
            self.ledger = Default::default();
        }
        self.trail.follow(self.auto_update_transform, is_swept);
        let mut base = self.base_mut();
        base.set_process_internal(is_drawn || is_swept);
        base.set_physics_process_internal(is_automatic || is_swept);
        if is_editor {
            base.update_configuration_warnings();
        }
    }

    fn exit_world(&mut self) {
        self.debug_view = Default::default();
        self.trail.reset();
        self.first_maps.clear();
        let ledger = std::mem::take(&mut self.ledger);
        let _base = self.base_mut();
        ledger.restore();
    }

    fn settings(&self) -> Settings {
        let fit = |fit| if fit == Self::FIT_COLUMN { Fit::Column } else { Fit::Vertex };
        Settings {
            height_fit: fit(self.height_fit),
            padding: self.area_padding,
            flatten_to: self.flatten_to,
            flattens_area: self.flatten_area,
            smooth_strength: self.smooth_strength,
            embrace_depth: self.embrace_depth,
            rim_width: self.rim_width,
            paint_fit: fit(self.paint_fit),
            layer: Layer::new(self.paint_layer).unwrap_or_default(),
            opacity: self.paint_opacity,
            paint_padding: self.paint_padding,
            paint_falloff: self.paint_falloff,
            paint_needs_contact: self.paint_needs_contact,
        }
    }
}
