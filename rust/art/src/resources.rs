//! The text files that tell Godot about the images.

use crate::materials::{CLIFF_LAYER, MATERIALS, Material};

/// Where the palette is in a project, and in the repository.
pub const FOLDER: &str = "addons/highground/default_palette";

pub fn image_name(material: &Material, kind: &str) -> String {
    format!("{}_{kind}.png", material.name.to_lowercase())
}

pub fn palette() -> String {
    let mut text = String::from("[gd_resource type=\"TileTerrainPalette\" format=3]\n\n");
    for material in &MATERIALS {
        for kind in ["albedo", "normal", "roughness"] {
            let (file, name) = (image_name(material, kind), material.name);
            text += &format!(
                "[ext_resource type=\"Texture2D\" path=\"res://{FOLDER}/{file}\" id=\"{name}_{kind}\"]\n"
            );
        }
    }
    for Material { name, metres, triplanar, .. } in &MATERIALS {
        text += &format!(
            r#"
[sub_resource type="TileTerrainLayer" id="{name}"]
resource_name = "{name}"
albedo = ExtResource("{name}_albedo")
normal_map = ExtResource("{name}_normal")
roughness_map = ExtResource("{name}_roughness")
tiling = {metres:?}
triplanar = {triplanar}
"#
        );
    }
    let layers = MATERIALS.map(|material| format!("SubResource(\"{}\")", material.name)).join(", ");
    text + &format!(
        "\n[resource]\nlayers = Array[TileTerrainLayer]([{layers}])\ncliff_layer = {CLIFF_LAYER}\n"
    )
}
