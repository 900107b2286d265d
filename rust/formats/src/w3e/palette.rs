//! From up to 64 ground ids to a palette's layers.

use std::cmp::Reverse;

use highground_core::map::{LAYER_COUNT, Layer, Stack};

use super::{Corner, File, Finish, Ground};

/// The most grounds that a corner's bits can name.
const GROUND_COUNT: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    /// From the top down: blight, the grounds in use from last to first, and rock for cliffs if none is rock.
    pub layers: Vec<Ground>,
    pub cliff_layer: Option<usize>,
    /// The grounds that there was no room for.
    pub merges: Vec<Merge>,
    layer_of_ground: [usize; GROUND_COUNT],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merge {
    pub name: String,
    pub corners: usize,
    /// The layer that they show instead.
    pub layer: usize,
}

impl Palette {
    pub(super) fn of(file: &File) -> Self {
        let mut uses = [0; GROUND_COUNT];
        file.corners.iter().for_each(|corner| uses[usize::from(corner.ground)] += 1);
        let ground = |index: usize| Ground::of(file.grounds.get(index).copied().unwrap_or_default(), index);
        let has_blight = file.corners.iter().any(|corner| corner.is_blighted);
        let mut layers = Vec::from_iter(has_blight.then(Ground::blight));
        let first = layers.len();

        let mut kept: Vec<usize> = (0..GROUND_COUNT).filter(|&index| uses[index] > 0).collect();
        // Among those used equally, each finish takes its turn, so that the rest have something like them.
        let turn = |index: usize| {
            (0..index)
                .filter(|&other| uses[other] > 0 && ground(other).finish == ground(index).finish)
                .count()
        };
        kept.sort_by_cached_key(|&index| (Reverse(uses[index]), turn(index)));
        let dropped = kept.split_off(kept.len().min(LAYER_COUNT - first));
        // The game lays later ids on top.
        kept.sort_by_key(|&index| Reverse(index));
        let mut layer_of_ground = [first; GROUND_COUNT];
        for index in kept {
            layer_of_ground[index] = layers.len();
            layers.push(ground(index));
        }

        let mut merges = Vec::new();
        for index in dropped {
            let ground = ground(index);
            let apart = |layer: &usize| ground.unlikeness(&layers[*layer]);
            let layer = (first..layers.len()).min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(first);
            layer_of_ground[index] = layer;
            merges.push(Merge { name: ground.name, corners: uses[index], layer });
        }

        let cliff = Ground::cliff();
        let is_rock = |layer: &Ground| layer.finish == Finish::Rock;
        let has_cliffs = file.corners.iter().any(|corner| corner.level != file.corners[0].level);
        if has_cliffs && layers.len() < LAYER_COUNT && !layers.iter().any(is_rock) {
            layers.push(cliff.clone());
        }
        let rocks = layers.iter().enumerate().filter(|(_, layer)| is_rock(layer));
        let plainest = rocks.min_by(|(_, a), (_, b)| cliff.unlikeness(a).total_cmp(&cliff.unlikeness(b)));
        Self { cliff_layer: plainest.map(|(index, _)| index), layers, merges, layer_of_ground }
    }

    /// Blight lies over the corner's ground, so that erasing it shows that again.
    pub(super) fn stack(&self, corner: Corner, variation: u8) -> Stack {
        let ground = self.layer_of_ground[usize::from(corner.ground)];
        let layers = [ground].into_iter().chain(corner.is_blighted.then_some(0));
        Stack::of(layers.filter_map(|index| Layer::new(index as i64).ok()), Some(variation))
    }

    /// A sentence on the grounds that were merged, if any were.
    pub fn report(&self) -> Option<String> {
        let list: Vec<String> =
            self.merges.iter().map(|it| format!("{} as {}", it.name, self.layers[it.layer].name)).collect();
        let corners: usize = self.merges.iter().map(|merge| merge.corners).sum();
        (!list.is_empty()).then(|| {
            format!(
                "A palette holds {LAYER_COUNT} layers, so the {} least used ground ids, on {corners} corners, \
                 are shown as the likest: {}.",
                list.len(),
                list.join(", ")
            )
        })
    }
}
