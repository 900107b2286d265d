//! Where a deformer counts as standing, and where its sweep begins.

use godot::classes::Engine;
use godot::prelude::*;

/// Process frames and physics frames are counted apart, as a game may work in either.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    frames: [u64; 2],
    /// Which of those is running.
    kind: usize,
}

#[derive(Clone, Copy)]
struct Sweep {
    from: Transform3D,
    to: Transform3D,
    at: Moment,
}

#[derive(Default)]
pub(super) struct Trail {
    is_manual: bool,
    /// The pose that manual tracking last took.
    held: Option<Transform3D>,
    /// For each kind of frame, the poses in the last two, the later first.
    noted: [[Option<(u64, Transform3D)>; 2]; 2],
    last: Option<Sweep>,
    /// Where the automatic operations last ran.
    pub worked_at: Option<Transform3D>,
}

impl Moment {
    fn now() -> Self {
        let engine = Engine::singleton();
        Self {
            frames: [engine.get_process_frames(), engine.get_physics_frames()],
            kind: engine.is_in_physics_frame().into(),
        }
    }

    fn frame(self) -> u64 {
        self.frames[self.kind]
    }
}

impl Trail {
    pub fn follow(&mut self, is_tracked: bool, is_swept: bool) {
        self.is_manual = !is_tracked;
        self.held.take_if(|_| is_tracked);
        if !is_swept {
            (self.noted, self.last) = Default::default();
        }
    }

    pub fn reset(&mut self) {
        *self = Self { is_manual: self.is_manual, held: self.held, ..Self::default() };
    }

    pub fn hold(&mut self, pose: Transform3D) {
        self.held = self.is_manual.then_some(pose);
    }

    /// The pose that counts while the node stands at `actual`.
    pub fn pose(&self, actual: Transform3D) -> Transform3D {
        self.held.unwrap_or(actual)
    }

    pub fn note(&mut self, pose: Transform3D) {
        let now = Moment::now();
        let [latest, _] = self.noted[now.kind];
        self.noted[now.kind] = [Some((now.frame(), pose)), latest];
    }

    /// Where a sweep that ends at `to` begins. Operations in one frame at one pose share their sweep.
    pub fn sweep_to(&mut self, to: Transform3D) -> Transform3D {
        let now = Moment::now();
        let last_frame =
            self.noted[now.kind].into_iter().flatten().find(|(frame, _)| frame + 1 == now.frame());
        let from = match self.last {
            Some(last) if last.at == now && last.to == to => last.from,
            Some(last) if last.at.frames[now.kind] + 1 >= now.frame() => last.to,
            _ => last_frame.map_or(to, |(_, pose)| pose),
        };
        self.last = Some(Sweep { from, to, at: now });
        from
    }
}
