//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use lexopt::prelude::*;

use crate::cargo::Profile;
use crate::harness::runner::RENDERERS;
use crate::suites::{self, SUITES};
use crate::{bench, package};

const USAGE: &str = "\
Builds, tests and packages Highground.

Usage: cargo xtask COMMAND

Commands:
  editor [--release] [-- ARGS]  Open the demo project in Godot, ready to paint. ARGS go to Godot
  demo [--release] [-- ARGS]    Play the demo
  install DIR [--debug]         Put the addon into the Godot project in DIR, optimised unless --debug
      --no-build                Use the library last built
  package                       Write dist/highground-VERSION.zip, for this machine's platform
      --target TARGET           And for this one of Rust's targets. It may be given several times
      --no-build                Use the libraries last built
  bench [TEXT]                  Run the benchmarks, or those whose names contain TEXT
      --terrain3d DIR           A Godot project with Terrain3D, for the benchmark \"peers\"
      --hterrain DIR            One with HTerrain
  art [-- ARGS]                 Generate the shipped art again
  test [SUITE...]               Run every lint and test, or the named suites
      --filter TEXT             Only the cases whose names contain TEXT
      --renderer NAME           Only one renderer in the rendered suite
      --no-build                Use the library last built

Environment:
  GODOT                         The Godot editor, 4.5 or newer. Otherwise it is found on PATH, or fetched
  GODOT_MIRROR                  Where to fetch Godot's official releases from
  HIGHGROUND_SAMPLES            A folder of sample files. Tests that need it are skipped without
  HIGHGROUND_KEEP_SCRATCH       Set to keep the tests' scratch projects

Suites:";

pub enum Task {
    Help,
    Editor(Profile, Vec<OsString>),
    Demo(Profile, Vec<OsString>),
    Install { project: PathBuf, profile: Profile, no_build: bool },
    Package(package::Options),
    Bench(bench::Options),
    Art(Vec<OsString>),
    Test(suites::Options),
}

pub fn help() -> String {
    SUITES.iter().fold(USAGE.into(), |text, suite| format!("{text}\n  {:<30}{}", suite.name, suite.about))
}

pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Task> {
    let mut arguments = arguments.into_iter();
    let ours: Vec<_> = arguments.by_ref().take_while(|argument| argument != "--").collect();
    let extra: Vec<_> = arguments.collect();
    if ours.is_empty() || ours[0] == "help" || ours.iter().any(|it| it == "--help" || it == "-h") {
        return Ok(Task::Help);
    }

    let command = ours[0].to_string_lossy();
    let mut parser = lexopt::Parser::from_args(&ours[1..]);
    let (mut profile, mut operand, mut test) = (None, None, suites::Options::default());
    let (mut bench, mut package) = (bench::Options::default(), package::Options::default());
    while let Some(argument) = parser.next()? {
        match (&*command, argument) {
            ("editor" | "demo", Long("release")) => profile = Some(Profile::Release),
            ("install", Long("debug")) => profile = Some(Profile::Debug),
            ("install" | "bench", Value(value)) if operand.is_none() => operand = Some(value),
            ("bench", Long("terrain3d")) => bench.terrain3d = Some(parser.value()?.into()),
            ("bench", Long("hterrain")) => bench.hterrain = Some(parser.value()?.into()),
            ("package", Long("target")) => package.targets.push(parser.value()?.string()?),
            ("package" | "install", Long("no-build")) => package.no_build = true,
            ("test", Value(suite)) => test.suites.push(suite.string()?),
            ("test", Long("filter")) => test.filter = parser.value()?.string()?,
            ("test", Long("renderer")) => test.renderer = Some(renderer(parser.value()?.string()?)?),
            ("test", Long("no-build")) => test.no_build = true,
            (_, other) => bail!("{command}: {}", other.unexpected()),
        }
    }

    Ok(match &*command {
        "editor" => Task::Editor(profile.unwrap_or(Profile::Debug), extra),
        "demo" => Task::Demo(profile.unwrap_or(Profile::Debug), extra),
        "art" => Task::Art(extra),
        _ if !extra.is_empty() => bail!("{command} takes nothing after --"),
        "install" => {
            let project = operand.context("install needs the folder of a Godot project")?;
            Task::Install {
                project: project.into(),
                profile: profile.unwrap_or(Profile::Release),
                no_build: package.no_build,
            }
        }
        "package" => Task::Package(package),
        "bench" => Task::Bench(bench::Options { filter: operand.unwrap_or_default().string()?, ..bench }),
        "test" => Task::Test(test),
        _ => bail!("there is no command {command:?}"),
    })
}

fn renderer(name: String) -> Result<String> {
    ensure!(
        RENDERERS.contains(&&*name),
        "there is no renderer {name:?}: choose from {}",
        RENDERERS.join(", ")
    );
    Ok(name)
}
