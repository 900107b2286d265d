use highground_formats::texture_sets::TextureSet;
use highground_formats::unity::{Error, Export, Layers, TerrainLayer};

const LAYER: &str = "%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1953259897 &8574412962073106934
TerrainLayer:
  m_Name: Scree
  m_DiffuseTexture: {fileID: 2800000, guid: c0, type: 3}
  m_NormalMapTexture: {fileID: 2800000, guid: c1,
    type: 3}
  m_MaskMapTexture: {fileID: 2800000, guid: c2, type: 3}
  m_TileSize: {x: 2.5, y: 2.5}
  m_Smoothness: 0.5
  m_NormalScale: 2
  m_DiffuseRemapMax: {x: 1, y: 1, z: 0, w: 1}
  m_MaskMapRemapMin: {x: 0, y: 0, z: 0, w: 0.25}
  m_MaskMapRemapMax: {x: 1, y: 1, z: 1, w: 0.75}
";

fn with_export<T>(files: &[(&str, &[u8])], body: impl FnOnce(&Export) -> T) -> T {
    let paths: Vec<String> = files.iter().map(|file| file.0.into()).collect();
    let images: Vec<_> =
        paths.iter().filter(|it| it.ends_with(".png") || it.ends_with(".raw")).cloned().collect();
    let read = |path: &str| files.iter().find(|file| file.0 == path).unwrap().1.to_vec();
    body(&Export { name: "Export", files: &paths, images: &images, read: &read })
}

fn layers(files: &[(&str, &[u8])], order: &[&str]) -> Result<Layers, Error> {
    let order: Vec<String> = order.iter().map(|&name| name.into()).collect();
    with_export(files, |export| export.layers("Isle_heightmap.raw", &order))
}

fn scree(text: &str, albedo_meta: &str) -> TextureSet {
    let files: &[(&str, &[u8])] = &[
        ("Scree.terrainlayer", text.as_bytes()),
        ("x.png", b""),
        ("x.png.meta", albedo_meta.as_bytes()),
        ("y.png", b""),
        (
            "y.png.meta",
            b"fileFormatVersion: 2\nguid: C1\nTextureImporter:\n  bumpmap:\n    flipGreenChannel: 1\n",
        ),
        ("scree_MaskMap.png", b""),
        ("scree_BaseColor.png", b""),
    ];
    layers(files, &[]).unwrap().sets.remove(0)
}

fn roughness(set: &TextureSet) -> Vec<(&str, [f32; 2])> {
    set.roughness_maps.iter().map(|map| (map.path.as_str(), map.range)).collect()
}

#[test]
fn a_layer_finds_its_textures_by_guid_and_else_by_name() {
    let set = scree(LAYER, "guid: c0");
    let normal = set.normal.as_ref().unwrap();
    assert_eq!(
        (set.albedo.as_deref(), normal.path.as_str(), normal.is_directx),
        (Some("x.png"), "y.png", Some(true))
    );
    assert_eq!((set.tiling, set.normal_strength, set.color), (Some(2.5), 2.0, [1.0, 1.0, 0.0]));
    assert_eq!(scree(LAYER, "").albedo.unwrap(), "scree_BaseColor.png");
}

#[test]
fn smoothness_becomes_roughness() {
    let masked = |text: &str| roughness(&scree(text, "guid: c0"))[0].1;
    assert_eq!(masked(LAYER), [0.875, 0.625]);
    assert_eq!(masked(&LAYER.replace("m_Smoothness: 0.5", "m_Smoothness: 0")), [0.75, 0.25]);

    let plain =
        LAYER.replace("{fileID: 2800000, guid: c2, type: 3}", "{fileID: 0}").replace("ss: 0.5", "ss: 0.25");
    let from = |source: u8| scree(&format!("{plain}  m_SmoothnessSource: {source}"), "guid: c0");
    assert_eq!(roughness(&scree(&plain, "guid: c0")), [("x.png", [1.0, 0.0])]);
    assert_eq!(roughness(&from(0)), [("x.png", [1.0, 0.75])]);
    for set in [from(2), scree(&plain, "guid: c0\n  alphaUsage: 0")] {
        assert_eq!((roughness(&set), set.roughness), (vec![], 0.75));
    }
}

#[test]
fn a_layer_reads_the_same_however_it_was_saved() {
    let forms = [
        format!("\u{feff}{}", &LAYER[LAYER.find("TerrainLayer").unwrap()..]),
        LAYER.replace('\n', "\r\n"),
        LAYER.replace('\n', "  \n\n"),
        LAYER.replace(": ", " :\t "),
        LAYER.to_uppercase(),
    ];
    for text in forms {
        assert_eq!(
            TerrainLayer::read(text.as_bytes()),
            Ok(TerrainLayer::read(LAYER.as_bytes()).unwrap()),
            "{text}"
        );
    }
}

#[test]
fn a_bad_field_is_named() {
    let table = [
        ("x: 2.5, y: 2.5", "x: 2,5, y: 2,5", "m_TileSize"),
        ("x: 2.5", "x: 0", "m_TileSize"),
        ("Scale: 2", "Scale: NaN", "m_NormalScale"),
        ("c0, type: 3}", "c0", "m_DiffuseTexture"),
        ("TerrainLayer:", "Material:", "not a Unity terrain layer"),
    ];
    for (from, to, cause) in table {
        let error = layers(&[("a.terrainlayer", LAYER.replace(from, to).as_bytes())], &[]).err().expect(to);
        assert!(error.path == "a.terrainlayer" && error.cause.contains(cause), "{error:?}");
    }
    (0..LAYER.len()).for_each(|end| drop(TerrainLayer::read(&LAYER.as_bytes()[..end])));
}

#[test]
fn layers_are_ordered_by_the_setting_then_the_asset_then_their_names() {
    let [first, second] = ["12", "34"].map(|byte| format!("guid: {}", byte.repeat(16)));
    let entry = |byte: u8| [&[0][..], &[byte; 16], &[2, 0, 0, 0, 0]].concat();
    let binary = [vec![7; 30], entry(0x99), entry(0x43), entry(0x21), vec![0; 30]].concat();
    let text = format!("m_TerrainLayers:\n- {{fileID: 1, {second}}}\n- {{fileID: 1, {first}}}\nm_Other: 1");
    let names = |assets: &[(&str, &[u8])], order: &[&str]| {
        let files: &[(&str, &[u8])] = &[
            ("L10.terrainlayer", LAYER.as_bytes()),
            ("L10.terrainlayer.meta", second.as_bytes()),
            ("L9.terrainlayer", LAYER.as_bytes()),
            ("L9.terrainlayer.meta", first.as_bytes()),
        ];
        let sets = layers(&[files, assets].concat(), order).map(|it| it.sets);
        sets.map_or_else(|it| it.cause, |it| it.into_iter().map(|set| set.name).collect::<Vec<_>>().join(","))
    };
    assert_eq!(names(&[], &[]), "L9,L10");
    assert_eq!(names(&[("a.asset", &binary)], &[]), "Layer 0,L10,L9");
    assert_eq!(names(&[("a.asset", &binary), ("Isle.asset", text.as_bytes())], &[]), "L10,L9");
    assert_eq!(names(&[("a.asset", &binary), ("b.asset", text.as_bytes())], &[]), "L9,L10");
    assert_eq!(names(&[("a.asset", &binary)], &["l10"]), "L10");
    assert!(names(&[], &["Lava"]).contains("`unity_layers` names \"Lava\""));
}

#[test]
fn each_tile_gets_its_own_splat_maps() {
    let files =
        ["A_heightmap.raw", "B_heightmap.raw", "A_splatmap_10.png", "A_splatmap_2.png", "B_splatmap_0.png"];
    let files = files.map(|path| (path, &b""[..]));
    with_export(&files, |export| {
        assert!(export.heightmap().unwrap_err().cause.contains("several heightmaps"));
        assert_eq!(export.splat_maps("A_heightmap.raw").unwrap(), ["A_splatmap_2.png", "A_splatmap_10.png"]);
        assert!(export.splat_maps("terrain.raw").is_err());
    });
    with_export(
        &["terrain.raw", "SplatAlpha 0.png", "splatter.png"].map(|path| (path, &b""[..])),
        |export| {
            assert_eq!(export.splat_maps(export.heightmap().unwrap()).unwrap(), ["SplatAlpha 0.png"]);
        },
    );
}
