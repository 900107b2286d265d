use half::f16;

use crate::{ByteOrder, Values};

/// How one value is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    U8,
    U16,
    U32,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
}

impl Sample {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
        }
    }

    pub fn values(self) -> Values {
        match self {
            Self::U8 => Values::Unsigned { max: u8::MAX.into() },
            Self::U16 => Values::Unsigned { max: u16::MAX.into() },
            Self::U32 => Values::Unsigned { max: u32::MAX },
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => Values::Signed,
            Self::F16 | Self::F32 | Self::F64 => Values::Float,
        }
    }

    /// Converts values until either `bytes` or `out` ends.
    pub fn decode<'a>(self, order: ByteOrder, bytes: &[u8], out: impl IntoIterator<Item = &'a mut f32>) {
        match self {
            Self::U8 => each(order, bytes, out, |[byte]| byte.into()),
            Self::U16 => each(order, bytes, out, |bytes| u16::from_le_bytes(bytes).into()),
            Self::U32 => each(order, bytes, out, |bytes| u32::from_le_bytes(bytes) as f32),
            Self::I8 => each(order, bytes, out, |bytes| i8::from_le_bytes(bytes).into()),
            Self::I16 => each(order, bytes, out, |bytes| i16::from_le_bytes(bytes).into()),
            Self::I32 => each(order, bytes, out, |bytes| i32::from_le_bytes(bytes) as f32),
            Self::I64 => each(order, bytes, out, |bytes| i64::from_le_bytes(bytes) as f32),
            Self::F16 => each(order, bytes, out, |bytes| f16::from_le_bytes(bytes).into()),
            Self::F32 => each(order, bytes, out, f32::from_le_bytes),
            Self::F64 => each(order, bytes, out, |bytes| f64::from_le_bytes(bytes) as f32),
        }
    }
}

fn each<'a, const N: usize>(
    order: ByteOrder,
    bytes: &[u8],
    out: impl IntoIterator<Item = &'a mut f32>,
    from_little_endian: impl Fn([u8; N]) -> f32,
) {
    for (&(mut stored), value) in bytes.as_chunks::<N>().0.iter().zip(out) {
        if order == ByteOrder::Big {
            stored.reverse();
        }
        *value = from_little_endian(stored);
    }
}
