//! Radiance pictures: three 8-bit mantissas that share an exponent.

use std::io::{BufRead, Read};

use crate::{
    Error, Format, Header, Values,
    error::Result,
    reading::{Decoder, Opened},
    source::Source,
};

const LONGEST_RUN: u64 = 127;

pub fn open(mut source: Source) -> Result<Opened> {
    let size_line = loop {
        let mut line = Vec::new();
        if source.by_ref().take(4096).read_until(b'\n', &mut line)? == 0 {
            return Err(Error::Truncated);
        }
        let line = String::from_utf8_lossy(&line).trim().to_ascii_uppercase();
        if line.starts_with("FORMAT") && line.contains("XYZE") {
            return Err(Error::unsupported("an HDR picture in XYZ colour"));
        }
        if ["-Y", "+Y", "-X", "+X"].iter().any(|axis| line.starts_with(axis)) {
            break line;
        }
    };
    let ["-Y", height, "+X", width] = size_line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(Error::unsupported("an HDR picture that does not start at its top left"));
    };
    let (Ok(width), Ok(height)) = (width.parse(), height.parse()) else {
        return Err(Error::damaged("its size is not two whole numbers"));
    };
    let header = Header::new(Format::Hdr, [width, height], 3, Values::Float)?;
    source.require(height * (4 + width / LONGEST_RUN * 8))?;
    Ok((header, Box::new(Hdr { source, pixels: vec![[0; 4]; width as usize] })))
}

struct Hdr<'a> {
    source: Source<'a>,
    pixels: Vec<[u8; 4]>,
}

impl Hdr<'_> {
    fn unpack(&mut self, channel: usize) -> Result<()> {
        let mut rest = &mut self.pixels[..];
        while !rest.is_empty() {
            let [code] = self.source.array()?;
            let mut packet = [0; 128];
            let count = usize::from(if code > 128 { code - 128 } else { code });
            match code > 128 {
                true => packet.fill(self.source.array::<1>()?[0]),
                false => self.source.read_exact(&mut packet[..count])?,
            }
            let pixels = rest.split_off_mut(..count).filter(|_| count > 0).ok_or_else(Error::bad_run)?;
            pixels.iter_mut().zip(packet).for_each(|(pixel, byte)| pixel[channel] = byte);
        }
        Ok(())
    }
}

impl Decoder for Hdr<'_> {
    fn row(&mut self, header: &Header, _: u32, out: &mut [f32]) -> Result<()> {
        match self.source.array()? {
            [2, 2, high @ ..128, low] if (8..32768).contains(&header.width) => {
                if u32::from(u16::from_be_bytes([high, low])) != header.width {
                    return Err(Error::bad_run());
                }
                (0..4).try_for_each(|channel| self.unpack(channel))?;
            }
            first => {
                self.pixels[0] = first;
                self.source.read_exact(self.pixels[1..].as_flattened_mut())?;
                if self.pixels.iter().any(|pixel| pixel.starts_with(&[1, 1, 1])) {
                    return Err(Error::unsupported("an HDR picture with the oldest kind of compression"));
                }
            }
        }
        for (&[red, green, blue, exponent], out) in self.pixels.iter().zip(out.as_chunks_mut().0) {
            let scale = if exponent == 0 { 0.0 } else { libm::ldexpf(1.0, i32::from(exponent) - 136) };
            *out = [red, green, blue].map(|mantissa| f32::from(mantissa) * scale);
        }
        Ok(())
    }
}
