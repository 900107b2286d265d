//! The viewers: revealer nodes, and armies that have none.

use glam::Vec3Swizzles;
use godot::prelude::*;
use highground_core::error::{distance, within};
use highground_core::fog::{self, Cone, Fog, Grid, Stance, TEAM_COUNT, Team, Viewer};
use highground_core::grid::Frame;
use highground_core::{Error, Result};

use super::{FogOfWarManager, Roster};
use crate::convert::{self, dvec3};
use crate::polling;
use crate::report::attempt;

/// Each team's army is the list of the team's number.
const REVEALER_LIST: usize = TEAM_COUNT;

#[derive(Default)]
pub(super) struct Viewers {
    revealers: Roster<Revealer>,
    /// Theirs at the last update, kept for its memory.
    transforms: Vec<Transform3D>,
    armies: [Option<Army>; TEAM_COUNT],
}

#[derive(Clone)]
pub struct Revealer {
    node: Gd<Node3D>,
    /// But for its place and its cone.
    viewer: Viewer,
    view_angle: f64,
    /// Whether it has been refused and has not been sound since, so that one fault gives one error.
    is_faulty: bool,
}

struct Army {
    positions: PackedVector3Array,
    radii: PackedFloat32Array,
    /// These two are empty if they are all 0.
    flags: PackedInt32Array,
    eye_levels: PackedInt32Array,
    /// Where the fog was when it was given this army.
    placed: Option<(Grid, Frame)>,
}

#[godot_api(secondary)]
impl FogOfWarManager {
    /// In the `flags` of `set_viewers`: no cliff, sight blocker or hill stops its sight.
    #[constant]
    const VIEWER_FLYING: i32 = 1;
    /// In the `flags` of `set_viewers`: it lights, but does not explore.
    #[constant]
    const VIEWER_NOT_EXPLORING: i32 = 2;

    /// Gives `team` a viewer at each global position, with the radius in metres at the same index, from the next update on. They replace those of the last call for that team, and stay until the next; `FogRevealer` nodes are apart from them. `flags`, each a sum of the `VIEWER_` constants, and `eye_levels` have one item for each viewer too, or none.
    #[func]
    fn set_viewers(
        &mut self,
        team: i64,
        positions: PackedVector3Array,
        radii: PackedFloat32Array,
        #[opt(default = &PackedInt32Array::new())] flags: PackedInt32Array,
        #[opt(default = &PackedInt32Array::new())] eye_levels: PackedInt32Array,
    ) {
        attempt("FogOfWarManager.set_viewers", || {
            let (team, army) =
                (Team::new("team", team)?, Army { positions, radii, flags, eye_levels, placed: None });
            self.check_radius(army.check()?)?;
            self.viewers.armies[team.index()] = Some(army);
            Ok(())
        });
    }
}

impl FogOfWarManager {
    pub(in crate::fog) fn set_revealer(&mut self, id: InstanceId, revealer: Option<Revealer>) {
        self.viewers.revealers.set(id, revealer);
    }

    /// With no map to go by it passes, and the update checks it.
    pub(in crate::fog) fn check_radius(&self, radius: f64) -> Result<()> {
        self.current_grid().map_or(Ok(()), |(grid, _)| fog::range(&grid, radius).map(drop))
    }
}

impl Viewers {
    pub fn place(&mut self, fog: &mut Fog, frame: &Frame) {
        let grid = *fog.grid();
        polling::global_transforms(self.revealers.iter().map(|it| &it.node), &mut self.transforms);
        let revealers = self.revealers.iter_mut().zip(&self.transforms);
        fog.set_viewers(REVEALER_LIST, revealers.map(|(it, transform)| it.stance(&grid, frame, transform)));
        for (team, army) in fog::Teams::ALL.iter().zip(&mut self.armies) {
            if let Some(army) = army.as_mut().filter(|army| army.placed != Some((grid, *frame))) {
                army.place(fog, frame, team);
            }
        }
    }

    /// After the fog has forgotten them.
    pub fn unplace(&mut self) {
        self.armies.iter_mut().flatten().for_each(|army| army.placed = None);
    }
}

impl Revealer {
    pub fn new(node: Gd<Node3D>, viewer: Viewer, view_angle: f64) -> Self {
        Self { node, viewer, view_angle, is_faulty: false }
    }

    fn stance(&mut self, grid: &Grid, frame: &Frame, transform: &Transform3D) -> Option<Stance> {
        let facing = || frame.direction_to_local(-dvec3(transform.basis.col_c())).xz();
        let cone = (self.view_angle < 360.0).then(|| Cone::new(facing(), self.view_angle)).flatten();
        let stance = convert::place("its global position", transform.origin)
            .and_then(|at| Stance::new(grid, &Viewer { at: frame.under(at), cone, ..self.viewer }));
        match std::mem::replace(&mut self.is_faulty, stance.is_err()) || stance.is_ok() {
            true => stance.ok(),
            false => attempt(&format!("FogRevealer {} sees nothing", self.node.get_path()), || Ok(stance?)),
        }
    }
}

impl Army {
    /// Returns the largest radius.
    fn check(&self) -> Result<f64> {
        let count = self.positions.len();
        let lengths = [
            ("the number of radii", Some(self.radii.len())),
            ("the number of flags", Some(self.flags.len()).filter(|&length| length > 0)),
            ("the number of eye_levels", Some(self.eye_levels.len()).filter(|&length| length > 0)),
        ];
        if let Some((name, Some(length))) = lengths.into_iter().find(|it| it.1.is_some_and(|it| it != count))
        {
            return Err(Error::invalid(name, length, format_args!("{count}, one for each position")));
        }
        let all_flags = FogOfWarManager::VIEWER_FLYING | FogOfWarManager::VIEWER_NOT_EXPLORING;
        self.positions.as_slice().iter().try_for_each(|&at| convert::place("a position", at).map(drop))?;
        self.flags.as_slice().iter().try_for_each(|&it| within("a flag", it, 0..=all_flags).map(drop))?;
        self.eye_levels.as_slice().iter().try_for_each(|&it| fog::eye_levels(it.into()).map(drop))?;
        self.radii.as_slice().iter().try_fold(0.0, |most, &it| Ok(distance("a radius", it.into())?.max(most)))
    }

    fn place(&mut self, fog: &mut Fog, frame: &Frame, team: Team) {
        let (grid, flags, eye_levels) = (*fog.grid(), self.flags.as_slice(), self.eye_levels.as_slice());
        let mut outcome = Ok(());
        let viewers = self.positions.as_slice().iter().zip(self.radii.as_slice()).enumerate();
        let stances = viewers.map(|(index, (&at, &radius))| {
            let flags = flags.get(index).copied().unwrap_or_default();
            let viewer = Viewer {
                explores: flags & FogOfWarManager::VIEWER_NOT_EXPLORING == 0,
                is_flying: flags & FogOfWarManager::VIEWER_FLYING != 0,
                eye_levels: eye_levels.get(index).map_or(0, |&levels| levels as i16),
                ..Viewer::new(frame.under(dvec3(at)), radius.into(), team)
            };
            Stance::new(&grid, &viewer).map_err(|error| outcome = Err(error)).ok()
        });
        fog.set_viewers(team.index(), stances);
        self.placed = Some((grid, *frame));
        // The fog cells have become smaller, or there were none when it was checked.
        attempt("FogOfWarManager: a viewer of set_viewers sees nothing", || Ok(outcome?));
    }
}
