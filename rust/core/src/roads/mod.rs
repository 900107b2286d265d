//! Roads, foundations and holes: ground that follows triangles, once or as a [`Stamp`].

mod bed;
mod conform;
mod curve;
mod feet;
mod record;
mod remains;
mod ribbon;
mod stamp;

pub use conform::{Conform, Fit, Mode};
pub use curve::{Knot, drape, points_along};
pub use remains::{Remains, Support};
pub use ribbon::Ribbon;
pub(crate) use stamp::Roads;
pub use stamp::{Coat, Effect, Stamp};
