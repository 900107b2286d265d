//! The parts of the view that follow cameras and focuses from frame to frame.

use std::time::{Duration, Instant};

use highground_core::map::Map;
use highground_core::stream::Viewer;

use super::{Build, Parts, View};

/// The main thread's time for taking in what the workers have built, in a frame.
const ALLOWANCE: Duration = Duration::from_micros(700);

/// One frame's turn at streaming.
pub struct Watching<'a> {
    pub map: &'a Map,
    /// Empty in a physics frame.
    pub viewers: &'a [Viewer],
    /// After this a part takes in no more than one finished thing.
    pub deadline: Instant,
    pub build: &'a Build<'a>,
}

impl View {
    pub fn has_lod(&self) -> bool {
        self.has_lod && self.parts > Parts::None
    }

    pub fn follow(&mut self, viewers: &[Viewer], build: &Build) {
        let Some(map) = self.shown.as_ref().filter(|_| self.has_lod()) else { return };
        let watching = &Watching { map, viewers, deadline: Instant::now() + ALLOWANCE, build };
        self.look.follow(watching);
        if self.parts >= Parts::Walls {
            self.ground.follow(watching);
        }
        self.water.follow(watching, &mut self.look);
        self.cliffs.follow(watching, &mut self.look);
        self.props.follow(watching);
    }

    pub fn follow_solid(&mut self, build: &Build) {
        let Some(map) = self.shown.as_ref().filter(|_| self.parts > Parts::None) else { return };
        let watching = &Watching { map, viewers: &[], deadline: Instant::now() + ALLOWANCE / 2, build };
        if self.parts >= Parts::Walls {
            self.colliders.follow_solid(watching);
        }
        self.cliffs.follow_solid(watching);
        self.props.follow_solid(watching);
    }

    /// Whether all that the viewers want is drawn.
    pub fn is_settled(&self) -> bool {
        self.look.is_settled()
            && self.ground.is_settled()
            && self.water.is_settled()
            && self.cliffs.is_settled()
            && self.props.is_settled()
    }
}
