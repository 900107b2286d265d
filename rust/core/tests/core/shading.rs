//! What the brush's overlay tints the ground by.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, IVec2};
use highground_core::brush::{Brush, Layers, Lens, MarkSheets, Placed, Shade, Theme, Tool, unreachable};
use highground_core::grid::{Area, Cell, Cells, Direction, Frame};
use highground_core::map::{Blocked, Map};
use highground_core::navigation::{Rules, can_step};
use highground_core::query::Slopes;
use highground_core::{building, cliff_grid};
use proptest::prelude::*;

use crate::brushes::{drag, tool};
use crate::random::{cases, flat, place};
use crate::strokes::kinds;

fn rules() -> Rules {
    Rules { kinds: kinds(), slopes: Slopes::new(0.0, 45.0).unwrap() }
}

/// Each walkable cell takes the least name beside it, until nothing changes.
fn flooded(map: &Map, window: Area<Cells>) -> BTreeSet<Cell> {
    let rules = rules();
    let walkable = window.iter().filter(|&cell| can_step(map, &rules, cell, cell));
    let mut names: BTreeMap<Cell, Cell> = walkable.map(|cell| (cell, cell)).collect();
    let sides = names.keys().flat_map(|&cell| Direction::ALL.map(|side| (cell, cell.beside(side))));
    let (inner, outer): (Vec<_>, Vec<_>) =
        sides.filter(|&(from, to)| can_step(map, &rules, from, to)).partition(|it| window.contains(it.1));
    while inner.iter().any(|(from, to)| names[to] < names[from]) {
        inner.iter().for_each(|(from, to)| _ = names.insert(*from, names[to].min(names[from])));
    }
    let mut sizes = BTreeMap::<Cell, usize>::new();
    names.values().for_each(|&name| *sizes.entry(name).or_default() += 1);
    let largest = sizes.iter().rev().max_by_key(|it| it.1).map(|it| *it.0);
    let reached: BTreeSet<Cell> = outer.iter().map(|it| names[&it.0]).chain(largest).collect();
    names.into_iter().filter(|it| !reached.contains(&it.1)).map(|it| it.0).collect()
}

proptest! {
    #![proptest_config(cases(96))]

    #[test]
    fn unreachable_ground_is_what_a_plain_flood_misses(
        is_grid: bool,
        inset in prop::sample::select(vec![0, 0, 4]),
        scribbles in prop::collection::vec((0usize..9, 0.0..5.0, place(), place()), 4..20),
    ) {
        use Tool::*;
        let mut map = if is_grid { cliff_grid::create(IVec2::new(27, 22), 4).unwrap() } else { flat(28, 23, 1.0) };
        for (index, radius, from, to) in scribbles {
            let kind = [CliffUp, CliffUp, CliffDown, Ramp, Ramp, Block, DeepWater, Hole, ScatterProps][index];
            let path = [from, to].map(|at| (at * map.layout().extent()).into());
            if !is_grid || kind.works_on_cliff_grid() {
                drag(&mut map, Brush { radius, kinds: kinds(), ..tool(kind) }, &path, 0.0);
            }
        }
        let window = map.layout().cells().grown(-inset);
        let marks = unreachable::cut_off(&map, &rules(), window).unwrap();
        prop_assert_eq!(BTreeSet::from_iter(window.iter().filter(|&cell| marks.get(cell))), flooded(&map, window));
    }
}

/// The shades that are on the screen.
#[derive(Default)]
struct Screen {
    sheets: MarkSheets,
    shades: BTreeMap<Cell, Shade>,
}

impl Screen {
    fn show(&mut self, map: &Map, theme: Theme, pointer: Cell) -> &BTreeMap<Cell, Shade> {
        let placed = Placed { map: map.clone(), frame: Frame::IDENTITY };
        let layers = Layers { cells: placed.clone(), ground: placed };
        let building = building::Rules { kinds: kinds(), slopes: Slopes::new(0.0, 20.0).unwrap() };
        self.sheets.set_lens(Lens { theme, has_grid: false, walking: rules(), building });
        self.sheets.search(&layers, pointer).unwrap();
        for sheet in self.sheets.update(layers, pointer, 0) {
            for corners in sheet.drape.indices.chunks(3) {
                let middle =
                    corners.iter().map(|&it| sheet.drape.places[it as usize].as_dvec2()).sum::<DVec2>() / 3.0;
                let cell = sheet.first_cell.offset(middle.x as i32, middle.y as i32);
                self.shades.insert(cell, sheet.drape.marks[corners[0] as usize].shade);
            }
        }
        &self.shades
    }
}

#[test]
fn each_theme_tells_a_plateau_a_cliff_a_ford_and_the_plain_apart() {
    use Shade::*;
    let (mut map, mut screen) = (flat(49, 49, 1.0), Screen::default());
    drag(&mut map, tool(Tool::CliffUp), &[(10.0, 10.0)], 0.0);
    drag(&mut map, tool(Tool::ShallowWater), &[(36.0, 36.0)], 0.0);
    let cells = [(10, 10), (14, 10), (36, 36), (30, 5)].map(|(x, z)| Cell::new(x, z));
    for (theme, expected) in [
        (Theme::Levels, [Level(1), Clear, Level(-1), Level(0)]),
        (Theme::Walkable, [Allowed, Forbidden, Allowed, Allowed]),
        (Theme::Buildable, [Allowed, Forbidden, Forbidden, Allowed]),
        (Theme::Unreachable, [CutOff, Barrier, CutOff, Clear]),
    ] {
        let shades = screen.show(&map, theme, cells[0]);
        assert_eq!(cells.map(|cell| shades[&cell]), expected, "{theme:?}");
    }
}

#[test]
fn shades_follow_a_gate_and_a_tree_in_other_sheets() {
    let (mut map, mut screen) = (flat(65, 17, 1.0), Screen::default());
    let (cells, far) = (map.layout().cells(), Cell::new(2, 2));
    map.update::<Blocked>(cells, |cell, _| (cell.x == 24 && cell.z != 8).into());
    assert_eq!(screen.show(&map, Theme::Unreachable, far)[&far], Shade::Clear);
    drag(&mut map, Brush { kinds: kinds(), ..tool(Tool::PlaceProp) }, &[(24.5, 8.5)], 0.0);
    let shades = screen.show(&map, Theme::Unreachable, far);
    assert_eq!([shades[&far], shades[&Cell::new(24, 8)]], [Shade::CutOff, Shade::Barrier]);
}

#[test]
fn the_largest_map_is_searched_round_the_pointer() {
    let (mut map, pointer) = (flat(32769, 32769, 1.0), Cell::new(20000, 32700));
    drag(&mut map, tool(Tool::CliffUp), &[(20000.0, 32700.0)], 0.0);
    let mut screen = Screen::default();
    let shades = screen.show(&map, Theme::Unreachable, pointer);
    assert_eq!([shades[&pointer], shades[&pointer.offset(10, 0)]], [Shade::CutOff, Shade::Clear]);
}
