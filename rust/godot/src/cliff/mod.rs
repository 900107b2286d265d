mod kit;
mod piece;
mod style;

pub use piece::Pieces;
pub use style::CliffStyle;
