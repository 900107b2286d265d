//! Whether what the manual points to is there. Each check returns a line for each problem.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::markdown::Page;
use crate::{files, workspace};

/// The messages that this page has in quotation marks are Highground's own. An ellipsis stands for any text.
const TROUBLESHOOTING: &str = "docs/troubleshooting.md";
const SOURCES: [&str; 5] =
    ["rust/core/src", "rust/formats/src", "rust/rasters/src", "rust/godot/src", "addons/highground/editor"];

pub fn broken(pages: &[Page]) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    for page in pages {
        for (line, link) in page.links.iter().filter(|(_, link)| !link.contains("://")) {
            let file = file_of(page, link);
            let has_anchor = match link.split_once('#') {
                Some((_, anchor)) if file.is_file() => {
                    Page::read(&file.to_string_lossy())?.anchors.iter().any(|it| it == anchor)
                }
                _ => true,
            };
            if !(file.exists() && has_anchor) {
                problems.push(format!("{}:{line}: {link} leads nowhere", page.path));
            }
        }
    }
    Ok(problems)
}

/// Pages that the README does not list, and pictures that no page shows.
pub fn unused(pages: &[Page]) -> Result<Vec<String>> {
    let docs = workspace::root().join("docs");
    let mut problems = Vec::new();
    for name in files::list(&docs)? {
        let file = docs.join(&name).canonicalize()?;
        let refers = |page: &Page| {
            page.links.iter().any(|(_, it)| file_of(page, it).canonicalize().is_ok_and(|it| it == file))
        };
        if name.ends_with(".md") && !pages.iter().any(|page| page.path == "README.md" && refers(page)) {
            problems.push(format!("README.md does not list docs/{name}"));
        } else if !pages.iter().any(refers) {
            problems.push(format!("no page shows docs/{name}"));
        }
    }
    Ok(problems)
}

pub fn misquoted() -> Result<Vec<String>> {
    let mut source = String::new();
    for folder in SOURCES {
        for text in files::read_tree(&workspace::root().join(folder))?.into_values() {
            source += &words(&String::from_utf8_lossy(&text));
        }
    }
    let page = files::read_text(&workspace::root().join(TROUBLESHOOTING))?;
    let quotes = page.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
    let missing = quotes.flat_map(|quote| quote.split('…')).filter(|part| !source.contains(&words(part)));
    Ok(missing.map(|part| format!("{TROUBLESHOOTING}: nothing says {part:?}")).collect())
}

/// Letters and digits alone, so that it does not matter where a message is broken over lines.
fn words(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}

fn file_of(page: &Page, link: &str) -> PathBuf {
    let own = workspace::root().join(&page.path);
    match link.split('#').next().unwrap_or_default() {
        "" => own,
        relative => own.parent().unwrap_or(Path::new("")).join(relative),
    }
}
