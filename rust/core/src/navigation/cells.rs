//! The way from cell to cell, for games with a pathfinder of their own.

use super::survey::{Rules, Survey};
use crate::error::{Result, distance};
use crate::grid::{Area, Cell, Cells, Direction, Local};
use crate::map::{Map, affordable};
use crate::query;

/// Rows that are surveyed at a time, so that a whole map's heights are never held at once.
const BAND: i32 = 64;

/// Whether `to` is `from` or one of its eight neighbours, and a unit can walk there without cutting a corner.
pub fn can_step(map: &Map, rules: &Rules, from: Cell, to: Cell) -> bool {
    let cells = map.layout().cells();
    if !cells.contains(from) || !cells.contains(to) || from.x.abs_diff(to.x).max(from.z.abs_diff(to.z)) > 1 {
        return false;
    }
    let both = Area::single(from).union(Area::single(to));
    let survey = Survey::read(map, rules, both);
    both.iter().all(|cell| {
        let mut inner = Direction::ALL.into_iter().filter(|&side| both.contains(cell.beside(side)));
        survey.is_walkable(cell) && inner.all(|side| is_open(&survey, cell, side))
    })
}

/// 1 for each cell that is walkable all over and 0 for the others, as rows of Z.
pub fn walkable_grid(map: &Map, rules: &Rules, cells: Area<Cells>) -> Result<Vec<u8>> {
    grid(map, rules, cells, |survey, cell| survey.is_walkable(cell).into())
}

/// For each cell, a bit for each [`Direction`] that can be stepped in, as rows of Z.
pub fn step_grid(map: &Map, rules: &Rules, cells: Area<Cells>) -> Result<Vec<u8>> {
    grid(map, rules, cells, |survey, cell| {
        Direction::ALL.into_iter().map(|side| u8::from(is_open(survey, cell, side)) << side as u8).sum()
    })
}

/// `at` if a unit can stand there, or else the centre of the nearest cell within `reach` that is walkable all over.
pub fn nearest_walkable(map: &Map, rules: &Rules, at: Local, reach: f64) -> Result<Option<Local>> {
    let (layout, reach) = (map.layout(), distance("max_distance", reach)?);
    let within = |radius: f64| layout.between::<Cells>(Local(at.0 - radius), Local(at.0 + radius));
    affordable(within(reach))?;
    if query::is_walkable(map, &rules.kinds, rules.slopes, at) {
        return Ok(Some(at));
    }
    // In growing circles, as the answer is mostly near.
    let mut radius = f64::from(layout.cell_size());
    loop {
        radius = (4.0 * radius).min(reach);
        let area = within(radius);
        let walkable = if area.is_empty() { Vec::new() } else { walkable_grid(map, rules, area)? };
        let places =
            area.iter().zip(walkable).filter(|&(_, it)| it == 1).map(|(cell, _)| layout.position(cell));
        let nearest = places.min_by(|a, b| a.0.distance_squared(at.0).total_cmp(&b.0.distance_squared(at.0)));
        let found = nearest.filter(|it| it.0.distance(at.0) <= radius);
        if found.is_some() || radius == reach {
            return Ok(found);
        }
    }
}

/// Cells between any two of which a unit can walk.
pub struct Stretch {
    pub cells: Vec<Cell>,
    /// Whether it goes on outside the cells that were searched.
    pub leads_out: bool,
}

/// In the order of their first cells, as rows of Z.
pub fn stretches(map: &Map, rules: &Rules, area: Area<Cells>) -> Result<Vec<Stretch>> {
    let (steps, mut unvisited) = (step_grid(map, rules, area)?, walkable_grid(map, rules, area)?);
    let mut visit = |cell: Cell| std::mem::take(&mut unvisited[area.position_of(cell)]) != 0;
    let mut found = Vec::new();
    for first in area.iter() {
        if !visit(first) {
            continue;
        }
        let (mut cells, mut leads_out, mut next) = (vec![first], false, 0);
        while let Some(&cell) = cells.get(next) {
            next += 1;
            let is_open = |side: &Direction| steps[area.position_of(cell)] >> *side as u8 & 1 == 1;
            for beside in Direction::ALL.into_iter().filter(is_open).map(|side| cell.beside(side)) {
                leads_out |= !area.contains(beside);
                cells.extend((area.contains(beside) && visit(beside)).then_some(beside));
            }
        }
        found.push(Stretch { cells, leads_out });
    }
    Ok(found)
}

fn is_open(survey: &Survey, cell: Cell, side: Direction) -> bool {
    survey.is_walkable(cell) && survey.is_walkable(cell.beside(side)) && !survey.has_wall(cell, side)
}

fn grid(map: &Map, rules: &Rules, cells: Area<Cells>, byte: impl Fn(&Survey, Cell) -> u8) -> Result<Vec<u8>> {
    map.check_area(cells)?;
    let mut bytes = Vec::with_capacity(cells.count());
    for z in (cells.start.z..cells.end.z).step_by(BAND as usize) {
        let band = Area::new(Cell::new(cells.start.x, z), Cell::new(cells.end.x, cells.end.z.min(z + BAND)));
        let survey = Survey::read(map, rules, band.grown(1));
        bytes.extend(band.iter().map(|cell| byte(&survey, cell)));
    }
    Ok(bytes)
}
