//! What each team has explored: the part of the fog that is saved.

use glam::IVec2;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::bits::{self, Bits, NO_BITS, Tiles};
use super::{TEAM_COUNT, TILE_SIDE, Team, Teams};
use crate::error::{Error, Result};
use crate::grid::{Area, FogCell, FogCells, FogTile};
use crate::map::MAX_SIDE;

#[derive(Clone, Debug)]
pub struct Explored {
    size: IVec2,
    /// These teams have explored everything, and have no tiles.
    everything: Teams,
    tiles: [Tiles<Bits>; TEAM_COUNT],
    /// The wrapping sums of the tiles' hashes, so that a change costs only its own.
    sums: [u64; TEAM_COUNT],
}

impl Explored {
    /// `size` is in fog cells.
    pub fn new(size: IVec2, everything: Teams) -> Result<Self> {
        if size.min_element() < 0 || size.max_element() > MAX_SIDE {
            return Err(Error::invalid(
                "the size",
                size,
                format_args!("at most {MAX_SIDE} fog cells a side"),
            ));
        }
        Ok(Self::blank(size, everything))
    }

    pub(super) fn blank(size: IVec2, everything: Teams) -> Self {
        let tiles = std::array::from_fn(|_| Tiles::new(cells(size).blocks(TILE_SIDE)));
        Self { size, everything, tiles, sums: [0; TEAM_COUNT] }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn everything(&self) -> Teams {
        self.everything
    }

    /// `docs/formats.md` defines it.
    pub fn hash(&self) -> u64 {
        let header = [self.size.x as u32, self.size.y as u32, self.everything.0].map(u32::to_le_bytes);
        xxh3_64(&[header.as_flattened(), bytemuck::cast_slice(&self.sums)].concat())
    }

    /// Every tile with an explored cell, by team and then as rows of Z.
    pub fn all_tiles(&self) -> Vec<(Team, FogTile, &Bits)> {
        let of_team = |team: Team| self.of(team).iter().map(move |(tile, bits)| (team, tile, bits));
        let mut tiles: Vec<_> = Teams::ALL.iter().flat_map(of_team).collect();
        tiles.sort_unstable_by_key(|&(team, tile, _)| (team, tile));
        tiles
    }

    /// Takes in one of [`Self::all_tiles`], and refuses what that could not have given.
    pub fn load_tile(&mut self, team: Team, tile: FogTile, bits: &Bits) -> Result<()> {
        let part = Area::of_block(tile, TILE_SIDE).intersection(cells(self.size));
        let allowed = |row: usize| if row < part.depth() { bits::low_bits(part.width() as i32) } else { 0 };
        let is_on_grid = bits.iter().enumerate().all(|(row, word)| word & !allowed(row) == 0);
        if !is_on_grid || *bits == NO_BITS || self.everything.contains(team) {
            return Err(Error::invalid("a tile", format_args!("at {tile:?}"), "one that a fog can hold"));
        }
        self.mark(team, tile, bits);
        Ok(())
    }

    pub(super) fn of(&self, team: Team) -> &Tiles<Bits> {
        &self.tiles[team.index()]
    }

    pub(super) fn mark(&mut self, team: Team, tile: FogTile, cells: &Bits) {
        let before = self.of(team).get(tile).unwrap_or(&NO_BITS);
        let mut after = *before;
        bits::merge(&mut after, cells);
        if after != *before && !self.everything.contains(team) {
            let change = tile_hash(tile, &after).wrapping_sub(tile_hash(tile, before));
            self.sums[team.index()] = self.sums[team.index()].wrapping_add(change);
            *self.tiles[team.index()].get_or(tile, || NO_BITS) = after;
        }
    }

    /// Makes everything explored for `teams`, or nothing.
    pub(super) fn fill(&mut self, teams: Teams, is_explored: bool) {
        self.everything.set(teams, is_explored);
        for team in teams.iter() {
            self.tiles[team.index()].clear();
            self.sums[team.index()] = 0;
        }
    }

    pub(super) fn share(&mut self, from: Team, to: Team) {
        if self.everything.contains(from) {
            return self.fill(to.into(), true);
        }
        self.of(from).clone().iter().for_each(|(tile, bits)| self.mark(to, tile, bits));
    }
}

fn cells(size: IVec2) -> Area<FogCells> {
    Area::with_size(FogCell::new(0, 0), size)
}

pub(super) fn tile_hash(tile: FogTile, bits: &Bits) -> u64 {
    if *bits == NO_BITS {
        return 0;
    }
    xxh3_64_with_seed(bytemuck::cast_slice(bits), (tile.z as u64) << 16 | tile.x as u64)
}
