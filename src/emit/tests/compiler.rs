//! Builds and runs an emitted program. `CXX` names the compiler.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use tempfile::TempDir;

static COMPILER: LazyLock<Option<String>> = LazyLock::new(|| {
    let named = std::env::var("CXX").into_iter();
    let mut known = named.chain(["g++", "clang++"].map(String::from));
    let found = known.find(|it| Command::new(it).arg("--version").output().is_ok());
    if found.is_none() {
        // The test harness would hide what `eprintln!` writes.
        let note = b"\nnote: there is no C++ compiler, so the tests that compile emitted programs are skipped\n";
        std::io::stderr().write_all(note).unwrap();
    }
    found
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Quick,
    /// As a judge does. Some warnings come only with it.
    Optimized,
    /// With the address and undefined-behaviour sanitizers, and a check of every index.
    Sanitized,
}

pub struct Compiled(TempDir);

impl Compiled {
    /// `None` where there is no compiler. A warning fails the test.
    pub fn new(source: &str, build: Build) -> Option<Self> {
        let mut text = super::text_of(source);
        let (mut command, folder) = (Command::new(COMPILER.as_ref()?), TempDir::new().unwrap());
        command.args([
            "-std=c++17",
            "-Wall",
            "-Wextra",
            "-Werror",
            "main.cpp",
            "-o",
            "main",
        ]);
        match build {
            Build::Quick => {}
            Build::Optimized => _ = command.arg("-O2"),
            Build::Sanitized => {
                command.args(["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
                // A sanitizer sees only a buffer's room, which may exceed its size.
                let checked = "items[Unsigned(index) < Unsigned(size) ? index : (std::abort(), 0)]";
                assert!(text.contains("items[index]"));
                text = text.replace("items[index]", checked);
            }
        }
        fs::write(folder.path().join("main.cpp"), text).unwrap();
        let output = command.current_dir(&folder).output().unwrap();
        let complaints = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{complaints}\n{source}");
        Some(Self(folder))
    }

    /// What it prints, or the one line with which it refuses. Any other end fails the test.
    pub fn run(&self, input: impl AsRef<[u8]>) -> Result<String, String> {
        let (path, input) = (self.0.path().join("input"), input.as_ref());
        fs::write(&path, input).unwrap();
        let mut command = Command::new(self.0.path().join("main"));
        // Its buffers last until it ends, and the search for leaks takes longer than most runs.
        command.env("ASAN_OPTIONS", "detect_leaks=0");
        let output = command.stdin(File::open(path).unwrap()).output().unwrap();
        let [printed, error] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let is_refusal =
            printed.is_empty() && error.starts_with("error: ") && error.lines().count() == 1;
        match output.status.code() {
            Some(0) if error.is_empty() => Ok(printed),
            Some(2) if is_refusal => Err(error),
            _ => {
                let code = fs::read_to_string(self.0.path().join("main.cpp")).unwrap();
                let rules = code.split("#include").next().unwrap();
                panic!(
                    "{}: {error}\n{rules}on {:?}",
                    output.status,
                    String::from_utf8_lossy(input)
                )
            }
        }
    }
}

/// For the long tests, whose time all goes to the compiler.
pub fn on_all_cores<T>(items: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let waiting = Mutex::new(items);
    let next = || waiting.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}
