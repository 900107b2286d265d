//! What is seen: the `FogVisibility` nodes.

use godot::prelude::*;
use highground_core::fog::{Fog, Team, Teams};
use highground_core::grid::Frame;

use super::{FogOfWarManager, Roster};
use crate::convert::dvec3;
use crate::fog::visibility::FogVisibility;

#[derive(Clone)]
pub struct Subject {
    pub node: Gd<FogVisibility>,
    pub owner: Option<Team>,
    pub radius: f64,
    /// Whether it records which of all the teams have seen it.
    pub remembers: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Sighting {
    pub viewed_team: Team,
    pub witnesses: Teams,
    /// The viewed team sees everything, but remembers none of it.
    pub is_all_shown: bool,
}

/// Each with what the last look for it found.
pub(super) type Subjects = Roster<(Subject, Option<Sighting>)>;

impl FogOfWarManager {
    pub(in crate::fog) fn set_subject(&mut self, id: InstanceId, subject: Option<Subject>) {
        let last = self.subjects.get(id).and_then(|it| it.1);
        self.has_new_subjects |= subject.is_some();
        self.subjects.set(id, subject.map(|subject| (subject, last)));
    }

    /// Until the end of its first frame only its owners see it, as it may not stand in its place yet.
    pub(in crate::fog) fn sighting(&self, id: InstanceId) -> Option<Sighting> {
        let ((subject, last), viewed_team) = (self.subjects.get(id)?, self.viewed_team());
        Some(last.unwrap_or_else(|| subject.unplaced(&self.fog, viewed_team)))
    }

    /// Looks for every subject, and returns those that have news.
    pub(super) fn look_for_subjects(&mut self, frame: Option<Frame>) -> Vec<Gd<FogVisibility>> {
        let (fog, viewed_team) = (&self.fog, self.viewed_team());
        let mut news = Vec::new();
        self.has_new_subjects = false;
        for (subject, last) in self.subjects.iter_mut() {
            let (at, mut sighting) = (subject.node.get_global_position(), subject.unplaced(fog, viewed_team));
            if let Some(frame) = frame.filter(|_| at.is_finite()) {
                let (teams, at) = (subject.teams(viewed_team), frame.under(dvec3(at)));
                sighting.witnesses.set(fog.witnesses(teams, at, subject.radius), true);
            }
            if last.replace(sighting) != Some(sighting) {
                news.push(subject.node.clone());
            }
        }
        news
    }

    pub(super) fn forget_subjects(&mut self, teams: Teams) {
        for (subject, last) in self.subjects.iter_mut() {
            subject.node.bind_mut().forget(teams);
            *last = None;
        }
    }

    pub(super) fn tell_subjects_now(&mut self) {
        let news = self.look_for_subjects(self.current_grid().ok().map(|(_, frame)| frame));
        let _base = self.base_mut();
        tell(news);
    }
}

pub(super) fn tell(news: Vec<Gd<FogVisibility>>) {
    news.into_iter().filter(Gd::is_instance_valid).for_each(FogVisibility::follow);
}

impl Subject {
    fn teams(&self, viewed_team: Team) -> Teams {
        if self.remembers { Teams::ALL } else { viewed_team.into() }
    }

    /// What is known of it without looking.
    fn unplaced(&self, fog: &Fog, viewed_team: Team) -> Sighting {
        let sees_through_owner =
            |team: &Team| self.owner.is_some_and(|owner| fog.sources(*team).contains(owner));
        let witnesses = self.teams(viewed_team).iter().filter(sees_through_owner).collect();
        Sighting { viewed_team, witnesses, is_all_shown: fog.is_all_seeing(viewed_team) }
    }
}
