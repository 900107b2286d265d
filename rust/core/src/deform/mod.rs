//! Pressing a solid into the ground.
//!
//! A [`Solid`] and the [`Path`] that it takes leave an [`Imprint`] on a map's grid: the bottom and the top of the
//! solid over each sample or texel. An [`Operation`] turns that into new heights or paint.

mod displace;
mod faceted;
mod imprint;
mod land;
mod operations;
mod path;
mod primitive;
mod solid;
mod spans;
mod spread;
mod survey;
mod traces;

pub use faceted::Faceted;
pub use imprint::Fit;
pub use land::Land;
pub use operations::{Deformation, Operation, Settings};
pub use path::Path;
pub use primitive::Primitive;
pub use solid::{Form, Solid};
pub use survey::{Contact, Survey};
pub use traces::Traces;
