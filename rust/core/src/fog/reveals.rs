//! Regions that are visible for a time, whatever stands in the way.

use super::vision::Vision;
use super::{Footprint, Team, Teams};
use crate::error::{Error, Result};

/// Time is counted in microseconds, so that it adds up alike everywhere.
pub(super) fn microseconds(name: &'static str, seconds: f64) -> Result<u64> {
    if seconds >= 0.0 {
        Ok((seconds * 1e6).round() as u64)
    } else {
        Err(Error::invalid(name, seconds, "0 or more seconds"))
    }
}

#[derive(Default)]
pub(super) struct Reveals {
    last_id: i64,
    reveals: Vec<Reveal>,
}

struct Reveal {
    id: i64,
    team: Team,
    explores: bool,
    footprint: Footprint,
    time_left: u64,
    /// It is counted in the vision, and its time runs.
    has_begun: bool,
}

impl Reveals {
    pub fn add(&mut self, team: Team, explores: bool, footprint: Footprint, time_left: u64) -> i64 {
        self.last_id += 1;
        self.reveals.push(Reveal {
            id: self.last_id,
            team,
            explores,
            footprint,
            time_left,
            has_begun: false,
        });
        self.last_id
    }

    /// Returns whether there was one of that id.
    pub fn cancel(&mut self, id: i64, vision: &mut Vision) -> bool {
        let count = self.reveals.len();
        self.end(vision, |reveal| reveal.id == id);
        self.reveals.len() < count
    }

    pub fn cancel_for(&mut self, teams: Teams, vision: &mut Vision) {
        self.end(vision, |reveal| teams.contains(reveal.team));
    }

    /// Each begins at its first update, so even the shortest is seen.
    pub fn advance(&mut self, elapsed: u64, vision: &mut Vision) {
        self.end(vision, |reveal| reveal.has_begun && reveal.time_left <= elapsed);
        for reveal in &mut self.reveals {
            if std::mem::replace(&mut reveal.has_begun, true) {
                reveal.time_left -= elapsed;
            } else {
                vision.add(reveal.team, reveal.explores, &reveal.footprint);
            }
        }
    }

    fn end(&mut self, vision: &mut Vision, ends: impl Fn(&Reveal) -> bool) {
        for reveal in self.reveals.extract_if(.., |reveal| ends(reveal)).filter(|reveal| reveal.has_begun) {
            vision.remove(reveal.team, reveal.explores, &reveal.footprint);
        }
    }
}
