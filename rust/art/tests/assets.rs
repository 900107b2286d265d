//! Checks the committed props, example kit and example sheet.

use std::fs;
use std::io::Cursor;

use highground_art::assets::{PIECE_SIZE, SHEET_FILE, addon_path, brush_files, cobble_sheet, model_files};

const LAST: usize = PIECE_SIZE - 1;

fn committed(file: &str) -> Vec<u8> {
    fs::read(addon_path(file)).expect(file)
}

fn decode(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height, frame.color_type), (512, 256, png::ColorType::Rgba));
    pixels
}

struct Piece {
    /// Whether each corner holds the tile, by row and then column.
    holds: [[bool; 2]; 2],
    /// By row and then column.
    pixels: [[[u8; 4]; PIECE_SIZE]; PIECE_SIZE],
}

impl Piece {
    fn transposed(&self) -> Self {
        Self {
            holds: [0, 1].map(|y| [0, 1].map(|x| self.holds[x][y])),
            pixels: std::array::from_fn(|y| std::array::from_fn(|x| self.pixels[x][y])),
        }
    }
}

fn pieces() -> Vec<Piece> {
    let sheet = decode(&committed(SHEET_FILE));
    let sheet = sheet.as_chunks::<4>().0;
    let piece = |column: usize, row: usize| {
        let number = if column >= 4 || column + row == 0 { 15 } else { 4 * row + column };
        let pixel = |x, y| sheet[(row * PIECE_SIZE + y) * 8 * PIECE_SIZE + column * PIECE_SIZE + x];
        Piece {
            holds: [[8, 4], [2, 1]].map(|bits| bits.map(|bit| number & bit != 0)),
            pixels: std::array::from_fn(|y| std::array::from_fn(|x| pixel(x, y))),
        }
    };
    (0..32).map(|index| piece(index % 8, index / 8)).collect()
}

#[test]
fn committed_files_equal_what_the_generator_makes() {
    let advice = "is stale: run `cargo xtask art`";
    for (file, bytes) in model_files() {
        assert!(committed(&file) == bytes, "{file} {advice}");
    }
    assert!(decode(&committed(SHEET_FILE)) == decode(&cobble_sheet().unwrap()), "{SHEET_FILE} {advice}");
    for (file, bytes) in brush_files().unwrap() {
        assert!(committed(&file) == bytes, "{file} {advice}");
    }
}

#[test]
fn a_piece_covers_just_the_corners_that_hold_it() {
    for piece in pieces() {
        let alphas = [0, LAST].map(|y| [0, LAST].map(|x| piece.pixels[y][x][3]));
        assert_eq!(alphas, piece.holds.map(|row| row.map(|holds| 255 * u8::from(holds))));
        if piece.holds == [[true; 2]; 2] {
            assert!(piece.pixels.as_flattened().iter().all(|pixel| pixel[3] == 255));
        }
    }
}

#[test]
fn pieces_that_may_be_neighbours_join_without_a_seam() {
    let step = |a: &[[u8; 4]], b: &[[u8; 4]]| -> u32 {
        a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
    };
    for pieces in [pieces(), pieces().iter().map(Piece::transposed).collect()] {
        let full = &pieces[0].pixels;
        let worst_inside = full.windows(2).map(|rows| step(&rows[0], &rows[1])).max().unwrap();
        for (index, north) in pieces.iter().enumerate() {
            for south in pieces.iter().filter(|south| south.holds[0] == north.holds[1]) {
                let seam = step(&north.pixels[LAST], &south.pixels[0]);
                assert!(seam <= worst_inside, "piece {index}: {seam} against {worst_inside}");
            }
        }
    }
}

#[test]
fn godot_is_told_to_leave_the_files_alone() {
    let check = |file: &str, settings: &[&str]| {
        let import = String::from_utf8(committed(&format!("{file}.import"))).unwrap();
        for setting in settings {
            assert!(import.lines().any(|line| line == *setting), "{file}.import lacks {setting}");
        }
    };
    for (file, _) in model_files() {
        check(&file, &["meshes/generate_lods=false", "meshes/force_disable_compression=true"]);
    }
    check(SHEET_FILE, &["compress/mode=0", "process/fix_alpha_border=false", "detect_3d/compress_to=0"]);
}
