//! The core's tests, as one program so that it is linked once.

mod brushes;
mod cliff_grid;
mod cliffs;
mod dressing;
mod edits;
mod fog;
mod fog_mask;
mod fog_rule;
mod map;
mod minimap;
mod oracle;
mod overlay;
mod paint;
mod props;
mod queries;
mod ramps;
mod random;
mod real_maps;
mod refining;
mod strokes;
mod surface;
mod tiles;
mod water;
