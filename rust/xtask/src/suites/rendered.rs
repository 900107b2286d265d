//! `tests/rendered` in each renderer, and then their `alike_*` screenshots against each other.
//! The manual's pictures are drawn in one renderer only.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Session;
use super::headless::manual;
use crate::harness::display::Display;
use crate::harness::pictures::{self, Picture};
use crate::harness::runner::{self, RENDERERS, Run};
use crate::{files, workspace};

const QUICKEST_RENDERER: &str = "gl_compatibility";

pub fn run(session: &mut Session) -> Result<()> {
    let scratch = session.test_project()?;
    let (filter, only) = (session.options.filter.clone(), session.options.renderer.clone());
    let test_files = runner::test_files(&scratch, "rendered", &filter)?;
    let has_pictures = manual::wants_pictures(&scratch, &filter)?;
    if test_files.is_empty() && !has_pictures {
        return Ok(());
    }

    let display = Display::start(&session.godot()?, 1920, 1080)?;
    if has_pictures {
        manual::draw_pictures(session, &scratch, (only.as_deref().unwrap_or(QUICKEST_RENDERER), &display))?;
    }
    if test_files.is_empty() {
        return Ok(());
    }
    let mut folders = Vec::new();
    for renderer in RENDERERS.into_iter().filter(|it| only.as_ref().is_none_or(|only| only == it)) {
        let window = Some((renderer, &display));
        let run = Run { window, filter: &filter, ..Run::new(&scratch, test_files.clone()) };
        run.execute(|name, outcome| session.record(&format!("{name} [{renderer}]"), outcome))?;
        files::copy_tree(&run.screenshots(), &workspace::target().join("screenshots").join(renderer))?;
        folders.push((renderer, run.screenshots()));
    }
    compare(&folders, |name, result| session.record(name, result))
}

/// Compares every pair of renderers. A picture that one of them did not take fails too.
pub fn compare(folders: &[(&str, PathBuf)], mut record: impl FnMut(&str, Result<()>)) -> Result<()> {
    let mut names = BTreeSet::new();
    for (_, folder) in folders {
        names.extend(files::list(folder)?.into_iter().filter(|name| name.starts_with("alike_")));
    }
    for name in &names {
        for (index, (first, first_folder)) in folders.iter().enumerate() {
            for (second, second_folder) in &folders[index + 1..] {
                let load = |folder: &PathBuf| Picture::load(&folder.join(name)).context("one is missing");
                let result =
                    load(first_folder).and_then(|a| pictures::require_alike(&a, &load(second_folder)?));
                record(&format!("{name} [{first} and {second}]"), result);
            }
        }
    }
    Ok(())
}
