//! The colliders of the ground and its plain walls.

use std::sync::Arc;
use std::time::Instant;

use godot::classes::{ConcavePolygonShape3D, Shape3D};
use godot::prelude::*;
use highground_core::focus::{Coverage, Supply, anchored};
use highground_core::grid::{Area, Cells, Chunk};
use highground_core::map::{Changes, Layout, Map};
use highground_core::stream::OffAreas;
use highground_core::surface::{COLLIDER_SIDE, Chunking, Collider, HeightField, Mesh, Quarter};

use super::bodies::{Bodies, is_jolt};
use super::shapes::Handle;
use super::{Build, Parts, Watching};
use crate::convert::packed_vectors;

/// In colliders. Jolt goes over all of a body's shapes for each that changes, and a small map has bodies to spare.
const JOLT_BODY_SIDE: i32 = 3;

type GroundBodies = Bodies<4>;
/// A collider, with its triangles shared out.
type Built = (Option<HeightField>, [Quarter; 4]);

#[derive(Default)]
pub struct Colliders {
    pub bodies: GroundBodies,
    /// Where there should be colliders, unless that is everywhere.
    pub coverage: Option<Arc<Coverage>>,
    /// What the colliders show.
    source: Option<Source>,
    /// Whether that is older than what the meshes show.
    is_behind: bool,
    supply: Option<Supply<Built>>,
    /// Round the cells that were switched on or off, until the bodies there are woken.
    pub switched: Option<Area<Cells>>,
}

#[derive(Clone)]
struct Source {
    map: Map,
    off: OffAreas,
    is_walls_only: bool,
    chunking: Chunking,
}

impl Colliders {
    pub fn update(&mut self, map: Option<&Map>, changes: Option<&Changes>, build: &Build) {
        let Some(map) = map.filter(|_| build.has_colliders) else {
            (self.source, self.supply) = (None, None);
            return self.bodies.clear();
        };
        // Coverage and anchors go by pages, which Jolt's best size does not divide.
        let suits_jolt = is_jolt() && self.coverage.is_none() && !map.layout().is_large();
        let source = Source {
            map: map.clone(),
            off: build.off.clone(),
            is_walls_only: build.parts == Parts::Walls,
            chunking: if suits_jolt { Chunking::JOLT_COLLIDERS } else { Chunking::COLLIDERS },
        };
        let earlier = self.source.take().filter(|earlier| {
            earlier.is_walls_only == source.is_walls_only
                && earlier.map.layout() == map.layout()
                && self.supply.is_some() == self.coverage.is_some()
        });
        if earlier.is_some() && build.is_deferred {
            (self.source, self.is_behind) = (earlier, true);
            return self.follow_coverage();
        }
        let switched = earlier.iter().flat_map(|earlier| source.off.differing(&earlier.off));
        let on_map = switched.map(|it| it.intersection(map.layout().cells())).filter(|it| !it.is_empty());
        self.switched = on_map.chain(self.switched).reduce(Area::union);
        let was_behind = std::mem::take(&mut self.is_behind);
        let areas = earlier.and_then(|earlier| match changes.filter(|_| !was_behind) {
            Some(changes) => Some(changes.cells.clone()),
            None => {
                Some([map.changes_since(&earlier.map)?.cells, source.off.differing(&earlier.off)].concat())
            }
        });
        let mut cells = areas.unwrap_or_else(|| {
            self.bodies.regroup(suits_jolt.then_some(JOLT_BODY_SIDE));
            self.supply = self.coverage.as_ref().map(|_| Supply::new(map.layout(), COLLIDER_SIDE));
            vec![map.layout().cells()]
        });
        if let Some(supply) = &mut self.supply {
            cells = supply.outdate(cells).into_iter().map(|chunk| source.cells(chunk)).collect();
        }
        source.fill(&mut self.bodies, cells);
        self.source = Some(source);
        self.follow_coverage();
    }

    pub fn follow_solid(&mut self, watching: &Watching) {
        self.follow_coverage();
        let (Some(source), Some(supply)) = (&self.source, &mut self.supply) else { return };
        while let Some(chunks) = supply.take(|chunk| source.build(source.cells(chunk))) {
            chunks.into_iter().for_each(|(chunk, collider)| source.set(&mut self.bodies, chunk, collider));
            self.bodies.flush();
            if Instant::now() >= watching.deadline {
                break;
            }
        }
        self.follow_coverage();
    }

    /// Drops what is out of reach, builds what is under a focus at once, and leaves the rest to the workers.
    pub fn follow_coverage(&mut self) {
        let (Some(source), Some(supply), Some(coverage)) = (&self.source, &mut self.supply, &self.coverage)
        else {
            return;
        };
        supply.want(coverage).into_iter().for_each(|chunk| self.bodies.set_shapes(chunk, Vec::new()));
        let underfoot = supply.claim_underfoot().into_iter().map(|chunk| source.cells(chunk)).collect();
        source.fill(&mut self.bodies, underfoot);
        let source = source.clone();
        supply.start(move |chunk| source.build(source.cells(chunk)));
    }

    /// The bodies that hold any of `cells`.
    pub fn over(&self, cells: Area<Cells>) -> impl Iterator<Item = Rid> {
        self.source.iter().flat_map(move |source| self.bodies.over(source.chunking.under(cells)))
    }

    pub fn is_built(&self) -> bool {
        self.source.is_some()
    }

    /// Whether `cells` has all the colliders that it ever will.
    pub fn holds(&self, cells: Area<Cells>) -> bool {
        self.supply.as_ref().is_none_or(|supply| supply.holds(cells))
    }
}

impl Source {
    fn cells(&self, chunk: Chunk) -> Area<Cells> {
        self.chunking.cells(self.map.layout(), chunk)
    }

    fn anchor(&self, cells: Area<Cells>) -> Option<glam::Vec3> {
        self.map.layout().is_large().then(|| self.map.layout().anchor(cells.start))
    }

    fn build(&self, cells: Area<Cells>) -> Built {
        let Some(map) = self.off.punched(&self.map, cells) else {
            return (None, Quarter::all(&[], glam::Vec3::ZERO));
        };
        let (layout, anchor) = (map.layout(), self.anchor(cells));
        let mut collider = collider(&map, cells, self.is_walls_only);
        if let Some(anchor) = anchor {
            collider = anchored(collider, layout, anchor);
        }
        let middle = layout.position(cells.corners().start.offset(COLLIDER_SIDE / 2, COLLIDER_SIDE / 2));
        let middle = middle.at_height(0.0).as_vec3() - anchor.unwrap_or_default();
        let field = collider.field.map(|it| if is_jolt() { it.squared(layout.cell_size()) } else { it });
        (field, Quarter::all(&collider.triangles, middle))
    }

    fn set(&self, bodies: &mut GroundBodies, chunk: Chunk, (field, quarters): Built) {
        let old = bodies.shapes(chunk);
        let field = field.map(|it| (Handle::field(&it, old), field_placement(&it, self.map.layout())));
        let quarters = quarters.iter().enumerate().filter(|(_, it)| !it.triangles.is_empty());
        let rest = quarters.map(|(index, it)| (Handle::quarter(index, it, old), Transform3D::IDENTITY));
        let mut shapes = Vec::from_iter(field);
        shapes.extend(rest);
        let metres = self.chunking.metres(self.map.layout());
        bodies.set_shapes_at(chunk, metres, self.anchor(self.cells(chunk)).unwrap_or_default(), shapes);
    }

    /// Builds the chunks under some cells, now.
    fn fill(&self, bodies: &mut GroundBodies, cells: Vec<Area<Cells>>) {
        let changes = Changes { cells, ..Changes::default() };
        let build = |_: &Map, cells| self.build(cells);
        self.chunking.derive(&self.map, Some(&changes), build, |chunk, it| self.set(bodies, chunk, it));
        bodies.flush();
    }
}

pub fn collider(map: &Map, cells: Area<Cells>, is_walls_only: bool) -> Collider {
    match is_walls_only {
        true => Collider { field: None, triangles: Mesh::build(map, cells).without_ground().faces() },
        false => Collider::build(map, cells),
    }
}

pub fn field_placement(field: &HeightField, layout: &Layout) -> Transform3D {
    let scale = Basis::from_scale(Vector3::splat(layout.cell_size()));
    Transform3D::new(scale, Vector3::from_array(field.centre.to_array()))
}

pub fn triangles(faces: &[glam::Vec3]) -> (Gd<Shape3D>, Transform3D) {
    let mut shape = ConcavePolygonShape3D::new_gd();
    shape.set_faces(&packed_vectors(faces));
    (shape.upcast(), Transform3D::IDENTITY)
}
