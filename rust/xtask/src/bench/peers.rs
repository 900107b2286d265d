//! Running `tests/bench/peers` on Highground, on its peers and on the bare engine.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{Options, finish, show_on};
use crate::harness::display::Display;
use crate::harness::runner::{GODOT_PHYSICS, JOLT};
use crate::harness::scratch::{Scratch, TIME_LIMIT};
use crate::tools::godot::Godot;
use crate::{files, workspace};

/// Contenders take turns, so that a busy minute falls on all alike.
const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub struct Contender {
    /// That of its script.
    name: &'static str,
    /// Each figure is that of the best.
    settings: &'static [&'static str],
    drawing_settings: &'static [&'static str],
    /// Whether the editor has to import what it saves before a game can open that.
    needs_import: bool,
}

impl Contender {
    const fn plain(name: &'static str) -> Self {
        Self { name, settings: &["default"], drawing_settings: &["default"], needs_import: false }
    }
}

pub struct Peer {
    contender: Contender,
    addon: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conditions {
    pub is_rendered: bool,
    pub physics: &'static str,
}

/// By contender and measure, and then by setting, with one for each round.
pub type Figures = BTreeMap<(&'static str, String), BTreeMap<&'static str, Vec<f64>>>;

pub fn find(options: &Options) -> Result<Vec<Peer>> {
    let terrain3d = Contender {
        settings: &["64", "256"],
        drawing_settings: &["256", "lightweight"],
        ..Contender::plain("terrain3d")
    };
    let hterrain = Contender { needs_import: true, ..Contender::plain("hterrain") };
    let known =
        [(&options.terrain3d, terrain3d, "terrain_3d"), (&options.hterrain, hterrain, "zylann.hterrain")];
    let mut peers = Vec::new();
    for (project, contender, folder) in known {
        let Some(addon) = project.as_ref().map(|project| project.join("addons").join(folder)) else {
            continue;
        };
        ensure!(addon.is_dir(), "--{}: there is no folder {}", contender.name, addon.display());
        peers.push(Peer { contender, addon });
    }
    Ok(peers)
}

/// `own` is a project with Highground and the benchmarks. A peer is copied into one of its own.
pub fn measure(godot: &Godot, own: &Scratch, peers: &[Peer]) -> Result<BTreeMap<Conditions, Figures>> {
    let projects = peers.iter().map(|peer| project_with(godot, peer)).collect::<Result<Vec<_>>>()?;
    let mut contenders = vec![(Contender::plain("floor"), own), (Contender::plain("highground"), own)];
    contenders.extend(peers.iter().map(|peer| peer.contender).zip(&projects));
    let display = Display::start(godot, 1280, 720)?;
    let mut all = BTreeMap::<_, Figures>::new();
    for round in 1..=ROUNDS {
        for (display, physics) in
            [None, Some(&display)].into_iter().flat_map(|it| [(it, GODOT_PHYSICS), (it, JOLT)])
        {
            let mode = display.map_or("headless", |_| "rendered");
            eprintln!("Round {round} of {ROUNDS}: {mode}, {}", physics.name);
            let figures =
                all.entry(Conditions { is_rendered: display.is_some(), physics: physics.name }).or_default();
            for &(contender, project) in &contenders {
                project.write("override.cfg", physics.override_file())?;
                let mut runs =
                    Vec::from_iter(contender.settings.iter().flat_map(|&it| [(it, "work"), (it, "open")]));
                if display.is_some() && physics.name == GODOT_PHYSICS.name {
                    runs.extend(contender.drawing_settings.iter().map(|&it| (it, "draw")));
                }
                for (setting, part) in runs {
                    if contender.needs_import && part == "open" {
                        project.import()?;
                    }
                    for (measure, value) in run(project, display, [contender.name, setting, part])? {
                        figures
                            .entry((contender.name, measure))
                            .or_default()
                            .entry(setting)
                            .or_default()
                            .push(value);
                    }
                }
            }
        }
    }
    Ok(all)
}

fn project_with(godot: &Godot, peer: &Peer) -> Result<Scratch> {
    let (scratch, folder) =
        (Scratch::empty(godot)?, peer.addon.file_name().unwrap_or_default().to_string_lossy());
    scratch.write("project.godot", files::read(&workspace::root().join("tests/project.godot"))?)?;
    scratch.add("tests/bench", "bench")?;
    files::copy_tree(&peer.addon, &scratch.project().join("addons").join(&*folder))?;
    // Without this list, a first import aborts as it ends.
    let extensions = files::list(&peer.addon)?.into_iter().filter(|name| name.ends_with(".gdextension"));
    let list: String = extensions.map(|name| format!("res://addons/{folder}/{name}\n")).collect();
    scratch.write(".godot/extension_list.cfg", list)?;
    scratch.import()?;
    Ok(scratch)
}

fn run(project: &Scratch, display: Option<&Display>, arguments: [&str; 3]) -> Result<Vec<(String, f64)>> {
    let [contender, setting, part] = arguments;
    let (mut godot, size) = (project.godot(), if part == "draw" { "1280x720" } else { "64x64" });
    show_on(display, godot.args(["--resolution", size]));
    godot.args(["--fixed-fps", "60", "--script", "res://bench/peers/measure.gd", "--"]).args(arguments);
    let run = finish(godot.arg(format!("res://{contender}_{setting}")), TIME_LIMIT)
        .with_context(|| arguments.join(" "))?;
    let figures = run.lines.iter().filter_map(|line| line.strip_prefix("figure ")?.split_once(' '));
    figures.map(|(measure, value)| Ok((measure.into(), value.parse()?))).collect()
}
