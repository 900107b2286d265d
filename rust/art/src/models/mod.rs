//! The models: the default props and the example cliff kit.

mod glb;
mod hull;
mod masonry;
mod mesh;
mod props;
#[cfg(test)]
mod tests;

/// Each binary glTF file, after its path in the addon.
pub fn model_files() -> Vec<(String, Vec<u8>)> {
    let props = props::all().map(|prop| (format!("default_props/{}.glb", prop.name), glb::encode(&[prop])));
    let pieces: Vec<_> = masonry::pieces().into_iter().chain(masonry::wall_pieces()).collect();
    let kit = ("example_kit/masonry.glb".into(), glb::encode(&pieces));
    props.into_iter().chain([kit]).collect()
}
