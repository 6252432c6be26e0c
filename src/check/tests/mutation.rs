//! Whatever is done to a puzzle, the outcome is rules or errors that can be drawn, never a panic.

use super::{puzzles_under, report};
use crate::check::check;
use crate::diagnostic::Severity;

const ROUNDS: u64 = 600;
const SPLINTERS: &str = "( ) [ ] { } \" \"\"\" ' \\ , .. = // \n \r \t \u{a0} \u{0} é 벽 “ - [] any \
                         if for outside here mover cost never 99999999999999999999";

/// Words and single signs, which together are the whole text.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        let (token, after) = rest.split_at(word.unwrap_or(rest.len()).max(first.len_utf8()));
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn mutate(text: &str, other: &str, random: &mut fastrand::Rng) -> String {
    let mut mutant = tokens(text);
    let is_word = |token: &&str| token.starts_with(char::is_alphanumeric);
    let words: Vec<_> = tokens(other)
        .into_iter()
        .chain(mutant.clone())
        .filter(is_word)
        .collect();
    let splinters: Vec<_> = SPLINTERS.split(' ').collect();
    let lines: Vec<_> = other.split_inclusive('\n').collect();
    for _ in 0..random.usize(1..=2) {
        let at = random.usize(..mutant.len());
        match random.u8(..8) {
            0 => mutant[at] = "",
            1 => mutant.truncate(at + 1),
            2 => mutant.insert(at, random.choice(&splinters).unwrap()),
            3 | 4 => mutant.push(random.choice(&lines).unwrap()),
            _ => {
                if let Some(word) = mutant[at..].iter_mut().find(|token| is_word(token)) {
                    *word = random.choice(&words).unwrap();
                }
            }
        }
    }
    mutant.concat()
}

#[test]
fn a_mutant_is_accepted_or_explained() {
    let rules_of = |(_, text): (_, String)| {
        let lines = text.split_inclusive('\n');
        lines
            .filter(|line| !line.starts_with("//"))
            .take(30)
            .take_while(|line| !line.starts_with("level"))
            .collect()
    };
    let originals = ["puzzles", "tests/faulty"].map(puzzles_under).concat();
    let originals: Vec<String> = originals
        .into_iter()
        .map(rules_of)
        .filter(|it: &String| !it.is_empty())
        .collect();
    for seed in 0..ROUNDS {
        let mut random = fastrand::Rng::with_seed(seed);
        let [one, other] = [(); 2].map(|()| random.choice(&originals).unwrap());
        let text = mutate(one, other, &mut random);

        let checked = check(&text);
        let failed = checked
            .diagnostics
            .iter()
            .any(|it| it.severity == Severity::Error);
        assert_eq!(checked.rules.is_none(), failed, "{text}");
        for label in checked.diagnostics.iter().flat_map(|it| &it.labels) {
            assert!(
                text.get(label.span.start..label.span.end).is_some(),
                "{text}"
            );
        }
        if seed % 8 == 0 {
            assert_eq!(report("mutant", &text).contains("error:"), failed, "{text}");
        }
    }
}
