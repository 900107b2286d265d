//! Levels of detail.
