//! The side that takes the authority's map. It keeps the last one that it was given, so it needs no help to undo
//! an edit of its own.

use highground_core::map::Map;

use super::{Bases, Event, Heading, Message, Own, PeerId, Piece, Status};
use crate::{Error, Problem, delta_bytes, grid_bytes, map_bytes};

/// Seconds between statuses when there is no news. They find an authority whose node came late, or came again.
const HEARTBEAT: f64 = 2.0;
/// Seconds for which an edit of its own may stand, in case the authority is about to send the same.
const GRACE: f64 = 1.0;

pub struct Follower {
    authority: PeerId,
    confirmed: Option<Map>,
    has_caught_up: bool,
    /// Whether the peer's own map has been the authority's since it caught up.
    has_agreed: bool,
    transfer: Option<(Heading, Vec<u8>)>,
    token: u64,
    next_status: f64,
    differs_since: Option<f64>,
    last_problem: Option<String>,
}

impl Follower {
    pub fn new(authority: PeerId) -> Self {
        Self {
            authority,
            confirmed: None,
            has_caught_up: false,
            has_agreed: false,
            transfer: None,
            token: 0,
            next_status: f64::MIN,
            differs_since: None,
            last_problem: None,
        }
    }

    /// An edit of its own does not count against it, as that is soon undone or confirmed.
    pub fn is_synchronized(&self, map: &Map) -> bool {
        let is_same = |it: &Map| it.content_hash() == map.content_hash();
        self.has_caught_up && (self.has_agreed || self.confirmed.as_ref().is_some_and(is_same))
    }

    /// Its next status then tells the authority that it must catch up.
    pub fn lose_step(&mut self, bases: &mut Bases) {
        self.confirmed.take().inspect(|map| bases.remember(map));
        (self.has_caught_up, self.has_agreed, self.next_status) = (false, false, f64::MIN);
    }

    pub fn update(&mut self, own: Option<&Map>, bases: &Bases, now: f64) -> Vec<Event> {
        let mut events = Vec::new();
        self.has_agreed = own.is_some_and(|map| self.is_synchronized(map));
        let own = own.map(Map::content_hash);
        match self.confirmed.as_ref().filter(|it| Some(it.content_hash()) != own) {
            Some(confirmed) if now >= *self.differs_since.get_or_insert(now) + GRACE => {
                events.push(Event::Adopt(confirmed.clone()));
                self.differs_since = None;
            }
            Some(_) => {}
            None => self.differs_since = None,
        }
        if now >= self.next_status {
            self.next_status = now + HEARTBEAT;
            let confirmed = self.confirmed.as_ref().map(Map::content_hash);
            let mut offers: Vec<u64> = bases.iter().map(Map::content_hash).chain(own).collect();
            offers.sort_unstable();
            offers.dedup();
            let status = Status { token: self.token, confirmed, offers };
            events.push(Event::Send(self.authority, Message::Status(status).encode()));
        }
        events
    }

    pub fn receive(&mut self, own: Own, bases: &mut Bases, sender: PeerId, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        if sender != self.authority {
            return events;
        }
        let outcome = Message::decode(bytes).and_then(|message| match message {
            Message::Piece(piece) => {
                (self.token, self.next_status) = (piece.token, f64::MIN);
                self.take(&piece, own, bases, &mut events)
            }
            Message::Probe(token) => {
                (self.token, self.next_status) = (token, f64::MIN);
                Ok(())
            }
            // It still takes this peer for the authority.
            Message::Status(_) => Ok(()),
        });
        if let Err(error) = outcome {
            self.lose_step(bases);
            let problem = format!("what the authority sent was refused: {error}");
            if self.last_problem.replace(problem.clone()).as_ref() != Some(&problem) {
                events.push(Event::Problem(problem));
            }
        }
        events
    }

    fn take(
        &mut self,
        piece: &Piece,
        own: Own,
        bases: &mut Bases,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let heading = piece.heading;
        if heading.is_grid != own.is_grid {
            return Err(Error {
                subject: "map",
                problem: Problem::OtherKind { is_for_grid: heading.is_grid },
            });
        }
        let begun = if piece.offset == 0 { Some((heading, Vec::new())) } else { self.transfer.take() };
        self.transfer = None;
        let Some((_, mut bytes)) = begun.filter(|(of, bytes)| *of == heading && bytes.len() == piece.offset)
        else {
            self.lose_step(bases);
            return Ok(());
        };
        bytes.extend(piece.data);
        self.has_caught_up &= !heading.is_catch_up;
        self.has_agreed &= self.has_caught_up;
        if !self.has_caught_up {
            events.push(Event::Progress { received: bytes.len(), length: heading.length });
        }
        if bytes.len() < heading.length {
            self.transfer = Some((heading, bytes));
            return Ok(());
        }

        let map = match heading.base {
            None if own.is_grid => grid_bytes::decode(&bytes)?,
            None => map_bytes::decode(&bytes)?,
            Some(hash) => {
                // The peer's own map first: what shares its pages is the cheapest to show.
                let mut held = own.map.into_iter().chain(&self.confirmed).chain(bases.iter());
                let is_base =
                    |map: &&Map| map.content_hash() == hash && map.layout().is_cliff_grid() == own.is_grid;
                let map = held.find(is_base).map(|base| delta_bytes::apply(base, &bytes));
                drop(held);
                let Some(map) = map else {
                    self.lose_step(bases);
                    return Ok(());
                };
                map?
            }
        };
        if own.map.map(Map::content_hash) != Some(map.content_hash()) {
            events.push(Event::Adopt(map.clone()));
        }
        bases.remember(&map);
        self.has_caught_up |= piece.is_latest;
        (self.confirmed, self.differs_since, self.last_problem) = (Some(map), None, None);
        Ok(())
    }
}
