//! The paint of a map with levels of detail: its own pages round the cameras, and far maps beyond them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use highground_core::cover::{self, Listed, MOST_LISTED, Outdated, TABLE_SIZE};
use highground_core::detail::{Nearby, Square};
use highground_core::map::{Changes, ChannelId, Layout, Map, PAGE_SIDE};
use highground_core::minimap::Swatches;
use highground_core::surface::PaintTiling;
use highground_core::workers;

use super::pool::Pool;
use super::slices::{Planes, Room, image};
use super::uniforms::{Coat, PYRAMID};
use crate::palette::Uniforms;
use crate::view::Watching;

/// A map's first frame waits this long for its paint.
const OPENING: Duration = Duration::from_millis(40);
/// A texel may take this many times the pixels that the ground may be wrong by.
const TEXEL_PIXELS: f64 = 0.75;
/// A viewer that has moved by fewer cells than this wants the same tiles.
const SLACK_CELLS: f64 = 16.0;
/// The rest of a larger edit follows in the background.
const MOST_REDONE: usize = 36;
/// The ground tiles of a page, and the far maps, each take two planes.
const TWO_PLANES: Room = Room { own: 2, base: [false; 2] };

/// A tile's planes for each pool.
type Drawn = [Planes; 2];

pub struct PagedPaint {
    layout: Layout,
    tiles: Nearby<Square, Drawn>,
    /// The soft paint's, and that of the ground tiles and the far maps.
    pools: [Pool; 2],
    held: BTreeSet<Square>,
    table: Gd<ImageTexture>,
    swatches: Swatches,
    has_tiles: bool,
    is_new: bool,
    is_table_stale: bool,
    are_uniforms_stale: bool,
}

impl PagedPaint {
    pub fn new(map: &Map, palette_layers: usize) -> Self {
        let layout = *map.layout();
        let mut table = ImageTexture::new_gd();
        table.set_image(&table_image(cover::table(&layout, std::iter::empty())));
        Self {
            layout,
            tiles: Nearby::new(usize::MAX),
            pools: [
                soft_pool(&layout, soft_room(map, palette_layers)),
                Pool::new(Coat::Tiles, &layout, TWO_PLANES, cover::tile_count(&layout).min(MOST_LISTED)),
            ],
            held: BTreeSet::new(),
            table,
            swatches: Swatches::default(),
            has_tiles: map.holds_anywhere(ChannelId::Tiles),
            is_new: true,
            is_table_stale: false,
            are_uniforms_stale: true,
        }
    }

    pub fn set_swatches(&mut self, swatches: Swatches) {
        if std::mem::replace(&mut self.swatches, swatches) != swatches {
            self.tiles.outdate(is_far);
        }
    }

    /// Pages that show are drawn again at once, and far maps in the background.
    pub fn update(&mut self, map: &Map, changes: &Changes, palette_layers: usize) {
        let outdated = Outdated::by(changes, &self.layout);
        if outdated.is_empty() {
            return;
        }
        let has_tiles = map.holds_anywhere(ChannelId::Tiles);
        self.are_uniforms_stale |= std::mem::replace(&mut self.has_tiles, has_tiles) != has_tiles;
        self.make_room(map, soft_room(map, palette_layers));
        for page in self.tiles.redo(MOST_REDONE, |tile| !is_far(tile) && outdated.has(tile)) {
            self.store(map, page, draw(map, self.tilings(), page, &self.swatches));
        }
        self.tiles.outdate(|tile| is_far(tile) && outdated.has(tile));
        if !changes.cells.is_empty() {
            self.tiles.survey_again();
        }
        self.upload_table();
    }

    pub fn follow(&mut self, watching: &Watching) {
        if !watching.viewers.is_empty() && std::mem::take(&mut self.is_new) {
            let deadline = Instant::now() + OPENING;
            while !self.tiles.is_settled() && Instant::now() < deadline {
                self.step(watching, deadline);
                std::thread::sleep(OPENING / 100);
            }
        }
        self.step(watching, watching.deadline);
        for (tile, presence) in self.tiles.fade(Instant::now()) {
            self.is_table_stale = true;
            if presence.is_none() {
                self.release(tile);
            }
        }
        self.upload_table();
    }

    pub fn is_settled(&self) -> bool {
        self.tiles.is_settled()
    }

    /// Those that the materials have yet to be given.
    pub fn take_uniforms(&mut self) -> Uniforms {
        if !std::mem::take(&mut self.are_uniforms_stale) {
            return Uniforms::new();
        }
        let (layout, [soft, coats]) = (&self.layout, &self.pools);
        let end = layout.cells().end;
        let pyramid = Vector3i::new(end.x, end.z, cover::top_level(layout) as i32);
        let tile_room = if self.has_tiles { TWO_PLANES } else { Room::default() };
        let (soft, coats) =
            (soft.uniforms(layout, soft.room, &self.table), coats.uniforms(layout, tile_room, &self.table));
        [soft, coats, vec![(PYRAMID, pyramid.to_variant())]].concat()
    }

    fn step(&mut self, watching: &Watching, deadline: Instant) {
        let map = watching.map;
        let pixels = TEXEL_PIXELS * watching.build.pixel_error;
        let most_pages = most_pages(&self.layout) * 4 / 5;
        self.tiles.choose(|_| false);
        self.tiles.survey(watching.viewers, pixels, SLACK_CELLS * f64::from(self.layout.cell_size()), || {
            let map = map.clone();
            move |viewers| cover::wanted_tiles(&map, viewers, pixels, most_pages)
        });
        while let Some((tile, drawn)) = self.tiles.take() {
            self.store(map, tile, drawn);
            if Instant::now() >= deadline {
                break;
            }
        }
        let (tilings, swatches) = (self.tilings(), self.swatches);
        self.tiles.start(|tile| {
            let map = map.clone();
            move || draw(&map, tilings, tile, &swatches)
        });
    }

    fn store(&mut self, map: &Map, tile: Square, drawn: Drawn) {
        self.make_room(map, drawn[0].room());
        let slots = self.slots(tile);
        if self.held.insert(tile) && self.held.len() > MOST_LISTED {
            self.evict(None);
        }
        for (pool, planes) in drawn.into_iter().enumerate() {
            if self.pools[pool].is_full_for(tile, &planes) {
                self.evict(Some(pool));
            }
            self.pools[pool].store(tile, planes);
        }
        self.is_table_stale |= slots == [0; 2] || slots != self.slots(tile);
    }

    /// Fewer tiles are wanted than there is room for, so when that runs out some are on their way out.
    fn evict(&mut self, pool: Option<usize>) {
        if let Some(tile) = self.tiles.evict(|tile| pool.is_none_or(|pool| self.pools[pool].slot(tile) > 0)) {
            self.release(tile);
        }
    }

    fn release(&mut self, tile: Square) {
        self.held.remove(&tile);
        self.pools.iter_mut().for_each(|pool| pool.release(tile));
    }

    /// Slices cannot grow, so the first paint of its kind on a map has them all drawn again.
    fn make_room(&mut self, map: &Map, room: Room) {
        let old = &self.pools[0];
        if old.room.fits(room) {
            return;
        }
        let (pages, tiling) = (Vec::from_iter(old.tiles()), old.tiling);
        let planes = workers::map(&pages, |page| Planes::of(map, &tiling, page.at));
        let room = planes.iter().map(Planes::room).fold(room.union(old.room), Room::union);
        self.pools[0] = soft_pool(&self.layout, room);
        pages.into_iter().zip(planes).for_each(|(page, planes)| self.pools[0].store(page, planes));
        (self.is_table_stale, self.are_uniforms_stale) = (true, true);
    }

    fn upload_table(&mut self) {
        if std::mem::take(&mut self.is_table_stale) {
            let listed = |&tile: &Square| {
                Some(Listed { tile, slices: self.slots(tile), presence: self.tiles.presence(tile)? })
            };
            let bytes = cover::table(&self.layout, self.held.iter().rev().filter_map(listed));
            self.table.update(&table_image(bytes));
        }
    }

    fn slots(&self, tile: Square) -> [u16; 2] {
        self.pools.each_ref().map(|pool| pool.slot(tile))
    }

    fn tilings(&self) -> [PaintTiling; 2] {
        self.pools.each_ref().map(|pool| pool.tiling)
    }
}

fn is_far(tile: Square) -> bool {
    tile.side > PAGE_SIDE
}

fn draw(map: &Map, tilings: [PaintTiling; 2], tile: Square, swatches: &Swatches) -> Drawn {
    if is_far(tile) {
        let own = cover::far_planes(map, tile, swatches).into();
        return [Planes::default(), Planes { own, ..Planes::default() }];
    }
    tilings.map(|tiling| Planes::of(map, &tiling, tile.at))
}

/// With every plane in use, the pages take from 40 to 125 MB.
fn most_pages(layout: &Layout) -> usize {
    match layout.paint_resolution() {
        1 => 384,
        2 => 224,
        _ => 80,
    }
}

fn soft_pool(layout: &Layout, room: Room) -> Pool {
    Pool::new(Coat::Soft, layout, room, layout.pages().count().min(most_pages(layout)))
}

/// What the map is likely to need anywhere, so that no frame of a flight has to make more.
fn soft_room(map: &Map, palette_layers: usize) -> Room {
    Room {
        own: if map.holds_anywhere(ChannelId::Paint) { PaintTiling::planes_for(palette_layers) } else { 0 },
        base: [ChannelId::Colors, ChannelId::BaseNormals].map(|channel| map.holds_anywhere(channel)),
    }
}

fn table_image(bytes: Vec<u8>) -> Gd<Image> {
    image(TABLE_SIZE.x, TABLE_SIZE.y, Format::RGBA8, bytes)
}
