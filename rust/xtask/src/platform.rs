//! Rust's targets, by Godot's names for them.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};

/// A word of a target, the system's feature tag, and what a library's file name starts and ends with.
/// Android's targets say `linux` too, so it comes first.
const SYSTEMS: [System; 5] = [
    System { word: "android", tag: "android", affixes: ["lib", ".so"] },
    System { word: "linux", tag: "linux", affixes: ["lib", ".so"] },
    System { word: "windows", tag: "windows", affixes: ["", ".dll"] },
    System { word: "darwin", tag: "macos", affixes: ["lib", ".dylib"] },
    System { word: "ios", tag: "ios", affixes: ["lib", ".dylib"] },
];
/// The start of a target, and the architecture's feature tag.
const ARCHITECTURES: [(&str, &str); 6] = [
    ("x86_64", "x86_64"),
    ("aarch64", "arm64"),
    ("arm", "arm32"),
    ("i686", "x86_32"),
    ("x86", "x86_32"),
    ("riscv64", "rv64"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct System {
    word: &'static str,
    tag: &'static str,
    affixes: [&'static str; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    system: System,
    pub architecture: &'static str,
}

impl Platform {
    pub fn of(target: &str) -> Result<Self> {
        let system = SYSTEMS.into_iter().find(|system| target.contains(system.word));
        let both =
            system.zip(architecture(target)).map(|(system, architecture)| Self { system, architecture });
        both.with_context(|| {
            format!(
                "{target:?} is no Rust target for Linux, Windows, macOS, Android or iOS: \
                 name one such as x86_64-pc-windows-gnu"
            )
        })
    }

    /// Godot takes the BSDs for Linux.
    pub fn of_this_machine() -> Self {
        let system = SYSTEMS.into_iter().find(|system| system.tag == OS).unwrap_or(SYSTEMS[1]);
        Self { system, architecture: architecture(ARCH).unwrap_or(ARCH) }
    }

    /// Such as `linux.x86_64`.
    pub fn tags(self) -> String {
        format!("{}.{}", self.system.tag, self.architecture)
    }

    pub fn library_file(self, name: &str) -> String {
        self.system.affixes.join(name)
    }
}

fn architecture(target: &str) -> Option<&'static str> {
    ARCHITECTURES.into_iter().find(|(start, _)| target.starts_with(start)).map(|(_, tag)| tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_have_godots_tags_and_their_systems_file_names() {
        for (target, tags, file) in [
            ("x86_64-unknown-linux-gnu", "linux.x86_64", "libx.so"),
            ("x86_64-pc-windows-msvc", "windows.x86_64", "x.dll"),
            ("i686-pc-windows-gnu", "windows.x86_32", "x.dll"),
            ("aarch64-apple-darwin", "macos.arm64", "libx.dylib"),
            ("aarch64-apple-ios", "ios.arm64", "libx.dylib"),
            ("aarch64-linux-android", "android.arm64", "libx.so"),
            ("armv7-linux-androideabi", "android.arm32", "libx.so"),
        ] {
            let platform = Platform::of(target).unwrap();
            assert_eq!((&*platform.tags(), &*platform.library_file("x")), (tags, file));
        }
    }

    #[test]
    fn the_web_and_nonsense_are_refused_by_name() {
        for target in ["wasm32-unknown-emscripten", "windows", ""] {
            assert!(Platform::of(target).unwrap_err().to_string().starts_with(&format!("{target:?} is no")));
        }
    }
}
