//! Heights, and the range that goes with them.

use std::io::{self, Write};

use godot::classes::FileAccess;
use godot::prelude::*;
use highground_formats::atomic;
use highground_formats::images::{Audience, Export, HeightOptions, Range, RangeFile};

use super::{TerrainExporter, write};
use crate::data::TileTerrainData;
use crate::files;
use crate::report::{Outcome, Refusal};

/// Metadata, which the underscore hides from the inspector.
const IMPORTED_RANGE: &str = "_imported_range";

/// So that exporting the map gives back the values that it was made from.
pub fn remember_range(data: &mut Gd<TileTerrainData>, range: Range) {
    data.set_meta(IMPORTED_RANGE, &PackedFloat64Array::from([range.scale, range.offset]).to_variant());
}

fn remembered_range(data: &Gd<TileTerrainData>) -> Option<Range> {
    let numbers = data.has_meta(IMPORTED_RANGE).then(|| data.get_meta(IMPORTED_RANGE))?;
    let [scale, offset] = numbers.try_to::<PackedFloat64Array>().ok()?.as_slice().try_into().ok()?;
    Some(Range { scale, offset })
}

pub fn export(
    exporter: &Gd<TerrainExporter>,
    path: &str,
    data: &Gd<TileTerrainData>,
    audience: Audience,
) -> Outcome<()> {
    let (options, write_range_file) = {
        let it = exporter.bind();
        let options = HeightOptions {
            with_cliffs: it.include_cliffs,
            holes_as_voids: it.holes_as_voids,
            range: (it.height_scale != 0.0)
                .then_some(Range { scale: it.height_scale, offset: it.height_offset }),
            imported: remembered_range(data),
        };
        (options, it.write_range_file)
    };
    let (map, beside) = (TileTerrainData::readable_map(data)?, RangeFile::path_beside(path));
    let export = Export::heights(&map, path, options, audience)?;
    if !write_range_file {
        if FileAccess::file_exists(&beside) {
            (audience.note)(format!("\"{beside}\" is from an earlier export, and may no longer be right."));
        }
        return write(path, &export);
    }
    files::writable(path)?;
    // One inside the other, so that neither old file goes until both new ones are written.
    let both = atomic::replace(&files::writable(&beside)?, |file| {
        write!(file, "{}", export.range_file())?;
        file.flush()?;
        write(path, &export).map_err(io::Error::other)
    });
    both.map_err(|error| match error.downcast::<Refusal>() {
        Ok(refusal) => refusal,
        Err(error) if error.kind() == io::ErrorKind::NotFound => files::unwritten(path, &error),
        Err(error) => files::unwritten(&beside, &error),
    })
}
