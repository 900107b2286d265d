use crate::error::{Result, within};

pub const TEAM_COUNT: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(u8);

impl Team {
    pub fn new(name: &'static str, number: i64) -> Result<Self> {
        Ok(Self(within(name, number, 0..=TEAM_COUNT as i64 - 1)? as u8))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of teams, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Teams(pub u32);

impl Teams {
    pub const ALL: Self = Self(u32::MAX);

    pub fn contains(self, team: Team) -> bool {
        self.0 >> team.0 & 1 == 1
    }

    pub fn set(&mut self, teams: impl Into<Self>, is_in: bool) {
        self.0 = if is_in { self.0 | teams.into().0 } else { self.0 & !teams.into().0 };
    }

    pub fn iter(self) -> impl Iterator<Item = Team> {
        super::bits::ones(self.0.into()).map(|bit| Team(bit as u8))
    }
}

impl From<Team> for Teams {
    fn from(team: Team) -> Self {
        Self(1 << team.0)
    }
}

impl FromIterator<Team> for Teams {
    fn from_iter<T: IntoIterator<Item = Team>>(teams: T) -> Self {
        Self(teams.into_iter().fold(0, |bits, team| bits | Self::from(team).0))
    }
}
