//! The results of a test run, printed as they come.

use std::fmt;

use anyhow::Result;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Passed,
    Failed(String),
    Skipped(String),
}

impl From<Result<()>> for Outcome {
    fn from(result: Result<()>) -> Self {
        result.map_or_else(|error| Self::Failed(format!("{error:#}")), |()| Self::Passed)
    }
}

#[derive(Default)]
pub struct Report {
    passed: usize,
    skipped: usize,
    failed: Vec<String>,
}

impl Report {
    pub fn record(&mut self, name: &str, outcome: Outcome) {
        match outcome {
            Outcome::Passed => {
                println!("ok    {name}");
                self.passed += 1;
            }
            Outcome::Skipped(reason) => {
                println!("skip  {name} ({reason})");
                self.skipped += 1;
            }
            Outcome::Failed(reason) => {
                println!("FAIL  {name}\n        {}", reason.replace('\n', "\n        "));
                self.failed.push(name.to_owned());
            }
        }
    }

    pub fn total(&self) -> usize {
        self.passed + self.skipped + self.failed.len()
    }

    pub fn failures(&self) -> &[String] {
        &self.failed
    }
}

/// The closing count.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} passed, {} failed, {} skipped", self.passed, self.failed.len(), self.skipped)
    }
}
