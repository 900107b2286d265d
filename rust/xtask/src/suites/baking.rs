//! `tests/baking`: maps are baked with the addon, and then walked on and drawn in a project without it.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Session;
use crate::harness::display::Display;
use crate::harness::export::{self, Game};
use crate::harness::pictures::{self, Picture};
use crate::harness::runner::{GODOT_PHYSICS, JOLT, RENDERERS, Run};
use crate::harness::scratch::Scratch;
use crate::{files, workspace};

const PROJECT: &str = "config_version=5\n\
                       [application]\n\
                       run/flush_stdout_on_print=true\n\
                       run/main_scene=\"res://baking/plain/game.tscn\"\n";

/// Each step needs those before it, so `--filter` takes all or none.
pub fn run(session: &mut Session) -> Result<()> {
    if !session.wants("baking") {
        return Ok(());
    }
    let (godot, live) = (session.godot()?, session.test_project()?);
    let only = session.options.renderer.clone();
    let renderers: Vec<_> =
        RENDERERS.into_iter().filter(|it| only.as_ref().is_none_or(|only| only == it)).collect();
    let display = Display::start(&godot, 1280, 720)?;
    let drawn = |scratch, file: &str, renderer| Run {
        window: Some((renderer, &display)),
        ..Run::new(scratch, vec![format!("baking/{file}")])
    };
    execute(session, &Run::new(&live, vec!["baking/test_baking.gd".into()]), "headless")?;
    for &renderer in &renderers {
        execute(session, &drawn(&live, "test_live.gd", renderer), renderer)?;
    }

    let plain = Scratch::empty(&godot)?;
    plain.write("project.godot", PROJECT)?;
    for folder in ["runner", "baking/plain", "baking/mine"] {
        plain.add(&format!("tests/{folder}"), folder)?;
    }
    files::copy_tree(&live.project().join("baked"), &plain.project().join("baked"))?;
    plain.import()?;
    for physics in [GODOT_PHYSICS, JOLT] {
        let run = Run { physics, ..Run::new(&plain, vec!["baking/plain/test_scenes.gd".into()]) };
        execute(session, &run, physics.name)?;
    }
    for (index, &renderer) in renderers.iter().enumerate() {
        let run = drawn(&plain, "plain/test_pictures.gd", renderer);
        execute(session, &run, renderer)?;
        if index == 0 && export::IS_SUPPORTED {
            plain.write(
                "project.godot",
                format!("{PROJECT}[rendering]\nrenderer/rendering_method=\"{renderer}\"\n"),
            )?;
            let folder = run.screenshots().to_string_lossy().into_owned();
            let played = Game::export(&godot, &plain).and_then(|game| game.play(Some(&display), &[&folder]));
            let has_drawn = |_| Picture::load(&run.screenshots().join("fort+exported_close.png")).map(drop);
            session.record("a game exported without the addon draws them", played.and_then(has_drawn));
        }
        compare(session, renderer, &drawn(&live, "", renderer).screenshots(), &run.screenshots())?;
    }
    Ok(())
}

fn execute(session: &mut Session, run: &Run, label: &str) -> Result<()> {
    run.execute(|name, outcome| session.record(&format!("{name} [{label}]"), outcome))
}

/// `MAP+HOW_VIEW.png` must look like `MAP_VIEW.png`.
fn compare(session: &mut Session, renderer: &str, live: &Path, baked: &Path) -> Result<()> {
    let names = files::list(baked)?;
    ensure!(!names.is_empty(), "no baked map was drawn");
    for name in names {
        let (map, rest) = name.split_once('+').unwrap_or_default();
        let (how, view) = rest.split_once('_').unwrap_or_default();
        let require = if how == "gltf" { pictures::require_alike } else { pictures::require_same };
        let result = Picture::load(&live.join(format!("{map}_{view}")))
            .and_then(|live| require(&live, &Picture::load(&baked.join(&name))?));
        session.record(&format!("{name} matches the live map [{renderer}]"), result);
    }
    let kept = workspace::target().join("screenshots").join(renderer).join("baking");
    [live, baked].into_iter().try_for_each(|folder| files::copy_tree(folder, &kept))
}
