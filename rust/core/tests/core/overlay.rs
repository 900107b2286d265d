use glam::IVec2;
use highground_core::grid::{Area, Patch, Sample, Samples};
use highground_core::map::{Layout, Levels, Map};
use highground_core::overlay::{Modifier, Overlay};
use proptest::prelude::*;

use crate::random::{cases, edited, edits};

struct LevelOffsets(Patch<i16, Samples>);

impl Modifier for LevelOffsets {
    fn area(&self, _: &Layout) -> Area<Samples> {
        self.0.area
    }

    fn apply(&self, map: &mut Map, part: Area<Samples>) {
        map.update::<Levels>(part, |sample, level| level + self.0.get(sample));
    }
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn the_view_is_the_map_plus_its_offsets_whatever_changed_last(
        mut map in edited(),
        edits in edits(8),
        settings in prop::collection::vec((0..3u64, prop::option::of((-10..140, -10..140, 1..80, 1i16..4))), 8),
    ) {
        let (mut overlay, mut offsets) = (Overlay::default(), [None, None, None]);
        for (edit, (key, setting)) in edits.iter().zip(settings) {
            let patch = setting.map(|(x, z, side, level)| {
                let area = Area::with_size(Sample::new(x, z), IVec2::splat(side));
                Patch { area, values: vec![level; area.count()] }
            });
            offsets[key as usize] = patch.clone();
            overlay.set(key, patch.map(|patch| Box::new(LevelOffsets(patch)) as _));
            edit.apply(&mut map);

            let mut expected = map.clone();
            for patch in offsets.iter().flatten() {
                expected.update::<Levels>(patch.area, |at, level| level + patch.get(at));
            }
            prop_assert_eq!(overlay.view(&map).content_hash(), expected.content_hash());
        }
    }
}
