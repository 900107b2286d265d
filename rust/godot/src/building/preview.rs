use glam::IVec2;
use godot::classes::ArrayMesh;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use highground_core::building::{Placement, Plot, Rules, footprint_size};
use highground_core::error::within;
use highground_core::grid::Chunk;

use super::{Canvas, DEFAULT_MAX_SLOPE, Follower, Site};
use crate::any_terrain::AnyTerrain;
use crate::convert;
use crate::report::{Outcome, Refusal, assign, attempt};
use crate::setters::{bit_mask, setters};

/// Where a building would stand, lying on the ground: green for each build cell that allows it, and red for each that does not.
///
/// Set `terrain` and `size`, and move it with `move_to` or as any node. If the building is refused, its outline is red and its green is fainter. It follows every edit, shows through the fog of war, and does nothing while it is hidden.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct FootprintPreview {
    base: Base<Node3D>,
    follower: Follower,
    canvas: Canvas,
    drawn: Option<(Site, Plot)>,
    announced: Option<Placement>,

    /// The `TileTerrain` or `CliffMap` to lie on.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "TileTerrain,CliffMap")]
    terrain: PhantomVar<Option<Gd<Node3D>>>,
    /// The footprint's sides in build cells, from 1 to 256.
    #[export]
    #[var(set)]
    #[init(val = Vector2i::splat(2))]
    size: Vector2i,
    /// An odd number swaps the footprint's sides. The node's own rotation is ignored.
    #[export(range = (0.0, 3.0, 1.0, or_greater, or_less))]
    #[var(set)]
    quarter_turns: i64,
    /// If `true`, the footprint is where `snap_footprint` puts this node's position. Otherwise it is centred on it.
    #[export]
    #[var(set)]
    #[init(val = true)]
    snap_enabled: bool,
    /// The steepest ground that can be built on, in degrees.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    #[init(val = DEFAULT_MAX_SLOPE)]
    max_slope: f64,

    /// The colour of cells that allow the building.
    #[export_group(name = "Rendering")]
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(0.15, 1.0, 0.35, 0.5))]
    valid_color: Color,
    /// The colour of cells that do not.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(1.0, 0.1, 0.08, 0.65))]
    invalid_color: Color,
    /// The render layers that it is on, as `VisualInstance3D.layers`.
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = 1)]
    render_layers: i64,
}

#[godot_api]
impl INode3D for FootprintPreview {
    fn on_notification(&mut self, what: Node3DNotification) {
        if Follower::notice(self, |this| &mut this.follower, what) {
            self.follow();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.follower.warnings()
    }
}

setters! { FootprintPreview;
    set_size(size: Vector2i) => footprint_size(IVec2::new(size.x, size.y), 0).map(|_| size);
    set_quarter_turns(quarter_turns: i64) => Ok(quarter_turns);
    set_snap_enabled(snap_enabled: bool) => Ok(snap_enabled);
    set_max_slope(max_slope: f64) => within("max_slope", max_slope, 0.0..=90.0);
    set_valid_color(valid_color: Color) => convert::color("valid_color", valid_color);
    set_invalid_color(invalid_color: Color) => convert::color("invalid_color", invalid_color);
    set_render_layers(render_layers: i64) => bit_mask(render_layers);
    {
        /// Emitted when it appears, and whenever what it shows gets another `PLACEMENT_` constant of the terrain.
        #[signal]
        fn placement_changed(placement: i64);

        #[func]
        fn get_terrain(&self) -> Option<Gd<Node3D>> {
            self.follower.terrain.get()
        }

        #[func]
        fn set_terrain(&mut self, terrain: Option<Gd<Node3D>>) {
            if assign("FootprintPreview.terrain", &mut self.follower.terrain, AnyTerrain::link(terrain)) {
                self.changed();
            }
        }
    }
}

#[godot_api(secondary)]
impl FootprintPreview {
    /// Moves this node to the footprint's centre for `at`, so that a child such as the building's ghost snaps too.
    #[func]
    fn move_to(&mut self, at: Vector3) {
        let center = attempt("FootprintPreview.move_to", || {
            self.position()?;
            let center = self.center_for(&Site::linked(&self.follower.terrain)?, at)?;
            Ok(center
                .is_finite()
                .then_some(center)
                .ok_or(highground_core::Error::invalid("at", at, "finite"))?)
        });
        center.into_iter().for_each(|center| self.base_mut().set_global_position(center));
    }

    /// Returns the footprint's global centre as it is now, to give to `occupy`.
    #[func]
    fn get_center(&self) -> Vector3 {
        let center = attempt("FootprintPreview.get_center", || {
            self.center_for(&Site::linked(&self.follower.terrain)?, self.position()?)
        });
        center.unwrap_or_default()
    }

    /// Returns what the terrain's `check_placement` says of the footprint now, hidden or not.
    #[func]
    fn get_placement(&self) -> i64 {
        let placement = attempt("FootprintPreview.get_placement", || {
            let site = Site::linked(&self.follower.terrain)?;
            Ok(site.rules(self.max_slope)?.check(&site.map, &self.plot(&site, self.position()?)?)?)
        });
        placement.unwrap_or(Placement::OffMap) as i64
    }

    #[func]
    fn _get_meshes(&self) -> Array<Gd<ArrayMesh>> {
        self.canvas.meshes()
    }

    #[func]
    fn _get_fill_count(&self) -> i64 {
        self.canvas.fills
    }
}

impl FootprintPreview {
    fn changed(&mut self) {
        self.follower.forget();
        self.drawn = None;
    }

    fn position(&self) -> Outcome<Vector3> {
        let position = self.base().is_inside_tree().then(|| self.base().get_global_position());
        position.ok_or(Refusal::State("it is not in the scene tree; add it first"))
    }

    fn center_for(&self, site: &Site, at: Vector3) -> Outcome<Vector3> {
        if self.snap_enabled { site.snap(at, self.size, self.quarter_turns) } else { Ok(at) }
    }

    fn plot(&self, site: &Site, at: Vector3) -> Outcome<Plot> {
        Ok(site.plot(self.center_for(site, at)?, self.size, self.quarter_turns)?)
    }

    fn follow(&mut self) {
        let node = self.base().clone();
        let Some(news) = self.follower.news(&node) else { return };
        let outcome = news.map(|(site, at)| self.update(&node, site, at));
        match self.follower.report("FootprintPreview", outcome) {
            Some(placement) if self.announced.replace(placement) != Some(placement) => {
                self.signals().placement_changed().emit(placement as i64);
            }
            Some(_) => {}
            None => {
                self.canvas.clear();
                (self.drawn, self.announced) = (None, None);
            }
        }
    }

    fn update(&mut self, node: &Gd<Node3D>, site: Site, at: Vector3) -> Outcome<Placement> {
        let plot = self.plot(&site, at)?;
        let is_drawn = self.drawn.as_ref().is_some_and(|drawn| drawn.1 == plot && drawn.0.is_same(&site));
        if let Some(placement) = self.announced.filter(|_| is_drawn) {
            return Ok(placement);
        }
        let rules = site.rules(self.max_slope)?;
        let placement = rules.check(&site.map, &plot)?;
        self.canvas.place(node, &site.frame, self.render_layers);
        self.draw(&site, &plot, &rules, placement);
        self.drawn = Some((site, plot));
        Ok(placement)
    }

    fn draw(&mut self, site: &Site, plot: &Plot, rules: &Rules, placement: Placement) {
        let drape = rules.blame(&site.map, plot, placement);
        // A refused footprint's good cells are faint, or one bad cell in a corner would go unnoticed.
        let (outline, allowed) = match placement {
            Placement::Ok => (self.valid_color, self.valid_color),
            _ => (self.invalid_color, Color { a: self.valid_color.a / 2.0, ..self.valid_color }),
        };
        let canvas = &mut self.canvas;
        canvas.fill(Chunk::new(0, 0), &drape, Vector2::ZERO);
        canvas.material().set_render_priority(2);
        canvas.set("allowed_color", allowed);
        canvas.set("refused_color", self.invalid_color);
        canvas.set("line_color", Color::from_rgba(0.0, 0.0, 0.0, 0.35));
        canvas.set("outline_color", Color { a: (outline.a * 2.0).min(1.0), ..outline });
        canvas.set("outline_size", Vector2::from_array(plot.footprint.size().as_vec2().to_array()));
    }
}
