#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Raise,
    Lower,
    TargetHeight,
    Smooth,
    Noise,
    Paint,
    ErasePaint,
    CliffUp,
    CliffDown,
    CliffTarget,
    Hole,
    FillHole,
    CliffSmudge,
    CliffErase,
    CliffLook,
    Ramp,
    RemoveRamp,
    ShallowWater,
    DeepWater,
    RemoveWater,
    PaintTile,
    SmudgeTile,
    EraseTile,
    PlaceProp,
    ScatterProps,
    MoveProp,
    EraseProps,
    Block,
    Unblock,
    PaintColor,
    EraseColor,
    Slope,
}

/// What a tool leaves its mark on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Heights,
    Paint,
    Samples,
    Cells,
    Free,
}

impl Tool {
    /// In the order of their numbers in scripts, so new ones go last.
    pub const ALL: [Self; 32] = {
        use Tool::*;
        [
            Raise,
            Lower,
            TargetHeight,
            Smooth,
            Noise,
            Paint,
            ErasePaint,
            CliffUp,
            CliffDown,
            CliffTarget,
            Hole,
            FillHole,
            CliffSmudge,
            CliffErase,
            CliffLook,
            Ramp,
            RemoveRamp,
            ShallowWater,
            DeepWater,
            RemoveWater,
            PaintTile,
            SmudgeTile,
            EraseTile,
            PlaceProp,
            ScatterProps,
            MoveProp,
            EraseProps,
            Block,
            Unblock,
            PaintColor,
            EraseColor,
            Slope,
        ]
    };

    pub(super) fn mark(self) -> Mark {
        use Tool::*;
        match self {
            Raise | Lower | TargetHeight | Smooth | Noise | Slope => Mark::Heights,
            Paint | ErasePaint | PaintColor | EraseColor => Mark::Paint,
            Hole | FillHole | Block | Unblock => Mark::Cells,
            Ramp | PlaceProp | ScatterProps | MoveProp | EraseProps => Mark::Free,
            CliffUp | CliffDown | CliffTarget | CliffSmudge | CliffErase | CliffLook | RemoveRamp => {
                Mark::Samples
            }
            ShallowWater | DeepWater | RemoveWater | PaintTile | SmudgeTile | EraseTile => Mark::Samples,
        }
    }

    pub fn works_on_cliff_grid(self) -> bool {
        use Tool::*;
        matches!(self, CliffUp | CliffDown | CliffTarget | CliffSmudge | CliffErase | CliffLook)
            || matches!(self, Ramp | RemoveRamp | Block | Unblock)
    }

    /// Whether it does all or nothing, so that strength, hardness and repetition mean nothing.
    pub fn is_stepped(self) -> bool {
        !matches!(self.mark(), Mark::Heights | Mark::Paint)
    }
}
