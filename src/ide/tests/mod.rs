mod features;
mod formatting;

use super::{Document, Lines, Point, format};
use crate::testing::puzzles_under;

/// A document, and the offset at which its text had a `|`.
fn at_bar(text: &str) -> (Document, usize) {
    (
        Document::new(text.replacen('|', "", 1)),
        text.find('|').unwrap(),
    )
}

#[test]
fn points_count_utf16_units() {
    let text = "벽😀x\r\né\ry\n";
    let lines = Lines::new(text);
    for (part, line, column) in [("😀", 0, 1), ("x", 0, 3), ("é", 1, 0), ("y", 2, 0)] {
        let (offset, point) = (text.find(part).unwrap(), Point { line, column });
        assert_eq!((lines.point(offset), lines.offset(point)), (point, offset));
    }
    assert_eq!(lines.offset(Point { line: 0, column: 2 }), 3);
    assert_eq!(
        lines.offset(Point {
            line: 0,
            column: 99
        }),
        8
    );
    assert_eq!(
        lines.offset(Point {
            line: 99,
            column: 0
        }),
        text.len()
    );
}

/// `PUZZLE_SEEDS` says how many times each file is cut.
#[test]
fn every_feature_answers_at_every_position_of_a_cut_file() {
    let cuts = std::env::var("PUZZLE_SEEDS").map_or(1, |it| it.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(0);
    for (path, text) in puzzles_under("puzzles") {
        let text = &text[text.find("\npuzzle ").unwrap_or(0)..];
        let rules = text
            .find("\nlevel")
            .map_or(text.len(), |it| text.len().min(it + 40));
        for _ in 0..cuts {
            let text = &text[..text.floor_char_boundary(random.usize(..=rules))];
            let asked = std::panic::catch_unwind(|| ask_everything(text));
            assert!(asked.is_ok(), "{path:?}, cut to\n{text}");
        }
    }
}

fn ask_everything(text: &str) {
    let (document, lines) = (Document::new(text.into()), Lines::new(text));
    let mut spans: Vec<_> = document.colours().into_iter().map(|it| it.0).collect();
    assert!(spans.is_sorted_by(|a, b| a.end <= b.start));
    spans.extend(document.problems().iter().map(|it| it.span));
    spans.extend(document.outline().iter().map(|it| it.span));
    assert_eq!(
        format(text).is_ok(),
        crate::syntax::parse(text).errors.is_empty()
    );
    for offset in 0..=text.len() + 1 {
        spans.extend(document.hover(offset).map(|it| it.span));
        spans.push(document.completions(offset).0);
        spans.extend(document.references(offset));
        if document
            .definition(offset)
            .is_some_and(|it| it.start == offset)
        {
            spans.extend(
                document
                    .rename(offset, "새")
                    .into_iter()
                    .flatten()
                    .map(|it| it.span),
            );
        }
    }
    for span in spans {
        assert!(text.get(span.start..span.end).is_some());
        assert!(
            lines
                .split(span)
                .all(|part| !text[part.start..part.end].contains('\n'))
        );
    }
}
