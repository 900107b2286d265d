//! What has changed in a node's own map, as bytes for a save game or another peer.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::map::Map;
use highground_formats::delta_bytes;

use super::ground::map_like;
use crate::cliff_map::CliffMap;
use crate::data::TileTerrainData;
use crate::ground_node::GroundNode;
use crate::report::{Outcome, attempt, attempt_with_code};
use crate::snapshot::TerrainSnapshot;
use crate::terrain::TileTerrain;

macro_rules! delta_methods {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Returns a delta: compact, checksummed bytes that turn `snapshot` into its own map or grid as it is now, props and settings included. It returns an empty array, with an error, if the changed pages hold more than 256 MiB.
            #[func(gd_self)]
            fn get_changes_since(this: Gd<Self>, snapshot: Option<Gd<TerrainSnapshot>>) -> PackedByteArray {
                let delta = attempt(concat!(stringify!($class), ".get_changes_since"), || {
                    let now = Self::keeper(&this)?.bind().own_map()?;
                    Ok(delta_bytes::encode(&map_like(snapshot, &now)?, &now)?)
                });
                delta.unwrap_or_default().into()
            }

            /// Applies what `get_changes_since` returned, all or nothing. Its own map or grid must be equal to the snapshot that the delta was made from.
            ///
            /// Returns `ERR_INVALID_DATA` if it is not, `ERR_FILE_CORRUPT` if the delta is damaged or from a newer release, `ERR_OUT_OF_MEMORY` if it covers more than 256 MiB, and `ERR_INVALID_PARAMETER` if it is for the other class of terrain.
            #[func(gd_self)]
            fn apply_changes(this: Gd<Self>, changes: PackedByteArray) -> Code {
                attempt_with_code(concat!(stringify!($class), ".apply_changes"), || {
                    apply(&Self::keeper(&this)?, None, &changes)
                })
            }

            /// Does `restore(snapshot)` and `apply_changes(changes)` as one edit, so a save game can be loaded at any time. If the delta is refused, nothing is restored either.
            #[func(gd_self)]
            fn restore_with_changes(
                this: Gd<Self>,
                snapshot: Option<Gd<TerrainSnapshot>>,
                changes: PackedByteArray,
            ) -> Code {
                attempt_with_code(concat!(stringify!($class), ".restore_with_changes"), || {
                    let terrain = Self::keeper(&this)?;
                    let base = map_like(snapshot, &terrain.bind().own_map()?)?;
                    apply(&terrain, Some(&base), &changes)
                })
            }
        }
    };
}

delta_methods!(TileTerrain);
delta_methods!(CliffMap);

/// With no `base`, to the map as it is.
fn apply(terrain: &Gd<TileTerrain>, base: Option<&Map>, changes: &PackedByteArray) -> Outcome<()> {
    let data = terrain.bind().own_data()?;
    let applied = TileTerrainData::edit(&data, |map| {
        Ok(delta_bytes::apply(base.unwrap_or(map), changes.as_slice()).map(|result| *map = result))
    });
    Ok(applied??)
}
