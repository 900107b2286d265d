//! How a refused call reaches the user: one error that names the method and the cause.

use godot::global::{Error as Code, push_error, push_warning};
use godot::prelude::*;
use highground_formats::Problem;

pub type Outcome<T> = Result<T, Refusal>;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Rule(#[from] highground_core::Error),
    #[error(transparent)]
    Format(#[from] highground_formats::Error),
    #[error("{0} is null, but must be a {1}")]
    Null(&'static str, String),
    #[error("the terrain has no data; set `data`, for example to TileTerrainData.create(Vector2i(129, 129))")]
    NoData,
    #[error("the map could not be read when it was loaded, and is locked so that its stored bytes are kept")]
    Unreadable,
    #[error("{0}")]
    State(&'static str),
    #[error("\"{path}\": {cause}")]
    File { path: String, cause: String, code: Code },
}

impl Refusal {
    pub fn code(&self) -> Code {
        match self {
            Self::Rule(_) | Self::Null(..) => Code::ERR_INVALID_PARAMETER,
            Self::Format(error) => match error.problem {
                Problem::TooLarge { .. } => Code::ERR_OUT_OF_MEMORY,
                Problem::OtherBase { .. } => Code::ERR_INVALID_DATA,
                Problem::OtherKind { .. } => Code::ERR_INVALID_PARAMETER,
                _ => Code::ERR_FILE_CORRUPT,
            },
            Self::File { code, .. } => *code,
            Self::Unreadable => Code::ERR_FILE_CORRUPT,
            Self::NoData | Self::State(_) => Code::ERR_UNCONFIGURED,
        }
    }
}

/// Runs a method's body, and logs why if it is refused.
pub fn attempt<T>(method: &str, body: impl FnOnce() -> Outcome<T>) -> Option<T> {
    body().map_err(|refusal| log(method, &refusal)).ok()
}

/// Like [`attempt`], for methods that return an `Error`.
pub fn attempt_with_code(method: &str, body: impl FnOnce() -> Outcome<()>) -> Code {
    let Err(refusal) = body() else { return Code::OK };
    log(method, &refusal);
    refusal.code()
}

/// Stores a property's new value, or logs why it was refused. Returns whether it was stored.
pub fn assign<T>(property: &str, field: &mut T, value: highground_core::Result<T>) -> bool {
    attempt(property, || Ok(value?)).map(|value| *field = value).is_some()
}

pub fn required<T: GodotClass>(name: &'static str, object: Option<Gd<T>>) -> Outcome<Gd<T>> {
    object.ok_or_else(|| Refusal::Null(name, T::class_id().to_string()))
}

pub fn warn(message: &str) {
    push_warning(&[message.to_variant()]);
}

fn log(method: &str, refusal: &Refusal) {
    push_error(&[format!("{method}: {refusal}.").to_variant()]);
}
