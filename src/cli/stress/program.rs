//! Runs the user's program on one input, within bounds on its time and its output.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::mem::{Discriminant, discriminant};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::supervisor::Supervisor;
use crate::cli::console::{self, reason};
use crate::cli::status::{Done, Status};
use crate::cli::test::first_difference;
use crate::diagnostic::Diagnostic;
use crate::judge::Trial;
use crate::render::escape::escape;

/// Output is endless once it is this much longer than twice the right one.
const SPARE_OUTPUT: usize = 1 << 20;
/// How much of standard error is kept.
const KEPT_ERRORS: u64 = 1 << 16;
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// How long a pipe may stay open once the program is gone.
const LINGERING: Duration = Duration::from_secs(2);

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
    supervisor: Supervisor,
}

impl<'c> Program<'c> {
    pub fn new(command: &'c [OsString], timeout: Duration) -> Done<Self> {
        let unsupervised = |error| {
            console::refuse(Diagnostic::error(format!(
                "cannot watch for signals: {}",
                reason(&error)
            )))
        };
        Ok(Self {
            command,
            timeout,
            supervisor: Supervisor::new().map_err(unsupervised)?,
        })
    }

    /// Reports that the program could not be run.
    pub fn refuse(&self, error: &io::Error) -> Status {
        let name = self.command[0].to_string_lossy();
        let fault = Diagnostic::error(format!("cannot run `{}`: {}", escape(&name), reason(error)));
        console::refuse(match error.kind() {
            io::ErrorKind::NotFound if Path::new(&*name).is_file() && !name.contains('/') => {
                fault.hint(format!("write `./{}`", escape(&name)))
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
                fault.hint("no shell reads the command: give each word on its own, without quotes")
            }
            _ => fault,
        })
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
        let most = 2 * trial.expected.len() + SPARE_OUTPUT;
        let (status, mut output, mut errors) =
            self.supervisor.supervise(&mut command, |child| {
                let (stdout, stderr) = child
                    .stdout
                    .take()
                    .zip(child.stderr.take())
                    .expect("both are piped");
                let mut output = Capture::start(stdout, most as u64 + 1, false)?;
                let errors = Capture::start(stderr, KEPT_ERRORS, true)?;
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
                first_difference(&trial.expected, &output).map(|(span, _)| Fault::WrongAnswer {
                    line: trial.expected[..span.start].lines().count(),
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

/// The start of what comes down a pipe, read on a thread of its own.
struct Capture {
    receiver: Receiver<Vec<u8>>,
    bytes: Option<Vec<u8>>,
}

impl Capture {
    /// With `drains`, what follows the first `most` bytes is read and dropped.
    fn start(mut pipe: impl Read + Send + 'static, most: u64, drains: bool) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            // A broken pipe ends the output, and nobody may be waiting for it any more.
            let mut bytes = Vec::new();
            let _ = pipe.by_ref().take(most).read_to_end(&mut bytes);
            let _ = sender.send(bytes);
            if drains {
                let _ = io::copy(&mut pipe, &mut io::sink());
            }
        })?;
        Ok(Self {
            receiver,
            bytes: None,
        })
    }

    /// 0 if the capture is not complete after `patience`.
    fn length_by(&mut self, patience: Duration) -> usize {
        if self.bytes.is_none() {
            self.bytes = self.receiver.recv_timeout(patience).ok();
        }
        self.bytes.as_ref().map_or(0, Vec::len)
    }

    fn text(&mut self) -> String {
        self.length_by(LINGERING);
        String::from_utf8_lossy(self.bytes.as_deref().unwrap_or_default()).into_owned()
    }
}
