use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, ShaderMaterial};
use godot::prelude::*;
use highground_core::building::{Cover, Scene, Sheets};
use highground_core::error::{distance, within};

use super::{Canvas, DEFAULT_MAX_SLOPE, Follower, Site};
use crate::any_terrain::AnyTerrain;
use crate::convert;
use crate::region::TerrainRegion;
use crate::report::{Outcome, assign};
use crate::setters::{bit_mask, setters};

/// The lines of the `WorldGrid`, lying on the ground, with the cells that cannot be built on tinted.
///
/// Set `terrain`. It shows the grid round its own position, or over `region`, and follows every edit. It does nothing while it is hidden.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BuildGridOverlay {
    base: Base<Node3D>,
    follower: Follower,
    canvas: Canvas,
    sheets: Sheets,

    /// The `TileTerrain` or `CliffMap` to lie on.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "TileTerrain,CliffMap")]
    terrain: PhantomVar<Option<Gd<Node3D>>>,
    /// How far from this node the grid reaches, fading out. At 0 it covers the whole map. It can cover 1024 x 1024 build cells, and as many of the ground's.
    #[export(range = (0.0, 64.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 12.0)]
    radius: f64,
    /// If set, it covers the build cells whose centres are in this region, and ignores `radius` and its own position. It is not saved.
    #[var(set, usage_flags = [NONE])]
    region: Option<Gd<TerrainRegion>>,
    /// If `true`, each build cell that `check_placement` would refuse is tinted with `unbuildable_color`.
    #[export]
    #[var(set)]
    #[init(val = true)]
    show_unbuildable: bool,
    /// The steepest ground that can be built on, in degrees.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    #[init(val = DEFAULT_MAX_SLOPE)]
    max_slope: f64,

    /// The colour of the lines between the grid's cells.
    #[export_group(name = "Rendering")]
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(1.0, 1.0, 1.0, 0.4))]
    line_color: Color,
    /// The colour of the lines between the build cells inside a cell.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(1.0, 1.0, 1.0, 0.16))]
    build_line_color: Color,
    /// The tint of cells that cannot be built on.
    #[export]
    #[var(set)]
    #[init(val = Color::from_rgba(1.0, 0.05, 0.22, 0.42))]
    unbuildable_color: Color,
    /// The render layers that it is on, as `VisualInstance3D.layers`.
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = 1)]
    render_layers: i64,
}

#[godot_api]
impl INode3D for BuildGridOverlay {
    fn on_notification(&mut self, what: Node3DNotification) {
        if Follower::notice(self, |this| &mut this.follower, what) {
            self.follow();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.follower.warnings()
    }
}

setters! { BuildGridOverlay;
    set_radius(radius: f64) => distance("radius", radius);
    set_region(region: Option<Gd<TerrainRegion>>) => Ok(region);
    set_show_unbuildable(show_unbuildable: bool) => Ok(show_unbuildable);
    set_max_slope(max_slope: f64) => within("max_slope", max_slope, 0.0..=90.0);
    set_line_color(line_color: Color) => convert::color("line_color", line_color);
    set_build_line_color(build_line_color: Color) => convert::color("build_line_color", build_line_color);
    set_unbuildable_color(unbuildable_color: Color) => convert::color("unbuildable_color", unbuildable_color);
    set_render_layers(render_layers: i64) => bit_mask(render_layers);
    {
        #[func]
        fn get_terrain(&self) -> Option<Gd<Node3D>> {
            self.follower.terrain.get()
        }

        #[func]
        fn set_terrain(&mut self, terrain: Option<Gd<Node3D>>) {
            if assign("BuildGridOverlay.terrain", &mut self.follower.terrain, AnyTerrain::link(terrain)) {
                self.changed();
            }
        }
    }
}

#[godot_api(secondary)]
impl BuildGridOverlay {
    /// Returns the material that it is drawn with. It shows through the fog of war unless this is given to `FogOfWarManager.add_material`.
    #[func]
    fn get_material(&mut self) -> Gd<ShaderMaterial> {
        self.canvas.material()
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

impl BuildGridOverlay {
    fn changed(&mut self) {
        self.follower.forget();
    }

    fn follow(&mut self) {
        let node = self.base().clone();
        let Some(news) = self.follower.news(&node) else { return };
        let outcome = news.map(|(site, at)| self.draw(&node, &site, at));
        if self.follower.report("BuildGridOverlay", outcome).is_none() {
            self.canvas.clear();
            self.sheets = Sheets::default();
        }
    }

    fn draw(&mut self, node: &Gd<Node3D>, site: &Site, at: Vector3) -> Outcome<()> {
        let cover = match &self.region {
            Some(region) => Cover::Region(region.bind().region.to_local(&site.frame)),
            None if self.radius == 0.0 => Cover::Map,
            None => Cover::Around {
                centre: site.frame.under(convert::place("its position", at)?),
                radius: self.radius,
            },
        };
        let fade = match cover {
            Cover::Around { centre, radius } => {
                let centre = site.frame.to_global(centre.at_height(0.0));
                Vector3::new(centre.x as f32, centre.z as f32, radius as f32)
            }
            _ => Vector3::ZERO,
        };
        let rules = self.show_unbuildable.then(|| site.rules(self.max_slope)).transpose()?;
        let scene = Scene { map: site.map.clone(), frame: site.frame, grid: site.grid, cover, rules };
        let redone = self.sheets.update(scene)?;

        let canvas = &mut self.canvas;
        canvas.place(node, &site.frame, self.render_layers);
        canvas.retain(|index| self.sheets.has(index));
        for sheet in redone {
            // Small numbers keep the lines sharp far from the origin.
            let [x, z] =
                [sheet.first_cell.x, sheet.first_cell.z].map(|it| it.rem_euclid(site.grid.subdivisions));
            canvas.fill(sheet.index, &sheet.drape, Vector2i::new(x, z).to_vector2());
        }
        canvas.material().set_render_priority(1);
        canvas.set("fade", fade);
        canvas.set("subdivisions", f64::from(site.grid.subdivisions));
        canvas.set("line_color", self.line_color);
        canvas.set("build_line_color", self.build_line_color);
        canvas.set("refused_color", self.unbuildable_color);
        Ok(())
    }
}
