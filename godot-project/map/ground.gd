class_name Ground
## Names for the numbers that the map stores.

## The order of palette.tres.
enum Layer { GRASS, DIRT, ROCK, SAND, SNOW, PAVING, SCORCH }
## The order of the terrain's cliff styles in main.tscn.
enum Look { ROCK, SANDSTONE, MASONRY }
## The order of the addon's default props.
enum Prop { PINE, SLIM_PINE, OAK, AUTUMN_TREE, BOULDER, ROCKS, BUSH, FLOWERING_BUSH }

## A kind that is listed twice is twice as common.
const PINES: PackedInt32Array = [Prop.PINE, Prop.PINE, Prop.SLIM_PINE]
const OAKS: PackedInt32Array = [Prop.OAK, Prop.OAK, Prop.AUTUMN_TREE]
const STONES: PackedInt32Array = [Prop.BOULDER, Prop.ROCKS]
const UNDERGROWTH: PackedInt32Array = [Prop.ROCKS, Prop.BUSH, Prop.BUSH, Prop.FLOWERING_BUSH]
