//! Finding or fetching the programs that the commands need.

mod debian;
pub mod gdtoolkit;
pub mod godot;
mod official;
pub mod system;
