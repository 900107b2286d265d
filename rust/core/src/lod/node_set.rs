//! Sets and maps of nodes. A plan looks thousands up in a frame, which the default hasher would make slow.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use super::Node;

pub(super) type NodeSet = HashSet<Node, BuildHasherDefault<NodeHasher>>;
pub(super) type NodeMap<T> = HashMap<Node, T, BuildHasherDefault<NodeHasher>>;

/// 2^64 over the golden ratio.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub(super) struct NodeHasher(u64);

impl Hasher for NodeHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(SPREAD).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0.wrapping_mul(SPREAD)
    }
}
