//! As much of Markdown as the manual's checks need.

use anyhow::{Result, bail};

use crate::{files, workspace};

#[derive(Default)]
pub struct Page {
    /// From the checkout's root.
    pub path: String,
    pub blocks: Vec<Block>,
    /// The targets of links and pictures, each with its line.
    pub links: Vec<(usize, String)>,
    pub anchors: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub code: String,
    /// That of the code's first line, counted from 1.
    pub line: usize,
    /// The nearest above it.
    pub heading: String,
}

impl Page {
    pub fn read(path: &str) -> Result<Self> {
        let text = files::read_text(&workspace::root().join(path))?;
        let mut page = Self { path: path.to_owned(), ..Self::default() };
        let mut heading = "";
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let content = line.trim_start();
            if let Some(fence) = ["```", "~~~"].into_iter().find(|it| content.starts_with(it)) {
                let indent = &line[..line.len() - content.len()];
                let Some(code) = code_until(fence, indent, lines.by_ref().map(|(_, line)| line)) else {
                    bail!("{path}:{number}: this block is never closed");
                };
                let language = content[fence.len()..].trim().to_owned();
                page.blocks.push(Block { language, code, line: number + 1, heading: heading.to_owned() });
                continue;
            }
            if line.starts_with('#') {
                heading = line.trim_start_matches('#').trim();
                page.anchors.push(anchor(heading));
            }
            page.links.extend(link_targets(line).map(|target| (number, target.to_owned())));
        }
        Ok(page)
    }
}

fn code_until<'a>(fence: &str, indent: &str, lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut code = String::new();
    for line in lines {
        if line.trim() == fence {
            return Some(code);
        }
        code.extend([line.strip_prefix(indent).unwrap_or(line), "\n"]);
    }
    None
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let is_kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
    heading.to_lowercase().chars().filter(is_kept).map(|it| if it == ' ' { '-' } else { it }).collect()
}

fn link_targets(line: &str) -> impl Iterator<Item = &str> {
    let outside_code = line.split('`').step_by(2);
    outside_code.flat_map(|text| text.split("](").skip(1)).filter_map(|rest| rest.split(')').next())
}
