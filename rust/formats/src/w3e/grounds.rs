//! Stand-ins for the game's ground textures, which are not in the file.

use super::Id;
use Finish::{Dirt, Grass, Paving, Rock, Sand, Snow};

/// A layer of the default palette, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Grass,
    Dirt,
    Rock,
    Sand,
    Snow,
    Paving,
}

/// One layer of an imported map's palette.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub name: String,
    pub finish: Finish,
    /// Multiplies the finish's colour.
    pub tint: [f32; 3],
}

/// By the end of an id: three letters hold in every tileset, and the four-letter exceptions come first.
const STAND_INS: &[(&[&str], Finish, [f32; 3])] = &[
    (&["Dgrs", "Ggrs"], Rock, [0.85, 0.85, 0.9]),
    (&["Bdrt", "Zdrt"], Sand, [0.92, 0.8, 0.66]),
    (&["Bdrh", "Zdtr"], Sand, [0.76, 0.65, 0.54]),
    (&["Idrt", "Ndrt"], Dirt, [1.0, 1.2, 1.58]),
    (&["Idtr", "Ndrd"], Dirt, [0.8, 0.96, 1.28]),
    (&["Odrt", "Kdrt"], Dirt, [1.25, 0.85, 0.75]),
    (&["Odtr", "Kdtr"], Dirt, [1.0, 0.68, 0.62]),
    (&["Fgrs", "Qgrs"], Grass, [1.45, 1.05, 0.85]),
    (&["Fgrd", "Qgrt"], Grass, [1.2, 0.85, 0.7]),
    (&["Bgrr"], Grass, [1.5, 1.15, 1.0]),
    (&["drt"], Dirt, [1.1, 1.08, 1.05]),
    (&["dro", "drd", "drh", "dtr"], Dirt, [0.88, 0.86, 0.84]),
    (&["drr", "fsl"], Dirt, [0.98, 1.02, 1.12]),
    (&["drg"], Dirt, [0.88, 1.08, 0.85]),
    (&["crp"], Dirt, [1.3, 1.28, 0.8]),
    (&["pos"], Dirt, [0.7, 1.1, 0.6]),
    (&["lav"], Dirt, [2.0, 0.85, 0.3]),
    (&["grs"], Grass, [1.0, 1.0, 1.0]),
    (&["grd", "grt"], Grass, [0.76, 0.82, 0.78]),
    (&["hdg"], Grass, [0.85, 1.08, 0.85]),
    (&["vin"], Grass, [0.62, 0.78, 0.85]),
    (&["lvd", "lvg"], Grass, [1.1, 0.85, 0.8]),
    (&["rok", "rck"], Rock, [1.0, 1.0, 1.0]),
    (&["flr"], Rock, [1.2, 1.05, 0.9]),
    (&["snr"], Rock, [1.4, 1.45, 1.55]),
    (&["dkr"], Rock, [0.6, 0.58, 0.6]),
    (&["rds"], Rock, [1.1, 0.7, 0.6]),
    (&["lvc"], Rock, [0.9, 0.45, 0.35]),
    (&["aby"], Rock, [0.15, 0.13, 0.18]),
    (&["san", "dsr"], Sand, [1.0, 1.0, 1.0]),
    (&["dsd"], Sand, [0.85, 0.8, 0.76]),
    (&["snw"], Snow, [1.0, 1.0, 1.0]),
    (&["sng"], Snow, [0.76, 0.83, 0.74]),
    (&["ice"], Snow, [0.68, 0.86, 0.96]),
    (&["dki"], Snow, [0.36, 0.52, 0.64]),
    (&["cbp", "fst", "rtl"], Paving, [1.0, 1.0, 1.0]),
    (&["stp", "smb", "bks"], Paving, [1.08, 1.0, 0.88]),
    (&["sqd", "sqt", "til"], Paving, [1.15, 1.15, 1.18]),
    (&["btl", "brk"], Paving, [1.1, 0.82, 0.72]),
    (&["lgb", "bkl", "tbk"], Paving, [0.8, 0.84, 0.92]),
    (&["rbk"], Paving, [0.72, 0.9, 1.08]),
    (&["bkb", "dkt"], Paving, [0.52, 0.55, 0.64]),
    (&["blm", "bsq"], Paving, [0.4, 0.42, 0.5]),
    (&["wmb"], Paving, [1.5, 1.55, 1.65]),
    (&["gsb"], Grass, [1.1, 1.05, 1.0]),
];

impl Ground {
    /// The ground at `index` in a file's list. Ids that are not known get shades of dirt that tell them apart.
    pub(super) fn of(id: Id, index: usize) -> Self {
        let name = id.name().map_or_else(|| format!("Ground {index}"), str::to_owned);
        let known = STAND_INS.iter().find(|(ends, ..)| ends.iter().any(|end| id.0.ends_with(end.as_bytes())));
        let shade = 0.8 + 0.1 * (index % 5) as f32;
        let (finish, tint) = known.map_or((Dirt, [shade; 3]), |&(_, finish, tint)| (finish, tint));
        Self { name, finish, tint }
    }

    pub(super) fn blight() -> Self {
        Self { name: "Blight".into(), finish: Dirt, tint: [0.55, 0.5, 0.8] }
    }

    pub(super) fn cliff() -> Self {
        Self { name: "Cliff".into(), finish: Rock, tint: [1.0; 3] }
    }

    /// Less for grounds that look more alike. Any of the same finish is nearer than any of another.
    pub(super) fn unlikeness(&self, other: &Self) -> f32 {
        let (own, others) = (self.colour(), other.colour());
        let apart: f32 = (0..3).map(|part| (own[part] - others[part]).abs()).sum();
        apart + if self.finish == other.finish { 0.0 } else { 10.0 }
    }

    /// Roughly what it is drawn in.
    fn colour(&self) -> [f32; 3] {
        let plain = match self.finish {
            Grass => [0.3, 0.4, 0.2],
            Dirt => [0.45, 0.4, 0.3],
            Rock => [0.45, 0.45, 0.4],
            Sand => [0.7, 0.6, 0.45],
            Snow => [0.85, 0.85, 0.9],
            Paving => [0.5, 0.5, 0.45],
        };
        [0, 1, 2].map(|part| plain[part] * self.tint[part])
    }
}
