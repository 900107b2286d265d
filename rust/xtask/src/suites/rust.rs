//! `cargo test`, with each of its tests counted as a case.

use std::time::Duration;

use anyhow::Result;

use super::Session;
use crate::cargo;
use crate::harness::log;
use crate::harness::report::Outcome;
use crate::process::Running;

/// The whole workspace, as two sets of Cargo's arguments. Cargo merges the features of the packages it is
/// given, so naming any other package beside those that use the `godot` crate would build that crate again.
pub fn package_groups() -> [Vec<&'static str>; 2] {
    let (library, fixture) = (cargo::LIBRARY_PACKAGE, cargo::FIXTURE_PACKAGE);
    [
        vec!["--workspace", "--exclude", library, "--exclude", fixture],
        vec!["--package", library, "--package", fixture],
    ]
}

pub fn run(session: &mut Session) -> Result<()> {
    for packages in package_groups() {
        let mut command = cargo::command("test");
        command.args(packages).args(["--no-fail-fast", "--", &session.options.filter]);
        // The tests over sample files are the only ones that are ignored.
        command.args(crate::workspace::variable("HIGHGROUND_SAMPLES").map(|_| "--include-ignored"));
        let run = Running::start(&mut command)?.finish(Duration::from_secs(3600))?;

        let results = parse(&run.lines);
        let explained = results.iter().any(|(_, outcome)| matches!(outcome, Outcome::Failed(_)));
        for (name, outcome) in results {
            session.record(&name, outcome);
        }
        if let Some(exit) = log::bad_exit(&run).filter(|_| !explained) {
            session.record("(cargo test)", Outcome::Failed(format!("{exit}\n{}", log::tail(&run.lines))));
        }
    }
    Ok(())
}

fn parse(lines: &[String]) -> Vec<(String, Outcome)> {
    let result = |(index, line): (usize, &String)| {
        let (name, verdict) = line.strip_prefix("test ")?.split_once(" ... ")?;
        let name = name.trim_end_matches(" - should panic");
        let outcome = match verdict {
            "ok" => Outcome::Passed,
            _ if verdict.starts_with("ignored") => Outcome::Skipped(verdict.to_owned()),
            _ if verdict.starts_with("FAILED") => Outcome::Failed(output_of(name, &lines[index..])),
            // The test printed over its verdict. If it failed, the exit status still tells.
            _ => return None,
        };
        Some((name.to_owned(), outcome))
    };
    lines.iter().enumerate().filter_map(result).collect()
}

fn output_of(name: &str, lines: &[String]) -> String {
    let heading = format!("---- {name} stdout ----");
    let section = lines.iter().skip_while(|line| **line != heading).skip(1);
    let section = section.take_while(|line| !line.starts_with("---- ") && *line != "failures:");
    section.cloned().collect::<Vec<_>>().join("\n").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_result_is_read() {
        let output = "running 3 tests\ntest a::b ... ok\ntest c ... FAILED\ntest d ... ignored, slow\n\n\
                      failures:\n\n---- c stdout ----\nleft != right\n\nfailures:\n    c\n\
                      test result: FAILED. 1 passed; 1 failed; 1 ignored";
        let expected = [
            ("a::b".to_owned(), Outcome::Passed),
            ("c".to_owned(), Outcome::Failed("left != right".into())),
            ("d".to_owned(), Outcome::Skipped("ignored, slow".into())),
        ];
        assert_eq!(parse(&output.lines().map(String::from).collect::<Vec<_>>()), expected);
    }
}
