//! Which layer each channel of the splat maps is. Only the terrain's own `.asset` knows.

use super::text::Fields;

/// A binary asset lists the files that it refers to, in the order in which it first does, and its layers come
/// first. An entry is a GUID with the halves of each byte swapped, a type, and two empty strings.
const ENTRY: usize = 22;
const ASSET_TYPE: [u8; 5] = [2, 0, 0, 0, 0];

/// The GUIDs of the layers of the asset that begins with `bytes`, if any of them is `known`.
pub fn layer_guids(bytes: &[u8], known: &[&str]) -> Option<Vec<String>> {
    let listed = Fields::read(bytes).references("m_TerrainLayers");
    if listed.iter().any(|guid| known.contains(&guid.as_str())) {
        return Some(listed);
    }
    let guid_at = |start: usize| {
        let entry = bytes.get(start..start + ENTRY - 1).filter(|entry| entry[16..] == ASSET_TYPE)?;
        Some(entry[..16].iter().map(|byte| format!("{:02x}", byte.rotate_left(4))).collect::<String>())
    };
    let mut start =
        (0..bytes.len()).find(|&at| guid_at(at).is_some_and(|it| known.contains(&it.as_str())))?;
    while start >= ENTRY && guid_at(start - ENTRY).is_some() {
        start -= ENTRY;
    }
    Some((start..).step_by(ENTRY).map_while(guid_at).collect())
}
