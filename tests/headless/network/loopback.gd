## ENet peers that listen on, and talk to, this machine alone.

const ADDRESS := "127.0.0.1"


## The system picks a free port, which is then `host.get_local_port()`.
static func server() -> ENetMultiplayerPeer:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	return peer if peer.create_server(0) == OK else null


static func client(port: int) -> ENetMultiplayerPeer:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	return peer if peer.create_client(ADDRESS, port) == OK else null
