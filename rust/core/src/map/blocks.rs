//! Checked reads and writes of whole rectangles, for callers and files that cannot be trusted.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::channel::with_channel;
use super::{
    Block, Channel, ChannelId, Heights, Lattice, Layer, Levels, Looks, MAX_HEIGHT, Map, Paint, Stack, Tiles,
    Water, Waters, affordable,
};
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

    pub fn write_looks(&mut self, area: Area<Samples>, looks: &[u8]) -> Result<()> {
        looks.iter().try_for_each(|&look| super::look(look.into()).map(drop))?;
        self.write_block::<Looks>(area, looks)
    }

    /// The height of the water's surface over each sample, or NaN where there is none.
    pub fn read_water(&self, area: Area<Samples>) -> Result<Vec<f32>> {
        let surface = |water: Water| if water.is_wet() { water.surface(&self.layout) } else { f32::NAN };
        Ok(self.read_block::<Waters>(area)?.into_iter().map(surface).collect())
    }

    /// Sets what [`Self::read_water`] gives. It builds no dams.
    pub fn write_water(&mut self, area: Area<Samples>, surfaces: &[f32]) -> Result<()> {
        self.check_block(area, surfaces.len())?;
        let mut given = surfaces.iter().filter(|surface| !surface.is_nan());
        given.try_for_each(|&surface| super::height("a height", surface.into()).map(drop))?;
        let (layout, levels) = (self.layout, self.read::<Levels>(area));
        // One bank level for each surface, so that the samples of a lake are equal.
        let mut banks = BTreeMap::new();
        for (surface, &level) in surfaces.iter().zip(&levels.values) {
            banks
                .entry(surface.to_bits())
                .and_modify(|bank: &mut i16| *bank = level.max(*bank))
                .or_insert(level);
        }
        self.update::<Waters>(area, |sample, old| match surfaces[area.position_of(sample)] {
            surface if surface.is_nan() => Water::DRY,
            surface if old.is_wet() && old.surface(&layout) == surface => old,
            surface => Water::with_surface(&layout, banks[&surface.to_bits()].saturating_add(1), surface),
        });
        Ok(())
    }

    /// Four numbers for each sample: the layers over, mid and under, and the variation, each -1 for none.
    pub fn read_tiles(&self, area: Area<Samples>) -> Result<Vec<i32>> {
        let numbers = |stack: Stack| {
            let mut layers = stack.layers().map(|layer| layer.index() as i32);
            [layers.next(), layers.next(), layers.next(), stack.variation().map(i32::from)]
                .map(|it| it.unwrap_or(-1))
        };
        Ok(self.read_block::<Tiles>(area)?.into_iter().flat_map(numbers).collect())
    }

    /// Sets what [`Self::read_tiles`] gives.
    pub fn write_tiles(&mut self, area: Area<Samples>, numbers: &[i32]) -> Result<()> {
        self.check_area(area)?;
        if numbers.len() != 4 * area.count() {
            let allowed = format_args!("{}, four for each of {}", 4 * area.count(), describe(area));
            return Err(Error::invalid("the array's length", numbers.len(), allowed));
        }
        numbers.iter().try_for_each(|&number| within("a layer or variation", number, -1..=15).map(drop))?;
        let stack = |four: &[i32]| {
            Stack::of(
                four[..3].iter().filter_map(|&layer| Layer::checked(layer as u8)),
                four[3].try_into().ok(),
            )
        };
        self.write_block::<Tiles>(area, &numbers.chunks_exact(4).map(stack).collect::<Vec<_>>())
    }

    /// Sets one layer's weights, from 0 to 1. Other layers give way only where there is no room.
    pub fn write_weights(&mut self, area: Area<Texels>, layer: Layer, weights: &[f32]) -> Result<()> {
        self.check_block(area, weights.len())?;
        weights.iter().try_for_each(|&weight| within("a weight", weight, 0.0..=1.0).map(drop))?;
        self.update::<Paint>(area, |texel, splat| splat.with_weight(layer, weights[area.position_of(texel)]));
        Ok(())
    }

    /// Sets four layers' weights at once, so that none gives way to the next.
    pub fn write_splats(
        &mut self,
        area: Area<Texels>,
        layers: [Layer; 4],
        weights: &[[f32; 4]],
    ) -> Result<()> {
        self.check_block(area, weights.len())?;
        weights
            .as_flattened()
            .iter()
            .try_for_each(|&weight| within("a weight", weight, 0.0..=1.0).map(drop))?;
        self.update::<Paint>(area, |texel, splat| {
            splat.with_weights(&layers, weights[area.position_of(texel)])
        });
        Ok(())
    }

    /// Takes in what [`super::Block::bytes`] gave, and refuses bytes that no map could have given.
    pub fn load_block(&mut self, page: PageIndex, channel: ChannelId, bytes: &[u8]) -> Result<()> {
        if !self.layout.pages().contains(page) {
            return Err(Error::invalid("a page", format_args!("at {page:?}"), "on the map"));
        }
        with_channel!(channel, C => self.load_grid::<C>(page, bytes), Props => self.load_props(page, bytes))
    }

    fn load_grid<C: Channel>(&mut self, page: PageIndex, bytes: &[u8]) -> Result<()> {
        let channel = C::ID;
        let length = channel.page_values(&self.layout) * channel.value_bytes();
        if bytes.len() != length {
            return Err(Error::invalid("a block's length", bytes.len(), length));
        }
        let mut block = Block::zeroed(length);
        block.values_mut().copy_from_slice(bytes);
        let block = (self.can_hold::<C>(page, block.values()) && !block.is_zero()).then(|| Arc::new(block));
        let block = block.ok_or_else(|| {
            Error::invalid(
                "a block",
                format_args!("{channel:?} at {page:?}"),
                "filled with values that a map can hold",
            )
        })?;
        self.edit_page(page, |page| page.blocks[channel as usize] = Some(block));
        Ok(())
    }

    /// Whether [`Self::update`] could leave a page with these values.
    fn can_hold<C: Channel>(&self, page: PageIndex, values: &[C::Value]) -> bool {
        let whole = Area::of_block(page, C::Space::page_side(&self.layout));
        let on_map = whole.intersection(C::Space::bounds(&self.layout));
        let mut held = vec![Zeroable::zeroed(); whole.width()];
        values.chunks(whole.width()).enumerate().all(|(z, row)| {
            let (own, rest) = held.split_at_mut(if z < on_map.depth() { on_map.width() } else { 0 });
            own.iter_mut().zip(row).for_each(|(held, &value)| *held = C::canonical(value));
            rest.fill(Zeroable::zeroed());
            bytemuck::cast_slice::<_, u8>(&held) == bytemuck::cast_slice::<_, u8>(row)
        })
    }

    pub(crate) fn check_area<S: Lattice>(&self, area: Area<S>) -> Result<()> {
        let bounds = S::bounds(&self.layout);
        if area.end.x < area.start.x || area.end.z < area.start.z || !bounds.encloses(area) {
            let allowed =
                format_args!("within the map's {} x {} {}", bounds.width(), bounds.depth(), S::UNIT);
            return Err(Error::invalid("rect", describe(area), allowed));
        }
        affordable(area).map(drop)
    }

    pub(crate) fn check_block<S: Lattice>(&self, area: Area<S>, length: usize) -> Result<()> {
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
