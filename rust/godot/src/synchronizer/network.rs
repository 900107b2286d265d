//! Where a node stands in its `MultiplayerAPI`. It is read afresh each time, as not every change has a signal.

use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::prelude::*;
use highground_formats::sync::{PeerId, Role};

pub const RECEIVER: &str = "_receive";

/// When any of this changes, the exchange starts again.
#[derive(Clone, Copy, PartialEq)]
pub struct Standing {
    pub role: Role,
    /// The `MultiplayerPeer`, and its id on the network.
    connection: Option<(InstanceId, PeerId)>,
}

impl Standing {
    pub const OFFLINE: Self = Self { role: Role::Offline, connection: None };
    pub const WAITING: Self = Self { role: Role::Waiting, connection: None };

    pub fn of(node: &Gd<Node>) -> Self {
        let Some(api) = node.get_multiplayer() else { return Self::WAITING };
        let Some(peer) = api.get_multiplayer_peer().filter(|peer| !peer.is_class("OfflineMultiplayerPeer"))
        else {
            return Self::OFFLINE;
        };
        if peer.get_connection_status() != ConnectionStatus::CONNECTED {
            return Self::WAITING;
        }
        let role = match node.get_multiplayer_authority() {
            authority if authority == peer.get_unique_id() => Role::Authority,
            authority if api.get_peers().contains(authority) => Role::Follower { authority },
            _ => Role::Waiting,
        };
        Self { role, connection: Some((peer.instance_id(), peer.get_unique_id())) }
    }
}

/// Any peer may call, because followers answer. The session judges the sender, and unlike the engine logs nothing.
pub fn open(node: &mut Gd<Node>) {
    let mut config = VarDictionary::new();
    config.set("rpc_mode", RpcMode::ANY_PEER.ord());
    config.set("transfer_mode", TransferMode::RELIABLE.ord());
    node.rpc_config(RECEIVER, &config.to_variant());
}
