//! The authority's record of one follower. Whatever the follower says, this holds one transfer and a few pieces.

use std::collections::VecDeque;
use std::sync::Arc;

use highground_core::map::Map;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Heading, Message, PIECE_BYTES, Piece, Status};

/// The most pieces that a follower may have left unanswered.
pub const MOST_IN_FLIGHT: usize = 16;
/// The least and the most seconds between one follower's catch-ups. The wait doubles with each.
const CATCH_UP_WAIT: [f64; 2] = [0.5, 16.0];
/// Seconds without a catch-up after which the wait is the least again.
const CALM: f64 = 60.0;
/// Seconds of silence after which nothing is kept for a follower. It catches up when it speaks again.
const PATIENCE: f64 = 30.0;
const PROBE_AFTER: f64 = 1.0;

struct Transfer {
    heading: Heading,
    bytes: Arc<Vec<u8>>,
    sent: usize,
}

/// A piece that has not been answered.
struct Sent {
    /// It cannot be guessed, so that a follower cannot make the queue grow by answering ahead.
    token: u64,
    /// The hash that the follower must have confirmed once it has the piece, if any.
    expected: Option<u64>,
    is_latest: bool,
}

#[derive(Default)]
pub struct Link {
    /// What the follower will have when all has arrived. With `None` it must catch up.
    base: Option<Map>,
    /// Whether it has been told that `base` was the newest.
    is_told: bool,
    pub is_synchronized: bool,
    status: Status,
    transfer: Option<Transfer>,
    in_flight: VecDeque<Sent>,
    has_spoken: bool,
    heard_at: f64,
    sent_at: f64,
    /// When it last began to catch up, and how long it must wait from then.
    caught_up_at: f64,
    wait: f64,
}

/// A source of tokens.
pub struct Tokens {
    pub secret: u64,
    pub count: u64,
}

impl Link {
    pub fn hear(&mut self, status: Status) {
        if let Some(answered) = self.in_flight.iter().position(|sent| sent.token == status.token) {
            let expected = self.in_flight[answered].expected;
            let had_latest = self.in_flight.drain(..=answered).any(|sent| sent.is_latest);
            match expected {
                Some(_) if expected != status.confirmed => self.lose_step(),
                Some(_) => self.is_synchronized |= had_latest,
                None => {}
            }
        } else if self.in_flight.is_empty()
            && self.transfer.is_none()
            && self.base.as_ref().map(Map::content_hash) != status.confirmed
        {
            self.lose_step();
        }
        (self.status, self.has_spoken) = (status, true);
    }

    pub fn lose_step(&mut self) {
        (self.base, self.transfer, self.is_synchronized) = (None, None, false);
        self.in_flight.iter_mut().for_each(|sent| (sent.expected, sent.is_latest) = (None, false));
    }

    /// Lets its next catch-up start at once.
    pub fn excuse(&mut self) {
        self.wait = 0.0;
    }

    pub fn keep_time(&mut self, now: f64) {
        if std::mem::take(&mut self.has_spoken) {
            self.heard_at = now;
        } else if now > self.heard_at + PATIENCE {
            self.lose_step();
        }
    }

    pub fn holds(&self, map: &Map) -> bool {
        let hash = map.content_hash();
        self.status.confirmed == Some(hash) || self.status.offers.contains(&hash)
    }

    pub fn may_catch_up(&self, now: f64) -> bool {
        let is_due = now >= self.caught_up_at + self.wait && now <= self.heard_at + PATIENCE;
        self.base.is_none() && is_due && self.has_room()
    }

    /// The base of the delta to send now, if one is due. A slow follower so gets several batches in one.
    pub fn base_behind(&self, latest: &Map) -> Option<&Map> {
        let is_behind = |base: &&Map| !self.is_told || base.content_hash() != latest.content_hash();
        self.base.as_ref().filter(|_| self.transfer.is_none() && self.has_room()).filter(is_behind)
    }

    pub fn count_catch_up(&mut self, now: f64) {
        let doubled = if now > self.caught_up_at + CALM { 0.0 } else { self.wait * 2.0 };
        (self.caught_up_at, self.wait) = (now, doubled.clamp(CATCH_UP_WAIT[0], CATCH_UP_WAIT[1]));
    }

    pub fn begin(&mut self, heading: Heading, bytes: Arc<Vec<u8>>, result: &Map) {
        self.transfer = Some(Transfer { heading, bytes, sent: 0 });
        (self.base, self.is_told) = (Some(result.clone()), false);
    }

    /// The next message that there is room for. `latest` is the hash of the newest map.
    pub fn next_message(&mut self, latest: u64, tokens: &mut Tokens, now: f64) -> Option<Vec<u8>> {
        let has_room = self.has_room();
        let (Some(transfer), Some(result)) = (self.transfer.as_mut().filter(|_| has_room), &self.base) else {
            // It speaks, and yet answers nothing, so its node may have missed the pieces.
            let token = self.in_flight.back().filter(|_| self.heard_at > self.sent_at + PROBE_AFTER)?.token;
            self.sent_at = now;
            return Some(Message::Probe(token).encode());
        };
        let (heading, offset, result) = (transfer.heading, transfer.sent, result.content_hash());
        transfer.sent = heading.length.min(offset + PIECE_BYTES);
        let is_last = transfer.sent == heading.length;
        let is_latest = is_last && result == latest;
        tokens.count += 1;
        let token =
            xxh3_64_with_seed(&[tokens.count, tokens.secret].map(u64::to_le_bytes).concat(), tokens.secret);
        let data = &transfer.bytes[offset..transfer.sent];
        let message = Message::Piece(Piece { token, heading, is_latest, offset, data }).encode();

        let expected = if is_last { Some(result) } else { heading.base.filter(|_| !heading.is_catch_up) };
        self.in_flight.push_back(Sent { token, expected, is_latest });
        (self.is_told, self.sent_at) = (is_latest, now);
        self.transfer.take_if(|_| is_last);
        Some(message)
    }

    fn has_room(&self) -> bool {
        self.in_flight.len() < MOST_IN_FLIGHT
    }
}
