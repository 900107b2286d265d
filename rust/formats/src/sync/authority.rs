//! The side whose map counts. Receiving only takes note; all work is done in `update`, at a rate of its choosing.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground_core::map::Map;

use super::link::{Link, Tokens};
use super::{Bases, Event, Heading, MAX_TRANSFER_BYTES, Message, PeerId};
use crate::{delta_bytes, grid_bytes, map_bytes};

/// Seconds for which no catch-up is made after one that is small, and after one of over [`DEAR_BYTES`]. A peer
/// escapes its own wait by connecting again, but not this one.
const RESTS: [f64; 2] = [0.1, 1.0];
const DEAR_BYTES: usize = 64 << 10;
/// All of a map of 8193 x 8193. Any more would take minutes to read and pack, only to be too long.
const MOST_PAGES: usize = 129 * 129;

pub struct Authority {
    /// The map as of the last batch.
    latest: Option<Map>,
    published_at: f64,
    rests_until: f64,
    links: BTreeMap<PeerId, Link>,
    tokens: Tokens,
    has_blamed_a_peer: bool,
    has_blamed_the_map: bool,
}

impl Authority {
    pub fn new(secret: u64) -> Self {
        Self {
            latest: None,
            published_at: f64::MIN,
            rests_until: f64::MIN,
            links: BTreeMap::new(),
            tokens: Tokens { secret, count: 0 },
            has_blamed_a_peer: false,
            has_blamed_the_map: false,
        }
    }

    /// Followers may have loaded the new map too, so they catch up instead of being sent how it differs.
    pub fn begin_map(&mut self) {
        self.latest = None;
        self.hurry();
        for link in self.links.values_mut() {
            link.lose_step();
            link.excuse();
        }
    }

    pub fn hurry(&mut self) {
        self.published_at = f64::MIN;
    }

    pub fn is_peer_synchronized(&self, peer: PeerId) -> bool {
        self.links.get(&peer).is_some_and(|link| link.is_synchronized)
    }

    pub fn receive(&mut self, sender: PeerId, bytes: &[u8]) -> Vec<Event> {
        match Message::decode(bytes) {
            Ok(Message::Status(status)) => {
                let link = self.links.entry(sender).or_default();
                let was_synchronized = link.is_synchronized;
                link.hear(status);
                Vec::from_iter(
                    (link.is_synchronized && !was_synchronized).then_some(Event::PeerSynchronized(sender)),
                )
            }
            // Only once, or a peer could fill the log.
            Err(error) if !std::mem::replace(&mut self.has_blamed_a_peer, true) => {
                vec![Event::Problem(format!("what peer {sender} sent was ignored: {error}"))]
            }
            _ => Vec::new(),
        }
    }

    pub fn update(
        &mut self,
        own: Option<&Map>,
        bases: &mut Bases,
        peers: &[PeerId],
        now: f64,
        interval: f64,
    ) -> Vec<Event> {
        self.links.retain(|peer, _| peers.contains(peer));
        self.links.values_mut().for_each(|link| link.keep_time(now));
        let is_rested = now >= self.rests_until;
        // A peer that joins gets the map as it is now.
        let is_due = now >= self.published_at + interval
            || is_rested && self.links.values().any(|link| link.may_catch_up(now));
        let is_new = |own: &&Map| !self.latest.as_ref().is_some_and(|latest| latest.is_same(own));
        if let Some(own) = own.filter(is_new).filter(|_| is_due) {
            bases.remember(own);
            (self.latest, self.published_at) = (Some(own.clone()), now);
        }
        // With no followers it hashes nothing.
        let Some(latest) = self.latest.as_ref().filter(|_| !self.links.is_empty()) else { return Vec::new() };

        let (mut events, mut batch) = (Vec::new(), Batch { latest, made: BTreeMap::new() });
        for (&peer, link) in &mut self.links {
            let is_catch_up = is_rested && link.may_catch_up(now);
            let made = if is_catch_up {
                link.count_catch_up(now);
                Some(batch.from([latest].into_iter().chain(bases.iter()).find(|map| link.holds(map))))
            } else {
                link.base_behind(latest).map(|base| batch.from(Some(base)))
            };
            if let Some(None) = made {
                link.lose_step();
                self.rests_until = self.rests_until.max(now + RESTS[1]);
                if !std::mem::replace(&mut self.has_blamed_the_map, true) {
                    events.push(Event::Problem(format!(
                        "a peer lacks more than {MOST_PAGES} pages of the map, which is too much to send; give every \
                         peer the same .terrain file to start from"
                    )));
                }
            } else if let Some(Some((base, bytes))) = made {
                let (is_grid, length) = (latest.layout().is_cliff_grid(), bytes.len());
                if is_catch_up {
                    self.rests_until = self.rests_until.max(now + RESTS[usize::from(length > DEAR_BYTES)]);
                }
                if length <= MAX_TRANSFER_BYTES {
                    link.begin(Heading { is_grid, is_catch_up, base, length }, bytes, latest);
                } else {
                    link.lose_step();
                    if !std::mem::replace(&mut self.has_blamed_the_map, true) {
                        events.push(Event::Problem(format!(
                            "the map takes {length} bytes, but at most {MAX_TRANSFER_BYTES} can be sent"
                        )));
                    }
                }
            }
            while let Some(message) = link.next_message(latest.content_hash(), &mut self.tokens, now) {
                events.push(Event::Send(peer, message));
            }
        }
        events
    }
}

/// The ways to the latest map that have been made in one update. Followers with the same base share one.
struct Batch<'a> {
    latest: &'a Map,
    made: BTreeMap<Option<u64>, Arc<Vec<u8>>>,
}

impl Batch<'_> {
    /// A delta from `base` with that base's hash, or failing that the whole map. `None` if that has too many pages.
    fn from(&mut self, base: Option<&Map>) -> Option<(Option<u64>, Arc<Vec<u8>>)> {
        let hash = base.map(Map::content_hash);
        if let Some(bytes) = self.made.get(&hash) {
            return Some((hash, bytes.clone()));
        }
        let pages = || match base.filter(|base| base.layout().has_grids_of(self.latest.layout())) {
            Some(base) => self.latest.pages_unequal_to(base),
            None => self.latest.pages(),
        };
        if self.latest.layout().pages().count() > MOST_PAGES && pages().len() > MOST_PAGES {
            return base.and_then(|_| self.from(None));
        }
        let bytes = Arc::new(match base.map(|base| delta_bytes::encode(base, self.latest)) {
            Some(Ok(delta)) => delta,
            Some(Err(_)) => return self.from(None),
            None if self.latest.layout().is_cliff_grid() => grid_bytes::encode(self.latest),
            None => map_bytes::encode(self.latest),
        });
        self.made.insert(hash, bytes.clone());
        Some((hash, bytes))
    }
}
