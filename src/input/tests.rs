//! The whole reader, scans included, against a plain reading of the same text.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Layout, Reader};
use crate::budget::Budget;
use crate::check::check;
use crate::diagnostic::{Failure, Fallible};
use crate::model::Case;
use crate::search::Engine;

fn read(format: &str, text: &str) -> Fallible<(Vec<Case>, Layout)> {
    let rules = check(&format!("input {{\n{format}\n}}\nanswer 0"))
        .rules
        .unwrap();
    let budget = Budget::default();
    let mut reader = Reader::new(&rules, text, &budget, Engine::Reference.solver());
    let cases = reader.checked()?.collect::<Fallible<_>>()?;
    Ok((cases, reader.layout().clone()))
}

/// A format, and rows of cells with the whitespace after each.
fn board() -> impl Strategy<Value = (&'static str, Vec<Vec<(String, &'static str)>>)> {
    let kinds = select(vec![
        ("numbers", "[0-9]", "-?[0-9]{1,18}", " "),
        ("numbers", "0|1|-1", "[+]?[0-9]{2,3}", " "),
        ("numbers", "-[1-9]|[0-9]{1,2}", "-[0-9]{2}", " "),
        ("digits", "[0-9]", "0", ""),
        ("chars", "[!-~]", "[é벽]", ""),
    ]);
    (kinds, 1..4_usize, 1..150_usize).prop_flat_map(
        |((format, usual, rare, gap), height, width)| {
            let cell = prop_oneof![200 => usual, 1 => rare];
            let gap = prop_oneof![100 => Just(gap), 1 => select(vec!["  ", "\t", "\u{a0}", " \r"])];
            (Just(format), vec(vec((cell, gap), width), height))
        },
    )
}

const FORMATS: [&str; 16] = [
    "board brackets numbers\nk",
    "board brackets chars",
    "ignoring \",[]\"\nA = words until line end\nb = line\nboard lines",
    "ps = records until end { x \",\" y }",
    "ps = records until line end { T g = chars T by 1 }\nc = char",
    "ps = records until end { xs = digits until line end }",
    "cases until end { ignoring \"x\" a = line g = numbers }",
    "H W\nboard numbers H by W",
    "F H W\nboard chars F by H by W",
    "H\nboard lines 2 by H by 2\nK",
    "board digits",
    "K\nboard numbers",
    "board lines",
    "cases until end { board lines of ['1', ' '] }",
    "T\ncases T {\nN\nlist = records N { a b }\n}",
    "cases until [0, 0] {\nH W\nboard digits H by W\n}",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cells_have_the_values_and_places_of_their_text((format, rows) in board(), sized: bool, crlf: bool) {
        let (height, width) = (rows.len(), rows[0].len());
        let line = |row: &Vec<(String, &str)>| row.iter().flat_map(|(cell, gap)| [cell, *gap]).collect::<String>();
        let lines: Vec<_> = rows.iter().map(line).collect();
        let text = format!("{height} {width}\n{}", lines.join(if crlf { "\r\n" } else { "\n" }));
        let sizes = if sized { "H by W" } else { "" };
        let (cases, layout) = read(&format!("H W\nboard {format} {sizes}"), &text).unwrap();
        let (board, places) = (cases[0].board.as_ref().unwrap(), layout.board.unwrap());

        prop_assert_eq!((board.shape.height, board.shape.width), (height, width));
        for (cell, (word, _)) in rows.iter().flatten().enumerate() {
            let plain = match format {
                "chars" => u32::from(word.chars().next().unwrap()).into(),
                _ => word.parse::<i64>().unwrap(),
            };
            prop_assert_eq!(board.value(cell), plain);
            if cell % 37 == 0 {
                let place = places.cell(&text, cell);
                prop_assert_eq!(&text[place.start..place.end], word);
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_place(text in "([012] |[012 \n]|[-x\r\t\u{a0}벽]|[\\[\\],\"\\\\]){0,24}") {
        for format in FORMATS {
            if let Err(Failure::Fault(fault)) = read(format, &text) {
                prop_assert!(!fault.labels.is_empty() || text.trim().is_empty(), "{fault:?}");
            }
        }
    }
}

#[test]
fn the_ends_of_the_integers_are_read() {
    let (cases, _) = read("board numbers", "-9223372036854775808 +9223372036854775807").unwrap();
    let board = cases[0].board.as_ref().unwrap();
    assert_eq!([board.value(0), board.value(1)], [i64::MIN, i64::MAX]);
    assert!(read("board numbers", "-9223372036854775809").is_err());
}

#[test]
fn padding_is_placed_at_the_end_of_its_row() {
    let text = "a\r\n 벽b\r\n";
    let places = read("board lines", text).unwrap().1.board.unwrap();
    let spans = [1, 4].map(|cell| places.cell(text, cell));
    assert_eq!(spans.map(|span| (span.start, span.end)), [(1, 1), (4, 7)]);
}
