//! Checked reads and writes of whole rectangles, for callers and files that cannot be trusted.

use super::channel::with_channel;
use super::{Channel, ChannelId, Heights, Lattice, Layer, Levels, MAX_HEIGHT, Map, Paint, affordable};
use crate::error::{Error, Result, within};
use crate::grid::{Area, PageIndex, Samples, Space, Texels};

impl Map {
    /// The values in `area`, which must lie on the map, as rows of Z.
    pub fn read_block<C: Channel>(&self, area: Area<C::Space>) -> Result<Vec<C::Value>> {
        self.check_area(area)?;
        Ok(self.read::<C>(area).values)
    }

    /// Replaces the values in `area`, which must lie on the map, with rows of Z.
    pub fn write_block<C: Channel>(&mut self, area: Area<C::Space>, values: &[C::Value]) -> Result<()> {
        self.check_block(area, values.len())?;
        self.update::<C>(area, |index, _| values[area.position_of(index)]);
        Ok(())
    }

    pub fn write_heights(&mut self, area: Area<Samples>, heights: &[f32]) -> Result<()> {
        heights
            .iter()
            .try_for_each(|&height| within("a height", height, -MAX_HEIGHT..=MAX_HEIGHT).map(drop))?;
        self.write_block::<Heights>(area, heights)
    }

    pub fn write_levels(&mut self, area: Area<Samples>, levels: &[i32]) -> Result<()> {
        let levels: Vec<i16> =
            levels.iter().map(|&level| super::level(level.into())).collect::<Result<_>>()?;
        self.write_block::<Levels>(area, &levels)
    }

    /// Sets one layer's weights, from 0 to 1. Other layers give way only where there is no room.
    pub fn write_weights(&mut self, area: Area<Texels>, layer: Layer, weights: &[f32]) -> Result<()> {
        self.check_block(area, weights.len())?;
        weights.iter().try_for_each(|&weight| within("a weight", weight, 0.0..=1.0).map(drop))?;
        self.update::<Paint>(area, |texel, splat| splat.with_weight(layer, weights[area.position_of(texel)]));
        Ok(())
    }

    /// Takes in what [`super::Block::bytes`] gave, and refuses bytes that no map could have given.
    pub fn load_block(&mut self, page: PageIndex, channel: ChannelId, bytes: &[u8]) -> Result<()> {
        if !self.layout.pages().contains(page) {
            return Err(Error::invalid("a page", format_args!("at {page:?}"), "on the map"));
        }
        let length = channel.page_bytes(&self.layout);
        if bytes.len() != length {
            return Err(Error::invalid("a block's length", bytes.len(), length));
        }
        let mut loaded = Map::new(self.layout);
        with_channel!(channel, C => loaded.fill_page::<C>(page, bytes));
        let block =
            loaded.page(page).and_then(|page| page.block(channel)).filter(|block| block.bytes() == bytes);
        let block = block.ok_or_else(|| {
            Error::invalid(
                "a block",
                format_args!("{channel:?} at {page:?}"),
                "filled with values that a map can hold",
            )
        })?;
        self.tree.edit(page, |page| page.blocks[channel as usize] = Some(block.clone()));
        Ok(())
    }

    fn fill_page<C: Channel>(&mut self, page: PageIndex, bytes: &[u8]) {
        let area = Area::of_block(page, C::Space::page_side(&self.layout));
        let size = size_of::<C::Value>();
        self.update::<C>(area, |index, _| {
            bytemuck::pod_read_unaligned(&bytes[area.position_of(index) * size..][..size])
        });
    }

    fn check_area<S: Lattice>(&self, area: Area<S>) -> Result<()> {
        let bounds = S::bounds(&self.layout);
        if area.end.x < area.start.x || area.end.z < area.start.z || !bounds.encloses(area) {
            let allowed =
                format_args!("within the map's {} x {} {}", bounds.width(), bounds.depth(), S::UNIT);
            return Err(Error::invalid("rect", describe(area), allowed));
        }
        affordable(area).map(drop)
    }

    fn check_block<S: Lattice>(&self, area: Area<S>, length: usize) -> Result<()> {
        self.check_area(area)?;
        if length != area.count() {
            let allowed = format_args!("{} for {}", area.count(), describe(area));
            return Err(Error::invalid("the array's length", length, allowed));
        }
        Ok(())
    }
}

fn describe<S: Space>(area: Area<S>) -> String {
    let side = |start: i32, end: i32| i64::from(end) - i64::from(start);
    let (width, depth) = (side(area.start.x, area.end.x), side(area.start.z, area.end.z));
    format!("{width} x {depth} {} at {:?}", S::UNIT, area.start)
}
