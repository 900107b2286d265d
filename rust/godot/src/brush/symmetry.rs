//! Painting several parts of a map alike.

use godot::prelude::*;
use highground_core::brush;

use super::dragging::on_ground;
use super::{Subject, TerrainBrush};
use crate::convert;
use crate::report::attempt;

#[godot_api(secondary)]
impl TerrainBrush {
    /// The brush makes no copies.
    #[constant]
    const SYMMETRY_NONE: i64 = 0;
    /// The west half mirrors the east.
    #[constant]
    const SYMMETRY_MIRROR_X: i64 = 1;
    /// The north half mirrors the south.
    #[constant]
    const SYMMETRY_MIRROR_Z: i64 = 2;
    /// The four quarters mirror each other.
    #[constant]
    const SYMMETRY_MIRROR_XZ: i64 = 3;
    /// Mirrors across the line from the north-west corner to the south-east one.
    #[constant]
    const SYMMETRY_MIRROR_DIAGONAL: i64 = 4;
    /// Mirrors across the line from the north-east corner to the south-west one.
    #[constant]
    const SYMMETRY_MIRROR_ANTIDIAGONAL: i64 = 5;
    /// Mirrors across both diagonals, which makes four parts.
    #[constant]
    const SYMMETRY_MIRROR_DIAGONALS: i64 = 6;
    /// Two parts, each the other turned by 180 degrees.
    #[constant]
    const SYMMETRY_HALF_TURN: i64 = 7;
    /// Four parts, each the last turned by 90 degrees.
    #[constant]
    const SYMMETRY_QUARTER_TURN: i64 = 8;
    /// Mirrors across both middle lines and both diagonals, which makes eight parts.
    #[constant]
    const SYMMETRY_EIGHTFOLD: i64 = 9;

    /// Returns the global position on the ground of each copy that `symmetry` makes of `at`, starting with `at` itself: for cursors, or to place start locations fairly. It is empty if the map is not square and must be.
    #[func]
    fn get_symmetry_points(&self, terrain: Option<Gd<Node3D>>, at: Vector3) -> PackedVector3Array {
        let points = attempt("TerrainBrush.get_symmetry_points", || {
            let (layers, symmetry) = (Subject::of(terrain)?.layers()?, self.brush.symmetry);
            let (layout, frame) = (layers.cells.map.layout(), layers.cells.frame);
            let places = symmetry.places(layout, frame.under(convert::place("at", at)?));
            let height = f64::from(at.y) - frame.origin().y;
            let points: Vec<_> =
                places.filter(|_| symmetry.fits(layout)).map(|it| it.at_height(height)).collect();
            Ok(on_ground(&layers, &points))
        });
        points.unwrap_or_default()
    }

    /// Returns pairs of global points, as lines on the ground along the mirrors of `symmetry`, or round the centre of its turn. It is empty if the map is not square and must be.
    #[func]
    fn get_symmetry_lines(&self, terrain: Option<Gd<Node3D>>) -> PackedVector3Array {
        let lines = attempt("TerrainBrush.get_symmetry_lines", || {
            let layers = Subject::of(terrain)?.layers()?;
            let symmetry = Some(self.brush.symmetry).filter(|it| it.fits(layers.cells.map.layout()));
            Ok(on_ground(&layers, &brush::symmetry_lines(symmetry.unwrap_or_default(), &layers.cells.map)))
        });
        lines.unwrap_or_default()
    }
}
