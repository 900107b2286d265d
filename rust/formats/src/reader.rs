use highground_core::map::ChannelId;

use crate::Problem;

/// Takes little-endian fields off the front of some bytes.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Problem> {
        self.0.split_off(..count).ok_or(Problem::Truncated)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        let (field, rest) = self.0.split_first_chunk().ok_or(Problem::Truncated)?;
        self.0 = rest;
        Ok(*field)
    }

    pub fn finish(&self) -> Result<(), Problem> {
        match self.0.len() {
            0 => Ok(()),
            extra => Err(Problem::Malformed(format!("{extra} bytes follow its last block"))),
        }
    }

    pub fn u16(&mut self) -> Result<u16, Problem> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Problem> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64, Problem> {
        self.array().map(u64::from_le_bytes)
    }

    pub fn flag(&mut self) -> Result<bool, Problem> {
        match self.array()? {
            [flag @ (0 | 1)] => Ok(flag == 1),
            [other] => Err(Problem::Malformed(format!("a flag is {other}"))),
        }
    }

    /// Refuses a channel that is not known, as skipping it would lose it at the next save.
    pub fn channel(&mut self) -> Result<ChannelId, Problem> {
        let tag = self.array()?;
        ChannelId::from_tag(tag).ok_or_else(|| Problem::Newer(format!("channel {}", tag.escape_ascii())))
    }

    pub fn size(&mut self) -> Result<[i32; 2], Problem> {
        Ok([self.u32()?, self.u32()?].map(|side| side.try_into().unwrap_or(i32::MAX)))
    }

    /// Reads a count and that many blocks. `read` returns each one's key, and the keys must ascend.
    pub fn in_order<K: Ord + Copy>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<K, Problem>,
    ) -> Result<(), Problem> {
        let mut previous = None;
        for _ in 0..self.u32()? {
            let key = read(self)?;
            if previous.replace(key) >= Some(key) {
                return Err(Problem::Malformed("its blocks are repeated or out of order".into()));
            }
        }
        Ok(())
    }

    pub fn f32(&mut self) -> Result<f32, Problem> {
        self.array().map(f32::from_le_bytes)
    }
}
