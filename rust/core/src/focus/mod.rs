//! The parts of a map that are kept ready round chosen places.
