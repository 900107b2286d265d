//! The dressing of a map whose walls run through its tiles.

use glam::{Vec3, Vec3Swizzles};

use super::site::{Ground, Plot, Site};
use super::{Dressing, Pattern, Script, Slot, Style, kit, style_of};
use crate::grid::{Area, Cell, Cells, Patch, clockwise};
use crate::map::{Heights, Holes, Map};
use crate::surface::{self, Steps, Terraces, Tile};

struct CliffTile {
    cell: Cell,
    tile: Tile,
    terraces: Terraces,
    style: usize,
}

pub fn dress(
    map: &Map,
    cells: Area<Cells>,
    anchor: Vec3,
    styles: &[Style],
    script: Script,
    dressing: &mut Dressing,
) {
    let steps = Steps::read(map, cells.corners().grown(1));
    let (around, mut tiles) = (cells.grown(1).intersection(map.layout().cells()), Vec::new());
    let rises = Patch { area: around.corners(), values: steps.rises(around.corners()) };
    around.iter().for_each(|cell| {
        let rises = cell.corners().map(|corner| rises.get(corner));
        if rises != [rises[0]; 4] {
            tiles.extend(CliffTile::find(map, &steps, cell, styles));
        }
    });
    let find = |cell| tiles.binary_search_by_key(&cell, |it| it.cell).ok().map(|at| &tiles[at]);
    for found in tiles.iter().filter(|it| cells.contains(it.cell)) {
        let CliffTile { cell, ref tile, terraces, style: index } = *found;
        let style = &styles[index];
        let plot = Plot { layout: map.layout(), origin: cell.as_dvec2(), ground: Ground::Tile(tile), anchor };
        let piece = found.pattern().and_then(|pattern| {
            let scripted = style.is_scripted.then(|| script(index, Slot::Tile { pattern, cell })).flatten();
            scripted.map(|piece| (piece, 0)).or_else(|| style.kit.choose(pattern, cell))
        });
        dressing.add(style.collides, |into| match (piece, style.rock) {
            (Some((piece, turns)), _) => {
                let lowest = tile.rises.into_iter().fold(f32::MAX, f32::min);
                let fit = |point| plot.bend(kit::turned(point, turns).xz() + 0.5, lowest + point.y);
                piece.place(plot.layout, index, turns, fit, into);
            }
            (None, None) => {}
            (None, Some(rock)) => {
                let differs = |edge: usize| find(cell.sides()[edge]).is_none_or(|it| it.style != index);
                let ends = |edge: Option<usize>| edge.is_some_and(|edge| style.has_pieces() || differs(edge));
                rock.dress(&Site { plot, terraces }, terraces.walls(), style.finishes(index), ends, into);
            }
        });
    }
}

impl CliffTile {
    fn find(map: &Map, steps: &Steps, cell: Cell, styles: &[Style]) -> Option<Self> {
        if map.get::<Holes>(cell) != 0 {
            return None;
        }
        let tile = Tile::among(map, steps, cell, cell.corners().map(|corner| map.get::<Heights>(corner)));
        let style = style_of(surface::look(map, cell, tile.rises), styles);
        Some(Self { cell, tile, terraces: tile.terraces?, style })
    }

    /// `None` beside a ramp, or past two levels.
    fn pattern(&self) -> Option<Pattern> {
        self.terraces.is_whole().then(|| Pattern::of(clockwise(self.tile.rises).map(|rise| rise as i16)))?
    }
}
