//! The scene dock's warnings. Each names its fix.

use super::TileTerrain;
use crate::convert;

impl TileTerrain {
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        match &self.data {
            None => warnings.push("There is no map yet. Create one in the Highground dock, or assign Data.".into()),
            Some(data) if data.bind().is_unreadable() => warnings.push(format!(
                "The map {} could not be read, and is locked so that it is not saved over. The Output panel gives the \
                 cause: restore the file from a backup, or update Highground if it is from a newer version.",
                data.get_path()
            )),
            Some(data) if !data.bind().damage().is_empty() => warnings.push(format!(
                "Parts of the map {} are damaged, and show as flat ground. The Output panel names them: restore the \
                 file from a backup, or edit them, or call clear_damaged_areas() on the map.",
                data.get_path()
            )),
            Some(_) => {}
        }
        warnings.extend(self.focus_warning());
        let (wanted, used) = (self.world_transform().basis, convert::transform(&self.frame()).basis);
        if (0..3).any(|row| wanted.rows[row].distance_to(used.rows[row]) > 1e-4) {
            warnings.push(
                "A terrain ignores tilt and scale. Reset them on this node and its parents, and set the map's Cell \
                 Size to make it larger or smaller."
                    .into(),
            );
        }
        warnings.extend(self.palette.iter().flat_map(|palette| palette.bind().problems()));
        warnings.extend(self.prop_palette.iter().flat_map(|palette| palette.bind().problems()));
        warnings
    }
}
