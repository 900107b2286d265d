//! Prints each file's header, range and checksum: `cargo run -p highground-rasters --example describe FILE...`

use std::{fs::File, io::BufReader, process::ExitCode};

use highground_rasters::{Error, Hints, open};

fn describe(path: &str) -> Result<String, Error> {
    let mut raster = open(BufReader::new(File::open(path)?), path, &Hints::default())?;
    let header = raster.header().clone();
    let mut row = vec![0.0; header.row_len()];
    let (mut least, mut most, mut checksum) = (f32::INFINITY, f32::NEG_INFINITY, 0_u64);
    for _ in 0..header.height {
        raster.next_row(&mut row)?;
        for &value in &row {
            (least, most) = (least.min(value), most.max(value));
            checksum = checksum.wrapping_mul(0x100_0000_01b3).wrapping_add(value.to_bits().into());
        }
    }
    Ok(format!("{header:?}\n{least} to {most}, checksum {checksum:016x}"))
}

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for path in std::env::args().skip(1) {
        match describe(&path) {
            Ok(description) => println!("{description}"),
            Err(error) => {
                eprintln!("{path}: {error}");
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}
