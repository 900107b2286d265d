//! Where things are in the checkout and on the machine.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn root() -> PathBuf {
    // The run-time value stays right when a checkout is moved with its build folder.
    let manifest_dir = variable("CARGO_MANIFEST_DIR").filter(|dir| dir.ends_with("rust/xtask"));
    let manifest_dir = manifest_dir.as_deref().unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")));
    manifest_dir.ancestors().nth(2).expect("xtask is two folders deep").to_owned()
}

pub fn target() -> PathBuf {
    root().join(variable("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Holds the tools that xtask fetches, which every checkout shares.
pub fn user_cache() -> Result<PathBuf> {
    variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("there is no home folder to keep tools in: set XDG_CACHE_HOME")
}

/// A path from the environment. An empty value counts as unset.
pub fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
