//! What is kept ready round chosen places.
