//! Phrases that errors of syntax and of meaning share.

use crate::diagnostic::{Diagnostic, Span};

/// No longer word is a slip of the finger, and comparing long ones is slow.
const LONGEST_WORD: usize = 64;
/// Keeps the errors of a puzzle with a great many names quick.
const MOST_CANDIDATES: usize = 2000;

/// A word that holds one of a pair is no slip for a word that holds the other.
const OPPOSITES: [(&str, &str); 14] = [
    ("min", "max"),
    ("push", "pull"),
    ("east", "west"),
    ("north", "south"),
    ("left", "right"),
    ("top", "bottom"),
    ("first", "last"),
    ("lower", "upper"),
    ("row", "col"),
    ("and", "end"),
    ("any", "and"),
    ("then", "when"),
    ("on", "off"),
    ("inc", "dec"),
];
const NEGATIONS: [&str; 7] = ["un", "in", "no", "no_", "non", "not", "dis"];

/// Suggests the candidate that `word` most likely is a misspelling of.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let lower = word.to_lowercase();
    let near = candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|&candidate| candidate != word && candidate.len() <= 2 * word.len() + 2)
        .filter(|candidate| !reverses(&lower, &candidate.to_lowercase()))
        .map(|candidate| {
            (
                strsim::osa_distance(&lower, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(distance, _)| distance <= (length + 1) / 4);
    near.min().map(|(_, best)| suggest(best))
}

/// A hint that an editor can carry out, by putting the word in place of the one at fault.
pub fn suggest(word: &str) -> String {
    format!("did you mean `{word}`?")
}

/// The word of a hint that `suggest` made.
pub fn suggested(hint: &str) -> Option<&str> {
    hint.strip_prefix("did you mean `")?.strip_suffix("`?")
}

/// Whether putting one word for the other would turn the meaning round.
fn reverses(word: &str, candidate: &str) -> bool {
    let only = |part: &str, one: &str, other: &str| one.contains(part) && !other.contains(part);
    [(word, candidate), (candidate, word)]
        .into_iter()
        .any(|(one, other)| {
            OPPOSITES
                .iter()
                .any(|(a, b)| only(a, one, other) && only(b, other, one))
                || NEGATIONS
                    .iter()
                    .any(|prefix| one.strip_prefix(prefix) == Some(other))
        })
}

/// "a, b or c".
pub fn one_of(options: &[String]) -> String {
    match options {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => options.concat(),
    }
}

pub fn too_large(number: Span) -> Diagnostic {
    Diagnostic::error("this number does not fit in 64 bits")
        .at(number, "")
        .hint(format!("numbers run from {} to {}", i64::MIN, i64::MAX))
}

#[test]
fn a_suggestion_never_reverses_a_meaning() {
    for (word, known) in [
        ("pulling", "pushing"),
        ("maximise", "minimize"),
        ("max_height", "min_height"),
        ("unblocked", "blocked"),
        ("wind_west", "wind_east"),
        ("end", "and"),
    ] {
        assert_eq!(did_you_mean(word, [known]), None, "{word}");
    }
    let hint = did_you_mean("maximise", ["minimize", "maximize"]);
    assert_eq!(hint.unwrap(), "did you mean `maximize`?");
}
