//! Runs the `puzzle` binary as a user would.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_puzzle");

/// What a command printed, and how it ended.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// The output of a command that succeeded with no warning.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Asserts that nothing was printed but a message with these words.
    #[track_caller]
    pub fn refused(&self, status: i32, words: &str) {
        let is_refusal = self.status == Some(status) && self.stdout.is_empty();
        assert!(
            is_refusal && self.stderr.contains(words),
            "{words}: {self:#?}"
        );
    }

    /// For a snapshot.
    pub fn transcript(&self) -> String {
        format!(
            "{}{}[status {}]\n",
            self.stderr,
            self.stdout,
            self.status.unwrap()
        )
    }
}

/// The binary, with no colour asked for or forbidden.
pub fn puzzle(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE");
    command
}

/// A scratch folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = puzzle(arguments);
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Gives `input` through a pipe.
    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A command that refuses early may not read it all.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// Runs a script in which `$PUZZLE` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .env("PUZZLE", BINARY)
            .current_dir(self.0.path());
        shell.output().unwrap().into()
    }
}

/// The tests may be started with these ignored, as in the background of a script. A child would
/// inherit that, but it does not inherit a handler.
#[cfg(unix)]
pub fn let_signals_end_children() {
    use std::sync::Arc;

    use signal_hook::consts::{SIGHUP, SIGINT};

    for signal in [SIGHUP, SIGINT] {
        signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
    }
}
