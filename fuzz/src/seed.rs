//! Fills each target's corpus from the gallery, its levels and the faulty puzzles.

use std::path::Path;
use std::{fs, io};

use puzzle_fuzz::{GALLERY, sources};
use puzzle_lang::fuzzing::{best_moves, level_inputs};

fn main() -> io::Result<()> {
    for target in ["parser", "checker", "engines"] {
        let puzzles = sources("puzzles").chain(sources("tests/faulty"));
        save(target, puzzles.map(String::into_bytes))?;
    }
    let (mut inputs, mut lists) = (Vec::new(), Vec::new());
    for (index, puzzle) in (0..=u8::MAX).zip(&*GALLERY) {
        let seed = |text: &str| [&[index], text.as_bytes()].concat();
        inputs.extend(level_inputs(puzzle).map(seed));
        lists.push(seed(&best_moves(puzzle).unwrap_or_default()));
    }
    save("input", inputs)?;
    save("moves", lists)
}

fn save(target: &str, seeds: impl IntoIterator<Item = Vec<u8>>) -> io::Result<()> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let folder = corpus.join(target);
    fs::create_dir_all(&folder)?;
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed)?;
    }
    Ok(())
}
