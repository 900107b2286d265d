//! Proves that the harness fails when it should, and for the right reason, with `tests/runner/proofs`.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Session, lint, rendered};
use crate::addon::{self, Library};
use crate::cargo::{self, Profile};
use crate::harness::display::Display;
use crate::harness::report::Outcome;
use crate::harness::runner::{JOLT, Physics, Run, WHOLE_RUN};
use crate::harness::scratch::Scratch;
use crate::tools::godot::{Godot, VULKAN_DRIVERS};
use crate::{files, process, workspace};

use Expected::{Fails, Passes, Skips};

#[derive(Clone, Copy, Debug)]
enum Expected {
    Passes,
    Skips(&'static str),
    /// With a reason that contains this.
    Fails(&'static str),
}

const CASES: &[(&str, Expected)] = &[
    ("cases::test_passes", Passes),
    ("cases::test_gets_a_fresh_instance", Passes),
    ("cases::test_expected_messages", Passes),
    ("cases::test_skips", Skips("no samples")),
    ("cases::test_skip_hides_no_failure", Fails("before the skip")),
    ("cases::test_checks_nothing", Fails("checks nothing")),
    ("cases::test_false_check", Fails("after waiting: check failed")),
    ("cases::test_unequal", Fails("expected 2, got 1")),
    ("cases::test_unequal_types", Fails("expected 1, got \"1\"")),
    ("cases::test_far", Fails("within 0.5, got Vector2(0, 0)")),
    ("cases::test_nan", Fails("got nan")),
    ("cases::test_pushed_error", Fails("unexpected error: pushed")),
    ("cases::test_warning", Fails("unexpected warning: careful")),
    ("cases::test_engine_error", Fails("unexpected error: Index p_index = 3")),
    ("cases::test_error_on_a_thread", Fails("unexpected error: threaded")),
    ("cases::test_deferred_error", Fails("unexpected error: deferred")),
    ("cases::test_error_on_leaving_the_tree", Fails("unexpected error: leaving")),
    ("cases::test_missing_error", Fails("\"absent\" never came")),
    ("cases::test_repeated_error", Fails("unexpected error: twice")),
    ("cases::test_warning_is_no_error", Fails("unexpected warning: mild")),
    ("cases::test_script_error", Fails("unexpected script error: Invalid call")),
    ("cases::test_assertion", Fails("unexpected script error: Assertion failed")),
    ("cases::test_parse_error", Fails("unexpected script error: Parse Error")),
    ("cases::test_shader_error", Fails("unexpected shader error")),
    ("cases::test_orphan", Fails("leaked 1 orphan")),
    ("cases::test_headless_screenshot", Fails("only in tests/rendered")),
    ("unparsable", Fails("unexpected script error: Parse Error")),
    ("caseless", Fails("has no cases")),
];

const PANICS: &[(&str, Expected)] = &[
    ("panics::test_calm", Passes),
    ("panics::test_panic", Fails("unexpected Rust panic")),
    ("panics::test_panic_on_a_worker", Fails("Rust panic")),
];

/// The filter that picks each, and why its run must fail.
const FATAL: &[(&str, &str)] = &[
    ("test_leaks_objects", "outside any case: WARNING: ObjectDB instances leaked"),
    ("test_leaks_a_rid", "outside any case: ERROR: 1 RID allocations"),
    ("test_leaks_a_resource", "resources still in use at exit"),
    ("test_blocks_the_engine", "timed out, and was ended\nstopped in fatal::test_blocks_the_engine"),
    ("test_crashes", ")\nstopped in fatal::test_crashes"),
    ("test_quits_early", "no closing count"),
    ("zero_cases", "no cases ran"),
];

pub fn run(session: &mut Session) -> Result<()> {
    let godot = session.godot()?;
    let scratch = project(&godot)?;
    scratch.write("runner/proofs/unparsable.gd", "func test_broken(:\n")?;
    scratch.write("runner/proofs/caseless.gd", "extends \"res://runner/test_case.gd\"\n")?;

    check_table(session, CASES, || outcomes(&proofs(&scratch, &["cases", "unparsable", "caseless"])))?;
    let no_build = session.options.no_build;
    check_table(session, PANICS, || outcomes(&proofs(&panicking_project(&godot, no_build)?, &["panics"])))?;

    for &(filter, reason) in FATAL {
        session.case(filter, || {
            let mut run = Run { filter, ..proofs(&scratch, &["fatal"]) };
            if filter == "test_blocks_the_engine" {
                run.patience = Duration::from_secs(5);
            }
            require(&outcomes(&run)?, WHOLE_RUN, Fails(reason))
        });
    }

    session.case("test_waits_for_ever", || {
        let run = Run { filter: "test_waits_for_ever", ..proofs(&scratch, &["fatal"]) };
        require(&outcomes(&run)?, "fatal::test_waits_for_ever", Fails("timed out after"))
    });
    session.case("physics fallback", || {
        let physics = Physics { setting: "Missing Physics", name: "Jolt" };
        let run = Run { physics, ..proofs(&scratch, &["cases"]) };
        require(&outcomes(&run)?, "start-up", Fails("physics fallback: asked for Jolt, got GodotPhysics"))
    });
    session.case("Jolt is recognised", || {
        let run = Run { physics: JOLT, filter: "test_passes", ..proofs(&scratch, &["cases"]) };
        require(&outcomes(&run)?, "cases::test_passes", Passes)
    });
    if cfg!(target_os = "linux") {
        session.case("renderer fallback", || renderer_fallback(&godot, &scratch));
        session.case("each display has its own mouse", || displays_are_private(&godot));
    }
    session.case("screenshots are compared", || screenshots_are_compared(&godot, &scratch));
    session.case("the type check finds untyped addon code", || type_check_can_fail(&godot));
    Ok(())
}

type Outcomes = BTreeMap<String, Outcome>;

/// The runner alone, without the addon, so that these proofs do not depend on the product.
fn project(godot: &Godot) -> Result<Scratch> {
    let scratch = Scratch::empty(godot)?;
    scratch.add("tests/runner", "runner")?;
    scratch.write("project.godot", files::read(&workspace::root().join("tests/project.godot"))?)?;
    Ok(scratch)
}

fn panicking_project(godot: &Godot, no_build: bool) -> Result<Scratch> {
    if !no_build {
        let packages = ["--package", cargo::LIBRARY_PACKAGE, "--package", cargo::FIXTURE_PACKAGE];
        process::run(cargo::command("build").args(packages))?;
    }
    let library =
        Library::for_this_machine(&cargo::Build::for_this_machine(Profile::Debug).last("panic_fixture")?);
    let scratch = project(godot)?;
    scratch.write(&library.name(), files::read(&library.path)?)?;
    scratch.write("fixture.gdextension", addon::manifest(&[library]))?;
    addon::register_extension(&scratch.project(), "fixture.gdextension")?;
    Ok(scratch)
}

fn proofs<'a>(scratch: &'a Scratch, names: &[&str]) -> Run<'a> {
    Run::new(scratch, names.iter().map(|name| format!("runner/proofs/{name}.gd")).collect())
}

fn outcomes(run: &Run) -> Result<Outcomes> {
    outcomes_of(run, &mut run.command()?)
}

fn outcomes_of(run: &Run, command: &mut Command) -> Result<Outcomes> {
    let mut outcomes = Outcomes::new();
    run.judge(command, |name, outcome| drop(outcomes.insert(name.to_owned(), outcome)))?;
    Ok(outcomes)
}

fn check_table(
    session: &mut Session,
    table: &[(&str, Expected)],
    run: impl FnOnce() -> Result<Outcomes>,
) -> Result<()> {
    if table.iter().any(|(name, _)| session.wants(name)) {
        let outcomes = run()?;
        for &(name, expected) in table {
            session.case(name, || require(&outcomes, name, expected));
        }
        for (name, outcome) in outcomes.iter().filter(|(name, _)| table.iter().all(|it| it.0 != *name)) {
            session.record(name, Outcome::Failed(format!("no such result is expected: {outcome:?}")));
        }
    }
    Ok(())
}

fn require(outcomes: &Outcomes, name: &str, expected: Expected) -> Result<()> {
    let outcome = outcomes.get(name).with_context(|| format!("{name} has no result among {outcomes:#?}"))?;
    // The harness's own words, without the engine output that it quotes.
    let own = |reason: &str| reason.split("\n|").next().unwrap_or_default().to_owned();
    match (expected, outcome) {
        (Passes, Outcome::Passed) => Ok(()),
        (Skips(part), Outcome::Skipped(reason)) if reason.contains(part) => Ok(()),
        (Fails(part), Outcome::Failed(reason)) if own(reason).contains(part) => Ok(()),
        _ => bail!("expected {expected:?}, got {outcome:?}"),
    }
}

fn renderer_fallback(godot: &Godot, scratch: &Scratch) -> Result<()> {
    let display = Display::start(godot, 800, 600)?;
    let run = Run { window: Some(("forward_plus", &display)), ..proofs(scratch, &["drawing"]) };
    let outcomes = outcomes_of(&run, run.command()?.env(VULKAN_DRIVERS, scratch.path("no-driver.json")))?;
    require(&outcomes, "start-up", Fails("renderer fallback: asked for forward_plus, got gl_compatibility"))
}

fn displays_are_private(godot: &Godot) -> Result<()> {
    let displays = [Display::start(godot, 800, 600)?, Display::start(godot, 800, 600)?];
    displays[0].xdotool(&["mousemove", "10", "20"])?;
    displays[1].xdotool(&["mousemove", "30", "40"])?;
    let mouse = displays[0].xdotool(&["getmouselocation"])?;
    ensure!(mouse.starts_with("x:10 y:20 "), "the first mouse is at {mouse}");
    Ok(())
}

fn screenshots_are_compared(godot: &Godot, scratch: &Scratch) -> Result<()> {
    let display = Display::start(godot, 800, 600)?;
    let mut folders = Vec::new();
    for renderer in ["mobile", "gl_compatibility"] {
        let run = Run { window: Some((renderer, &display)), ..proofs(scratch, &["drawing"]) };
        let outcomes = outcomes(&run)?;
        ensure!(outcomes.values().eq([&Outcome::Passed]), "{renderer}: {outcomes:#?}");
        folders.push((renderer, run.screenshots()));
    }
    files::write(&folders[0].1.join("alike_lone.png"), files::read(&folders[0].1.join("alike_same.png"))?)?;

    let mut outcomes = Outcomes::new();
    rendered::compare(&folders, |name, result| drop(outcomes.insert(name.to_owned(), result.into())))?;
    let pictures = [("same", Passes), ("different", Fails("they differ")), ("lone", Fails("one is missing"))];
    pictures.into_iter().try_for_each(|(name, expected)| {
        require(&outcomes, &format!("alike_{name}.png [mobile and gl_compatibility]"), expected)
    })
}

fn type_check_can_fail(godot: &Godot) -> Result<()> {
    let scratch = project(godot)?;
    let script = "addons/proof/tool.gd".to_owned();
    let check = |declaration: &str| {
        let uses_editor = "func _ready() -> void:\n\tprint(EditorInterface.get_editor_scale())";
        scratch.write(&script, format!("@tool\nextends EditorPlugin\n{declaration}\n{uses_editor}\n"))?;
        lint::check_types(&scratch, std::slice::from_ref(&script))
    };
    check("var size := 1").context("typed code was refused")?;
    let error = check("var size = 1").err().context("untyped code was accepted")?;
    ensure!(format!("{error:#}").contains("has no static type"), "refused for another reason: {error:#}");
    Ok(())
}
