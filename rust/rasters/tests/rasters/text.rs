use highground_rasters::Values;

use crate::picture::*;

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2.5\nNODATA_value -1\n1.5 2 3\n-1 5e1 6\n";
const GREY: &str = "P2\n# a comment\n3 2\n1000\n1 2 3\n4 5 1000\n";
const COLOUR: &str = "P3\n2 1#another\n255\n1 2 3 4 5 6\n";

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let changes: [fn(&str) -> String; 8] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}{text}"),
        str::to_uppercase,
        str::to_lowercase,
        |text| format!("\n\n{}", text.replace('\n', "\n \n")),
        |text| text.replace(' ', " \t ").replace('\n', "  \n  ").replace('.', ","),
        |text| text.trim_end().into(),
    ];
    let texts = [
        (GRID, [1.5, 2.0, 3.0, -1.0, 50.0, 6.0]),
        (GREY, [1.0, 2.0, 3.0, 4.0, 5.0, 1000.0]),
        (COLOUR, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
    ];
    for (text, values) in texts {
        let plain = read(text.as_bytes(), "land.txt");
        assert_eq!(plain.1, values);
        for change in changes {
            assert_eq!(read(change(text).as_bytes(), "land.txt"), plain, "{:?}", change(text));
        }
    }
    assert_eq!(read(GREY.as_bytes(), "").0.values, Values::Unsigned { max: 1000 });
}

#[test]
fn a_grids_header_gives_its_voids_and_cells() {
    let header = |from: &str, to: &str| read(GRID.replace(from, to).as_bytes(), "").0;
    assert_eq!(
        (header("corner", "center").void, header("corner", "center").cell_size),
        (Some(-1.0), Some([2.5; 2]))
    );
    assert_eq!(header("NODATA_value -1\n", "").void, Some(-9999.0));
    assert_eq!(header("cellsize 2.5", "dx 2\ndy 3").cell_size, Some([2.0, 3.0]));
    assert_eq!(header("cellsize 2.5", "cellsize 0").cell_size, None);
    assert_cell_size(&header("200\ncellsize 2.5", "60\ncellsize 0.001"), [55.8, 111.412]);
}

#[test]
fn mistakes_in_text_are_named_with_their_line() {
    for (text, from, to, cause) in [
        (GRID, "5e1", "five", "line 8 has \"five\""),
        (GRID, "cellsize", "cellsise", "line 5 has \"cellsise\""),
        (GRID, "ncols 3", "ncols 2", "more values than its size allows, at line 8"),
        (GRID, "ncols 3", "ncols 4", "cut short"),
        (GRID, "ncols 3", "ncols 2.5", "ncols is 2.5"),
        (GRID, "nrows 2\n", "", "no nrows"),
        (GREY, "5 1000", "5 1001", "line 6 has \"1001\" where a value up to 1000"),
        (GREY, "3 2\n", "3 0\n", "3 x 0"),
        (COLOUR, "255", "0", "from 1 to 65535"),
    ] {
        assert_refused(text.replace(from, to).as_bytes(), "land.txt", cause);
    }
    assert_refused(b"\xff\xfen\0c\0", "land.asc", "UTF-16");
}

#[test]
fn a_binary_pgm_may_start_with_a_pixel_that_looks_like_a_line_feed() {
    assert_eq!(read(b"P5\r\n2 1\r\n255\r\n\n\x07", "").1, [10.0, 7.0]);
    assert_eq!(read(b"P5 2 1 255\r\n\x07", "").1, [10.0, 7.0]);
    assert_eq!(read(b"P5 2 1 255\n\n\x07\n", "").1, [10.0, 7.0]);
}
