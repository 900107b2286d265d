//! What covers the ground, as seen from afar.
