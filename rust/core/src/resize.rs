//! Cropping, extending and resampling a map.
