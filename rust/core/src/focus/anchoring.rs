use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::map::Layout;
use crate::surface::Collider;

/// Seen from above, every corner of the surface lies on a grid of this many lines to a cell.
const LINES: f64 = 16.0;

/// `collider` from `anchor` instead of the map's origin.
///
/// Far out, 32 bits have rounded its positions by millimetres, which would leave slits between its height field and
/// its triangles. They are put back on the grid first.
pub fn anchored(mut collider: Collider, layout: &Layout, anchor: Vec3) -> Collider {
    let spacing = f64::from(layout.cell_size()) / LINES;
    let centre = collider.field.as_mut().map(|field| &mut field.centre);
    for position in collider.triangles.iter_mut().chain(centre) {
        let exact = (position.xz().as_dvec2() / spacing).round() * spacing;
        *position = (DVec3::new(exact.x, position.y.into(), exact.y) - anchor.as_dvec3()).as_vec3();
    }
    collider
}
