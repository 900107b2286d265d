//! Cropping and resampling.
