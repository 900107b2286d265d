//! Ground that follows a road or a building.

use godot::classes::Mesh;
use godot::prelude::*;
use highground_core::roads::{Conform, Fit, Mode, Ribbon};
use highground_core::solids::Triangle;
use highground_core::{Error, Result};

use super::{Target, TileTerrain};
use crate::convert::{choice, dvec3};
use crate::report::{Outcome, attempt};
use crate::triangles;

#[godot_api(secondary)]
impl TileTerrain {
    /// For `conform` and `conform_path`: the ground is both lowered and raised.
    #[constant]
    const CONFORM_BOTH: i64 = 0;
    /// The ground is only lowered, so a road may bridge a valley.
    #[constant]
    const CONFORM_CUT: i64 = 1;
    /// The ground is only raised, so a road may tunnel through a hill.
    #[constant]
    const CONFORM_FILL: i64 = 2;

    /// Brings the ground to `offset` metres below `target`, and fades that out over `falloff` metres round it. The ground stays below it between samples too. Cliff levels and their walls stay.
    ///
    /// `target` is a `Node3D`, read as by `TerrainRegion.footprint`, or a `Mesh` in global coordinates. The ground meets its underside, and is not heaped up to eaves or balconies. It may also be a `PackedVector3Array` with three global points to a triangle, of which the lowest are met everywhere. `mode` is one of the `CONFORM_` constants.
    #[func(gd_self)]
    fn conform(
        this: Gd<Self>,
        target: Variant,
        #[opt(default = 0.05)] offset: f64,
        #[opt(default = 4.0)] falloff: f64,
        #[opt(default = 0)] mode: i64,
    ) {
        attempt("TileTerrain.conform", || {
            let fit = fit(offset, falloff, mode)?;
            // Anything at all would convert to an empty array.
            if target.get_type() == VariantType::PACKED_VECTOR3_ARRAY {
                let faces: PackedVector3Array = target.to();
                if faces.is_empty() || !faces.len().is_multiple_of(3) {
                    return Err(Error::invalid(
                        "the number of points",
                        faces.len(),
                        "three for each triangle, and not 0",
                    )
                    .into());
                }
                return conform(&this, triangles::of_faces(&faces), |it| Conform::to_surface(it, fit));
            }
            conform(&this, model(&target)?, |it| Conform::to_model(it, fit))
        });
    }

    /// Like `conform`, for a road of `width` metres through at least two global `points`. `TerrainRoad.create_ribbon` makes a mesh of the very same triangles.
    #[func(gd_self)]
    fn conform_path(
        this: Gd<Self>,
        points: PackedVector3Array,
        width: f64,
        #[opt(default = 0.05)] offset: f64,
        #[opt(default = 4.0)] falloff: f64,
        #[opt(default = 0)] mode: i64,
    ) {
        attempt("TileTerrain.conform_path", || {
            let points: Vec<_> = points.as_slice().iter().copied().map(dvec3).collect();
            let (ribbon, fit) = (Ribbon::along(&points, width, 1.0)?, fit(offset, falloff, mode)?);
            conform(&this, ribbon.triangles(), |it| Conform::to_surface(it, fit))
        });
    }
}

pub fn fit(offset: f64, falloff: f64, mode: i64) -> Result<Fit> {
    Ok(Fit { offset, falloff, mode: choice("mode", mode, &Mode::ALL)? })
}

fn model(target: &Variant) -> Result<Vec<Triangle>> {
    if let Ok(node) = target.try_to::<Gd<Node3D>>() {
        return triangles::required("target", &node);
    }
    let mesh = target.try_to::<Gd<Mesh>>();
    let mesh =
        mesh.map_err(|_| Error::invalid("target", target, "a Node3D, a Mesh or a PackedVector3Array"))?;
    let triangles = Some(triangles::of_mesh(&mesh)).filter(|it| !it.is_empty());
    triangles.ok_or_else(|| Error::invalid("target", "a mesh with no triangles", "one that has some"))
}

fn conform(
    terrain: &Gd<TileTerrain>,
    mut triangles: Vec<Triangle>,
    prepare: impl FnOnce(Vec<Triangle>) -> Result<Conform>,
) -> Outcome<()> {
    let target = Target::of(terrain)?;
    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = target.frame.to_local(*corner));
    let conform = prepare(triangles)?;
    target.edit(|map| conform.apply(map, &target.seen))
}
