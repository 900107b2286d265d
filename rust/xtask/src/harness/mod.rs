//! The pieces that test suites are made of.

pub mod display;
pub mod export;
pub mod log;
pub mod pictures;
pub mod report;
pub mod runner;
pub mod scratch;
