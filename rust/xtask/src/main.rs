//! `cargo xtask`: builds, tests and packages Highground. `cargo xtask --help` lists the commands.

mod addon;
mod bench;
mod cargo;
mod cli;
mod commands;
mod files;
mod harness;
mod install;
mod notices;
mod package;
mod platform;
mod process;
mod suites;
mod tools;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;

use cli::Task;

fn main() -> ExitCode {
    match cli::parse(std::env::args_os().skip(1)) {
        Ok(task) => run(task).unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }),
        Err(error) => {
            eprintln!("error: {error}\nSee `cargo xtask --help`.");
            ExitCode::from(2)
        }
    }
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Help => println!("{}", cli::help()),
        Task::Editor(profile, extra) => commands::editor(profile, &extra)?,
        Task::Demo(profile, extra) => commands::demo(profile, &extra)?,
        Task::Install { project, profile, no_build } => commands::install(&project, profile, no_build)?,
        Task::Package(options) => commands::package(&options)?,
        Task::Bench(options) => bench::run(&options)?,
        Task::Art(extra) => commands::art(&extra)?,
        Task::Test(options) => {
            return Ok(if suites::run(options)? { ExitCode::SUCCESS } else { ExitCode::FAILURE });
        }
    }
    Ok(ExitCode::SUCCESS)
}
