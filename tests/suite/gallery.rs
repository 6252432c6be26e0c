//! Every file under `puzzles/` is short, indexed, and right on its own levels.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::Folder;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// `puzzles/SOURCE/ID.puzzle`, for each puzzle.
pub fn puzzle_paths() -> Vec<String> {
    let entries = |folder: &str| -> Vec<String> {
        let listing = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
        listing
            .map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
            .collect()
    };
    entries("puzzles")
        .iter()
        .flat_map(|source| entries(source))
        .collect()
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn assert_levels_pass(folder: &str) {
    for engine in ["reference", "auto"] {
        let output = Command::new(env!("CARGO_BIN_EXE_puzzle"))
            .args(["test", folder, "--engine", engine])
            .current_dir(ROOT)
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_clean = output.status.success() && !printed.contains("warning");
        assert!(is_clean, "{engine} engine:\n{printed}");
    }
}

#[test]
fn levels_pass_on_both_engines() {
    assert_levels_pass("puzzles");
}

/// `tests/released` is the gallery of version 0.1.0, and is never edited.
#[test]
fn released_puzzles_keep_their_answers() {
    assert_levels_pass("tests/released");
}

#[test]
fn the_index_lists_every_puzzle() {
    let (index, paths) = (read("docs/gallery.md"), puzzle_paths());
    for path in &paths {
        assert!(index.contains(&format!("(../{path})")), "{path}");
    }
    let count = format!("has {} puzzles", paths.len());
    assert!(read("README.md").contains(&count), "the gallery {count}");
}

#[test]
fn rules_take_under_twenty_lines() {
    for path in puzzle_paths() {
        let text = read(&path);
        let rules = text
            .lines()
            .take_while(|line| !line.starts_with("limits ") && !line.starts_with("level "))
            .filter(|line| !line.is_empty() && !line.starts_with("//"));
        assert!(rules.count() < 20, "{path}");
    }
}

#[test]
fn a_valley_of_any_real_size_is_within_the_limits() {
    for (height, width) in [(22, 152), (27, 122), (37, 102)] {
        let (wall, floor) = ("#".repeat(width - 2), ".".repeat(width - 2));
        let inside = format!("#{floor}#\n").repeat(height - 2);
        let valley = format!("#.{wall}\n{inside}{wall}.#\n");
        let path = format!("{ROOT}/puzzles/aoc/2022-24a.puzzle");
        Folder::with(&[])
            .pipe(&["validate", &path, "-"], &valley)
            .clean();
    }
}

#[test]
fn an_office_is_one_number_or_three() {
    let path = format!("{ROOT}/puzzles/aoc/2016-13.puzzle");
    for input in ["2167\n", "2167 31 39\n"] {
        assert_eq!(
            Folder::with(&[]).pipe(&["run", &path], input).clean(),
            "80\n"
        );
    }
}
