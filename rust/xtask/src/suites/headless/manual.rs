//! The manual and the example scenes, with `tests/manual`: every snippet runs, every link leads somewhere,
//! and every example does what it says.

mod markdown;
mod references;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::harness::display::Display;
use crate::harness::report::Outcome;
use crate::harness::runner::{self, Run};
use crate::harness::scratch::Scratch;
use crate::suites::Session;
use crate::{files, workspace};
use markdown::{Block, Page};

const SNIPPETS: &str = "manual/test_snippets.gd";
const PICTURES: &str = "manual/test_illustrations.gd";
/// Each heading of this page is what the runner must say of the block under it.
const MISTAKES: &str = "tests/manual/mistakes.md";
/// Any other language has to be run, so a misspelt one is not passed by.
const NOT_RUN: [&str; 3] = ["sh", "text", "ini"];

pub fn run(session: &mut Session, scratch: &Scratch) -> Result<()> {
    let pages = pages()?;
    session.case("the manual's links and pictures resolve", || require_none(references::broken(&pages)?));
    session
        .case("the manual's pages and pictures are all in use", || require_none(references::unused(&pages)?));
    session.case("the manual's quoted messages are in the source", || require_none(references::misquoted()?));
    session.case("the manual's links can fail", prove_links);
    session.case("the manual's snippets can fail", || prove_snippets(scratch));

    scratch.add("godot-project/examples", "examples")?;
    write_cases(scratch, SNIPPETS, &pages)?;
    let filter = session.options.filter.clone();
    let mut files = runner::test_files(scratch, "manual", &filter)?;
    files.retain(|file| file != PICTURES);
    if files.is_empty() {
        return Ok(());
    }
    Run { filter: &filter, ..Run::new(scratch, files) }.execute(|name, outcome| session.record(name, outcome))
}

/// Whether `--filter` lets any picture be drawn.
pub fn wants_pictures(scratch: &Scratch, filter: &str) -> Result<bool> {
    Ok(runner::test_files(scratch, "manual", filter)?.iter().any(|file| file == PICTURES))
}

pub fn draw_pictures(session: &mut Session, scratch: &Scratch, window: (&str, &Display)) -> Result<()> {
    scratch.add("godot-project/examples", "examples")?;
    let filter = session.options.filter.clone();
    let run = Run { window: Some(window), filter: &filter, ..Run::new(scratch, vec![PICTURES.into()]) };
    run.execute(|name, outcome| session.record(&format!("{name} [{}]", window.0), outcome))?;

    let mut pictures = files::read_tree(&run.screenshots())?;
    pictures.retain(|name, _| name.ends_with(".jpg"));
    let folder = match workspace::variable("HIGHGROUND_RETAKE_PICTURES") {
        Some(_) => workspace::root().join("docs/images"),
        None => workspace::target().join("screenshots").join(window.0),
    };
    files::write_tree(&folder, &pictures)
}

fn pages() -> Result<Vec<Page>> {
    let docs = files::list(&workspace::root().join("docs"))?;
    let topics = docs.iter().filter(|name| name.ends_with(".md")).map(|name| format!("docs/{name}"));
    let readmes = ["README.md", "addons/highground/README.md"].map(String::from);
    readmes.into_iter().chain(topics).map(|path| Page::read(&path)).collect()
}

fn case_name(page: &Page, block: &Block) -> String {
    let place = page.path.to_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    format!("test_{place}_{}", block.line)
}

/// Writes a test file with a case for each block of code.
fn write_cases(scratch: &Scratch, file: &str, pages: &[Page]) -> Result<()> {
    let mut script = String::from("extends \"snippet_case.gd\"\n");
    for page in pages {
        for block in page.blocks.iter().filter(|block| !NOT_RUN.contains(&block.language.as_str())) {
            let arguments = serde_json::json!([block.language, block.code, page.path, block.line]);
            script +=
                &format!("func {}():\n\tawait callv(\"run_snippet\", {arguments})\n", case_name(page, block));
        }
    }
    scratch.write(file, script)
}

fn require_none(problems: Vec<String>) -> Result<()> {
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}

fn prove_links() -> Result<()> {
    let broken = references::broken(&[Page::read(MISTAKES)?])?;
    let expected = ["no_page.md", "no_picture.jpg", "../../README.md#no-heading", "#not-here"];
    let is_expected =
        broken.len() == expected.len() && broken.iter().zip(expected).all(|(it, link)| it.contains(link));
    ensure!(is_expected, "expected {expected:?} to be broken, and found {broken:#?}");
    Ok(())
}

fn prove_snippets(scratch: &Scratch) -> Result<()> {
    let (file, page) = ("manual/mistakes.gd", Page::read(MISTAKES)?);
    write_cases(scratch, file, std::slice::from_ref(&page))?;
    let mut outcomes = BTreeMap::new();
    Run::new(scratch, vec![file.into()])
        .execute(|name, outcome| _ = outcomes.insert(name.to_owned(), outcome))?;

    let mut problems = Vec::new();
    for block in &page.blocks {
        match outcomes.remove(&format!("mistakes::{}", case_name(&page, block))) {
            Some(Outcome::Failed(reason)) if reason.contains(&block.heading) => {}
            other => {
                problems.push(format!("line {} should fail with {:?}: {other:?}", block.line, block.heading))
            }
        }
    }
    problems.extend(outcomes.iter().map(|(name, outcome)| format!("{name}: {outcome:?}")));
    require_none(problems)
}
