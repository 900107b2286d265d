//! Apple's run-length coding, as in TIFF and PSD.

use std::io::{self, Read};

pub struct PackBits<R> {
    packed: R,
    /// What is left of the current packet.
    left: usize,
    repeated: Option<u8>,
}

impl<R: Read> PackBits<R> {
    pub fn new(packed: R) -> Self {
        Self { packed, left: 0, repeated: None }
    }

    fn byte(&mut self) -> io::Result<u8> {
        let mut byte = [0];
        self.packed.read_exact(&mut byte).map(|()| byte[0])
    }
}

impl<R: Read> Read for PackBits<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.left == 0 {
            (self.left, self.repeated) = match usize::from(self.byte()?) {
                code @ ..128 => (code + 1, None),
                128 => (0, None),
                code => (257 - code, Some(self.byte()?)),
            };
        }
        let len = self.left.min(out.len());
        match self.repeated {
            Some(byte) => out[..len].fill(byte),
            None => self.packed.read_exact(&mut out[..len])?,
        }
        self.left -= len;
        Ok(len)
    }
}
