//! Keeping peers' maps equal to one authority's, over any transport that is reliable and ordered.
//!
//! A follower only ever sends its [`Status`]. The authority answers with pieces, a few at a time, and sends more as
//! the status names them. Nothing here reads a clock or a socket.

mod authority;
mod bases;
mod follower;
mod link;
mod message;

use highground_core::map::Map;

use authority::Authority;
use bases::Bases;
use follower::Follower;
pub use link::MOST_IN_FLIGHT;
pub use message::{Heading, MAX_TRANSFER_BYTES, Message, PIECE_BYTES, Piece, Status};

pub type PeerId = i32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Offline,
    /// There is a network, but no way to the authority.
    Waiting,
    Authority,
    Follower {
        authority: PeerId,
    },
}

/// What the owner of a [`Session`] must do, in order.
#[derive(Debug)]
pub enum Event {
    Send(PeerId, Vec<u8>),
    /// Make this the peer's own map.
    Adopt(Map),
    Progress {
        received: usize,
        length: usize,
    },
    PeerSynchronized(PeerId),
    /// Tell the user. The same one does not come twice running.
    Problem(String),
}

/// A peer's own terrain, as it is now.
#[derive(Clone, Copy)]
pub struct Own<'a> {
    pub map: Option<&'a Map>,
    pub is_grid: bool,
}

enum State {
    Offline,
    Waiting,
    Authority(Authority),
    Follower(Follower),
}

/// One peer's side of the exchange.
pub struct Session {
    state: State,
    bases: Bases,
    secret: u64,
}

impl Session {
    /// Other peers must not be able to guess `secret`.
    pub fn new(secret: u64) -> Self {
        Self { state: State::Offline, bases: Bases::default(), secret }
    }

    /// Starts again in `role`, as after any change of the network.
    pub fn take_role(&mut self, role: Role) {
        self.secret = self.secret.wrapping_add(1);
        self.state = match role {
            Role::Offline => State::Offline,
            Role::Waiting => State::Waiting,
            Role::Authority => State::Authority(Authority::new(self.secret)),
            Role::Follower { authority } => State::Follower(Follower::new(authority)),
        };
    }

    /// Says that the peer's map has been swapped for another, and not merely edited.
    pub fn begin_map(&mut self) {
        self.bases.start_afresh();
        match &mut self.state {
            State::Authority(authority) => authority.begin_map(),
            State::Follower(follower) => follower.lose_step(&mut self.bases),
            State::Offline | State::Waiting => {}
        }
    }

    /// The first few maps that it is shown, here or in [`Self::update`], serve as bases for catching up.
    pub fn look_at(&mut self, map: &Map) {
        self.bases.look_at(map);
    }

    /// Keeps a further base.
    pub fn add_base(&mut self, map: &Map) {
        self.bases.add(map);
    }

    /// Has the next update send any changes, whatever the interval.
    pub fn hurry(&mut self) {
        if let State::Authority(authority) = &mut self.state {
            authority.hurry();
        }
    }

    /// Call it every frame. `now` and `interval` are in seconds, and the authority needs all the connected `peers`.
    pub fn update(&mut self, own: Own, peers: &[PeerId], now: f64, interval: f64) -> Vec<Event> {
        own.map.inspect(|map| self.bases.look_at(map));
        match &mut self.state {
            State::Authority(authority) => authority.update(own.map, &mut self.bases, peers, now, interval),
            State::Follower(follower) => follower.update(own.map, &self.bases, now),
            State::Offline | State::Waiting => Vec::new(),
        }
    }

    pub fn receive(&mut self, own: Own, sender: PeerId, bytes: &[u8]) -> Vec<Event> {
        match &mut self.state {
            State::Authority(authority) => authority.receive(sender, bytes),
            State::Follower(follower) => follower.receive(own, &mut self.bases, sender, bytes),
            State::Offline | State::Waiting => Vec::new(),
        }
    }

    /// Whether `map` is the one to play on.
    pub fn is_synchronized(&self, map: &Map) -> bool {
        match &self.state {
            State::Offline | State::Authority(_) => true,
            State::Waiting => false,
            State::Follower(follower) => follower.is_synchronized(map),
        }
    }

    /// Whether this is the authority, and `peer` has caught up and kept step since.
    pub fn is_peer_synchronized(&self, peer: PeerId) -> bool {
        matches!(&self.state, State::Authority(authority) if authority.is_peer_synchronized(peer))
    }
}
