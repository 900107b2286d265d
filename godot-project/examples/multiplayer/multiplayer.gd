extends Control
## A host and a guest side by side, connected through this machine's loopback address. In a real
## game each is a program of its own, and sets `multiplayer.multiplayer_peer` in the same way.

const Player := preload("player.gd")

const ADDRESS := "127.0.0.1"

var _port := 0

@onready var host: Player = $Sides/Left/View/Player
@onready var guest: Player = $Sides/Right/View/Player


func _enter_tree() -> void:
	# Two peers in one tree each need a branch with its own MultiplayerAPI.
	for branch: NodePath in _branches():
		get_tree().set_multiplayer(SceneMultiplayer.new(), branch)


func _ready() -> void:
	host.create_map()
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	# At port 0, the system picks one that is free.
	if peer.create_server(0) == OK:
		_port = peer.host.get_local_port()
		host.multiplayer.multiplayer_peer = peer
		join()


func _exit_tree() -> void:
	for branch: NodePath in _branches():
		get_tree().get_multiplayer(branch).multiplayer_peer = null
		get_tree().set_multiplayer(null, branch)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.keycode == KEY_J:
		if guest.multiplayer.multiplayer_peer is ENetMultiplayerPeer:
			leave()
		else:
			join()


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if peer.create_client(ADDRESS, _port) == OK:
		guest.multiplayer.multiplayer_peer = peer


func leave() -> void:
	guest.multiplayer.multiplayer_peer.close()
	guest.multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _branches() -> Array[NodePath]:
	return ["%s/Sides/Left/View" % get_path(), "%s/Sides/Right/View" % get_path()]
