//! What GeoTIFF's tags, and GDAL's, say of voids and scale. A tag that cannot be read says nothing.

use tiff::tags::Tag;

use super::Tags;
use crate::earth;

const MODEL_KEY: u64 = 1024;
const PROJECTION_KEY: u64 = 3072;
const UNIT_KEY: u64 = 3076;
const PROJECTED: u64 = 1;
const GEOGRAPHIC: u64 = 2;
const WEB_MERCATOR: u64 = 3857;

pub(super) fn void(tags: &mut Tags) -> Option<f64> {
    tags.0.get_tag_ascii_string(Tag::GdalNodata).ok()?.trim().parse().ok()
}

pub(super) fn cell_size(tags: &mut Tags, rows: u32) -> Option<[f64; 2]> {
    let keys = tags.numbers(Tag::GeoKeyDirectoryTag).ok()?;
    // After a heading, each entry is a key, where its value is kept (0 for here), a count and the value.
    let key =
        |id| keys.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[..2] == [id, 0]).map(|entry| entry[3]);
    let (step, middle) = step_and_middle(tags, f64::from(rows) / 2.0)?;
    let metres_per_unit = match (key(MODEL_KEY), key(UNIT_KEY)) {
        (Some(GEOGRAPHIC), _) => return earth::metres(step, middle?),
        // Its metres are true only at the equator.
        _ if key(PROJECTION_KEY) == Some(WEB_MERCATOR) => 1.0 / libm::cosh(middle? / earth::RADIUS),
        (_, Some(9001)) | (Some(PROJECTED), None) => 1.0,
        (_, Some(9002)) => 0.3048,
        (_, Some(9003)) => 1200.0 / 3937.0,
        _ => return None,
    };
    earth::usable(step.map(|side| side * metres_per_unit))
}

/// A pixel's size, and how far north `row` is, in the map's units.
fn step_and_middle(tags: &mut Tags, row: f64) -> Option<([f64; 2], Option<f64>)> {
    let mut floats = |tag| tags.0.get_tag_f64_vec(tag).unwrap_or_default();
    if let [dx, dy, ..] = floats(Tag::ModelPixelScaleTag)[..] {
        let middle =
            floats(Tag::ModelTiepointTag).first_chunk().map(|&[_, tied, _, _, y]| y - (row - tied) * dy);
        return Some(([dx.abs(), dy.abs()], middle));
    }
    let &[xx, xy, _, _, yx, yy, _, y] = floats(Tag::ModelTransformationTag).first_chunk()?;
    Some(([libm::hypot(xx, yx), libm::hypot(xy, yy)], Some(y + row * yy)))
}
