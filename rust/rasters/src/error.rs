use std::{fmt::Display, io};

/// Why a file could not be read or written. The text is a clause to follow the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it is not a picture or height file of a known type; if it holds bare samples, set `raw_format`")]
    UnknownFormat,
    #[error("it is a {0} image, which cannot be read; save it as PNG")]
    UnreadFormat(&'static str),
    #[error("it is a range file, which only describes a heightmap; import the heightmap beside it")]
    RangeFile,
    #[error("the file is cut short: it holds less than its header claims")]
    Truncated,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("it is too large: {0}")]
    TooLarge(String),
    /// The file does not say enough, or disagrees with a field of [`crate::Hints`].
    #[error("{cause}; set `{setting}`")]
    NeedsSetting { cause: String, setting: &'static str },
    #[error("{0}")]
    Io(io::Error),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string().trim_end_matches(['.', '\n']).to_owned())
    }

    pub(crate) fn bad_run() -> Self {
        Self::damaged("a compressed row does not fit its width")
    }

    pub(crate) fn bad_index() -> Self {
        Self::damaged("its palette is too short")
    }

    pub(crate) fn unsupported(what: impl Display) -> Self {
        Self::Unsupported(what.to_string())
    }

    pub(crate) fn needs(setting: &'static str, cause: impl Display) -> Self {
        Self::NeedsSetting { cause: cause.to_string(), setting }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            io::ErrorKind::InvalidData => Self::damaged(error),
            _ => Self::Io(error),
        }
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error,
            other => Self::other(other),
        }
    }
}
