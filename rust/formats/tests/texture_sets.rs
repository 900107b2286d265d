use highground_formats::texture_sets::{Matches, Pixels, TextureSet, Unnamed, match_files};

fn matched(files: &str) -> Matches {
    let files: Vec<String> = files.split_whitespace().map(|file| file.replace('+', " ")).collect();
    match_files("Mud", &files, Unnamed::Nothing)
}

/// Its name, colour, normal map and first roughness map.
fn summary(set: &TextureSet) -> String {
    let normal = set.normal.as_ref().map_or("-".into(), |it| {
        format!("{}{}", it.path, it.is_directx.map_or("", |is| if is { " DX" } else { " GL" }))
    });
    let roughness = set.roughness_maps.first().map_or("-".into(), |it| {
        format!("{} {:?}{}", it.path, it.part, if it.range[0] > it.range[1] { " inverted" } else { "" })
    });
    format!("{}: {}, {normal}, {roughness}", set.name, set.albedo.as_ref().unwrap())
}

#[test]
fn each_library_s_names_make_their_sets() {
    let table: &[(&str, &[&str])] = &[
        (
            "Ground037.png Ground037_1K-JPG_AmbientOcclusion.jpg Ground037_1K-JPG_Color.jpg \
             Ground037_1K-JPG_Displacement.jpg Ground037_1K-JPG_NormalDX.jpg Ground037_1K-JPG_NormalGL.jpg \
             Ground037_1K-JPG_Roughness.jpg Ground037_PREVIEW.jpg",
            &["Ground037: Ground037_1K-JPG_Color.jpg, Ground037_1K-JPG_NormalGL.jpg GL, \
               Ground037_1K-JPG_Roughness.jpg Grey"],
        ),
        (
            "t/rough_rock_02_diff_4k.jpg t/rough_rock_02_nor_dx_4k.exr t/rough_rock_02_arm_4k.jpg \
             t/rough_rock_02_disp_4k.png t/rough_rock_02_rough_ao_4k.jpg t/rough_rock_02_spec_4k.png",
            &["Rough rock 02: t/rough_rock_02_diff_4k.jpg, t/rough_rock_02_nor_dx_4k.exr DX, \
               t/rough_rock_02_arm_4k.jpg Green"],
        ),
        (
            "ujmk_2K_Albedo.jpg ujmk_2K_Bump.jpg ujmk_2K_Cavity.jpg ujmk_2K_Gloss.jpg ujmk_2K_Normal.jpg \
             ujmk_2K_Specular.jpg ujmk_Preview.png Thumbs/1k/ujmk_1K_Albedo.jpg",
            &["Ujmk: ujmk_2K_Albedo.jpg, ujmk_2K_Normal.jpg, ujmk_2K_Gloss.jpg Grey inverted"],
        ),
        (
            "T_Moss_4K_D.tga T_Moss_4K_N.tga T_Moss_4K_ORDp.tga",
            &["T moss: T_Moss_4K_D.tga, T_Moss_4K_N.tga, T_Moss_4K_ORDp.tga Green"],
        ),
        (
            "WetSand_Base_Color.png WetSand_Mixed_AO.png WetSand_Normal.png WetSand_Normal_OpenGL.png \
             WetSand_Metallic.png WetSand_Height.png WetSand_Roughness.png",
            &["Wet sand: WetSand_Base_Color.png, WetSand_Normal_OpenGL.png GL, WetSand_Roughness.png Grey"],
        ),
        (
            "Grass_A_BaseColor.tif Grass_A_MaskMap.tif Grass_A_Normal.tif Soil_AlbedoSmoothness.png",
            &[
                "Grass a: Grass_A_BaseColor.tif, Grass_A_Normal.tif, Grass_A_MaskMap.tif Alpha inverted",
                "Soil: Soil_AlbedoSmoothness.png, -, Soil_AlbedoSmoothness.png Alpha inverted",
            ],
        ),
        (
            "rock023_alb_ht.png rock023_nrm_rgh.png ground037_alb_ht.png",
            &[
                "Ground037: ground037_alb_ht.png, -, -",
                "Rock023: rock023_alb_ht.png, rock023_nrm_rgh.png, rock023_nrm_rgh.png Alpha",
            ],
        ),
        (
            "OLD_ROAD_BASECOLOR.PNG oldRoadNormalMap.png old+road-specular.png",
            &["Old road: OLD_ROAD_BASECOLOR.PNG, oldRoadNormalMap.png, old road-specular.png Grey inverted"],
        ),
        ("icealbedo.png normal_ice.png", &["Ice: icealbedo.png, normal_ice.png, -"]),
        (
            "albedo.png normal.png Clay/2K/color.png Clay/2K/roughness.png",
            &["Clay: Clay/2K/color.png, -, Clay/2K/roughness.png Grey", "Mud: albedo.png, normal.png, -"],
        ),
        ("Albedo/peat.png Normals/peat.png", &["Peat: Albedo/peat.png, Normals/peat.png, -"]),
        (
            "a/rock_col.png a/rock_nrm.png b/rock_col.png b/rock_nrm.png",
            &["Rock: a/rock_col.png, a/rock_nrm.png, -", "Rock: b/rock_col.png, b/rock_nrm.png, -"],
        ),
        (
            "Dune_COL_VAR1_3K.jpg Dune_COL_VAR2_3K.jpg Dune_NRM_3K.jpg",
            &[
                "Dune var1: Dune_COL_VAR1_3K.jpg, Dune_NRM_3K.jpg, -",
                "Dune var2: Dune_COL_VAR2_3K.jpg, Dune_NRM_3K.jpg, -",
            ],
        ),
        (
            "path10.png path2.png path2_n.png Grass_normal_up.png",
            &[
                "Grass normal up: Grass_normal_up.png, -, -",
                "Path2: path2.png, path2_n.png, -",
                "Path10: path10.png, -, -",
            ],
        ),
    ];
    for (files, expected) in table {
        let matches = matched(files);
        assert_eq!(matches.sets.iter().map(summary).collect::<Vec<_>>(), *expected);
        assert!(matches.unmatched.is_empty() && matches.doubles.is_empty(), "{matches:?}");
    }
}

#[test]
fn strays_and_second_copies_are_told_apart() {
    let matches = matched("logo.png lava_normal.png rock_color_1k.png rock_color_4k.jpg rock_color_4k.png");
    assert_eq!(matches.sets.iter().map(summary).collect::<Vec<_>>(), ["Rock: rock_color_4k.png, -, -"]);
    assert_eq!(matches.unmatched, ["lava_normal.png", "logo.png"]);
    assert_eq!(matches.doubles, ["rock_color_4k.jpg", "rock_color_1k.png"]);
}

#[test]
fn packing_puts_roughness_in_the_alpha_and_turns_green_up() {
    let pack = |files: &str, directx: bool| {
        let read = |path: &str, _| {
            let values = match path {
                "a_color.png" => vec![[10, 20, 30, 40]; 4],
                "a_gloss.png" => vec![[55, 55, 55, 255], [255; 4]],
                _ => vec![[100, 200, 250, 255]],
            };
            Ok::<_, ()>(Some(Pixels { size: [values.len(), 1], values }))
        };
        let packed = matched(files).sets[0].pack(directx, read).unwrap();
        let alphas: Vec<u8> = packed.albedo.unwrap().values.iter().map(|pixel| pixel[3]).collect();
        (packed.has_roughness, alphas, packed.normal.unwrap().values[0][1])
    };
    assert_eq!(pack("a_color.png a_gloss.png a_normal.png", false), (true, vec![200, 200, 0, 0], 200));
    assert_eq!(pack("a_color.png a_orm.png a_normal.png", true), (true, vec![200; 4], 55));
    assert_eq!(pack("a_color.png a_normal_dx.png", false), (false, vec![255; 4], 55));
    // The mask map has no alpha.
    assert_eq!(pack("a_color.png a_maskmap.png a_normal_gl.png", true), (false, vec![255; 4], 200));
}

#[test]
fn a_large_image_is_averaged_down() {
    let mut rows =
        [[0.0, 1.0, 1.0, 1.0, 0.2, 0.0, 0.2, 0.0], [0.0, 1.0, 1.0, 0.0, 0.2, 0.0, 0.2, 0.0]].into_iter();
    let pixels =
        Pixels::gather([4, 2], 2, 2, |row| rows.next().map(|next| row.copy_from_slice(&next)).ok_or(()));
    assert_eq!(pixels, Ok(Pixels { size: [2, 1], values: vec![[128, 128, 128, 191], [51, 51, 51, 0]] }));
}
