//! The gallery's programs on their levels.

use super::compiler::{Build, Compiled, on_all_cores};
use super::text_of;
use crate::check::check;
use crate::emit::MOST_BYTES;
use crate::testing::puzzles_under;

fn passes_levels(source: &str, build: Build) {
    let Some(program) = Compiled::new(source, build) else {
        return;
    };
    let levels = check(source).rules.unwrap().levels;
    assert!(levels.iter().any(|level| level.expect.is_some()));
    for level in levels {
        if let Some((expected, _)) = level.expect {
            assert_eq!(
                program.run(&level.input),
                Ok(expected + "\n"),
                "{}\n{source}",
                level.name
            );
        }
    }
}

#[test]
fn a_sample_passes_its_levels() {
    let sample = [
        (
            include_str!("../../../puzzles/boj/1600.puzzle"),
            Build::Optimized,
        ),
        (
            include_str!("../../../puzzles/boj/16952.puzzle"),
            Build::Quick,
        ),
        (
            include_str!("../../../puzzles/boj/5427.puzzle"),
            Build::Sanitized,
        ),
        (
            include_str!("../../../puzzles/classic/sokoban.puzzle"),
            Build::Quick,
        ),
    ];
    sample
        .into_iter()
        .for_each(|(source, build)| passes_levels(source, build));
}

#[test]
#[ignore = "takes a minute or two; .ci/run runs it"]
fn the_whole_gallery_passes_its_levels() {
    on_all_cores(
        puzzles_under("puzzles").into_iter().enumerate(),
        |(index, (path, source))| {
            let text = text_of(&source);
            assert!(text.len() <= MOST_BYTES, "{} is too long", path.display());
            assert!(text == text_of(&source), "{} varies", path.display());
            passes_levels(&source, [Build::Optimized, Build::Sanitized][index % 2]);
        },
    );
}
