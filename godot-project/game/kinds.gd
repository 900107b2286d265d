class_name Kinds
## Every kind of unit and building, by name.

const TANK: PieceKind = preload("kinds/tank.tres")
const ARTILLERY: PieceKind = preload("kinds/artillery.tres")
const WALL: PieceKind = preload("kinds/wall.tres")
const TURRET: PieceKind = preload("kinds/turret.tres")
const WATCHTOWER: PieceKind = preload("kinds/watchtower.tres")
const REFINERY: PieceKind = preload("kinds/refinery.tres")
const HEADQUARTERS: PieceKind = preload("kinds/headquarters.tres")

## Saved games name a kind by its place here.
const ALL: Array[PieceKind] = [TANK, ARTILLERY, WALL, TURRET, WATCHTOWER, REFINERY, HEADQUARTERS]
