//! The docs' examples work, and show real output. `docs/development.md` lists the kinds of block.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::gallery::{ROOT, puzzle_paths};

const FENCE: &str = "```";

fn pages() -> Vec<PathBuf> {
    let root = Path::new(ROOT);
    let docs = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")])
        .collect()
}

#[test]
fn examples_work_as_shown() {
    let updating = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    for page in pages() {
        let shown = fs::read_to_string(&page).unwrap();
        let real = with_real_output(&shown);
        if updating && real != shown {
            fs::write(&page, real).unwrap();
        } else if let Some(line) = first_difference(&shown, &real) {
            let rest: Vec<_> = real.lines().skip(line).take(20).collect();
            panic!(
                "from line {}, {} should read as below; INSTA_UPDATE=always rewrites it\n{}",
                line + 1,
                page.display(),
                rest.join("\n")
            );
        }
    }
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split(FENCE).step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter(|link| !link.starts_with("http"))
        {
            let target = link.split([')', '#']).next().unwrap();
            let exists = page.parent().unwrap().join(target).exists();
            assert!(exists, "{} links to {target}", page.display());
        }
    }
}

fn first_difference(one: &str, other: &str) -> Option<usize> {
    one.lines()
        .zip(other.lines())
        .position(|(one, other)| one != other)
}

/// Tries a page's blocks in order, in a folder that starts with a copy of the gallery.
fn with_real_output(page: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    for path in puzzle_paths() {
        let copy = folder.path().join(&path);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(Path::new(ROOT).join(path), copy).unwrap();
    }
    let mut parts: Vec<_> = page.split(FENCE).map(str::to_owned).collect();
    for block in parts.iter_mut().skip(1).step_by(2) {
        let (header, body) = block.split_once('\n').unwrap();
        if header == "console tested" {
            *block = format!("{header}\n{}", transcript(body, folder.path()));
        } else {
            try_file(header, body, folder.path());
        }
    }
    parts.join(FENCE)
}

fn try_file(header: &str, body: &str, folder: &Path) {
    match header.split(' ').collect::<Vec<_>>()[..] {
        ["text", name] => fs::write(folder.join(name), body).unwrap(),
        ["puzzle", path] if path.starts_with("puzzles/") => {
            let whole = fs::read_to_string(folder.join(path)).unwrap();
            assert!(whole.contains(body), "{path} does not hold\n{body}");
        }
        ["puzzle", name, "faulty"] => {
            fs::write(folder.join(name), body).unwrap();
            assert_eq!(run(&["check", name], folder).0, Some(2), "{name}");
        }
        ["puzzle", name] => {
            fs::write(folder.join(name), body).unwrap();
            let command = if body.contains("expect") {
                "test"
            } else {
                "check"
            };
            let (status, printed) = run(&[command, name], folder);
            assert!(
                status == Some(0) && !printed.contains("warning"),
                "{name}:\n{printed}"
            );
        }
        _ => {}
    }
}

fn transcript(block: &str, folder: &Path) -> String {
    let mut transcript = String::new();
    for line in block.lines().filter(|line| line.starts_with("$ ")) {
        let arguments = ["$ puzzle ", "$ cargo run --release -- "]
            .iter()
            .find_map(|program| line.strip_prefix(program))
            .and_then(shlex::split)
            .unwrap_or_else(|| panic!("cannot run `{line}`"));
        let (_, printed) = run(&arguments, folder);
        for line in [line].into_iter().chain(printed.trim_end().lines()) {
            transcript.extend([line.trim_end(), "\n"]);
        }
    }
    transcript
}

/// The exit status, and both streams as a terminal would mix them.
fn run(arguments: &[impl AsRef<std::ffi::OsStr>], folder: &Path) -> (Option<i32>, String) {
    let (reader, writer) = io::pipe().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_puzzle"))
        .args(arguments)
        .current_dir(folder)
        .env("NO_COLOR", "1")
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let printed = io::read_to_string(reader).unwrap();
    (child.wait().unwrap().code(), printed)
}
