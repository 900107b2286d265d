//! Showing the cells that are painted.

use godot::prelude::*;
use highground_core::brush::{self, Lens, MarkSheets, Marks, Shade, Tip, Tool};
use highground_core::grid::{Cells, EDGE_TOLERANCE};
use highground_core::map::Lattice;

use super::{Subject, TerrainBrush, constant_for};
use crate::building::{Canvas, Ink};
use crate::convert;
use crate::look::BuiltIn;
use crate::report::{Refusal, attempt};

/// Lines reach this many cells past the brush.
const LINE_MARGIN: f64 = 6.0;
/// The shader has a colour for this many levels, and then begins again.
const LEVEL_COLORS: i16 = 8;

pub struct Overlay {
    canvas: Canvas,
    sheets: MarkSheets,
}

impl Ink for Marks {
    fn color(&self) -> Color {
        let quarters = self.uphill.map_or(0, |side| side as u8 + 1);
        let shade = match self.shade {
            Shade::Clear => 0,
            Shade::Allowed => 1,
            Shade::Forbidden => 2,
            Shade::CutOff => 3,
            Shade::Barrier => 4,
            Shade::Level(level) => 5 + level.rem_euclid(LEVEL_COLORS),
        };
        // A quarter more, because the engine rounds down to a byte.
        let alpha = (f32::from(shade) + 0.25) / 255.0;
        Color::from_rgba(self.is_blocked.into(), self.is_flagged.into(), f32::from(quarters) / 4.0, alpha)
    }
}

#[godot_api(secondary)]
impl TerrainBrush {
    /// The overlay does not tint the ground.
    #[constant]
    const OVERLAY_NONE: i64 = 0;
    /// Each cliff level has a colour of its own, which comes again after eight.
    #[constant]
    const OVERLAY_LEVELS: i64 = 1;
    /// Cells that can be walked on all over are green, and the others red.
    #[constant]
    const OVERLAY_WALKABLE: i64 = 2;
    /// Cells that can be built on are green, and the others red. See `overlay_max_slope`.
    #[constant]
    const OVERLAY_BUILDABLE: i64 = 3;
    /// Walkable cells with no way to the largest stretch of walkable ground are magenta, and cells that cannot be walked on are dark. It follows a stroke when that ends. On a map of more than 1024 cells a side it searches that many round the brush, and ground that leads out of them counts as reachable.
    #[constant]
    const OVERLAY_UNREACHABLE: i64 = 4;

    /// Shows the cells of `terrain` on its ground until `hide_overlay`. Blocked cells are red. On a `CliffMap` a ramp is blue with an arrow uphill, and a ramp flag that makes no ramp is an orange ring. With `has_cursor`, the cells under the brush at `at` are lit, and there are lines round them. `overlay_mode` and `overlay_grid` add more.
    ///
    /// Call it every frame: it follows edits, and fills in a large map a part at a time. It reaches 256 cells from `at`, or 512 of the ground's if those are less than half as wide.
    #[func]
    fn show_overlay(
        &mut self,
        terrain: Option<Gd<Node3D>>,
        at: Vector3,
        #[opt(default = true)] has_cursor: bool,
    ) {
        let shown = attempt("TerrainBrush.show_overlay", || {
            let subject = Subject::of(terrain)?;
            if !subject.node.is_inside_tree() {
                return Err(Refusal::State("the terrain is not in the tree; add it first"));
            }
            let layers = subject.layers()?;
            let (map, frame) = (&layers.cells.map, layers.ground.frame);
            let aim = layers.cells.frame.under(convert::place("at", at)?);
            let (centre, radius) = self.brush.landing(map, aim);
            let (pointer, radius) = (map.layout().nearest(centre), radius / Cells::spacing(map.layout()));
            let reach = if has_cursor { (radius + LINE_MARGIN).min(layers.line_reach().into()) } else { 0.0 };
            // The ramp tool takes only the cells that `get_preview` outlines.
            let takes_cells = self.brush.marks_cells(map) && self.brush.tool != Tool::Ramp;
            let is_lit = takes_cells && radius < reach && self.brush.tip != Tip::Image;
            let (walking, building) = subject.rules(self.overlay_max_slope)?;
            let lens = Lens { theme: self.theme, has_grid: self.overlay_grid, walking, building };

            let Overlay { canvas, sheets } = self.overlay.get_or_insert_with(|| Overlay {
                canvas: Canvas::drawn_with(BuiltIn::BrushOverlay.material()),
                sheets: MarkSheets::default(),
            });
            sheets.set_lens(lens);
            if self.drag.is_none() {
                sheets.search(&layers, pointer)?;
            }
            let redone = sheets.update(layers, pointer, reach.ceil() as i32);
            canvas.place(&subject.node, &frame, 1);
            canvas.retain(|index| sheets.has(index));
            for sheet in redone {
                let first_cell = Vector2i::new(sheet.first_cell.x, sheet.first_cell.z);
                canvas.fill(sheet.index, &sheet.drape, first_cell.to_vector2());
            }
            canvas.material().set_render_priority(1);
            canvas.set("pointer", Vector2i::new(pointer.x, pointer.z).to_vector2());
            canvas.set("line_reach", reach);
            canvas.set("radius", if is_lit { radius + EDGE_TOLERANCE } else { -1.0 });
            canvas.set("shape", constant_for(self.brush.tip, &Tip::ALL));
            canvas.set("has_grid", self.overlay_grid);
            Ok(())
        });
        if shown.is_none() {
            self.hide_overlay();
        }
    }

    /// Takes the overlay away.
    #[func]
    fn hide_overlay(&mut self) {
        self.overlay = None;
    }

    /// Returns the cell under `at` in a few words for the user, such as `"Cell (3, 7), level 1, blocked"`, or `""` off the map.
    #[func]
    fn describe_cell(&self, terrain: Option<Gd<Node3D>>, at: Vector3) -> GString {
        let words = attempt("TerrainBrush.describe_cell", || {
            let cells = Subject::of(terrain)?.layers()?.cells;
            Ok(brush::describe(&self.brush, &cells.map, cells.frame.under(convert::place("at", at)?)))
        });
        GString::from(&words.flatten().unwrap_or_default())
    }

    #[func]
    fn _get_overlay_meshes(&self) -> Array<Gd<godot::classes::ArrayMesh>> {
        self.overlay.as_ref().map(|overlay| overlay.canvas.meshes()).unwrap_or_default()
    }
}
