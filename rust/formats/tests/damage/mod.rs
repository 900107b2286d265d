//! The damage that every format must notice.

use highground_formats::{Error, Problem};
use xxhash_rust::xxh3::xxh3_64;

/// `sound` after `change`, with a checksum that matches again.
pub fn forged(sound: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = sound[..sound.len() - 8].to_vec();
    change(&mut bytes);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// `reopen` returns the hash of what it read, and that saved again.
pub fn check(sound: &[u8], reopen: impl Fn(&[u8]) -> Result<(u64, Vec<u8>), Error>) {
    let problem = |bytes: &[u8]| reopen(bytes).err().map(|error| error.problem);
    for length in 0..sound.len() {
        assert!(
            matches!(problem(&sound[..length]), Some(Problem::Truncated | Problem::Checksum)),
            "{length}"
        );
    }
    for bit in 0..sound.len() * 8 {
        let mut bytes = sound.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(matches!(problem(&bytes), Some(Problem::Foreign | Problem::Checksum)), "bit {bit}");
    }
    // Under a good checksum, damage is refused or gives something sound.
    let mut refused = 0;
    for at in 0..sound.len() - 8 {
        match reopen(&forged(sound, |bytes| bytes[at] ^= 0x81)) {
            Ok((hash, saved)) => assert_eq!(reopen(&saved).unwrap().0, hash),
            Err(_) => refused += 1,
        }
        assert!(problem(&forged(sound, |bytes| bytes.truncate(at))).is_some(), "cut at {at}");
    }
    assert!(refused > 0);
}
