//! Seeded maps and edits.

use glam::{DVec2, IVec2};
use highground_core::grid::{Area, Cell, Local, PageIndex};
use highground_core::map::{ChannelId, Heights, Layout, Map, Pose, Prop};
use xxhash_rust::xxh3::xxh3_64;

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = xxh3_64(&self.0.to_le_bytes());
        (self.0 % end as u64) as usize
    }

    pub fn prop(&mut self, layout: &Layout) -> Prop {
        let share = DVec2::new(self.below(1001) as f64, self.below(1001) as f64) / 1000.0;
        let pose =
            Pose { at: Local(share * layout.extent()), turn: self.below(6) as f32, scale: 1.0, lift: 0.0 };
        Prop::new(layout, self.below(9) as i64, pose).unwrap()
    }

    /// Changes a few values of any channel there is, or adds, moves or removes a prop.
    pub fn edit(&mut self, map: &mut Map) {
        let layout = *map.layout();
        if layout.is_cliff_grid() {
            let cell = Cell::new(
                self.below(layout.cells().width()) as i32,
                self.below(layout.cells().depth()) as i32,
            );
            let level = self.below(20) as i64;
            return highground_core::cliff_grid::set_level(map, Area::single(cell).grown(3), |_, _| level);
        }
        let channel = *ChannelId::ALL.get(self.below(ChannelId::ALL.len() + 5)).unwrap_or(&ChannelId::Props);
        if channel == ChannelId::Props {
            let props: Vec<Prop> = map.props_in(layout.cells()).collect();
            return match (props.get(self.below(props.len() + 2)), self.below(3)) {
                (Some(old), 0) => map.remove_props(&[*old]).unwrap(),
                (Some(old), 1) => map.replace_prop(old.id(), self.prop(&layout)).unwrap(),
                _ => _ = map.add_prop(self.prop(&layout)).unwrap(),
            };
        }
        let pages = layout.pages();
        let page = PageIndex::new(self.below(pages.width()) as i32, self.below(pages.depth()) as i32);
        let length = channel.page_values(&layout) * channel.value_bytes();
        let old = map.page(page).and_then(|page| page.block(channel).cloned()).filter(|_| self.below(5) > 0);
        let mut bytes = old.map_or_else(|| vec![0; length], |block| block.bytes().to_vec());
        let start = self.below(length);
        bytes[start..].iter_mut().take(self.below(900)).for_each(|byte| *byte = self.below(256) as u8);
        map.write_rows(page, channel, 0, &bytes);
    }
}

/// Rolling hills on half-metre cells.
pub fn hills(side: i32) -> Map {
    let mut map = Map::new(Layout::new(IVec2::splat(side), 0.5).unwrap());
    map.update::<Heights>(map.layout().samples(), |at, _| {
        let (x, z) = (at.x as f32, at.z as f32);
        3.0 * (x * 0.11).sin() * (z * 0.07).cos() + 0.4 * (x * 0.31 + z * 0.43).sin()
    });
    map
}
