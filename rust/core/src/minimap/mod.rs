//! A small picture of the map from above, under one team's fog. Its cost follows its own size, not the map's.

mod far;
mod filter;
mod ground;
mod outline;
mod probes;
mod projection;
mod stale;
mod veil;

use ground::Ground;
pub use ground::{Swatches, mean_color};
pub use outline::{Side, outline};
pub use projection::{Fit, Pixel, Pixels, Projection, RESOLUTIONS};
use stale::Stale;
pub use veil::FogView;
use veil::Veil;

use crate::grid::{Area, Frame, Local};
use crate::map::{Changes, ChannelId, Map};
use crate::props::Kinds;
use crate::workers;

/// What a minimap shows.
pub struct Scene<'a> {
    pub map: &'a Map,
    pub frame: Frame,
    /// Pixels along the longer side, within [`RESOLUTIONS`].
    pub resolution: i32,
    pub swatches: Swatches,
    /// Called only for a map that has props, because the default ones are slow to load.
    pub kinds: &'a dyn Fn() -> Kinds,
    pub fog: Option<FogView<'a>>,
}

#[derive(Default)]
pub struct Minimap {
    drawn: Option<Ground>,
    has_props: bool,
    /// Premultiplied RGBA.
    ground: Vec<u32>,
    veil: Option<Veil>,
    picture: Vec<u32>,
}

impl Minimap {
    /// Redoes the pixels under whatever changed since the last call, and returns how many those were.
    pub fn update(&mut self, scene: &Scene) -> usize {
        let projection = Projection::new(scene.map.layout(), scene.resolution);
        let mut stale = Stale::none(&projection);
        self.redraw_ground(scene, projection).into_iter().for_each(|area| stale.add(area));
        Veil::follow(&mut self.veil, scene.fog.as_ref(), &scene.frame, &projection, &mut stale);
        self.picture.resize(self.ground.len(), 0);
        let boxes = stale.into_boxes();
        for &area in &boxes {
            let rows = || projection.rows(area);
            match self.veil.as_ref().zip(scene.fog.as_ref()) {
                Some((veil, fog)) => veil.cover(fog.mask, &projection, area, &self.ground, &mut self.picture),
                None => rows().for_each(|row| self.picture[row.clone()].copy_from_slice(&self.ground[row])),
            }
            rows().for_each(|row| straighten(&mut self.picture[row]));
        }
        boxes.into_iter().map(Area::count).sum()
    }

    /// `None` before the first update.
    pub fn projection(&self) -> Option<Projection> {
        self.drawn.as_ref().map(|drawn| drawn.projection)
    }

    /// Rows of sRGB colour and straight alpha, a byte for each.
    pub fn rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.picture)
    }

    fn redraw_ground(&mut self, scene: &Scene, projection: Projection) -> Vec<Area<Pixels>> {
        let map = scene.map;
        let changes = self.drawn.as_ref().and_then(|drawn| map.changes_since(&drawn.map));
        self.has_props = match &changes {
            Some(changes) => self.has_props || !changes.props.is_empty(),
            None => map.holds_anywhere(ChannelId::Props),
        };
        let kinds = if self.has_props { (scene.kinds)() } else { Kinds::default() };
        let looks_alike = self.drawn.as_ref().is_some_and(|drawn| {
            drawn.projection == projection && drawn.swatches == scene.swatches && drawn.kinds == kinds
        });
        let before = self.drawn.take().map_or_else(|| map.clone(), |drawn| drawn.map);
        let ground =
            self.drawn.insert(Ground { map: map.clone(), swatches: scene.swatches, kinds, projection });

        let mut stale = Stale::none(&projection);
        match changes.filter(|_| looks_alike) {
            Some(changes) if changes.is_empty() => return Vec::new(),
            Some(changes) => touched(ground, &before, &changes).for_each(|area| stale.add(area)),
            None => stale.add(projection.pixels()),
        }
        let boxes = stale.into_boxes();
        self.ground.resize(projection.pixels().count(), 0);
        for (area, colors) in boxes.iter().zip(workers::map(&boxes, |&area| ground.draw(area))) {
            for (row, colors) in projection.rows(*area).zip(colors.chunks_exact(area.width())) {
                self.ground[row].copy_from_slice(colors);
            }
        }
        boxes
    }
}

/// The pixels whose colour may depend on anything in `changes`.
fn touched(ground: &Ground, before: &Map, changes: &Changes) -> impl Iterator<Item = Area<Pixels>> {
    let layout = ground.map.layout();
    let dots = changes.props.iter().map(|cells| cells.grown(probes::LARGEST_DOT));
    // Hill shading looks half a cell further.
    let cells = changes.touched_cells(layout).map(|cells| cells.grown(1)).chain(dots);
    cells.map(|cells| {
        let cells = ground.far().map_or(cells, |far| far.reach([before, &ground.map], cells));
        let corners: [Local; 2] = [cells.start, cells.end].map(|at| layout.position(at.corners()[0]));
        ground.projection.touching(corners, probes::REACH / 2 + 1)
    })
}

/// Undoes premultiplication, which only matters at holes.
fn straighten(row: &mut [u32]) {
    if row.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255 {
        return;
    }
    for pixel in row.iter_mut().filter(|pixel| (1..255).contains(&(**pixel >> 24))) {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        let whole = |part: u8| (u16::from(part) * 255 / u16::from(alpha)).min(255) as u8;
        *pixel = u32::from_le_bytes([whole(red), whole(green), whole(blue), alpha]);
    }
}
