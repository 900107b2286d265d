mod network;
mod subject;

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use godot::classes::Engine;
use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::global::push_error;
use godot::prelude::*;
use highground_core::error::within;
use highground_formats::sync::{Event, PeerId, Role, Session};
use network::{RECEIVER, Standing};
use subject::Subject;

use crate::any_terrain::AnyTerrain;
use crate::link::Link;
use crate::report::{assign, attempt, required};
use crate::snapshot::TerrainSnapshot;

const NO_TERRAIN: &str =
    "There is no terrain; set `terrain`, or make this a child of a TileTerrain or a CliffMap.";

/// Keeps a `TileTerrain`'s map or a `CliffMap`'s grid the same on every peer of a multiplayer game.
///
/// Make it a child of the terrain, at the same path on every peer. This node's multiplayer authority, by default the server, edits the terrain as usual, and the others follow. One that joins late catches up, one whose map differs is put right, and what any other peer changes is ignored and undone. With no multiplayer peer it does nothing.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct TerrainSynchronizer {
    base: Base<Node>,
    session: Session,
    standing: Standing,
    /// Real time, which neither a pause nor `Engine.time_scale` slows.
    born: Instant,
    terrain_link: Link<Node3D>,
    /// The resource that held the map when it was last looked at.
    data: Option<InstanceId>,
    /// What the last signal said.
    was_synchronized: bool,
    /// A script has been told `false` since, and may be waiting for the signal.
    is_awaited: bool,
    has_missed_terrain: bool,

    /// The `TileTerrain` or `CliffMap` to keep in step. If empty, the parent.
    #[export]
    #[var(get, set)]
    terrain: PhantomVar<Option<Gd<Node3D>>>,
    /// The least time between two batches of changes. An edit after a lull is sent at once.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    interval: f64,
}

#[godot_api]
impl INode for TerrainSynchronizer {
    fn init(base: Base<Node>) -> Self {
        // A loading screen may well pause the tree.
        base.to_init_gd().set_process_mode(ProcessMode::ALWAYS);
        Self {
            base,
            session: Session::new(RandomState::new().hash_one(0)),
            standing: Standing::OFFLINE,
            born: Instant::now(),
            terrain_link: Link::default(),
            data: None,
            was_synchronized: false,
            is_awaited: false,
            has_missed_terrain: false,
            terrain: PhantomVar::default(),
            interval: 0.05,
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE | NodeNotification::READY
                if !Engine::singleton().is_editor_hint() =>
            {
                network::open(&mut self.base_mut());
                self.base_mut().set_process_internal(true);
                self.follow().and_then(|subject| subject.map).inspect(|map| self.session.look_at(map));
            }
            NodeNotification::EXIT_TREE => self.stand(Standing::WAITING),
            NodeNotification::INTERNAL_PROCESS => {
                // Before the exchange, so that the terrain has committed what arrived.
                self.announce();
                self.exchange();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.subject().is_none().then(|| GString::from(NO_TERRAIN)).into_iter().collect()
    }
}

#[godot_api]
impl TerrainSynchronizer {
    /// Emitted when `is_synchronized` has become `true`. With `auto_commit`, meshes and colliders are up to date by then.
    #[signal]
    fn synchronized();

    /// Emitted when `is_synchronized` has become `false`.
    #[signal]
    fn desynchronized();

    /// Emitted while this peer catches up, for a progress bar. If the map was edited meanwhile, another count follows.
    #[signal]
    fn progressed(received_bytes: i64, total_bytes: i64);

    /// Emitted on the authority when the peer `id` has caught up.
    #[signal]
    fn peer_synchronized(id: i64);

    /// Returns `true` if the terrain has the map to play on: offline and on the authority any map, and on other peers the one that the authority last sent, or that with an edit of their own, which is soon undone. It is `false` while connecting or catching up, and after losing the authority.
    #[func]
    fn is_synchronized(&mut self) -> bool {
        let is_synchronized = self.has_the_map();
        self.is_awaited |= !is_synchronized;
        is_synchronized
    }

    /// Returns `true` on the authority if the peer `id` has caught up, and has kept step since.
    #[func]
    fn is_peer_synchronized(&mut self, id: i64) -> bool {
        self.follow();
        PeerId::try_from(id).is_ok_and(|id| self.session.is_peer_synchronized(id))
    }

    /// Sends the changes so far without waiting for `interval`. A peer that is keeping up then has them before any reliable RPC that is sent afterwards on channel 0.
    #[func]
    fn flush(&mut self) {
        self.session.hurry();
        self.exchange();
    }

    /// Names a map that other peers may have too, so that one that does is sent only how the present map differs. The map as the scene starts is known already; use this if a save game was loaded before that. It keeps the last four.
    #[func]
    fn add_base(&mut self, snapshot: Option<Gd<TerrainSnapshot>>) {
        if let Some(snapshot) = attempt("TerrainSynchronizer.add_base", || required("snapshot", snapshot)) {
            self.session.add_base(&snapshot.bind().map);
        }
    }

    #[func]
    fn get_terrain(&self) -> Option<Gd<Node3D>> {
        self.terrain_link.get()
    }

    #[func]
    fn set_terrain(&mut self, terrain: Option<Gd<Node3D>>) {
        assign("TerrainSynchronizer.terrain", &mut self.terrain_link, AnyTerrain::link(terrain));
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    fn set_interval(&mut self, interval: f64) {
        assign(
            "TerrainSynchronizer.interval",
            &mut self.interval,
            within("interval", interval, 0.0..=3600.0),
        );
    }

    /// It takes any value, so that a peer cannot fill the log with failed conversions.
    #[func]
    fn _receive(&mut self, message: Variant) {
        let sender = self.base().get_multiplayer().map(|api| api.get_remote_sender_id());
        let bytes =
            (message.get_type() == VariantType::PACKED_BYTE_ARRAY).then(|| message.to::<PackedByteArray>());
        if let (Some(sender), Some(bytes), Some(subject)) = (sender, bytes, self.follow()) {
            let events = self.session.receive(subject.own(), sender, bytes.as_slice());
            self.carry_out(events, subject);
        }
    }
}

impl TerrainSynchronizer {
    fn subject(&self) -> Option<Subject> {
        let chosen = self.terrain_link.get().map(Gd::upcast);
        Subject::of(if self.terrain_link.is_set() { chosen } else { self.base().get_parent() }?)
    }

    /// Tells the session what has become of the network and of the terrain's resource.
    fn follow(&mut self) -> Option<Subject> {
        let standing = Standing::of(&self.base());
        self.stand(standing);
        let subject = self.subject();
        let data = subject.as_ref().and_then(|it| it.data.as_ref()).map(Gd::instance_id);
        if std::mem::replace(&mut self.data, data) != data {
            self.session.begin_map();
            subject.iter().flat_map(|it| &it.map).for_each(|map| self.session.look_at(map));
        }
        subject
    }

    fn stand(&mut self, standing: Standing) {
        if std::mem::replace(&mut self.standing, standing) != standing {
            self.session.take_role(standing.role);
        }
    }

    fn has_the_map(&mut self) -> bool {
        self.follow().and_then(|subject| subject.map).is_some_and(|map| self.session.is_synchronized(&map))
    }

    fn announce(&mut self) {
        let is = self.has_the_map();
        let was = std::mem::replace(&mut self.was_synchronized, is);
        if is && (std::mem::take(&mut self.is_awaited) || !was) {
            self.signals().synchronized().emit();
        } else if was && !is {
            self.signals().desynchronized().emit();
        }
    }

    fn exchange(&mut self) {
        let Some(subject) = self.follow() else {
            let is_online = !matches!(self.standing.role, Role::Offline | Role::Waiting);
            if is_online && !std::mem::replace(&mut self.has_missed_terrain, true) {
                push_error(&[format!("TerrainSynchronizer: {NO_TERRAIN}").to_variant()]);
            }
            return;
        };
        let api = self.base().get_multiplayer().filter(|_| self.standing.role == Role::Authority);
        let peers = api.map(|api| api.get_peers()).unwrap_or_default();
        let now = self.born.elapsed().as_secs_f64();
        let events = self.session.update(subject.own(), peers.as_slice(), now, self.interval);
        self.carry_out(events, subject);
    }

    fn carry_out(&mut self, mut events: Vec<Event>, mut subject: Subject) {
        // Messages, the map, then signals: a handler may close the connection or free the terrain.
        events.sort_by_key(|event| (!matches!(event, Event::Send(..)), !matches!(event, Event::Adopt(_))));
        for event in events {
            match event {
                Event::Send(peer, bytes) => {
                    self.base_mut().rpc_id(peer.into(), RECEIVER, vslice![PackedByteArray::from(bytes)]);
                }
                Event::Adopt(map) => {
                    let data = {
                        let _base = self.base_mut();
                        subject.data_to_fill()
                    };
                    self.data = Some(data.instance_id());
                    let _base = self.base_mut();
                    attempt("TerrainSynchronizer", || subject::fill(&data, map));
                }
                Event::Progress { received, length } => {
                    self.signals().progressed().emit(received as i64, length as i64);
                }
                Event::PeerSynchronized(peer) => self.signals().peer_synchronized().emit(i64::from(peer)),
                Event::Problem(problem) => {
                    push_error(&[format!("TerrainSynchronizer: {problem}.").to_variant()])
                }
            }
        }
    }
}
