//! Makes every checksum zero, so that a changed file gets as far as a forged one would.

pub mod xxh3 {
    pub fn xxh3_64(_: &[u8]) -> u64 {
        0
    }

    pub fn xxh3_64_with_seed(_: &[u8], seed: u64) -> u64 {
        seed
    }
}
