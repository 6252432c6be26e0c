//! The project's own puzzles, for the targets and their seeds.

pub mod seeds;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use puzzle_lang::Puzzle;
use walkdir::WalkDir;

pub static GALLERY: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let parse = |source: String| Puzzle::parse(&source).expect("the gallery has no errors");
    sources("puzzles").map(parse).collect()
});

/// The first byte chooses a puzzle of the gallery, and the rest is for it to read.
pub fn choose_puzzle(bytes: &[u8]) -> Option<(&'static Puzzle, &[u8])> {
    let (&index, rest) = bytes.split_first()?;
    Some((GALLERY.get(usize::from(index))?, rest))
}

/// The text of each puzzle under a folder of the project, in a fixed order.
pub fn sources(folder: &str) -> impl Iterator<Item = String> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    WalkDir::new(project.join(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.expect("the folder can be listed").into_path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "puzzle"))
        .map(|path| fs::read_to_string(path).expect("the puzzle can be read"))
}
