//! Runs the user's program on one input, within bounds on its time and its output.

use std::ffi::OsString;
use std::io::{self, Seek, Write};
use std::mem::{Discriminant, discriminant};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::advice;
use super::capture::{Capture, LINGERING, head, tail};
use super::supervisor::Supervisor;
use crate::cli::console::{self, reason};
use crate::cli::status::{Done, Status};
use crate::cli::test::first_difference;
use crate::diagnostic::Diagnostic;
use crate::judge::Trial;
use crate::render::escape::escape;

/// Output is endless once it is this much longer than twice the right one.
const SPARE_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERRORS: usize = 1 << 16;
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// Judges let the stack grow to the memory limit, which is seldom more.
#[cfg(unix)]
const STACK: u64 = 512 << 20;

pub enum Fault {
    /// `line` counts from 0.
    WrongAnswer {
        line: usize,
    },
    Crash(ExitStatus),
    TimeOut,
    EndlessOutput,
}

pub struct Finding {
    pub fault: Fault,
    pub output: String,
    pub errors: String,
}

impl Finding {
    pub fn kind(&self) -> Discriminant<Fault> {
        discriminant(&self.fault)
    }
}

pub struct Program<'c> {
    command: &'c [OsString],
    timeout: Duration,
    /// A printed route must be the puzzle's own.
    is_exact: bool,
    supervisor: Supervisor,
}

impl<'c> Program<'c> {
    pub fn new(command: &'c [OsString], timeout: Duration, is_exact: bool) -> Done<Self> {
        enlarge_stack();
        let unsupervised = |error| {
            console::refuse(Diagnostic::error(format!(
                "cannot watch for signals: {}",
                reason(&error)
            )))
        };
        Ok(Self {
            command,
            timeout,
            is_exact,
            supervisor: Supervisor::new().map_err(unsupervised)?,
        })
    }

    /// Reports that the program could not be run.
    pub fn refuse(&self, error: &io::Error) -> Status {
        let name = self.command[0].to_string_lossy();
        let fault = Diagnostic::error(format!("cannot run `{}`: {}", escape(&name), reason(error)));
        let hint = advice::for_start(&self.command[0], error);
        console::refuse(Diagnostic { hint, ..fault })
    }

    /// What the program does wrong on an input, if anything.
    pub fn test(&self, trial: &Trial) -> io::Result<Option<Finding>> {
        // A file, as on a judge: a program may ask its size, or never read it.
        let mut input = tempfile::tempfile()?;
        input.write_all(trial.input.as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let most = 2 * trial.expected.text.len() + SPARE_OUTPUT;
        let (status, mut output, mut errors) =
            self.supervisor.supervise(&mut command, |child| {
                let (stdout, stderr) = child
                    .stdout
                    .take()
                    .zip(child.stderr.take())
                    .expect("both are piped");
                let mut output = Capture::start(move || head(stdout, most + 1))?;
                let errors = Capture::start(move || tail(stderr, KEPT_ERRORS))?;
                Ok((
                    self.wait(child, || output.length_by(Duration::ZERO) > most)?,
                    output,
                    errors,
                ))
            })?;
        let is_endless = output.length_by(LINGERING) > most;
        let (output, errors) = (output.text(), errors.text());
        let fault = match status {
            _ if is_endless => Some(Fault::EndlessOutput),
            None => Some(Fault::TimeOut),
            Some(status) if !status.success() => Some(Fault::Crash(status)),
            Some(_) => {
                let [expected, output] = [&trial.expected.text, &output]
                    .map(|text| trial.expected.compared(text, self.is_exact));
                first_difference(expected, output).map(|(span, _)| Fault::WrongAnswer {
                    line: expected[..span.start].lines().count(),
                })
            }
        };
        Ok(fault.map(|fault| Finding {
            fault,
            output,
            errors,
        }))
    }

    /// `None` if the program has to be stopped.
    fn wait(
        &self,
        child: &mut Child,
        mut floods: impl FnMut() -> bool,
    ) -> io::Result<Option<ExitStatus>> {
        let began = Instant::now();
        loop {
            let (elapsed, status) = (began.elapsed(), child.try_wait()?);
            if status.is_some()
                || elapsed > self.timeout
                || floods()
                || self.supervisor.is_interrupted()
            {
                return Ok(status);
            }
            thread::sleep((elapsed / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }
}

/// A program inherits this limit. On Windows the stack's size is fixed when a program is linked.
fn enlarge_stack() {
    #[cfg(unix)]
    if let Ok((soft, hard)) = rlimit::Resource::STACK.get() {
        // If it is refused, the program has the stack that it would have had anyway.
        let _ = rlimit::Resource::STACK.set(soft.max(STACK).min(hard), hard);
    }
}
