//! The whole-terrain normal map. It is stored as what it adds to the ground's own slopes.

use glam::{Vec2, Vec3};

use crate::error::{Error, Result};
use crate::generate::edit_by_page;
use crate::grid::{Area, Patch, Samples, Texel, Texels};
use crate::map::{BaseNormals, Heights, Lattice, Lean, Map};
use crate::progress::Progress;
use crate::surface::{Steps, normal_between, sample_normal};

/// A normal map that accounts for this share of the ground's slopes, or is as like them, was baked from them.
const LEAST_SHARE: f64 = 0.2;
const LEAST_LIKENESS: f64 = 0.3;

/// The normals that light `area`, as rows of Z: the ground's own, leant by the normal map.
pub fn lit_normals(map: &Map, area: Area<Texels>) -> Result<Vec<Vec3>> {
    let leans = map.read_block::<BaseNormals>(area)?;
    let normal = |(ground, added): (Vec2, Lean)| {
        let lean = ground + added.to_vec2();
        Vec3::new(lean.x, 1.0, lean.y).normalize()
    };
    Ok(ground_leans(map, area).values.into_iter().zip(leans).map(normal).collect())
}

/// Sets what [`lit_normals`] gives or, if they are `detail`, what it would give on level ground. A zero vector
/// leaves the ground its own normal.
pub fn set_lit_normals(map: &mut Map, area: Area<Texels>, normals: &[Vec3], detail: bool) -> Result<()> {
    map.check_block(area, normals.len())?;
    if let Some(normal) = normals.iter().find(|normal| !normal.is_finite() || normal.y < 0.0) {
        return Err(Error::invalid("a normal", normal, "finite, with a Y of 0 or more"));
    }
    let ground = (!detail).then(|| ground_leans(map, area));
    map.update::<BaseNormals>(area, |texel, _| match normals[area.position_of(texel)] {
        Vec3::ZERO => Lean::default(),
        normal => Lean::of(Lean::measure(normal) - ground.as_ref().map_or(Vec2::ZERO, |it| it.get(texel))),
    });
    Ok(())
}

/// For a normal map that was written into `area` as it came: if it was baked from these heights, at whatever
/// scale, takes their slopes out of it so that they do not count twice. Returns whether it was.
pub fn drop_baked_slopes(map: &mut Map, area: Area<Texels>, progress: Progress) -> Result<bool> {
    let (side, area) = (Texels::page_side(map.layout()), area.intersection(map.layout().texels()));
    let parts =
        || area.blocks::<Texels>(side).iter().map(|page| Area::of_block(page, side).intersection(area));
    let (mut both, mut grounds, mut drawn) = (0.0, 0.0, 0.0);
    let count = area.blocks::<Texels>(side).count();
    for (number, part) in parts().enumerate() {
        progress.part(0.0, 0.6).reach(number, count)?;
        for (ground, lean) in
            ground_leans(map, part).values.into_iter().zip(map.read::<BaseNormals>(part).values)
        {
            let (ground, lean) = (ground.as_dvec2(), lean.to_vec2().as_dvec2());
            both += ground.dot(lean);
            grounds += ground.dot(ground);
            drawn += lean.dot(lean);
        }
    }
    if both <= LEAST_SHARE * grounds && both <= LEAST_LIKENESS * (grounds * drawn).sqrt() {
        return Ok(false);
    }
    // At the same scale all of the slope goes, so that the lit normals are exactly the map's.
    let share = Some(both / grounds).filter(|share| (share - 1.0).abs() > 0.15).unwrap_or(1.0) as f32;
    edit_by_page(map, area, progress.part(0.6, 1.0), |map, part| {
        let ground = ground_leans(map, part);
        map.update::<BaseNormals>(part, |texel, lean| Lean::of(lean.to_vec2() - share * ground.get(texel)));
    })?;
    Ok(true)
}

/// The lean of the mesh's own normals.
fn ground_leans(map: &Map, area: Area<Texels>) -> Patch<Vec2, Texels> {
    let (layout, resolution) = (map.layout(), map.layout().paint_resolution());
    if area.is_empty() {
        return Patch { area, values: Vec::new() };
    }
    let cell_of = |texel: Texel| layout.cells().clamp(texel.block(resolution));
    let samples: Area<Samples> = Area::new(cell_of(area.start), cell_of(area.end).offset(1, 1)).corners();
    let (heights, steps) = (map.read::<Heights>(samples.grown(1)), Steps::read(map, samples.grown(1)));
    let normals = samples.iter().map(|sample| sample_normal(layout, &steps, sample, |at| heights.get(at)));
    let normals = Patch { area: samples, values: normals.collect() };
    let lean = |texel: Texel| {
        let cell = cell_of(texel);
        let within = (texel.as_dvec2() / f64::from(resolution) - cell.as_dvec2()).as_vec2();
        Lean::measure(normal_between(cell.corners().map(|corner| normals.get(corner)), within))
    };
    Patch { area, values: area.iter().map(lean).collect() }
}
