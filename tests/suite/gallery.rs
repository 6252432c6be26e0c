//! Every file under `puzzles/` is short, indexed, and right on its own levels.

use std::fs;
use std::path::Path;
use std::process::Command;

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

#[test]
fn levels_pass_on_both_engines() {
    for engine in ["reference", "auto"] {
        let output = Command::new(env!("CARGO_BIN_EXE_puzzle"))
            .args(["test", "puzzles", "--engine", engine])
            .current_dir(ROOT)
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_clean = output.status.success() && !printed.contains("warning");
        assert!(is_clean, "{engine} engine:\n{printed}");
    }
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
