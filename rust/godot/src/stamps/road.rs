use godot::classes::mesh::ArrayType;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    ArrayMesh, Engine, IPath3D, Material, Mesh, MeshInstance3D, Path3D, StandardMaterial3D,
};
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::error::distance;
use highground_core::grid::Local;
use highground_core::roads::{self, Effect, Knot, Remains, Ribbon, Support};
use highground_core::{map, query};

use super::api::stamp_api;
use super::life;
use super::recipe::{self, Path, Recipe, Source};
use crate::convert::{dvec3, packed, vector3};
use crate::link::Link;
use crate::report::{Outcome, attempt, attempt_with_code};
use crate::terrain::{Target, TileTerrain, fit};
use crate::view::Surface;

const SURFACE_NAME: &str = "_Ribbon";
const ASPHALT: Color = Color::from_rgb(0.27, 0.27, 0.28);

/// The last ribbon, with the path and the UV scale that it was made of.
type Made = ((Path, f64), Option<Gd<ArrayMesh>>);

/// A road along a curve. The ground of a `TileTerrain` is cut and filled to carry it, and never shows through it. In a game its ribbon gives way where that ground is dug away, unless `mode` is `CONFORM_CUT`.
///
/// In the editor the terrain follows it, and the map is left alone. A game writes it into the map once, in tree order with the other stamps, and the map records that.
#[derive(GodotClass)]
#[class(tool, init, base = Path3D)]
pub struct TerrainRoad {
    base: Base<Path3D>,
    state: life::State,
    terrain_link: Link<TileTerrain>,
    made: Option<Made>,
    is_draw_queued: bool,
    /// In a game, once a map holds it.
    remains: Option<Remains>,
    /// The global boxes in which the ground has changed since `remains` was brought up to date.
    stale: Vec<Aabb>,

    /// From edge to edge. The road is level from side to side: the curve's tilts are ignored.
    #[export(range = (0.1, 32.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 4.0)]
    width: f64,
    /// How far below it the ground stays.
    #[export(range = (0.0, 1.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = 0.05)]
    offset: f64,
    /// How far out from its edge the ground returns to what it was.
    #[export(range = (0.0, 32.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 4.0)]
    falloff: f64,
    /// Whether the ground is lowered, raised or both: one of the `CONFORM_` constants of `TileTerrain`.
    #[export(enum = (Both, Cut, Fill))]
    #[var(set)]
    mode: i64,
    /// The palette layer to paint under it, or -1 for none.
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = -1)]
    paint_layer: i64,
    /// How far out from its edge the paint fades.
    #[export(range = (0.0, 8.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.5)]
    paint_falloff: f64,
    /// The terrain to change. If empty: all that lie under it.
    #[export]
    #[var(get, set)]
    terrain: PhantomVar<Option<Gd<TileTerrain>>>,
    /// If `true`, a game calls `apply` once, at the end of the frame in which this node is ready. If that fails, or the terrain has no map yet, it is applied when a change makes that possible.
    #[export]
    #[var(set)]
    #[init(val = true)]
    auto_apply: bool,
    /// While `true`, a game shows this stamp as the editor does: the ground follows it, and the map is left alone. With `auto_apply`, it is applied when this is turned off.
    #[export]
    #[var(set)]
    preview: bool,

    /// If `false`, no surface is drawn, which leaves a track in the ground.
    #[export_group(name = "Ribbon")]
    #[export]
    #[var(set)]
    #[init(val = true)]
    ribbon_visible: bool,
    /// The surface's material. If empty, it is dark grey.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "BaseMaterial3D,ShaderMaterial")]
    material: Option<Gd<Material>>,
    /// How often a texture repeats along the road for each width of its length. It goes once across.
    #[export(range = (0.0, 8.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    uv_scale: f64,
}

#[godot_api]
impl IPath3D for TerrainRoad {
    fn on_notification(&mut self, what: Node3DNotification) {
        life::notice(self, what);
        if what == Node3DNotification::ENTER_TREE {
            let method = self.base().callable("_on_curve_changed");
            if !self.base().is_connected("curve_changed", &method) {
                self.base_mut().connect("curve_changed", &method);
            }
            self.changed();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.state.problem.iter().map(GString::from).collect()
    }
}

stamp_api! { TerrainRoad;
    set_width(width: f64) => Ribbon::width(width);
    set_offset(offset: f64) => map::height("offset", offset);
    set_falloff(falloff: f64) => distance("falloff", falloff);
    set_mode(mode: i64) => fit(0.0, 0.0, mode).map(|_| mode);
    set_paint_layer(paint_layer: i64) => recipe::coat(paint_layer, 0.0).map(|_| paint_layer);
    set_paint_falloff(paint_falloff: f64) => distance("paint_falloff", paint_falloff);
    set_ribbon_visible(ribbon_visible: bool) => Ok(ribbon_visible);
    set_material(material: Option<Gd<Material>>) => Ok(material);
    set_uv_scale(uv_scale: f64) => Ribbon::uv_scale(uv_scale);
    {}
}

#[godot_api(secondary)]
impl TerrainRoad {
    /// Returns the mesh of a road through `points`, with normals and tangents: the very triangles that `TileTerrain.conform_path` keeps the ground under. U runs from 0 to 1 across it, and V grows by `uv_scale` for each `width` along it. Repeated points are skipped, sharp corners are rounded, and a path that ends where it began is a loop.
    #[func]
    fn create_ribbon(
        points: PackedVector3Array,
        width: f64,
        #[opt(default = 1.0)] uv_scale: f64,
    ) -> Option<Gd<ArrayMesh>> {
        let points: Vec<_> = points.as_slice().iter().copied().map(dvec3).collect();
        attempt("TerrainRoad.create_ribbon", || Ok(mesh_of(&Ribbon::along(&points, width, uv_scale)?)))
    }

    /// Returns this road's mesh in its own space, whole and drawn or not, or `null` while the curve has no length.
    #[func]
    pub fn get_ribbon(&mut self) -> Option<Gd<ArrayMesh>> {
        let made_of = (self.path(), self.uv_scale);
        self.made.take_if(|(earlier, _)| *earlier != made_of);
        let make = || (made_of.clone(), made_of.0.ribbon(made_of.1).ok().map(|it| mesh_of(&it)));
        self.made.get_or_insert_with(make).1.clone()
    }

    /// Moves the curve's points up or down onto the ground, and tips their handles to the slope between them. Stamps that are only shown do not count as ground, and a point that is over none stays.
    #[func(gd_self)]
    fn drape(this: Gd<Self>) -> Code {
        attempt_with_code("TerrainRoad.drape", || {
            let grounds =
                life::stamps(&this)?.iter().map(|(it, _)| Target::of(it)).collect::<Outcome<Vec<_>>>()?;
            let (mut path, offset) = (this.bind().path(), this.bind().offset);
            let global = crate::triangles::affine(crate::scene::global_transform(&this.clone().upcast()));
            path.knots.iter_mut().for_each(|knot| *knot = knot.moved(global));
            roads::drape(&mut path.knots, path.is_closed, |point| {
                grounds.iter().find_map(|Target { seen, frame, .. }| {
                    let at = Local::under(frame.to_local(point));
                    Some(query::height_over_holes(seen, at)? + frame.origin().y + offset)
                })
            });
            let Some(mut curve) = this.get_curve() else { return Ok(()) };
            for (at, knot) in (0..).zip(path.knots.iter().map(|knot| knot.moved(global.inverse()))) {
                curve.set_point_position(at, vector3(knot.point));
                curve.set_point_in(at, vector3(knot.behind));
                curve.set_point_out(at, vector3(knot.ahead));
            }
            Ok(())
        })
    }

    #[func]
    fn _on_curve_changed(&mut self) {
        self.changed();
    }

    #[func(gd_self)]
    fn _draw_ribbon(mut this: Gd<Self>) {
        let mut road = this.bind_mut();
        let mesh = road.ribbon_visible.then(|| road.get_ribbon()).flatten();
        (road.is_draw_queued, road.remains) = (false, None);
        road.show(mesh);
        drop(road);
        if Engine::singleton().is_editor_hint() || !this.is_inside_tree() {
            return;
        }
        let (stamps, method) = (life::stamps(&this).unwrap_or_default(), this.callable("_on_committed"));
        life::make_known(&mut this, &stamps);
        for (mut terrain, _) in stamps.into_iter().filter(|(it, _)| !it.is_connected("committed", &method)) {
            terrain.connect("committed", &method);
        }
        // Deferred once more, so that the roads that cross it are known too.
        this.call_deferred("_give_way", &[]);
    }

    #[func]
    fn _on_committed(&mut self, area: Aabb) {
        self.stale.push(area);
        if self.stale.len() == 1 {
            self.base_mut().call_deferred("_give_way", &[]);
        }
    }

    #[func]
    fn _give_way(&mut self) {
        let stale = std::mem::take(&mut self.stale);
        if !self.ribbon_visible || !self.base().is_inside_tree() {
            return;
        }
        let grounds: Vec<_> = (self.state.known.iter())
            .filter_map(|known| {
                let terrain = known.terrain.get()?;
                let seen = Target::of(&terrain).ok()?.seen;
                known.stamp.is_applied(&seen).then(|| (seen, known.stamp.clone(), terrain.bind().roads()))
            })
            .collect();
        let supports: Vec<_> =
            grounds.iter().map(|(map, road, others)| Support { map, road, others }).collect();
        let is_fresh = self.remains.is_none();
        if is_fresh && !supports.is_empty() {
            self.remains = self.path().ribbon(self.uv_scale).ok().map(Remains::of);
        }
        let global = self.base().get_global_transform();
        let cell = grounds.iter().map(|(map, ..)| map.layout().cell_size()).fold(0.0, f32::max);
        let is_stale = |[low, high]: [glam::DVec3; 2]| {
            let own = (global * Aabb::new(vector3(low), vector3(high - low))).grow(2.0 * cell);
            let from_above = |it: Aabb| {
                Rect2::new(Vector2::new(it.position.x, it.position.z), Vector2::new(it.size.x, it.size.z))
            };
            is_fresh
                || supports.is_empty()
                || stale.iter().any(|&it| from_above(it).intersects(from_above(own)))
        };
        let Some(remains) = &mut self.remains else { return };
        if remains.update(&supports, is_stale) {
            let mesh = match remains.ribbon() {
                Some(left) => (!left.indices.is_empty()).then(|| mesh_of(&left)),
                None => self.get_ribbon(),
            };
            self.show(mesh);
        }
        self.remains.take_if(|_| supports.is_empty());
    }
}

impl TerrainRoad {
    fn show(&mut self, mesh: Option<Gd<ArrayMesh>>) {
        let (mesh, material) = (mesh.map(Gd::upcast::<Mesh>), self.material.clone());
        let mut base = self.base_mut();
        let mut surface = base.try_get_node_as::<MeshInstance3D>(SURFACE_NAME).unwrap_or_else(|| {
            let mut surface = MeshInstance3D::new_alloc();
            surface.set_name(SURFACE_NAME);
            base.add_child_ex(&surface).internal(InternalMode::BACK).done();
            surface
        });
        surface.set("mesh", &mesh.to_variant());
        surface.set("material_override", &material.to_variant());
        base.update_gizmos();
    }

    fn path(&self) -> Path {
        let curve = self.base().get_curve();
        let knots = curve.iter().flat_map(|curve| {
            (0..curve.get_point_count()).map(|at| Knot {
                point: dvec3(curve.get_point_position(at)),
                behind: dvec3(curve.get_point_in(at)),
                ahead: dvec3(curve.get_point_out(at)),
            })
        });
        Path { knots: knots.collect(), is_closed: curve.is_some_and(|it| it.is_closed()), width: self.width }
    }

    fn own_recipe(&self) -> Outcome<Recipe> {
        let coat = recipe::coat(self.paint_layer, self.paint_falloff)?;
        Ok(Recipe {
            source: Source::Path(self.path()),
            effect: Effect::Surface(fit(self.offset, self.falloff, self.mode)?, coat),
            space: self.to_gd().upcast(),
            terrain: self.terrain_link,
        })
    }

    fn changed(&mut self) {
        self.base_mut().set_process_internal(true);
        if self.base().is_inside_tree() && !std::mem::replace(&mut self.is_draw_queued, true) {
            self.base_mut().call_deferred("_draw_ribbon", &[]);
        }
    }
}

fn mesh_of(ribbon: &Ribbon) -> Gd<ArrayMesh> {
    let tangents: Vec<f32> = ribbon.tangents.iter().flat_map(|it| it.extend(1.0).to_array()).collect();
    let mut mesh = Surface::new(&ribbon.positions, &ribbon.normals, &ribbon.indices)
        .with(ArrayType::TANGENT, PackedFloat32Array::from(tangents))
        .with(ArrayType::TEX_UV, packed(&ribbon.uvs, |uv| Vector2::new(uv.x, uv.y)))
        .mesh();
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(ASPHALT);
    mesh.surface_set_material(0, &material);
    mesh
}
