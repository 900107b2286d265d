//! What every team has explored, as one run of bytes.

use highground_core::fog::{Bits, Explored, Team, Teams};
use highground_core::grid::FogTile;

use crate::envelope::Envelope;
use crate::reader::Reader;
use crate::{Error, Problem, codec};

const ENVELOPE: Envelope = Envelope { magic: *b"HGFG", version: 1, subject: "saved fog" };
const ROW_BYTES: usize = size_of::<u64>();

pub fn encode(explored: &Explored) -> Vec<u8> {
    ENVELOPE.seal(|bytes| {
        let (size, tiles) = (explored.size(), explored.all_tiles());
        let header = [size.x as u32, size.y as u32, explored.everything().0, tiles.len() as u32];
        bytes.extend(header.map(u32::to_le_bytes).as_flattened());
        for (team, tile, bits) in tiles {
            let packed = codec::pack(bytemuck::cast_slice(bits), ROW_BYTES);
            bytes.push(team.index() as u8);
            bytes.extend([tile.x as u16, tile.z as u16].map(u16::to_le_bytes).as_flattened());
            bytes.push(codec::PLANAR_LZ4);
            bytes.extend((packed.len() as u16).to_le_bytes());
            bytes.extend(packed);
        }
    })
}

pub fn decode(bytes: &[u8]) -> Result<Explored, Error> {
    ENVELOPE.open(bytes, |reader| {
        let mut explored = Explored::new(reader.size()?.into(), Teams(reader.u32()?))?;
        reader.in_order(|reader| read_tile(reader, &mut explored)).map(|()| explored)
    })
}

fn read_tile(reader: &mut Reader, explored: &mut Explored) -> Result<(Team, FogTile), Problem> {
    let [team] = reader.array()?;
    let (team, tile) =
        (Team::new("a team", team.into())?, FogTile::new(reader.u16()?.into(), reader.u16()?.into()));
    codec::read_packing(reader)?;
    let length = reader.u16()?.into();
    let bytes = codec::unpack(reader.bytes(length)?, ROW_BYTES, size_of::<Bits>())?;
    explored.load_tile(team, tile, &bytemuck::pod_read_unaligned(&bytes))?;
    Ok((team, tile))
}
