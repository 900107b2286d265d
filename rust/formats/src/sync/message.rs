//! What peers send each other.

use highground_core::error::within;

use crate::envelope::Envelope;
use crate::reader::Reader;
use crate::{Error, Problem};

const ENVELOPE: Envelope = Envelope { magic: *b"HGSY", version: 1, subject: "message" };

/// The most data in a piece.
pub const PIECE_BYTES: usize = 8000;
/// The longest delta or map that is sent.
pub const MAX_TRANSFER_BYTES: usize = 1 << 30;
const MAX_MESSAGE_BYTES: usize = PIECE_BYTES + 192;
const MAX_OFFERS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Message<'a> {
    Status(Status),
    Piece(Piece<'a>),
    /// Asks for a status with this token, in case the pieces up to it reached no node.
    Probe(u64),
}

/// All that a follower ever says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// That of the last piece or probe to arrive.
    pub token: u64,
    /// The hash of the last map that the authority gave it.
    pub confirmed: Option<u64>,
    /// The hashes of the other maps that it could apply a delta to.
    pub offers: Vec<u64>,
}

/// Part of a delta or of a whole map.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece<'a> {
    pub token: u64,
    pub heading: Heading,
    /// Whether it ends a transfer that leads to the authority's newest map.
    pub is_latest: bool,
    pub offset: usize,
    pub data: &'a [u8],
}

/// What all pieces of one transfer have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    pub is_grid: bool,
    /// Whether it is for a follower that has joined or lost step.
    pub is_catch_up: bool,
    /// The hash of a delta's base, or `None` for a whole map.
    pub base: Option<u64>,
    pub length: usize,
}

impl<'a> Message<'a> {
    pub fn encode(&self) -> Vec<u8> {
        ENVELOPE.seal(|bytes| match self {
            Self::Status(status) => {
                bytes.push(0);
                bytes.extend(status.token.to_le_bytes());
                write_hash(status.confirmed, bytes);
                bytes.push(status.offers.len() as u8);
                bytes.extend(status.offers.iter().flat_map(|hash| hash.to_le_bytes()));
            }
            Self::Piece(Piece { token, heading, is_latest, offset, data }) => {
                bytes.push(1);
                bytes.extend(token.to_le_bytes());
                bytes.extend([heading.is_grid, heading.is_catch_up, *is_latest].map(u8::from));
                write_hash(heading.base, bytes);
                bytes.extend(
                    [heading.length, *offset, data.len()].map(|it| (it as u32).to_le_bytes()).as_flattened(),
                );
                bytes.extend(*data);
            }
            Self::Probe(token) => {
                bytes.push(2);
                bytes.extend(token.to_le_bytes());
            }
        })
    }

    pub fn decode(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Error {
                subject: ENVELOPE.subject,
                problem: Problem::TooLarge { limit: MAX_MESSAGE_BYTES },
            });
        }
        ENVELOPE.open(bytes, |reader| match (reader.array()?, reader.u64()?) {
            ([0], token) => {
                let (confirmed, [count]) = (read_hash(reader)?, reader.array()?);
                let count = within("the number of hashes", usize::from(count), 0..=MAX_OFFERS)?;
                let offers = (0..count).map(|_| reader.u64()).collect::<Result<_, _>>()?;
                Ok(Self::Status(Status { token, confirmed, offers }))
            }
            ([1], token) => {
                let (is_grid, is_catch_up, is_latest) = (reader.flag()?, reader.flag()?, reader.flag()?);
                let base = read_hash(reader)?;
                let length = within("a transfer's length", reader.u32()? as usize, 1..=MAX_TRANSFER_BYTES)?;
                let offset = within("a piece's offset", reader.u32()? as usize, 0..=length - 1)?;
                let count = within("a piece's length", reader.u32()? as usize, 1..=length - offset)?;
                let heading = Heading { is_grid, is_catch_up, base, length };
                Ok(Self::Piece(Piece { token, heading, is_latest, offset, data: reader.bytes(count)? }))
            }
            ([2], token) => Ok(Self::Probe(token)),
            ([other], _) => Err(Problem::Newer(format!("message {other}"))),
        })
    }
}

fn write_hash(hash: Option<u64>, bytes: &mut Vec<u8>) {
    bytes.push(hash.is_some().into());
    bytes.extend(hash.into_iter().flat_map(u64::to_le_bytes));
}

fn read_hash(reader: &mut Reader) -> Result<Option<u64>, Problem> {
    reader.flag()?.then(|| reader.u64()).transpose()
}
