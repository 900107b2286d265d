use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

use crate::region::TerrainRegion;

/// A `TerrainRegion` parameter that defaults to null, which gdext does not allow an object. It lasts only for
/// the call, during which the caller keeps the region alive.
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionOrAll(Option<InstanceId>);

impl GodotConvert for RegionOrAll {
    type Via = Option<Gd<TerrainRegion>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl ToGodot for RegionOrAll {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.and_then(|id| Gd::try_from_instance_id(id).ok())
    }
}

impl FromGodot for RegionOrAll {
    fn try_from_godot(region: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(region.map(|region| region.instance_id())))
    }
}

// SAFETY: it is `Copy`, which is all that the trait asks.
unsafe impl GodotImmutable for RegionOrAll {}
