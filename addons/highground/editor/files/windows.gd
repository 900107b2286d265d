@tool
extends Node
## Opens the Map menu's dialogs. Each is made when first wanted, and keeps its options.

const BakeWindow := preload("bake_window.gd")
const ExportWindow := preload("export_window.gd")
const ImportWindow := preload("import_window.gd")
const ResizeWindow := preload("resize_window.gd")

var _windows: Dictionary[GDScript, AcceptDialog] = {}


func open_import(terrain: TileTerrain) -> void:
	_open(ImportWindow, terrain)


func open_export(terrain: TileTerrain) -> void:
	_open(ExportWindow, terrain)


func open_bake(terrain: Node3D) -> void:
	_open(BakeWindow, terrain)


func open_resize(terrain: TileTerrain) -> void:
	_open(ResizeWindow, terrain)


func _open(kind: GDScript, terrain: Node3D) -> void:
	if kind not in _windows:
		_windows[kind] = kind.new()
		add_child(_windows[kind])
	_windows[kind].open(terrain)
