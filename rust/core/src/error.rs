//! Why a call was refused. A refused call changes nothing.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("{name} is {value}, but must be {allowed}")]
    Invalid { name: &'static str, value: String, allowed: String },
    #[error("it covers {count} {unit}, but one call may cover at most {limit}")]
    TooLarge { count: usize, unit: &'static str, limit: usize },
    #[error("there is no prop with the id {0}")]
    NoProp(i64),
    #[error("the map's size or paint resolution has changed since the stroke was made")]
    OtherLayout,
    #[error("it was cancelled")]
    Cancelled,
}

impl Error {
    pub fn invalid(name: &'static str, value: impl Display, allowed: impl Display) -> Self {
        Self::Invalid { name, value: value.to_string(), allowed: allowed.to_string() }
    }
}

/// Passes `value` on if it lies in `range`, which NaN never does.
pub fn within<T: PartialOrd + Display>(name: &'static str, value: T, range: RangeInclusive<T>) -> Result<T> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(Error::invalid(name, value, format_args!("from {} to {}", range.start(), range.end())))
    }
}

/// Passes `value` on if it is a finite number that is not negative.
pub fn distance(name: &'static str, value: f64) -> Result<f64> {
    if value.is_finite() && value >= 0.0 {
        Ok(value)
    } else {
        Err(Error::invalid(name, value, "a finite distance of 0 or more"))
    }
}
