//! What the frozen `.terrain` and `.ron` files hold.

use glam::IVec2;
use highground_core::grid::{Area, Index, Local};
use highground_core::map::*;
use highground_formats::extras::{Extras, LayerSettings};

pub const HASH: u64 = 0x1c2f206f17c5589a;

fn put<C: Channel>(map: &mut Map, x: i32, z: i32, value: C::Value) {
    map.update::<C>(Area::single(Index::new(x, z)), |_, _| value);
}

/// Something in every channel, on two branches of the index.
pub fn map() -> Map {
    let layout = Layout::new(IVec2::new(300, 66), 0.3).and_then(|it| it.with_level_height(1.5)).unwrap();
    let layout = layout.with_paint_resolution(2).unwrap();
    let (mut map, layer) = (Map::new(layout), |index| Layer::new(index).unwrap());
    map.update::<Heights>(Area::new(Index::new(58, 60), Index::new(68, 66)), |at, _| {
        (at.x - at.z) as f32 / 3.0
    });
    map.update::<Heights>(Area::new(Index::new(290, 2), Index::new(300, 9)), |at, _| {
        (at.x * at.z) as f32 / 4.0
    });
    put::<Levels>(&mut map, 3, 4, -2);
    put::<Holes>(&mut map, 298, 2, 1);
    put::<Paint>(&mut map, 128, 1, Splat::default().coated(Some(layer(15)), 1.0).coated(Some(layer(2)), 0.4));
    put::<Ramps>(&mut map, 3, 4, 1);
    put::<Looks>(&mut map, 4, 4, 31);
    put::<Waters>(&mut map, 299, 65, Water::new(-3, 1.5));
    put::<Tiles>(&mut map, 0, 64, Stack::of([0, 15].map(layer), Some(9)));
    put::<Tiles>(&mut map, 2, 64, Stack::of([], Some(0)));
    put::<SightBlockers>(&mut map, 8, 4, 1);
    put::<Blocked>(&mut map, 7, 3, 1);
    put::<Occupied>(&mut map, 7, 3, [1, 2, 3, 4, 5, 6, 7, 0xf8]);
    put::<Tiers>(&mut map, 7, 3, 300);
    put::<Features>(&mut map, 7, 3, RAMP);
    put::<Stamps>(&mut map, 7, 3, 0xdead_0001);
    put::<Colors>(&mut map, 598, 130, bytemuck::cast([200u8, 100, 50, 255]));
    put::<BaseNormals>(&mut map, 598, 130, bytemuck::cast([-20i16, 90]));
    let prop = |x| {
        Prop::new(&layout, 4095, Pose { at: Local::new(x, 1.1), turn: -1.0, scale: 2.5, lift: 0.5 }).unwrap()
    };
    map.add_prop(prop(2.0)).unwrap();
    let wanderer = map.add_prop(prop(1.0)).unwrap();
    map.replace_prop(wanderer, prop(20.0)).unwrap();
    map
}

pub fn extras() -> Extras {
    let moss = LayerSettings {
        name: "Moss \"Ä\" // Old\\".into(),
        color: [0.25, 1.5, 0.1],
        tiling: 3.3,
        roughness: 0.7,
        normal_strength: 2.0,
        triplanar: true,
    };
    Extras {
        is_16_bit: false,
        layers: vec![LayerSettings::default(), moss],
        name: "Two Rivers".into(),
        metadata: "{\"Players\":4}".into(),
    }
}
