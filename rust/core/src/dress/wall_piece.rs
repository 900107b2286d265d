/// The pieces that a cliff grid's walls are stacked from. Each is one cell wide and one level high.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallPiece {
    Wall,
    /// The side of a ramp that climbs to the right, seen from the front.
    RampRising,
    RampFalling,
}

impl WallPiece {
    pub const ALL: [Self; 3] = [Self::Wall, Self::RampRising, Self::RampFalling];

    pub fn name(self) -> &'static str {
        ["cell_wall", "ramp_rising", "ramp_falling"][self as usize]
    }

    /// The piece whose two words a name holds, as in `mossy_cell_wall_2` or `CellWall`.
    pub fn in_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let words: Vec<&str> = name.split(|letter: char| !letter.is_ascii_alphabetic()).collect();
        Self::ALL.into_iter().find(|piece| {
            let joined = piece.name().replace('_', "");
            words.iter().any(|word| word.ends_with(&joined))
                || words.windows(2).any(|pair| pair.concat() == joined)
        })
    }
}
