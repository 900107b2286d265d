//! Judging Godot by what it prints, because it exits 0 after nearly every kind of error.

use anyhow::{Result, ensure};

use crate::process::Finished;

const COMPLAINTS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];

/// Warnings about the virtual screen, which say nothing about the product.
const HARMLESS: [&str; 1] = ["WARNING: Could not set V-Sync mode"];

const LINES_SHOWN: usize = 40;

/// Whether the line starts an error, a warning or a report of leaks.
pub fn is_complaint(line: &str) -> bool {
    let starts_with_any = |starts: &[&str]| starts.iter().any(|it| line.trim_start().starts_with(it));
    is_panic(line) || (starts_with_any(&COMPLAINTS) && !starts_with_any(&HARMLESS))
}

pub fn is_panic(line: &str) -> bool {
    line.contains("[panic") || line.contains("panicked at")
}

/// Describes an exit other than with code 0.
pub fn bad_exit(run: &Finished) -> Option<String> {
    match run.status {
        None => Some("timed out, and was ended".into()),
        Some(status) if status.success() => None,
        Some(status) if status.code().is_none() => Some(format!("crashed ({status})")),
        Some(status) => Some(format!("failed ({status})")),
    }
}

/// Fails unless Godot exited with code 0 and without a complaint.
pub fn require_clean(run: &Finished) -> Result<()> {
    let complaints = run.lines.iter().filter(|line| is_complaint(line)).take(LINES_SHOWN).cloned();
    let problems: Vec<_> = bad_exit(run).into_iter().chain(complaints).collect();
    ensure!(problems.is_empty(), "{}\n{}", problems.join("\n"), tail(&run.lines));
    Ok(())
}

/// The end of the output, set off so that it can follow a message.
pub fn tail(lines: &[String]) -> String {
    let shown: Vec<_> = lines.iter().filter(|line| !line.is_empty()).map(|it| format!("| {it}")).collect();
    shown[shown.len().saturating_sub(LINES_SHOWN)..].join("\n")
}
