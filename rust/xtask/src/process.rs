//! Running other programs.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Long enough for any build or download; it only keeps a hang from lasting for ever.
const TOOL_LIMIT: Duration = Duration::from_secs(3600);

pub fn find_on_path(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// Runs a program on the user's terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs a program quietly and returns its output, which a failure's error holds too.
pub fn capture(command: &mut Command) -> Result<String> {
    let finished = Running::start(command)?.finish(TOOL_LIMIT)?;
    let output = finished.lines.join("\n");
    ensure!(finished.succeeded(), "{} failed:\n{output}", name(command));
    Ok(output)
}

fn name(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

/// A program whose standard output and error are read as one stream. Dropping this ends the program.
pub struct Running {
    child: Child,
    incoming: Receiver<String>,
    lines: Vec<String>,
}

pub struct Finished {
    /// `None` if the program ran out of time and was ended.
    pub status: Option<ExitStatus>,
    pub lines: Vec<String>,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }
}

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn();
        // The command's own copies of the pipe would keep the stream from ending.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let child = child.with_context(|| format!("cannot start {}", name(command)))?;

        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(without_colours(&String::from_utf8_lossy(&line))))
        });
        Ok(Self { child, incoming, lines: Vec::new() })
    }

    /// The next line of output, or `None` when the output has ended or `deadline` has passed.
    pub fn next_line(&mut self, deadline: Instant) -> Option<&str> {
        let line = self.incoming.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()?;
        self.lines.push(line);
        self.lines.last().map(String::as_str)
    }

    /// Waits for the program to exit, and ends it after `limit`.
    pub fn finish(mut self, limit: Duration) -> Result<Finished> {
        let deadline = Instant::now() + limit;
        let tick = Duration::from_millis(10);
        let status = loop {
            let status = self.child.try_wait()?;
            if status.is_some() || Instant::now() > deadline {
                break status;
            }
            match self.incoming.recv_timeout(tick) {
                Ok(line) => self.lines.push(line),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(tick),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        self.end();
        // Bounded, because a program that this one started may still hold the pipe.
        let drained = Instant::now() + Duration::from_secs(5);
        while self.next_line(drained).is_some() {}
        Ok(Finished { status, lines: std::mem::take(&mut self.lines) })
    }

    fn end(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

fn without_colours(line: &str) -> String {
    let mut pieces = line.trim_end().split("\x1b[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once('m').map_or(piece, |(_code, rest)| rest))
}
