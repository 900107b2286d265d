//! Checks the committed files, decoded as a user's tools would.

use std::fs::{self, File};
use std::io::BufReader;

use highground_art::{MATERIALS, TEXTURE_SIZE, image_name, maps, palette, palette_folder};

fn pixels(name: &str) -> Vec<u8> {
    let file = BufReader::new(File::open(palette_folder().join(name)).expect(name));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!([frame.width, frame.height], [TEXTURE_SIZE as u32; 2], "{name}");
    pixels
}

fn image_names() -> impl Iterator<Item = String> {
    MATERIALS
        .iter()
        .flat_map(|material| ["albedo", "normal", "roughness"].map(|kind| image_name(material, kind)))
}

/// The step across the wrapped edge over the greatest step between any other two lines, for whichever of
/// rows and columns is worse.
fn seam(pixels: &[u8]) -> f32 {
    let channels = pixels.len() / (TEXTURE_SIZE * TEXTURE_SIZE);
    let seam_of = |across: usize, along: usize| {
        let step = |line: usize| {
            let value = |line, index| {
                pixels[(line * across + index / channels * along) * channels + index % channels]
            };
            (0..TEXTURE_SIZE * channels)
                .map(|index| f32::from(value(line, index).abs_diff(value((line + 1) % TEXTURE_SIZE, index))))
                .sum::<f32>()
        };
        step(TEXTURE_SIZE - 1) / (0..TEXTURE_SIZE - 1).map(step).fold(0.0, f32::max)
    };
    seam_of(1, TEXTURE_SIZE).max(seam_of(TEXTURE_SIZE, 1))
}

#[test]
fn committed_files_equal_what_the_generator_makes() {
    let advice = "is stale: run `cargo run -p highground-art`";
    for material in &MATERIALS {
        for map in maps(&material.paint()) {
            let name = image_name(material, map.kind);
            assert!(pixels(&name) == map.pixels, "{name} {advice}");
        }
    }
    let committed = fs::read_to_string(palette_folder().join("palette.tres")).unwrap();
    assert!(committed == palette(), "palette.tres {advice}");
}

#[test]
fn no_image_has_a_seam() {
    for name in image_names() {
        let seam = seam(&pixels(&name));
        assert!(seam <= 1.0, "{name}'s edge is {seam} times its worst other step");
    }
}

#[test]
fn a_sheared_image_has_a_seam() {
    let mut pixels = pixels("rock_albedo.png");
    for (y, row) in pixels.chunks_mut(3 * TEXTURE_SIZE).enumerate() {
        row.rotate_left(3 * (y / 4));
    }
    assert!(seam(&pixels) > 1.0);
}

#[test]
fn normal_maps_lean_no_way_on_the_whole() {
    for material in &MATERIALS {
        let pixels = pixels(&image_name(material, "normal"));
        for channel in 0..2 {
            let sum: f64 = pixels.iter().skip(channel).step_by(3).map(|&value| f64::from(value)).sum();
            let mean = sum / (TEXTURE_SIZE * TEXTURE_SIZE) as f64;
            // 12 steps are 5 degrees.
            assert!((mean - 128.0).abs() < 12.0, "{}: {mean}", material.name);
        }
    }
}

#[test]
fn godot_is_told_to_leave_the_images_alone() {
    for name in image_names() {
        let import = fs::read_to_string(palette_folder().join(format!("{name}.import"))).expect(&name);
        for setting in ["compress/mode=0", "process/fix_alpha_border=false", "detect_3d/compress_to=0"] {
            assert!(import.lines().any(|line| line == setting), "{name}.import lacks {setting}");
        }
    }
}
