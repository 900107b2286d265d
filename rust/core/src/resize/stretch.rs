//! The same land on more or fewer samples.

use glam::{DVec2, IVec2};

use super::cursor::Cursor;
use super::{layout_like, props, shores};
use crate::edit::refined;
use crate::error::{Error, Result};
use crate::export::{Picture, Subject};
use crate::generate::edit_by_page;
use crate::grid::{Area, Cell, Cells, Index, PageIndex, Texels};
use crate::import::{self, Flips, Resampled, Rows, Shape};
use crate::map::{
    BaseNormals, Blocked, Channel, ChannelId, Colors, Features, Heights, Holes, Lattice, Layout, Levels,
    Looks, MAX_SIDE, Map, Mix, Occupied, PAGE_SIDE, Paint, Ramps, SightBlockers, Stamps, Tiers, Tiles,
    Waters,
};
use crate::progress::Progress;

/// How finely texels are mixed with their neighbours.
const MIX_STEPS: f64 = 64.0;
/// How far from its place a stamp's key may go to find a free cell.
const KEY_SPREAD: i32 = 8;

/// `source` on `size` samples, as wide in metres as it was. A side of 0 keeps its shape.
pub fn resized(source: &Map, size: IVec2, paint_resolution: i64, progress: Progress) -> Result<Map> {
    let (old, size) = (source.layout(), in_proportion(source.layout(), size)?);
    let cell_size = (old.extent().x / f64::from(size.x - 1)) as f32;
    let layout = layout_like(old, size, cell_size)?.with_paint_resolution(paint_resolution)?;
    let factor = (size.x - 1) / (old.size().x - 1);
    if size == old.size() && layout.paint_resolution() == old.paint_resolution() {
        return Ok(source.clone());
    }
    let is_divided = factor > 1 && size - 1 == (old.size() - 1) * factor;
    if is_divided && !layout.is_paged() && source.holds_anywhere(ChannelId::Ramps) {
        // A ramp is two cells long at any size, so finer cells would make it steeper.
        return refined(source, factor).map(|fine| fine.with_layout(layout));
    }

    let (stretch, mut map) = (Stretch { source, layout }, Map::new(layout));
    let has_others = ChannelId::ALL.iter().any(|&id| id != ChannelId::Heights && source.holds_anywhere(id));
    let split = if has_others { 0.4 } else { 1.0 };
    stretch.heights(&mut map, progress.part(0.0, split))?;
    if !has_others {
        return Ok(map);
    }
    edit_by_page(&mut map, layout.samples(), progress.part(split, 0.85), |map, part| {
        stretch.page(map, part.start.block(PAGE_SIDE));
    })?;
    if size != old.size() {
        shores::keep(&stretch, &mut map, progress.part(0.85, 0.95))?;
    }
    stretch.keys(&mut map);
    props::carry(source, &mut map, |at| at / stretch.ratio::<Cells>(), progress.part(0.95, 1.0))?;
    Ok(map)
}

fn in_proportion(old: &Layout, size: IVec2) -> Result<IVec2> {
    let is_allowed = |side: &i32| *side == 0 || (2..=MAX_SIDE).contains(side);
    if size == IVec2::ZERO || !size.to_array().iter().all(is_allowed) {
        let allowed = format_args!("from 2 to {MAX_SIDE} samples a side, or 0 on one side to keep the shape");
        return Err(Error::invalid("size", format_args!("({}, {})", size.x, size.y), allowed));
    }
    let (cells, given) = ((old.size() - 1).as_dvec2(), usize::from(size.x == 0));
    let alike = (cells * f64::from(size[given] - 1) / cells[given]).round().as_ivec2().max(IVec2::ONE) + 1;
    Ok(IVec2::select(size.cmpeq(IVec2::ZERO), alike, size))
}

pub(super) struct Stretch<'a> {
    pub source: &'a Map,
    layout: Layout,
}

impl Stretch<'_> {
    /// The source's indices to one of the new map's.
    fn ratio<S: Lattice>(&self) -> DVec2 {
        let span = |layout: &Layout| ((layout.size() - 1) * S::per_cell(layout)).as_dvec2();
        span(self.source.layout()) / span(&self.layout)
    }

    /// Gives the source's index that is nearest to one of the new map's.
    pub fn nearest<S: Lattice>(&self) -> impl Fn(Index<S>) -> Index<S> + use<S> {
        let (ratio, bounds) = (self.ratio::<S>(), S::bounds(self.source.layout()));
        move |index| {
            let at = ((index.as_dvec2() + S::INSET) * ratio - S::INSET + 0.5).as_ivec2();
            bounds.clamp(Index::new(at.x, at.y))
        }
    }

    fn heights(&self, map: &mut Map, progress: Progress) -> Result<()> {
        if !self.source.holds_anywhere(ChannelId::Heights) {
            return Ok(());
        }
        let area = self.layout.samples();
        let picture =
            Picture::new(self.source, Subject::Heights { with_cliffs: false, holes_as_voids: false });
        let mut rows = Resampled::new(Counted { picture, progress, given: 0 }, [area.width(), area.depth()]);
        import::lay::<Heights, Error>(
            map,
            area,
            Flips::default(),
            1,
            |row| rows.read(row),
            |height, _| height[0],
        )
    }

    fn page(&self, map: &mut Map, page: PageIndex) {
        self.pick::<Levels>(map, page);
        self.pick::<Ramps>(map, page);
        self.pick::<Looks>(map, page);
        self.pick::<Waters>(map, page);
        self.pick::<Tiles>(map, page);
        self.pick::<SightBlockers>(map, page);
        self.pick::<Holes>(map, page);
        self.pick::<Blocked>(map, page);
        self.pick::<Tiers>(map, page);
        self.pick::<Features>(map, page);
        self.mix::<Paint>(map, page);
        self.mix::<Colors>(map, page);
        self.mix::<BaseNormals>(map, page);
        self.occupy(map, page);
    }

    /// A page's indices, unless the source has nothing of the channel under them.
    fn part<C: Channel>(&self, page: PageIndex) -> Option<Area<C::Space>> {
        let (part, nearest) = (Area::of_block(page, C::Space::page_side(&self.layout)), self.nearest());
        let under = Area::new(nearest(part.start.offset(-1, -1)), nearest(part.end)).grown(2);
        self.source.may_hold::<C>(under).then_some(part)
    }

    fn pick<C: Channel>(&self, map: &mut Map, page: PageIndex) {
        let Some(part) = self.part::<C>(page) else { return };
        let (mut cursor, nearest) = (Cursor::<C>::new(self.source), self.nearest());
        map.update::<C>(part, |index, _| cursor.get(nearest(index)));
    }

    fn mix<C: Channel<Space = Texels, Value: Mix>>(&self, map: &mut Map, page: PageIndex) {
        let Some(part) = self.part::<C>(page) else { return };
        let (ratio, bounds) = (self.ratio::<Texels>(), self.source.layout().texels());
        let mut cursors = [(); 2].map(|()| Cursor::<C>::new(self.source));
        map.update::<C>(part, |texel, _| {
            let (steps, whole) = ((texel.as_dvec2() * ratio * MIX_STEPS + 0.5).as_ivec2(), MIX_STEPS as i32);
            let (near, along) = (Index::new(steps.x / whole, steps.y / whole), steps % whole);
            let share = |far: i32, along: i32| if far == 1 { along } else { whole - along };
            let parts = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| {
                let value = cursors[south as usize].get(bounds.clamp(near.offset(east, south)));
                (value, (share(east, along.x) * share(south, along.y)) as u32)
            });
            let is_plain = parts.iter().all(|&(value, share)| share == 0 || value == parts[0].0);
            if is_plain { parts[0].0 } else { Mix::mix(parts) }
        });
    }

    fn occupy(&self, map: &mut Map, page: PageIndex) {
        let Some(part) = self.part::<Occupied>(page) else { return };
        let (mut cursor, ratio) = (Cursor::<Occupied>::new(self.source), self.ratio::<Cells>());
        map.update::<Occupied>(part, |cell, _| {
            let mut bit = |x: i32, z: i32| {
                let at = ((cell.as_dvec2() * 8.0 + IVec2::new(x, z).as_dvec2() + 0.5) * ratio).as_ivec2();
                (cursor.get(Cell::new(at.x / 8, at.y / 8))[at.y as usize % 8] >> (at.x % 8) & 1) << x
            };
            std::array::from_fn(|z| (0..8).map(|x| bit(x, z as i32)).sum())
        });
    }

    /// Each stamp's key keeps one cell, which leaves the others free.
    fn keys(&self, map: &mut Map) {
        let (cells, ratio) = (self.layout.cells(), self.ratio::<Cells>());
        for page in self.source.pages_holding(&[ChannelId::Stamps]) {
            let keys = self.source.read::<Stamps>(Area::of_block(page, PAGE_SIDE));
            for cell in keys.area.iter().filter(|&cell| keys.get(cell) != 0) {
                let at = ((cell.as_dvec2() + 0.5) / ratio).as_ivec2();
                let around =
                    |reach| Area::single(Cell::new(at.x, at.y)).grown(reach).intersection(cells).iter();
                if let Some(free) = (0..=KEY_SPREAD).flat_map(around).find(|&it| map.get::<Stamps>(it) == 0) {
                    map.set::<Stamps>(free, keys.get(cell));
                }
            }
        }
    }
}

/// Rows that report their progress.
struct Counted<'a> {
    picture: Picture<'a>,
    progress: Progress<'a>,
    given: usize,
}

impl Rows for Counted<'_> {
    type Error = Error;

    fn shape(&self) -> Shape {
        self.picture.shape()
    }

    fn read(&mut self, row: &mut [f32]) -> Result<()> {
        self.progress.reach(self.given, self.shape().height)?;
        self.given += 1;
        self.picture.read(row)
    }
}
