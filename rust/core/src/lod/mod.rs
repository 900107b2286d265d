//! The ground at several levels of detail.
