//! Sessions on a simulated network, with a simulated clock.

mod damage;
mod random;

use std::collections::{BTreeMap, VecDeque};

use glam::IVec2;
use highground_core::cliff_grid;
use highground_core::grid::{Area, Sample};
use highground_core::map::{Heights, Map};
use highground_formats::map_bytes;
use highground_formats::sync::{
    Event, Heading, MOST_IN_FLIGHT, Message, Own, PIECE_BYTES, PeerId, Piece, Role, Session, Status,
};
use random::{Random, hills};

const FRAME: f64 = 0.02;

struct Peer {
    session: Session,
    map: Option<Map>,
    is_grid: bool,
    received: usize,
    problems: Vec<String>,
}

struct Network {
    peers: BTreeMap<PeerId, Peer>,
    /// Messages on their way, by sender and receiver.
    wires: BTreeMap<[PeerId; 2], VecDeque<Vec<u8>>>,
    authority: PeerId,
    interval: f64,
    now: f64,
    random: Random,
}

impl Network {
    fn serving(map: &Map) -> Self {
        let (peers, wires) = Default::default();
        let mut network = Self { peers, wires, authority: 1, interval: 0.05, now: 0.0, random: Random(1) };
        network.join(1, Some(map));
        network
    }

    fn join(&mut self, id: PeerId, map: Option<&Map>) {
        let is_grid = map.is_some_and(|map| map.layout().is_cliff_grid());
        let session = Session::new(id as u64);
        self.peers
            .insert(id, Peer { session, map: map.cloned(), is_grid, received: 0, problems: Vec::new() });
        self.reconnect(id);
    }

    fn reconnect(&mut self, id: PeerId) {
        let authority = self.authority;
        self.peer(id).session.take_role(if id == authority {
            Role::Authority
        } else {
            Role::Follower { authority }
        });
    }

    fn peer(&mut self, id: PeerId) -> &mut Peer {
        self.peers.get_mut(&id).unwrap()
    }

    fn edit(&mut self, id: PeerId) {
        self.peers.get_mut(&id).unwrap().map.iter_mut().for_each(|map| self.random.edit(map));
    }

    fn send(&mut self, from: PeerId, to: PeerId, bytes: Vec<u8>) {
        self.wires.entry([from, to]).or_default().push_back(bytes);
    }

    fn act(&mut self, id: PeerId, action: impl FnOnce(&mut Session, Own) -> Vec<Event>) {
        let peer = self.peer(id);
        for event in action(&mut peer.session, Own { map: peer.map.as_ref(), is_grid: peer.is_grid }) {
            match event {
                Event::Send(to, bytes) => self.send(id, to, bytes),
                Event::Adopt(map) => self.peer(id).map = Some(map),
                Event::Problem(problem) => self.peer(id).problems.push(problem),
                Event::Progress { received, length } => assert!(received <= length),
                Event::PeerSynchronized(other) => assert!(self.peer(id).session.is_peer_synchronized(other)),
            }
        }
    }

    /// Each wire delivers some of its messages, in order. Those to a peer with no session stay on it.
    fn frame(&mut self) {
        self.now += FRAME;
        let (now, interval) = (self.now, self.interval);
        let ids: Vec<PeerId> =
            self.peers.keys().copied().chain(self.wires.keys().map(|ends| ends[0])).collect();
        for [from, to] in
            Vec::from_iter(self.wires.keys().copied().filter(|ends| self.peers.contains_key(&ends[1])))
        {
            let wire = self.wires.get_mut(&[from, to]).unwrap();
            for bytes in Vec::from_iter(wire.drain(..self.random.below(wire.len() + 1))) {
                self.peer(to).received += bytes.len();
                self.act(to, |session, own| session.receive(own, from, &bytes));
            }
        }
        for id in Vec::from_iter(self.peers.keys().copied()) {
            self.act(id, |session, own| session.update(own, &ids, now, interval));
        }
    }

    fn run(&mut self, seconds: f64) {
        (0..(seconds / FRAME) as usize).for_each(|_| self.frame());
    }

    /// Runs on, checks that all have the authority's map, and returns the bytes that `id` got since last asked.
    fn settle(&mut self, seconds: f64, id: PeerId) -> usize {
        let truth = map_bytes::encode(self.peers[&self.authority].map.as_ref().unwrap());
        self.run(seconds);
        for (&other, peer) in &self.peers {
            let map = peer.map.as_ref().unwrap();
            assert!(map_bytes::encode(map) == truth && peer.session.is_synchronized(map), "peer {other}");
            assert!(
                other == self.authority || self.peers[&self.authority].session.is_peer_synchronized(other)
            );
            assert_eq!(peer.problems, [""; 0]);
        }
        std::mem::take(&mut self.peer(id).received)
    }

    /// Empties the wire from the authority to `id`.
    fn intercept(&mut self, id: PeerId) -> VecDeque<Vec<u8>> {
        self.wires.remove(&[self.authority, id]).unwrap_or_default()
    }
}

fn dig(map: &mut Option<Map>, x: i32) {
    map.as_mut().unwrap().update::<Heights>(Area::single(Sample::new(x, 5)), |_, height| height - 1.0);
}

fn status(token: u64) -> Vec<u8> {
    Message::Status(Status { token, ..Status::default() }).encode()
}

#[test]
fn late_joiners_get_a_delta_if_they_share_a_base_and_else_the_whole_map() {
    let (shipped, whole) = (hills(300), map_bytes::encode(&hills(300)).len());
    assert!(whole > MOST_IN_FLIGHT * PIECE_BYTES);
    let mut network = Network::serving(&shipped);
    network.run(1.0);
    for x in 0..30 {
        dig(&mut network.peer(1).map, x);
        network.run(0.1);
    }
    network.join(2, Some(&shipped));
    assert!(!network.peer(2).session.is_synchronized(&shipped));
    assert!(network.settle(1.0, 2) < 400);
    for (id, map) in [(3, None), (4, Some(hills(20)))] {
        network.join(id, map.as_ref());
        assert!((whole..whole + whole / 20).contains(&network.settle(3.0, id)));
    }
    assert_eq!(network.settle(60.0, 2), 0, "an idle authority is silent");
    network.reconnect(3);
    assert!(network.settle(1.0, 3) < 200);
}

#[test]
fn what_a_scene_does_to_its_map_as_it_starts_is_not_sent() {
    let (shipped, mut stamped) = (hills(100), hills(100));
    stamped.update::<Heights>(stamped.layout().samples(), |_, height| height * 1.1);
    let mut network = Network::serving(&stamped);
    network.peer(1).session.look_at(&shipped);
    network.frame();
    network.edit(1);
    network.run(1.0);
    network.join(2, Some(&stamped));
    assert!(network.settle(1.0, 2) < 2000);

    // A map that the follower had at first serves too.
    network.join(3, Some(&hills(7)));
    network.peer(3).session.look_at(&stamped);
    assert!(network.settle(1.0, 3) < 2000);
}

#[test]
fn changes_are_batched() {
    let mut network = Network::serving(&hills(70));
    network.join(2, Some(&hills(70)));
    network.interval = 1.0;
    network.settle(2.0, 2);
    let mut batches = 0;
    for x in 0..140 {
        dig(&mut network.peer(1).map, x % 70);
        network.frame();
        batches += network
            .intercept(2)
            .iter()
            .filter(|it| matches!(Message::decode(it), Ok(Message::Piece(_))))
            .count();
    }
    assert_eq!(batches, 3);
    network.peer(1).session.hurry();
    network.frame();
    assert_eq!(network.intercept(2).len(), 1);
    // It has missed all of them.
    network.settle(6.0, 2);
}

#[test]
fn a_follower_s_own_edit_is_undone_with_no_help() {
    let mut network = Network::serving(&hills(70));
    network.join(2, Some(&hills(70)));
    network.settle(1.0, 2);
    dig(&mut network.peer(2).map, 3);
    network.run(0.5);
    let Peer { session, map, .. } = network.peer(2);
    // The authority may yet make the same edit, so for now it stands and nothing is announced.
    assert_ne!(map.as_ref().unwrap().content_hash(), hills(70).content_hash());
    assert!(session.is_synchronized(map.as_ref().unwrap()));
    assert_eq!(network.settle(1.0, 2), 0);
    assert_eq!(network.peer(2).map.as_ref().unwrap().content_hash(), hills(70).content_hash());
}

#[test]
fn only_the_authority_is_heeded() {
    let mut network = Network::serving(&hills(70));
    network.join(2, Some(&hills(70)));
    network.settle(1.0, 2);
    let data = &map_bytes::encode(&hills(9));
    let heading = Heading { is_grid: false, is_catch_up: false, base: None, length: data.len() };
    let forged = Message::Piece(Piece { token: 1, heading, is_latest: true, offset: 0, data }).encode();
    network.send(3, 1, forged.clone());
    network.send(3, 2, forged.clone());
    network.settle(0.3, 2);
    network.act(2, |session, own| session.receive(own, 1, &forged));
    assert_eq!(
        network.peer(2).map.as_ref().unwrap().layout().size().x,
        9,
        "the same from the authority counts"
    );
    network.settle(4.0, 2);
}

#[test]
fn a_follower_that_never_answers_is_sent_one_window() {
    let mut network = Network::serving(&hills(300));
    for frame in 0..5000 {
        network.send(2, 1, status(frame));
        dig(&mut network.peer(1).map, 1);
        network.frame();
    }
    let sent = network.intercept(2);
    assert_eq!(sent.iter().filter(|it| it.len() > 100).count(), MOST_IN_FLIGHT);
    assert!(sent.len() < MOST_IN_FLIGHT + 101, "and a probe a second");
}

#[test]
fn a_follower_that_always_asks_again_waits_ever_longer() {
    let (mut network, mut starts, mut token) = (Network::serving(&hills(70)), 0, 0);
    for _ in 0..5000 {
        network.send(2, 1, status(token));
        network.frame();
        for bytes in network.intercept(2) {
            if let Ok(Message::Piece(piece)) = Message::decode(&bytes) {
                (starts, token) = (starts + usize::from(piece.offset == 0), piece.token);
            }
        }
    }
    // After 0, 0.5, 1.5, 3.5, 7.5 and 15.5 seconds, and then every 16.
    assert_eq!(starts, 11);
}

#[test]
fn connecting_again_and_again_gets_one_large_map_a_second() {
    let (mut network, mut rounds) = (Network::serving(&hills(200)), 0);
    for id in 2..147 {
        network.act(1, |session, own| session.receive(own, id, &status(0)));
        network.act(1, |session, own| session.update(own, &[id], f64::from(id) * FRAME, 0.0));
        rounds += usize::from(!network.intercept(id).is_empty());
    }
    assert_eq!(rounds, 3);
}

#[test]
fn the_other_kind_of_terrain_and_nonsense_are_each_reported_once() {
    let (mut network, grid) = (Network::serving(&hills(70)), cliff_grid::create(IVec2::ONE, 1).unwrap());
    network.join(2, Some(&grid));
    let newer = damage::forged(&status(0), |bytes| bytes[4] = 2);
    [newer, vec![], vec![7; 1 << 20]].into_iter().for_each(|bytes| network.send(3, 1, bytes));
    network.run(20.0);
    assert!(network.peer(2).map.as_ref().unwrap().is_same(&grid));
    for (id, cause) in [(1, "newer version"), (2, "is a TileTerrain's, but this is a CliffMap")] {
        let problems = &network.peer(id).problems;
        assert!(problems.len() == 1 && problems[0].contains(cause), "{problems:?}");
    }
}

#[test]
fn messages_keep_their_bytes_and_notice_damage() {
    let heading = Heading { is_grid: true, is_catch_up: false, base: Some(5), length: 9 };
    let messages = [
        Message::Status(Status { token: 1, confirmed: Some(2), offers: vec![3, 4] }),
        Message::Piece(Piece { token: 6, heading, is_latest: true, offset: 7, data: &[8, 9] }),
        Message::Probe(10),
    ];
    // Never regenerate this: it stands for the peers that run older releases.
    assert_eq!(messages.each_ref().map(Message::encode).concat(), include_bytes!("frozen/messages_v1.bin"));
    for message in messages {
        assert_eq!(Message::decode(&message.encode()).unwrap(), message);
        damage::check(&message.encode(), |bytes| Message::decode(bytes).map(|it| (0, it.encode())));
    }
}

#[test]
fn all_agree_in_the_end_whatever_happens() {
    for seed in 0..40 {
        let is_grid = seed % 4 == 0;
        let level =
            |side| if is_grid { cliff_grid::create(IVec2::splat(side), 9).unwrap() } else { hills(side) };
        let levels = [level(130), level(66)];
        let mut network = Network::serving(&levels[0]);
        network.random = Random(seed);
        (2..5).for_each(|id| network.join(id, Some(&levels[0])));
        for _ in 0..600 {
            let (id, authority) = (1 + network.random.below(4) as PeerId, network.authority);
            let level = levels[network.random.below(2)].clone();
            match network.random.below(200) {
                0..60 => network.edit(authority),
                60..66 => network.edit(id),
                66 => network.join(id, Some(&level)),
                67 => network.reconnect(id),
                68 => _ = network.intercept(id),
                kind @ (69 | 70) => {
                    network.peer(id).map = Some(level).filter(|_| kind == 69 || id == authority);
                    network.peer(id).session.begin_map();
                }
                71 if network.peer(id).map.is_some() => {
                    network.authority = id;
                    (1..5).for_each(|id| network.reconnect(id));
                }
                _ => {}
            }
            network.frame();
        }
        println!("seed {seed}");
        network.settle(40.0, 1);
    }
}
