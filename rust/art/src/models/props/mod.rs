//! Trees, rocks and bushes, shaded and outlined to be seen from far above.

mod broadleaf;
mod foliage;
mod pine;
mod rocks;
mod wood;

use super::mesh::Model;

/// How far a prop reaches below its origin, in metres, so that it shows no gap on a slope.
const FOOTING: f32 = 0.3;

pub fn all() -> [Model; 8] {
    [
        pine::pine(),
        pine::slim_pine(),
        broadleaf::oak(),
        broadleaf::autumn_tree(),
        rocks::boulder(),
        rocks::rocks(),
        broadleaf::bush(),
        broadleaf::flowering_bush(),
    ]
}
