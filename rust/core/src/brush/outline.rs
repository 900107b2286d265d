use glam::{DVec2, DVec3};

use super::{Brush, Symmetry, Tip, Tool};
use crate::edit::Placement;
use crate::grid::{Cell, Local};
use crate::map::Map;
use crate::query::height_over_holes;

const POINTS_PER_CELL: f64 = 8.0;
const POINTS_PER_SIDE: std::ops::RangeInclusive<f64> = 16.0..=128.0;
const PIECES_PER_AXIS: usize = 128;
/// The radius of the ring round the centre of a turn, as a share of the map's side.
const HUB_SHARE: f64 = 0.04;

/// A closed loop on the ground round a dab at `at`, at `scale` times the brush's radius. Where the brush
/// overhangs the map, the loop follows the map's edge.
pub fn outline(brush: &Brush, seen: &Map, at: Local, scale: f64) -> Vec<DVec3> {
    let layout = seen.layout();
    let (Local(centre), radius) = brush.landing(seen, at);
    let radius = radius * scale;
    let wanted = radius / f64::from(layout.cell_size()) * POINTS_PER_CELL;
    let per_side = wanted.clamp(*POINTS_PER_SIDE.start(), *POINTS_PER_SIDE.end()) as usize;

    let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter();
    let square = sides.flat_map(|side| {
        (0..per_side).map(move |at| side + side.perp() * (2.0 * at as f64 / per_side as f64 - 1.0))
    });
    let on_ground = |point: DVec2| {
        let offset = match brush.tip {
            _ if brush.tool == Tool::Slope => point.normalize(),
            Tip::Image => brush.stencil.x_axis().rotate(point),
            tip => point / tip.radius_through(point),
        };
        let place = Local((centre + offset * radius).clamp(DVec2::ZERO, layout.extent()));
        height_over_holes(seen, place).map(|height| place.at_height(height))
    };
    square.filter_map(on_ground).collect()
}

/// Pairs of points on the ground along each mirror line, or as a ring with spokes round the centre of a turn.
pub fn symmetry_lines(symmetry: Symmetry, seen: &Map) -> Vec<DVec3> {
    let layout = seen.layout();
    let (centre, radius) = (layout.extent() / 2.0, layout.extent().min_element() * HUB_SHARE);
    let mut lines: Vec<[DVec2; 2]> = symmetry.axes(layout).collect();
    let mut points = Vec::new();
    if lines.is_empty() && symmetry != Symmetry::None {
        let spoke_end = Local(centre + DVec2::X * radius * 2.0);
        lines.extend(symmetry.places(layout, spoke_end).map(|end| [centre, end.0]));
        let ring = outline(&Brush { radius, ..Brush::default() }, seen, Local(centre), 1.0);
        points.extend(ring.iter().zip(ring.iter().cycle().skip(1)).flat_map(|(&from, &to)| [from, to]));
    }
    points.extend(lines.into_iter().flat_map(|ends| draped(seen, ends, PIECES_PER_AXIS)));
    points
}

/// A line on the ground, as the two ends of each piece.
fn draped(seen: &Map, [from, to]: [DVec2; 2], pieces: usize) -> impl Iterator<Item = DVec3> {
    let ends = (0..pieces).flat_map(|piece| [piece, piece + 1]);
    let places = ends.map(move |end| Local(from.lerp(to, end as f64 / pieces as f64)));
    places.map(|at| at.at_height(height_over_holes(seen, at).unwrap_or_default()))
}

/// What a dab at `at` would take hold of, as pairs of points on the ground, or why there is nothing. Tools that
/// act on all that their outline holds have no lines.
pub fn preview(brush: &Brush, seen: &Map, at: Local) -> Result<Vec<DVec3>, String> {
    let layout = seen.layout();
    let cells: Vec<Cell> = match brush.tool {
        _ if !brush.symmetry.fits(layout) => return Err("This symmetry needs a square map.".into()),
        _ if layout.is_cliff_grid() => brush.preview_cells(seen, at)?,
        Tool::Ramp => {
            let placement = Placement::find(seen, at, brush.landing(seen, at).1);
            placement.map_err(|problem| problem.to_string())?.cells().collect()
        }
        Tool::MoveProp => {
            let prop = brush.prop_under(seen, at).ok_or("There is no prop here.")?;
            brush.kinds.footprint(layout, &prop).collect()
        }
        _ => Vec::new(),
    };
    // On a cliff grid a line along a cell's very edge would climb the wall there.
    let inset = if layout.is_cliff_grid() { 0.02 } else { 0.0 };
    let edges = cells.into_iter().flat_map(|cell| {
        let centre = layout.position(cell).0;
        let corners = cell.corners_clockwise().map(|corner| layout.position(corner).0.lerp(centre, inset));
        (0..4).map(move |edge| [corners[edge], corners[(edge + 1) % 4]])
    });
    Ok(edges.flat_map(|ends| draped(seen, ends, POINTS_PER_CELL as usize)).collect())
}
