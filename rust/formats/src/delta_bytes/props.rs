//! The ids of the props that went, and the records of those that came. One that changed is in both.

use bytemuck::Pod;
use highground_core::grid::PageIndex;
use highground_core::map::{Map, Prop, PropId};

use crate::Problem;
use crate::reader::Reader;

pub struct Turnover {
    gone: Vec<PropId>,
    come: Vec<Prop>,
}

impl Turnover {
    pub fn between(start: &Map, result: &Map, pages: &[PageIndex]) -> Self {
        let [gone, come] = result.prop_turnover(start, pages);
        Self { gone: gone.iter().map(Prop::id).collect(), come }
    }

    pub fn counts(&self) -> [u32; 2] {
        [self.gone.len() as u32, self.come.len() as u32]
    }

    pub fn data(&self) -> Vec<u8> {
        planes(&self.gone).chain(planes(&self.come)).collect()
    }
}

/// A prop may be listed in two pages.
pub fn weight(counts: [u32; 2]) -> u64 {
    counts.map(u64::from).iter().sum::<u64>() * 2 * size_of::<Prop>() as u64
}

pub fn data_bytes([gone, come]: [u32; 2]) -> usize {
    gone as usize * size_of::<PropId>() + come as usize * size_of::<Prop>()
}

pub fn apply(reader: &mut Reader, [gone, come]: [u32; 2], map: &mut Map) -> Result<(), Problem> {
    let (gone, come) = (from_planes(reader, gone as usize)?, from_planes(reader, come as usize)?);
    Ok(map.exchange_props(&gone, &come)?)
}

fn planes<T: Pod>(items: &[T]) -> impl Iterator<Item = u8> {
    (0..size_of::<T>()).flat_map(move |plane| items.iter().map(move |item| bytemuck::bytes_of(item)[plane]))
}

fn from_planes<T: Pod>(reader: &mut Reader, count: usize) -> Result<Vec<T>, Problem> {
    let planes = reader.bytes(count * size_of::<T>())?;
    let mut items = vec![T::zeroed(); count];
    for (at, &byte) in planes.iter().enumerate() {
        bytemuck::bytes_of_mut(&mut items[at % count])[at / count] = byte;
    }
    Ok(items)
}
