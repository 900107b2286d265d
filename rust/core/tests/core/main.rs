//! The core's tests, as one program so that it is linked once.

mod brushes;
mod edits;
mod map;
mod oracle;
mod overlay;
mod paint;
mod queries;
mod random;
mod surface;
