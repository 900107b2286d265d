//! Corners of the formats that no program at hand writes, spelt out from their specifications.

use highground_rasters::{Depth, Format, Values};

use crate::picture::*;

fn tga(kind: u8, [width, height]: [u8; 2], bits: u8, flags: u8, pixels: &[u8]) -> Vec<u8> {
    [&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, bits, flags], pixels].concat()
}

#[test]
fn tga_packets_may_cross_rows() {
    let file = tga(11, [2, 4], 8, 0, &[0x84, 7, 0x02, 1, 2, 3]);
    assert_eq!(read(&file, "a.tga").1, [2.0, 3.0, 7.0, 1.0, 7.0, 7.0, 7.0, 7.0]);
}

#[test]
fn tga_may_run_from_the_right_in_five_bit_colour() {
    let file = tga(2, [2, 1], 16, 0x10, &[0x1f, 0x00, 0x00, 0x7e]);
    assert_eq!(read(&file, "a.tga").1, [255.0, 132.0, 0.0, 0.0, 0.0, 255.0]);
}

/// One pixel, given the header's flags, code, bits and masks.
fn dds(pixel_format: [u32; 7], pixel: &[u8]) -> Vec<u8> {
    let mut file = written(Format::Dds, [1, 1], 1, Depth::U8, &[0.0]);
    file[80..108].copy_from_slice(pixel_format.map(u32::to_le_bytes).as_flattened());
    [&file[..128], pixel].concat()
}

#[test]
fn old_dds_headers_name_deep_and_narrow_pixels() {
    let (header, values) = read(&dds([0x2_0000, 0, 16, 0xffff, 0, 0, 0], &[0x34, 0x12]), "");
    assert_eq!((header.values, values), (Values::Unsigned { max: 65535 }, vec![4660.0]));
    assert_eq!(read(&dds([4, 114, 0, 0, 0, 0, 0], &(-2.5_f32).to_le_bytes()), "").1, [-2.5]);
    assert_eq!(read(&dds([4, 111, 0, 0, 0, 0, 0], &[0x00, 0x3e]), "").1, [1.5]);
    assert_eq!(read(&dds([0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &[0x00, 0xfc]), "").1, [255.0, 130.0, 0.0]);
}

#[test]
fn hdr_rows_may_be_uncompressed() {
    let file = b"#?RGBE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 2\r\n\x80\x40\x00\x82\x00\x00\x00\x00";
    assert_eq!(read(file, "").1, [2.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_psd_may_be_indexed() {
    let mut file = written(Format::Psd, [2, 1], 1, Depth::U8, &[1.0, 200.0]);
    file[25] = 2;
    file[28] = 3;
    file.splice(30..30, (0..768).map(|at: u32| (at / 3) as u8));
    assert_eq!(read(&file, "").1, [0.0, 85.0, 171.0, 66.0, 152.0, 237.0]);
}

#[test]
fn a_psd_with_a_blank_for_its_flattened_picture_is_refused() {
    let with_flag = |has_picture: u8| {
        let mut file = written(Format::Psd, [1, 1], 1, Depth::U8, &[9.0]);
        let resources =
            [b"8BIM\x03\xe8\x02ab\0\0\0\0\x01x\08BIM\x04\x21\0\0\0\0\0\x05\0\0\0\x01", &[has_picture, 0][..]];
        file[33] = resources.concat().len() as u8;
        file.splice(34..34, resources.concat());
        file
    };
    assert_eq!(read(&with_flag(1), "").1, [9.0]);
    assert_refused(&with_flag(0), "a.psd", "Maximize Compatibility");
}

#[test]
fn an_srtm_tile_has_voids_and_takes_its_scale_from_its_name() {
    let file = [100, -5, i16::MIN, 7].map(i16::to_be_bytes).concat();
    let (header, values) = read(&file, "res://n10e001/s01w078.SRTMGL1.HGT");
    assert_eq!((header.values, header.void), (Values::Signed, Some(-32768.0)));
    assert_eq!(values, [100.0, -5.0, -32768.0, 7.0]);
    assert_cell_size(&header, [111_315.0, 110_574.0]);
    assert_eq!(read(&file, "hills.hgt").0.cell_size, None);
    assert_refused(&file[..6], "N00E000.hgt", "not a square");
}
